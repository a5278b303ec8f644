/* The popover that changes how the current layer is drawn, and which group it is in. */

#include "config.h"

#include <math.h>

#include "dialogs/keep-file-chooser.h"
#include "document/keep-document-layers.h"
#include "document/keep-layer-edits.h"
#include "panels/keep-layer-properties.h"
#include "widgets/keep-drop-down.h"
#include "widgets/keep-widgets.h"

/* A control that is held makes one undo step, once it has rested this many milliseconds. */
#define REST 300

struct _KeepLayerProperties
{
  GtkPopover parent_instance;

  GtkWidget *image_row;
  GtkWidget *repeat_row;
  GtkWidget *order_row;
  GtkDropDown *image;
  GtkCheckButton *repeat_x;
  GtkCheckButton *repeat_y;
  GtkDropDown *draw_order;
  GtkDropDown *group;
  GtkSpinButton *offset_x;
  GtkSpinButton *offset_y;
  GtkSpinButton *parallax_x;
  GtkSpinButton *parallax_y;
  GtkColorChooser *tint;
  GtkDropDown *blend;

  KeepDocument *document;
  KeepLayer layer;
  GArray *groups;   /* the KeepLayer of each item of that list */
  gpointer changed; /* the control whose value waits for it to rest; else NULL */
  guint rest_source;
  gboolean is_syncing;
};

G_DEFINE_FINAL_TYPE (KeepLayerProperties, keep_layer_properties, GTK_TYPE_POPOVER)

/* The number that was not touched keeps all of its digits. NULL if both are @usual. */
static char *
dup_pair (KeepVector pair, GtkSpinButton *changed, gboolean is_x, double usual)
{
  g_autofree char *x = NULL;
  g_autofree char *y = NULL;

  *(is_x ? &pair.x : &pair.y) = round (gtk_spin_button_get_value (changed) * 100) / 100;
  x = keep_text_dup_number (pair.x);
  y = keep_text_dup_number (pair.y);
  return pair.x != usual || pair.y != usual ? g_strdup_printf ("{\"x\":%s,\"y\":%s}", x, y) : NULL;
}

static char *
dup_tint (GtkColorChooser *chooser)
{
  GdkRGBA color;
  guint32 rgb;
  guint32 alpha;

  gtk_color_chooser_get_rgba (chooser, &color);
  rgb = (guint32) (lroundf (color.red * 255) << 16 | lroundf (color.green * 255) << 8 |
                   lroundf (color.blue * 255));
  alpha = (guint32) lroundf (color.alpha * 255);
  if (alpha < 255)
    return g_strdup_printf ("\"#%06x%02x\"", rgb, alpha);
  return rgb != 0xffffff ? g_strdup_printf ("\"#%06x\"", rgb) : NULL;
}

/* The name of the member that @control stands for. @json gets its value, or NULL if that is usual.
 */
static const char *
read_control (KeepLayerProperties *self, gpointer control, const KeepLayerStyle *style, char **json)
{
  guint selected = GTK_IS_DROP_DOWN (control) ? gtk_drop_down_get_selected (control) : 0;

  if (control == self->offset_x || control == self->offset_y)
    {
      *json = dup_pair (style->offset, control, control == self->offset_x, 0);
      return "offset";
    }
  if (control == self->parallax_x || control == self->parallax_y)
    {
      *json = dup_pair (style->parallax, control, control == self->parallax_x, 1);
      return "parallax";
    }
  if (control == self->repeat_x || control == self->repeat_y)
    {
      *json = gtk_check_button_get_active (control) ? g_strdup ("true") : NULL;
      return control == self->repeat_x ? "repeatX" : "repeatY";
    }
  if (control == self->tint)
    {
      *json = dup_tint (control);
      return "tint";
    }
  if (control == self->image)
    {
      *json = selected > 0 ? keep_json_quote (gtk_string_object_get_string (
                                 gtk_drop_down_get_selected_item (control)))
                           : NULL;
      return "image";
    }
  *json = selected > 0
              ? keep_json_quote (control == self->blend ? keep_blend_names[selected] : "topdown")
              : NULL;
  return control == self->blend ? "blend" : "drawOrder";
}

static void
set_member (KeepLayerProperties *self, const char *name, const char *json)
{
  KeepTransaction *transaction = keep_document_begin (self->document, _ ("Change Layer"));
  GError *error = NULL;

  if (transaction == NULL)
    return;
  keep_transaction_set_layer_member (transaction, self->layer, name, json, &error);
  keep_document_end (self->document, error);
}

