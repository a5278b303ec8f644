/* The tools, and beneath them the settings of the one in use. */

#include "config.h"

#include "panels/keep-tool-bar.h"
#include "widgets/keep-thumbnail.h"

#define SWATCH_SIZE 20

struct _KeepToolBar
{
  KeepPanel parent_instance;

  GtkWidget *ink;
  GtkWidget *size;
  GtkWidget *round;
  GtkWidget *random;
  GtkWidget *mix_scroller;
  GtkBox *mix;
  GtkWidget *turns;
  GtkWidget *region;
  GtkLabel *hint;

  gboolean is_bound;
};

G_DEFINE_FINAL_TYPE (KeepToolBar, keep_tool_bar, KEEP_TYPE_PANEL)

static void
on_swatch_clicked (KeepToolBar *self, GtkWidget *button)
{
  guint index = 0;

  while ((button = gtk_widget_get_prev_sibling (button)) != NULL)
    index++;
  keep_toolbox_drop_from_mix (keep_panel_get_toolbox (self), index);
}

static void
show_mix (KeepToolBar *self)
{
  KeepInk mix = keep_toolbox_get_mix (keep_panel_get_toolbox (self));

  keep_box_empty (self->mix);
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
show_settings (KeepToolBar *self)
{
  KeepToolbox *toolbox = keep_panel_get_toolbox (self);
  KeepToolOptions options = keep_toolbox_get_options (toolbox);
  gboolean is_mixing;

  g_object_get (toolbox, "random", &is_mixing, NULL);
  is_mixing = is_mixing && (options & KEEP_TOOL_HAS_MIX) != 0;
  gtk_widget_set_visible (self->ink, (options & KEEP_TOOL_HAS_INK) != 0);
  gtk_widget_set_visible (self->size, (options & KEEP_TOOL_HAS_SIZE) != 0);
  gtk_widget_set_visible (self->round, (options & KEEP_TOOL_HAS_SHAPE) != 0);
  gtk_widget_set_visible (self->random, (options & KEEP_TOOL_HAS_MIX) != 0);
  gtk_widget_set_visible (self->turns, (options & KEEP_TOOL_HAS_STAMP) != 0);
  gtk_widget_set_visible (self->region, (options & KEEP_TOOL_HAS_REGION) != 0);
  gtk_widget_set_visible (self->mix_scroller, is_mixing);
  gtk_label_set_text (self->hint, is_mixing ? _ ("Click tiles in the palette to add them")
                                            : keep_toolbox_get_hint (toolbox));
  if (is_mixing)
    show_mix (self);
}

static void
keep_tool_bar_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  KeepToolBar *self = KEEP_TOOL_BAR (panel);
  KeepToolbox *toolbox = keep_panel_get_toolbox (self);

  if (self->is_bound)
    return;
  self->is_bound = TRUE;
  g_object_bind_property (toolbox, "size", self->size, "value",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_signal_connect_object (toolbox, "notify", G_CALLBACK (show_settings), self, G_CONNECT_SWAPPED);
  show_settings (self);
}

static void
keep_tool_bar_class_init (KeepToolBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_PANEL_CLASS (klass)->refresh = keep_tool_bar_refresh;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-tool-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepToolBar, ink);
  gtk_widget_class_bind_template_child (widget_class, KeepToolBar, size);
  gtk_widget_class_bind_template_child (widget_class, KeepToolBar, round);
  gtk_widget_class_bind_template_child (widget_class, KeepToolBar, random);
  gtk_widget_class_bind_template_child (widget_class, KeepToolBar, mix_scroller);
  gtk_widget_class_bind_template_child (widget_class, KeepToolBar, mix);
  gtk_widget_class_bind_template_child (widget_class, KeepToolBar, turns);
  gtk_widget_class_bind_template_child (widget_class, KeepToolBar, region);
  gtk_widget_class_bind_template_child (widget_class, KeepToolBar, hint);
}

static void
keep_tool_bar_init (KeepToolBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
