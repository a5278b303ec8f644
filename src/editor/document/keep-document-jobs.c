/* What a document does on workers: checking the room after each edit, and long edits. */

#include "config.h"

#include "document/keep-document-private.h"
#include "widgets/keep-job.h"

typedef struct
{
  KeepSnapshot *snapshot;
  char *path;
  KeepReport *report;
} Check;

static gboolean
run_check (gpointer data, KeepProgress *progress, GError **error)
{
  Check *check = data;

  check->report = keep_check (check->snapshot, check->path, progress, error);
  return check->report != NULL;
}

static void
finish_check (gpointer owner, gpointer data, const GError *error)
{
  KeepDocument *self = owner;
  Check *check = data;
  G_GNUC_UNUSED g_autoptr (KeepReport) old = self->report;

  if (error != NULL && !g_error_matches (error, KEEP_ERROR, KEEP_ERROR_CHANGED))
    keep_document_say (self, error->message);
  self->report = g_steal_pointer (&check->report);
  g_signal_emit_by_name (self, "checked");
}

static void
free_check (gpointer data)
{
  Check *check = data;

  keep_snapshot_unref (check->snapshot);
  g_clear_pointer (&check->report, keep_report_unref);
  g_free (check->path);
  g_free (check);
}

void
keep_document_check (KeepDocument *self)
{
  static const KeepJobClass job = { run_check, finish_check, free_check, .is_chore = TRUE };
  Check check = { keep_snapshot_ref (keep_document_get_snapshot (self)), g_strdup (self->path) };

  keep_job_start (&job, self, g_memdup2 (&check, sizeof check));
}

/* The latest, which is a moment behind after an edit; NULL before the first. */
KeepReport *
keep_document_get_report (KeepDocument *self)
{
  return self->report;
}

typedef struct
{
  const KeepLongEdit *edit;
  gpointer data;
  KeepTransaction *forked;
} Work;

static gboolean
run_work (gpointer data, KeepProgress *progress, GError **error)
{
  Work *work = data;

  return work->edit->run (work->forked, work->data, progress, error) &&
         keep_progress_report (progress, 1, error);
}

static void
finish_work (gpointer owner, gpointer data, const GError *error)
{
  KeepDocument *self = owner;
  Work *work = data;
  g_autoptr (GError) refusal = NULL;

  keep_document_cancel (self);
  if (error != NULL || !keep_history_adopt (self->history, work->forked, &refusal))
    keep_document_say (self, error != NULL ? error->message : refusal->message);
  else if (work->edit->done != NULL)
    work->edit->done (self, work->data);
  g_signal_emit_by_name (self, "working", NULL, NULL);
}

static void
free_work (gpointer data)
{
  Work *work = data;

  g_clear_pointer (&work->forked, keep_transaction_free);
  work->edit->free_data (work->data);
  g_free (work);
}

/* One undo step. Takes @data. Meanwhile the room can be looked at, and an open transaction keeps
 * other edits out. */
void
keep_document_edit_long (KeepDocument *self,
                         const char *label,
                         const KeepLongEdit *edit,
                         gpointer data)
{
  static const KeepJobClass job = { run_work, finish_work, free_work };
  Work *work = g_memdup2 (&(Work){ edit, data }, sizeof *work);
  g_autoptr (KeepRoom) fork = NULL;

  if (keep_document_begin (self, label) == NULL)
    {
      free_work (work);
      return;
    }
  fork = keep_room_fork (self->room);
  work->forked = keep_transaction_new (fork, label, NULL);

  g_signal_emit_by_name (self, "working", label, keep_job_start (&job, self, work));
}
