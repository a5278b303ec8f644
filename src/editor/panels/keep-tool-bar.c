/* The tools, and beneath them the settings of the one in use. */

#include "config.h"

#include "panels/keep-tool-bar.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-widgets.h"

#define SWATCH_SIZE 20

struct _KeepToolBar
{
  KeepPanel parent_instance;

  GtkWidget *size;
  GtkBox *mix;
};

G_DEFINE_FINAL_TYPE (KeepToolBar, keep_tool_bar, KEEP_TYPE_PANEL)

static void
on_swatch_clicked (KeepToolBar *self, GtkWidget *button)
{
  guint index = 0;

  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->mix)); child != button;
       child = gtk_widget_get_next_sibling (child))
    index++;
  keep_tool_settings_drop_from_mix (keep_toolbox_get_settings (keep_panel_get_toolbox (self)),
                                    index);
}

static void
show_mix (KeepToolBar *self)
{
  KeepToolSettings *settings = keep_toolbox_get_settings (keep_panel_get_toolbox (self));
  KeepInk mix = keep_tool_settings_get_mix (settings);

  keep_box_empty (self->mix);
  if (!keep_tool_settings_is_random (settings))
    return;
  for (guint i = 0; i < mix.n_tiles; i++)
    {
      g_autoptr (GdkTexture) texture = keep_surface_to_texture (
          keep_render_tile (keep_panel_get_profile (self), mix.tiles[i], 2 * SWATCH_SIZE));
      g_autofree char *name =
          keep_profile_dup_tile_label (keep_panel_get_profile (self), mix.tiles[i]);
      g_autofree char *tip = g_strdup_printf (_ ("Take %s Out of the Mix"), name);
      GtkWidget *button = g_object_new (
          GTK_TYPE_BUTTON, "has-frame", FALSE, "tooltip-text", tip, "child",
          g_object_new (GTK_TYPE_IMAGE, "paintable", texture, "pixel-size", SWATCH_SIZE, NULL),
          NULL);

      keep_set_accessible_label (button, tip);
      g_signal_connect_object (button, "clicked", G_CALLBACK (on_swatch_clicked), self,
                               G_CONNECT_SWAPPED);
      gtk_box_append (self->mix, button);
    }
}

static void
keep_tool_bar_attached (KeepPanel *panel)
{
  KeepToolBar *self = KEEP_TOOL_BAR (panel);
  KeepToolSettings *settings = keep_toolbox_get_settings (keep_panel_get_toolbox (self));

  g_object_bind_property (settings, "size", self->size, "value",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_signal_connect_object (settings, "notify", G_CALLBACK (show_mix), self, G_CONNECT_SWAPPED);
}

static void
keep_tool_bar_class_init (KeepToolBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_PANEL_CLASS (klass)->attached = keep_tool_bar_attached;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-tool-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepToolBar, size);
  gtk_widget_class_bind_template_child (widget_class, KeepToolBar, mix);
}

static void
keep_tool_bar_init (KeepToolBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
