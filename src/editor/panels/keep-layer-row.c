/* One layer of the list: its name, between the buttons that hide and lock it. */

#include "config.h"

#include "document/keep-document-layers.h"
#include "panels/keep-layer-row.h"
#include "widgets/keep-widgets.h"

#define MOST_NAME_CHARACTERS 80
#define FAINT 0.35
/* In pixels, for each group that a layer lies in. */
#define INDENT 12
#define MOST_INDENTS 5

struct _KeepLayerRow
{
  GtkListBoxRow parent_instance;

  GtkWidget *eye;
  GtkWidget *expander;
  GtkLabel *name;
  GtkLabel *type;
  GtkWidget *lock;

  KeepDocument *document;
  KeepLayer layer;
};

G_DEFINE_FINAL_TYPE (KeepLayerRow, keep_layer_row, GTK_TYPE_LIST_BOX_ROW)

static void
on_eye_clicked (KeepLayerRow *self)
{
  keep_document_toggle_layer_hidden (self->document, self->layer);
}

static void
on_expander_clicked (KeepLayerRow *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "layers.fold", "u", self->layer);
}

static void
on_lock_clicked (KeepLayerRow *self)
{
  keep_document_toggle_layer_locked (self->document, self->layer);
}

/* A button in its usual state is faint, so that a hidden or locked layer stands out. */
static void
show_button (GtkWidget *button, const char *icon, const char *label, gboolean is_usual)
{
  gtk_button_set_icon_name (GTK_BUTTON (button), icon);
  gtk_widget_set_tooltip_text (button, label);
  keep_set_accessible_label (button, label);
  gtk_widget_set_opacity (button, is_usual ? FAINT : 1);
}

static int
count_groups (KeepSnapshot *snapshot, const KeepLayerInfo *info)
{
  int count = 0;

  for (; info->group != KEEP_MAIN_LAYER && count < MOST_INDENTS; count++)
    info = keep_snapshot_get_layer (snapshot, info->group);
  return count;
}

void
keep_layer_row_show (KeepLayerRow *self, const KeepLayerInfo *info, gboolean is_folded)
{
  static const char *const types[KEEP_N_LAYER_TYPES] = { NULL, NULL, N_ ("Image"), N_ ("Objects") };
  KeepLayerLook look = info->look;
  g_autofree char *name =
      keep_text_dup_printable (keep_layer_info_get_label (info), MOST_NAME_CHARACTERS);
  g_autofree char *id =
      keep_text_dup_printable (keep_layer_get_id (info->layer), MOST_NAME_CHARACTERS);
  g_autofree char *tooltip = g_strdup_printf (_ ("Its id in the file is “%s”"), id);
  g_autofree char *eye = g_strdup_printf (look.is_visible ? _ ("Hide %s") : _ ("Show %s"), name);
  g_autofree char *lock = g_strdup_printf (look.is_locked ? _ ("Unlock %s") : _ ("Lock %s"), name);
  g_autofree char *expander = g_strdup_printf (is_folded ? _ ("Open %s") : _ ("Close %s"), name);

  self->layer = info->layer;
  gtk_label_set_text (self->name, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->name), tooltip);
  gtk_widget_set_opacity (GTK_WIDGET (self->name), info->shown.is_visible ? 1 : 0.5);
  keep_set_css_class (self->name, "heading", info->type == KEEP_LAYER_GROUP);
  gtk_label_set_text (self->type, types[info->type] != NULL ? _ (types[info->type]) : "");
  gtk_widget_set_visible (GTK_WIDGET (self->type), types[info->type] != NULL);
  gtk_widget_set_margin_start (
      self->eye, INDENT * count_groups (keep_document_get_snapshot (self->document), info));
  show_button (self->eye, look.is_visible ? "view-reveal-symbolic" : "view-conceal-symbolic", eye,
               look.is_visible);
  gtk_widget_set_visible (self->expander, info->type == KEEP_LAYER_GROUP);
  show_button (self->expander, is_folded ? "pan-end-symbolic" : "pan-down-symbolic", expander,
               FALSE);
  show_button (self->lock, look.is_locked ? "changes-prevent-symbolic" : "changes-allow-symbolic",
               lock, !look.is_locked);
}

KeepLayer
keep_layer_row_get_layer (KeepLayerRow *self)
{
  return self->layer;
}

static void
keep_layer_row_finalize (GObject *object)
{
  g_object_unref (KEEP_LAYER_ROW (object)->document);
  G_OBJECT_CLASS (keep_layer_row_parent_class)->finalize (object);
}

static void
keep_layer_row_class_init (KeepLayerRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_layer_row_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-layer-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepLayerRow, eye);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerRow, expander);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerRow, name);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerRow, type);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerRow, lock);
  gtk_widget_class_bind_template_callback (widget_class, on_eye_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_expander_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_lock_clicked);
}

static void
keep_layer_row_init (KeepLayerRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
keep_layer_row_new (KeepDocument *document)
{
  KeepLayerRow *self = g_object_new (KEEP_TYPE_LAYER_ROW, NULL);

  self->document = g_object_ref (document);
  return GTK_WIDGET (self);
}
