/* A dialog that asks for one or two texts. */

#include "config.h"

#include "dialogs/keep-dialog.h"
#include "dialogs/keep-prompt.h"

G_DECLARE_FINAL_TYPE (KeepPromptDialog, keep_prompt_dialog, KEEP, PROMPT_DIALOG, KeepDialog)

struct _KeepPromptDialog
{
  KeepDialog parent_instance;

  AdwPreferencesGroup *group;
  GtkEditable *first;
  GtkEditable *second;
  GtkWidget *switch_row;
  GtkSwitch *toggle;

  GObject *owner;
  KeepPromptFunc func;
};

G_DEFINE_FINAL_TYPE (KeepPromptDialog, keep_prompt_dialog, KEEP_TYPE_DIALOG)

/* Sets @error and returns FALSE, for a KeepPromptFunc that does not accept what was typed. */
gboolean
keep_prompt_refuse (GError **error, const char *message)
{
  g_set_error_literal (error, KEEP_ERROR, KEEP_ERROR_INVALID, message);
  return FALSE;
}

static gboolean
keep_prompt_dialog_accept (KeepDialog *dialog, GError **error)
{
  KeepPromptDialog *self = KEEP_PROMPT_DIALOG (dialog);
  g_autofree char *first = g_strstrip (g_strdup (gtk_editable_get_text (self->first)));
  g_autofree char *second = g_strstrip (g_strdup (gtk_editable_get_text (self->second)));

  if (self->owner == NULL)
    return TRUE;
  return self->func (self->owner, (const char *const[]){ first, second },
                     gtk_switch_get_active (self->toggle), error);
}

static void
keep_prompt_dialog_finalize (GObject *object)
{
  g_clear_weak_pointer (&KEEP_PROMPT_DIALOG (object)->owner);
  G_OBJECT_CLASS (keep_prompt_dialog_parent_class)->finalize (object);
}

static void
keep_prompt_dialog_class_init (KeepPromptDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_prompt_dialog_finalize;
  KEEP_DIALOG_CLASS (klass)->accept = keep_prompt_dialog_accept;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("dialogs/keep-prompt-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepPromptDialog, group);
  gtk_widget_class_bind_template_child (widget_class, KeepPromptDialog, first);
  gtk_widget_class_bind_template_child (widget_class, KeepPromptDialog, second);
  gtk_widget_class_bind_template_child (widget_class, KeepPromptDialog, switch_row);
  gtk_widget_class_bind_template_child (widget_class, KeepPromptDialog, toggle);
}

static void
keep_prompt_dialog_init (KeepPromptDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
show_row (gpointer row, const char *label)
{
  g_object_set (row, "title", label != NULL ? label : "", "visible", label != NULL, NULL);
}

/* @owner is a widget. */
void
keep_prompt_show (gpointer owner, const KeepPrompt *prompt, KeepPromptFunc func)
{
  KeepPromptDialog *self = g_object_new (keep_prompt_dialog_get_type (), "title", prompt->title,
                                         "accept-label", prompt->accept_label, NULL);
  GtkEditable *rows[] = { self->first, self->second };

  g_set_weak_pointer (&self->owner, owner);
  self->func = func;
  adw_preferences_group_set_description (self->group, prompt->description);
  show_row (self->switch_row, prompt->switch_label);
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      show_row (rows[i], prompt->labels[i]);
      gtk_editable_set_text (rows[i], prompt->texts[i] != NULL ? prompt->texts[i] : "");
    }
  keep_dialog_present (self, owner);
  gtk_widget_grab_focus (GTK_WIDGET (self->first));
}
