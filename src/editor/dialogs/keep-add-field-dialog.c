/* Adds a member to an object, or an item to a list. */

#include "config.h"

#include "dialogs/keep-add-field-dialog.h"
#include "dialogs/keep-dialog.h"

G_DECLARE_FINAL_TYPE (KeepAddFieldDialog, keep_add_field_dialog, KEEP, ADD_FIELD_DIALOG, KeepDialog)

struct _KeepAddFieldDialog
{
  KeepDialog parent_instance;

  GtkEditable *name;
  GtkEditable *value;

  KeepDocument *document;
  KeepHandle handle;
  char *pointer;
  gboolean is_list;
};

G_DEFINE_FINAL_TYPE (KeepAddFieldDialog, keep_add_field_dialog, KEEP_TYPE_DIALOG)

static gboolean
keep_add_field_dialog_accept (KeepDialog *dialog, GError **error)
{
  KeepAddFieldDialog *self = KEEP_ADD_FIELD_DIALOG (dialog);
  g_autofree char *name =
      g_strstrip (g_strdup (self->is_list ? "-" : gtk_editable_get_text (self->name)));
  g_autofree char *pointer = keep_json_pointer_append (self->pointer, name);
  g_autofree char *old = keep_document_dup_field (self->document, self->handle, pointer);
  g_autofree char *json = NULL;

  if (*name == '\0' || *old != '\0')
    {
      g_set_error_literal (error, KEEP_ERROR, KEEP_ERROR_INVALID,
                           *old != '\0' ? _ ("There is a field of that name already")
                                        : _ ("The field needs a name"));
      return FALSE;
    }
  json = keep_field_parse_text (KEEP_JSON_NONE, gtk_editable_get_text (self->value), error);
  return json != NULL &&
         keep_document_set_field (self->document, self->handle, pointer, json, error);
}

static void
keep_add_field_dialog_finalize (GObject *object)
{
  KeepAddFieldDialog *self = KEEP_ADD_FIELD_DIALOG (object);

  g_object_unref (self->document);
  g_free (self->pointer);
  G_OBJECT_CLASS (keep_add_field_dialog_parent_class)->finalize (object);
}

static void
keep_add_field_dialog_class_init (KeepAddFieldDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_add_field_dialog_finalize;
  KEEP_DIALOG_CLASS (klass)->accept = keep_add_field_dialog_accept;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("dialogs/keep-add-field-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepAddFieldDialog, name);
  gtk_widget_class_bind_template_child (widget_class, KeepAddFieldDialog, value);
}

static void
keep_add_field_dialog_init (KeepAddFieldDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
keep_add_field_dialog_show (GtkWidget *parent,
                            KeepDocument *document,
                            KeepHandle handle,
                            const char *pointer)
{
  KeepAddFieldDialog *self = g_object_new (keep_add_field_dialog_get_type (), NULL);
  g_autofree char *container = keep_document_dup_field (document, handle, pointer);

  self->document = g_object_ref (document);
  self->handle = handle;
  self->pointer = g_strdup (pointer);
  self->is_list = container[0] == '[';

  gtk_widget_set_visible (GTK_WIDGET (self->name), !self->is_list);
  keep_dialog_present (self, parent);
  gtk_widget_grab_focus (GTK_WIDGET (self->is_list ? self->value : self->name));
}
