/* Makes a rollback as one undo step, with a save before it and one after it, so that the journal
 * has the rollback apart from all other work. */

#include "config.h"

#include "dialogs/keep-question.h"
#include "document/keep-long-edit.h"
#include "timeline/keep-rolling-back.h"
#include "widgets/keep-widgets.h"

#define MOST_LINES 100

typedef struct
{
  GtkWidget *owner;
  KeepDocument *document;
  KeepRollbackChoice choice;
  char *by;
  KeepJournal *journal;
  KeepRollback *rollback;
} Work;

static gboolean
run_rollback (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Work *work = data;

  if (!keep_journal_open (work->journal, progress, error))
    return FALSE;
  work->rollback = keep_rollback_new (work->journal, &work->choice, progress, error);
  return work->rollback != NULL &&
         keep_rollback_apply (work->rollback, transaction, progress, error);
}

/* The room may have changed since the preview, so this is the list that counts. */
static void
tell_leftovers (GtkWidget *owner, const GArray *leftovers)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autofree char *body =
      g_strdup_printf (ngettext ("%'u thing was left as it is.",
                                 "%'u things were left as they are.", leftovers->len),
                       leftovers->len);

  for (guint i = 0; i < MIN (leftovers->len, MOST_LINES); i++)
    g_ptr_array_add (lines, keep_leftover_describe (&g_array_index (leftovers, KeepLeftover, i)));
  keep_question_add_list (keep_ask (owner, _ ("Rolled Back, but Not Everything"), body,
                                    &(KeepAnswer){ "close", _ ("_Close") }, 1, NULL),
                          (const char *const *) lines->pdata);
}

static void
on_rolled_back (KeepDocument *document, gpointer data)
{
  const Work *work = data;

  if (work->rollback->leftovers->len > 0 && keep_get_window (work->owner) != NULL)
    tell_leftovers (work->owner, work->rollback->leftovers);
  else
    keep_document_say_done (document, _ ("Rolled back"));
  keep_session_save (keep_document_get_session (document));
}

static void
free_work (gpointer data)
{
  Work *work = data;

  g_clear_pointer (&work->rollback, keep_rollback_free);
  g_clear_pointer (&work->journal, keep_journal_unref);
  g_object_unref (work->document);
  g_object_unref (work->owner);
  g_free (work->by);
  g_free (work);
}

static void start_work (Work *work);

static void
on_save_ended (KeepSession *session, const GError *error, Work *work)
{
  g_signal_handlers_disconnect_by_data (session, work);
  if (error == NULL && keep_get_window (work->owner) != NULL)
    {
      start_work (work);
      return;
    }
  keep_document_say (work->document, _ ("Nothing was rolled back. Save the room, and try again"));
  free_work (work);
}

static void
start_work (Work *work)
{
  static const KeepLongEdit edit = { run_rollback, on_rolled_back, free_work };
  KeepSession *session = keep_document_get_session (work->document);

  if (keep_session_is_modified (session) ||
      (work->journal = keep_session_dup_journal (session)) == NULL)
    {
      g_signal_connect (session, "save-ended", G_CALLBACK (on_save_ended), work);
      keep_session_save (session);
    }
  else
    keep_document_edit_long (work->document, _ ("Roll Back"), &edit, work);
}

/* For a room that has a file. @owner is that of the dialog that lists what was left. */
void
keep_roll_back (GtkWidget *owner, KeepDocument *document, const KeepRollbackChoice *choice)
{
  Work work = { g_object_ref (owner), g_object_ref (document), *choice, g_strdup (choice->by) };

  work.choice.by = work.by;
  start_work (g_memdup2 (&work, sizeof work));
}
