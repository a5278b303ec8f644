#include "config.h"

#include "dialogs/keep-question.h"

/* @owner is a widget. Enter gives the suggested answer, or else the first. */
void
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
  g_signal_connect_object (dialog, "response", G_CALLBACK (func), owner, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}
