#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-batch-private.h"

static gboolean
is_change (const KeepTask *task)
{
  return task->type->edit != NULL && task->type->role == KEEP_TASK_USUAL;
}

static gboolean
make_edit (KeepTask *task, KeepRoomContent *content, GError **error)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (content->room, "", error);

  if (transaction == NULL || !task->type->edit (task, transaction, error))
    return FALSE;
  task->changes = keep_room_content_commit (content, transaction, task->type->is_foreign, error);
  return task->changes != NULL;
}

static gboolean
edit_and_work (KeepTask *task, KeepRoomContent *content, GError **error)
{
  if (content->closed != NULL)
    {
      g_propagate_error (error, g_error_copy (content->closed));
      return FALSE;
    }
  if (!is_change (task) && !keep_require_room_for_result (task->result_bytes, error))
    return FALSE;
  if (task->type->edit != NULL && !make_edit (task, content, error))
    return FALSE;
  return task->type->work == NULL || task->type->work (task, error);
}

static void
count_result (KeepTask *task, gssize sign)
{
  if (task->result_bytes != NULL && task->result != NULL)
    g_atomic_pointer_add (task->result_bytes, sign * (gssize) task->result->len);
}

static void
run_task (KeepTask *task, KeepRoomContent *content)
{
  edit_and_work (task, content, &task->error);
  count_result (task, 1);
}

/* Returns the task that refuses the batch, if there is one. */
static KeepTask *
attempt (KeepTask *first, KeepRoomContent *content)
{
  for (KeepTask *task = first; task != NULL; task = task->next)
    if (task->type->role == KEEP_TASK_REFUSAL)
      return task;
  for (KeepTask *task = first; task != NULL; task = task->next)
    {
      run_task (task, content);
      if (task->error != NULL && (is_change (task) || task->type->role == KEEP_TASK_SETS_ORIGIN))
        return task;
    }
  return NULL;
}

/* Rolls the batch back, and runs the tasks that are no changes again, on the room as it was. The
 * changes that have no reply share one line in the log. */
static void
refuse (KeepTask *first, KeepTask *culprit, KeepRoomContent *content)
{
  g_autofree char *cause = g_strdup (culprit->error->message);
  gboolean is_logged = FALSE;

  keep_undo_log_roll_back (&content->undo);
  keep_task_queue_drop_posts (content->queue);
  for (KeepTask *task = first; task != NULL; task = task->next)
    {
      task->is_refused = is_change (task);
      if (task == culprit && task->is_refused)
        continue;
      count_result (task, -1);
      keep_task_clear_outcome (task);
      if (!task->is_refused && task->type->role != KEEP_TASK_REFUSAL)
        run_task (task, content);
      if (!task->is_refused || (task->reply.func == NULL && is_logged))
        continue;
      is_logged |= task->reply.func == NULL;
      keep_set_error (&task->error, KEEP_ERROR_ROLLED_BACK,
                      _ ("No change of this batch was made to the room, since one of its calls "
                         "was refused: %s"),
                      cause);
    }
}

/* On the room's worker. @first is followed by its `next`. */
void
keep_batch_run (KeepTask *first, KeepRoomContent *content)
{
  KeepTask *culprit = attempt (first, content);
  gint64 now = keep_journal_now ();

  if (culprit != NULL)
    refuse (first, culprit, content);
  keep_undo_log_commit (&content->undo);
  for (KeepTask *task = first; task != NULL; task = task->next)
    if (!task->is_refused)
      keep_room_content_journal (content, task, now);
  for (KeepTask *task = first; task != NULL; task = task->next)
    if (task->type->end_batch != NULL)
      task->type->end_batch (task);
  keep_observers_flush (content->observers);
}
