/* A row that is pressed: to do something, to add to a list, or to open a value that fits no row. */

#include "config.h"

#include "dialogs/keep-add-field-dialog.h"
#include "dialogs/keep-json-dialog.h"
#include "form/keep-button-row.h"
#include "widgets/keep-value-picker.h"
#include "widgets/keep-widgets.h"

struct _KeepButtonRow
{
  KeepControlRow parent_instance;

  GtkLabel *summary;
  GtkImage *icon;
};

G_DEFINE_FINAL_TYPE (KeepButtonRow, keep_button_row, KEEP_TYPE_CONTROL_ROW)

static gboolean
is_empty_container (const KeepControl *control)
{
  return control->type == KEEP_CONTROL_JSON && control->is_empty;
}

static const char *
get_icon_name (const KeepControl *control)
{
  if (control->type == KEEP_CONTROL_APPEND || control->type == KEEP_CONTROL_CREATE ||
      is_empty_container (control))
    return "list-add-symbolic";
  if (control->type == KEEP_CONTROL_JSON)
    return "keep-json-symbolic";
  return control->type == KEEP_CONTROL_REMOVE ? "list-remove-symbolic" : NULL;
}

static void
keep_button_row_show_value (KeepControlRow *row, const KeepControl *control)
{
  KeepButtonRow *self = KEEP_BUTTON_ROW (row);
  gboolean is_value = control->type == KEEP_CONTROL_JSON;
  gboolean only_reads =
      (is_value && !control->is_empty) || control->type == KEEP_CONTROL_SAVE_OWNED;

  gtk_label_set_text (self->summary, is_value ? control->text : "");
  gtk_image_set_from_icon_name (self->icon, get_icon_name (control));
  keep_set_css_class (self, "command", !is_value);
  gtk_widget_set_sensitive (
      GTK_WIDGET (self),
      (only_reads || !keep_document_is_read_only (keep_control_row_get_document (self))) &&
          (!is_value || keep_control_row_get_form (self)->subjects == NULL));
}

static void
on_picked (GtkWidget *self, const char *value)
{
  keep_control_row_submit (self, value);
}

static void
on_activated (GtkWidget *self)
{
  const KeepControl *control = keep_control_row_get_control (self);
  KeepDocument *document = keep_control_row_get_document (self);
  KeepHandle handle = keep_control_row_get_form (self)->handle;

  if (control->type == KEEP_CONTROL_SAVE_OWNED)
    gtk_widget_activate_action (self, "room.save-owned", "s", control->text);
  else if (keep_control_is_picked_on_canvas (control))
    keep_control_row_pick (self);
  else if (control->type == KEEP_CONTROL_APPEND)
    keep_value_picker_show (self, keep_document_get_snapshot (document), control->value_type,
                            keep_document_get_layer (document), on_picked);
  else if (is_empty_container (control))
    keep_add_field_dialog_show (self, document, handle, control->pointer);
  else if (control->type == KEEP_CONTROL_JSON)
    keep_json_dialog_show (self, document, handle, control->pointer);
  else
    keep_control_row_submit (self, "");
}

static void
keep_button_row_class_init (KeepButtonRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_CONTROL_ROW_CLASS (klass)->show_value = keep_button_row_show_value;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("form/keep-button-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepButtonRow, summary);
  gtk_widget_class_bind_template_child (widget_class, KeepButtonRow, icon);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
keep_button_row_init (KeepButtonRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
