/* Message dialogs that ask a question, or tell of an outcome. */

#include "config.h"

#include "dialogs/keep-question.h"
#include "widgets/keep-widgets.h"

/* @owner is a widget. Enter gives the suggested answer, or else the first. @func may be NULL. */
AdwMessageDialog *
keep_ask (gpointer owner,
          const char *heading,
          const char *body,
          const KeepAnswer *answers,
          gsize n_answers,
          KeepAnswerFunc func)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (keep_get_window (owner), heading, body));

  for (gsize i = 0; i < n_answers; i++)
    {
      adw_message_dialog_add_response (dialog, answers[i].id, answers[i].label);
      adw_message_dialog_set_response_appearance (dialog, answers[i].id, answers[i].appearance);
      if (i == 0 || answers[i].appearance == ADW_RESPONSE_SUGGESTED)
        adw_message_dialog_set_default_response (dialog, answers[i].id);
    }
  adw_message_dialog_set_close_response (dialog, answers[0].id);
  if (func != NULL)
    g_signal_connect_object (dialog, "response", G_CALLBACK (func), owner, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}

/* Adds a text that must be read exactly, such as a command or a log, of any length. */
void
keep_question_add_details (AdwMessageDialog *dialog, const char *text)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "css-classes",
                                   (const char *const[]){ "monospace", "details", NULL }, NULL);

  adw_message_dialog_set_extra_child (
      dialog,
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "overlay-scrolling", FALSE, "has-frame", TRUE, "propagate-natural-height", TRUE,
                    "max-content-height", 260, "width-request", 380, NULL));
}
