/* Holds the list of layers. In a low window that folds away behind a button with the current
 * layer's name, and the sidebar's bars shrink, so that the palette has room. */

#include "config.h"

#include "document/keep-document-layers.h"
#include "panels/keep-layer-drawer.h"
#include "widgets/keep-widgets.h"

#define LEAST_HIGH_WINDOW 600

struct _KeepLayerDrawer
{
  KeepPanel parent_instance;

  GtkToggleButton *button;
  GtkLabel *label;
  GtkRevealer *revealer;
};

G_DEFINE_FINAL_TYPE (KeepLayerDrawer, keep_layer_drawer, KEEP_TYPE_PANEL)

enum
{
  PROP_LIST = 1,
};

static GdkSurface *
get_surface (gpointer self)
{
  return gtk_native_get_surface (gtk_widget_get_native (self));
}

static void
fold (KeepLayerDrawer *self)
{
  gboolean is_low = gdk_surface_get_height (get_surface (self)) < LEAST_HIGH_WINDOW;

  keep_set_css_class (gtk_widget_get_parent (GTK_WIDGET (self)), "low", is_low);
  gtk_widget_set_visible (GTK_WIDGET (self->button), is_low);
  gtk_revealer_set_reveal_child (self->revealer,
                                 !is_low || gtk_toggle_button_get_active (self->button));
}

static void
name_layer (KeepPanel *panel)
{
  const KeepLayerInfo *info = keep_document_get_layer_info (keep_panel_get_document (panel));

  keep_label_printf (KEEP_LAYER_DRAWER (panel)->label, _ ("Layer: %s"),
                     info != NULL ? info->name : _ ("None"));
}

static void
keep_layer_drawer_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  name_layer (panel);
}

static void
keep_layer_drawer_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (keep_layer_drawer_parent_class)->realize (widget);
  g_signal_connect_swapped (get_surface (widget), "notify::height", G_CALLBACK (fold), widget);
  fold (KEEP_LAYER_DRAWER (widget));
}

static void
keep_layer_drawer_unrealize (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_func (get_surface (widget), fold, widget);
  GTK_WIDGET_CLASS (keep_layer_drawer_parent_class)->unrealize (widget);
}

static void
keep_layer_drawer_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  gtk_revealer_set_child (KEEP_LAYER_DRAWER (object)->revealer, g_value_get_object (value));
}

static void
keep_layer_drawer_class_init (KeepLayerDrawerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->set_property = keep_layer_drawer_set_property;
  widget_class->realize = keep_layer_drawer_realize;
  widget_class->unrealize = keep_layer_drawer_unrealize;
  KEEP_PANEL_CLASS (klass)->refresh = keep_layer_drawer_refresh;
  KEEP_PANEL_CLASS (klass)->layer_changed = name_layer;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), PROP_LIST,
      g_param_spec_object ("list", NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));

  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-layer-drawer.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepLayerDrawer, button);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerDrawer, label);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerDrawer, revealer);
  gtk_widget_class_bind_template_callback (widget_class, fold);
}

static void
keep_layer_drawer_init (KeepLayerDrawer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