static void
set_group (KeepLayerProperties *self)
{
  KeepTransaction *transaction = keep_document_begin (self->document, _ ("Move Layer"));
  GError *error = NULL;

  if (transaction == NULL)
    return;
  keep_transaction_set_layer_group (
      transaction, self->layer,
      g_array_index (self->groups, KeepLayer, gtk_drop_down_get_selected (self->group)), &error);
  keep_document_end (self->document, error);
}

/* Puts a value that is being changed into the room. */
void
keep_layer_properties_apply (KeepLayerProperties *self)
{
  gpointer control = g_steal_pointer (&self->changed);
  const KeepLayerInfo *info =
      control != NULL
          ? keep_snapshot_get_layer (keep_document_get_snapshot (self->document), self->layer)
          : NULL;
  g_autofree char *json = NULL;
  const char *name;

  g_clear_handle_id (&self->rest_source, g_source_remove);
  if (info == NULL)
    return;
  if (control == self->group)
    {
      set_group (self);
      return;
    }
  name = read_control (self, control, &info->style, &json);
  set_member (self, name, json);
}

static gboolean
on_rested (gpointer self)
{
  keep_layer_properties_apply (self);
  return G_SOURCE_REMOVE;
}

static void
on_changed (GtkWidget *control, KeepLayerProperties *self)
{
  if (self->is_syncing || self->document == NULL)
    return;
  if (self->changed != control)
    keep_layer_properties_apply (self);
  self->changed = control;
  g_clear_handle_id (&self->rest_source, g_source_remove);
  self->rest_source = g_timeout_add (REST, on_rested, self);
}

static void
on_selected (GtkWidget *control, GParamSpec *pspec, KeepLayerProperties *self)
{
  on_changed (control, self);
}

static void
on_image_chosen (gpointer owner, GFile *file)
{
  KeepLayerProperties *self = owner;
  g_autoptr (GError) error = NULL;
  g_autofree char *name = NULL;
  g_autofree char *json = NULL;

  if (file == NULL || g_file_peek_path (file) == NULL)
    return;
  if (!keep_edit_add_image (self->document, g_file_peek_path (file), &name, &error))
    {
      keep_document_say (self->document, error->message);
      return;
    }
  json = keep_json_quote (name);
  set_member (self, "image", json);
}

static void
on_choose_image (KeepLayerProperties *self)
{
  gtk_popover_popdown (GTK_POPOVER (self));
  keep_choose_file (self,
                    &(KeepFileRequest){ GTK_FILE_CHOOSER_ACTION_OPEN,
                                        _ ("Choose the Layer’s Image"),
                                        .beside = keep_document_get_path (self->document) },
                    on_image_chosen);
}

/* Empties the list but for a first item that means none. */
static GtkStringList *
start_list (GtkDropDown *drop_down)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (drop_down));

  gtk_string_list_splice (list, 0, g_list_model_get_n_items (G_LIST_MODEL (list)),
                          (const char *const[]){ _ ("None"), NULL });
  return list;
}

static void
list_groups (KeepLayerProperties *self, const KeepLayerInfo *info)
{
  KeepSnapshot *snapshot = keep_document_get_snapshot (self->document);
  GtkStringList *list = start_list (self->group);
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);

  g_array_set_size (self->groups, 1);
  for (guint i = n_layers; i-- > 0;)
    {
      if (layers[i].type != KEEP_LAYER_GROUP ||
          (info->type == KEEP_LAYER_GROUP &&
           keep_snapshot_group_holds (snapshot, info->layer, layers[i].layer)))
        continue;
      gtk_string_list_take (list, keep_text_dup_printable (layers[i].name, -1));
      g_array_append_val (self->groups, layers[i].layer);
      if (layers[i].layer == info->group)
        gtk_drop_down_set_selected (self->group, self->groups->len - 1);
    }
}

static void
list_images (KeepLayerProperties *self, const KeepLayerInfo *info)
{
  KeepJson images = keep_json_member (
      keep_profile_get_json (keep_document_get_profile (self->document)), "images");
  GtkStringList *list = start_list (self->image);

  for (KeepJsonIter iter = keep_json_iter (images); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (name == NULL || !g_utf8_validate (name, -1, NULL))
        continue;
      gtk_string_list_append (list, name);
      if (keep_json_is_string (keep_json_member (info->json, "image"), name))
        gtk_drop_down_set_selected (self->image,
                                    g_list_model_get_n_items (G_LIST_MODEL (list)) - 1);
    }
}

