/* Adds a member to an object, or an item to a list. */

#include "config.h"

#include "dialogs/keep-add-field-dialog.h"
#include "dialogs/keep-dialog.h"
#include "document/keep-field-edits.h"

G_DECLARE_FINAL_TYPE (KeepAddFieldDialog, keep_add_field_dialog, KEEP, ADD_FIELD_DIALOG, KeepDialog)

struct _KeepAddFieldDialog
{
  KeepDialog parent_instance;

  GtkEditable *name;
  GtkEditable *value;

  KeepDocument *document;
  KeepHandle handle;
  char *pointer;
  char *container; /* the object or list, as JSON */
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
  KeepJson container = { self->container, strlen (self->container) };
  gboolean is_taken = container.text[0] == '{' && keep_json_member (container, name).text != NULL;
  g_autofree char *json = NULL;

  if (*name == '\0' || is_taken)
    {
      g_set_error_literal (error, KEEP_ERROR, KEEP_ERROR_INVALID,
                           is_taken ? _ ("There is a field of that name already")
                                    : _ ("The field needs a name"));
      return FALSE;
    }
  json = keep_field_parse_text (KEEP_JSON_NONE, gtk_editable_get_text (self->value), error);
  if (json != NULL)
    keep_dialog_set_field (self, self->document, self->handle, pointer, json);
  return FALSE;
}

static void
keep_add_field_dialog_finalize (GObject *object)
{
  KeepAddFieldDialog *self = KEEP_ADD_FIELD_DIALOG (object);

  g_object_unref (self->document);
  g_free (self->pointer);
  g_free (self->container);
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

static void
on_container_read (gpointer parent,
                   KeepDocument *document,
                   KeepHandle handle,
                   const char *pointer,
                   const char *container)
{
  KeepAddFieldDialog *self = g_object_new (keep_add_field_dialog_get_type (), NULL);

  self->document = g_object_ref (document);
  self->handle = handle;
  self->pointer = g_strdup (pointer);
  self->container = g_strdup (container);
  self->is_list = container[0] == '[';

  gtk_widget_set_visible (GTK_WIDGET (self->name), !self->is_list);
  keep_dialog_present (self, parent);
  gtk_widget_grab_focus (GTK_WIDGET (self->is_list ? self->value : self->name));
}

void
keep_add_field_dialog_show (GtkWidget *parent,
                            KeepDocument *document,
                            KeepHandle handle,
                            const char *pointer)
{
  keep_read_field (document, handle, pointer, on_container_read, parent);
}