static float
get_channel (guint32 color, int shift)
{
  return (float) (color >> shift & 255) / 255;
}

static void
show_values (KeepLayerProperties *self, const KeepLayerInfo *info)
{
  const KeepLayerStyle *style = &info->style;

  gtk_widget_set_visible (self->image_row, info->type == KEEP_LAYER_IMAGE);
  gtk_widget_set_visible (self->repeat_row, info->type == KEEP_LAYER_IMAGE);
  gtk_widget_set_visible (self->order_row, info->type == KEEP_LAYER_OBJECTS);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->blend)),
                          info->type != KEEP_LAYER_GROUP);
  list_images (self, info);
  list_groups (self, info);
  gtk_check_button_set_active (self->repeat_x,
                               keep_json_is_true (keep_json_member (info->json, "repeatX")));
  gtk_check_button_set_active (self->repeat_y,
                               keep_json_is_true (keep_json_member (info->json, "repeatY")));
  gtk_drop_down_set_selected (self->draw_order, keep_layer_info_sorts_by_y (info));
  gtk_spin_button_set_value (self->offset_x, style->offset.x);
  gtk_spin_button_set_value (self->offset_y, style->offset.y);
  gtk_spin_button_set_value (self->parallax_x, style->parallax.x);
  gtk_spin_button_set_value (self->parallax_y, style->parallax.y);
  gtk_color_chooser_set_rgba (
      self->tint, &(GdkRGBA){ get_channel (style->tint, 16), get_channel (style->tint, 8),
                              get_channel (style->tint, 0), get_channel (style->tint, 24) });
  gtk_drop_down_set_selected (self->blend, style->blend);
}

/* Follows the document's current layer, unless a value is being changed. */
void
keep_layer_properties_show (KeepLayerProperties *self, KeepDocument *document)
{
  const KeepLayerInfo *info = keep_document_get_layer_info (document);

  g_set_object (&self->document, document);
  if (info == NULL || self->changed != NULL)
    return;
  self->layer = info->layer;
  self->is_syncing = TRUE;
  show_values (self, info);
  self->is_syncing = FALSE;
}

static void
keep_layer_properties_dispose (GObject *object)
{
  KeepLayerProperties *self = KEEP_LAYER_PROPERTIES (object);

  self->changed = NULL;
  g_clear_handle_id (&self->rest_source, g_source_remove);
  g_clear_object (&self->document);
  g_clear_pointer (&self->groups, g_array_unref);
  G_OBJECT_CLASS (keep_layer_properties_parent_class)->dispose (object);
}

static void
keep_layer_properties_class_init (KeepLayerPropertiesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_layer_properties_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-layer-properties.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepLayerProperties, image_row);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerProperties, repeat_row);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerProperties, order_row);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerProperties, image);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerProperties, repeat_x);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerProperties, repeat_y);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerProperties, draw_order);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerProperties, group);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerProperties, offset_x);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerProperties, offset_y);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerProperties, parallax_x);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerProperties, parallax_y);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerProperties, tint);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerProperties, blend);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_image);
  gtk_widget_class_bind_template_callback (widget_class, keep_layer_properties_apply);
}

static void
keep_layer_properties_init (KeepLayerProperties *self)
{
  GtkWidget *tint_button;

  self->groups = g_array_new (FALSE, TRUE, sizeof (KeepLayer));
  gtk_widget_init_template (GTK_WIDGET (self));
  keep_name_drop_down (self->image, _ ("Image"));
  keep_name_drop_down (self->draw_order, _ ("Drawing Order"));
  keep_name_drop_down (self->group, _ ("Group"));
  keep_name_drop_down (self->blend, _ ("Blend"));
  tint_button = gtk_widget_get_first_child (GTK_WIDGET (self->tint));
  keep_set_accessible_label (tint_button, _ ("Tint"));
  /* An open popover would take the first click that is meant for the colour's dialog. */
  g_signal_connect_swapped (tint_button, "clicked", G_CALLBACK (gtk_popover_popdown), self);
  keep_shorten_drop_down (self->image);
  keep_shorten_drop_down (self->group);
}
