/* A batch is one room's share of a JSON-RPC message, or of a tick's calls in C. Its changes are
 * made all or not at all. Its answers and events wait until that is decided. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"

/* Then the room goes to the back of the queue. */
#define MOST_IN_A_ROW 256

static guint
hash_batch (gconstpointer task)
{
  return g_direct_hash (((const KeepTask *) task)->room) + (guint) ((const KeepTask *) task)->batch;
}

static gboolean
is_same_batch (gconstpointer a, gconstpointer b)
{
  const KeepTask *first = a;
  const KeepTask *second = b;

  return first->room == second->room && first->batch == second->batch;
}

/* The sorter's job: the tasks of one tick, which the game hands over in one go. A batch takes
 * the place of its first task. */
void
keep_tasks_sort (gpointer first, gpointer unused)
{
  GQueue tasks = { first, g_list_last (first), g_list_length (first) };
  g_autoptr (GHashTable) lasts = g_hash_table_new (hash_batch, is_same_batch);
  GQueue batches = G_QUEUE_INIT;

  while (tasks.length > 0)
    {
      KeepTask *task = g_queue_pop_head_link (&tasks)->data;
      KeepTask *last = g_hash_table_lookup (lasts, task);

      if (last != NULL)
        last->next = task;
      else
        g_queue_push_tail_link (&batches, &task->link);
      if (task->batch != 0)
        g_hash_table_add (lasts, task);
    }
  while (batches.length > 0)
    keep_task_enqueue (g_queue_pop_head_link (&batches)->data);
}

/* From a worker to the game's thread. What a refused batch has posted never arrives. */
void
keep_hosted_room_post (KeepHostedRoom *self, KeepTask fields)
{
  if (self->is_in_batch)
    g_queue_push_tail_link (&self->outcomes, &keep_task_new (self->host, self, fields)->link);
  else
    keep_task_post (self->host, self, fields);
}

/* On the game's thread, for a change that was refused before it became a task. It is FALSE. */
gboolean
keep_hosted_room_refuse (KeepHostedRoom *self, const GError *cause, GError **error)
{
  keep_task_call (self, NULL, NULL,
                  (KeepTask){ .role = KEEP_TASK_REFUSAL, .error = g_error_copy (cause) });
  g_propagate_error (error, g_error_copy (cause));
  return FALSE;
}

/* Whether the answers to a message leave room for another. @answered may be NULL. */
gboolean
keep_require_room_for_result (gssize *answered, GError **error)
{
  return answered == NULL || (gsize) g_atomic_pointer_get (answered) <= KEEP_MAX_MESSAGE_SIZE ||
         keep_fail (error, KEEP_ERROR_LIMIT,
                    _ ("The answers to this batch are larger than the limit of 64 MiB; ask for "
                       "this in another"));
}

static gboolean
is_change (const KeepTask *task)
{
  return task->edit != NULL && task->role == KEEP_TASK_USUAL;
}

static gboolean
edit (KeepTask *self, GError **error)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (self->room->room, "", error);

  if (transaction == NULL || !self->edit (self, transaction, error))
    return FALSE;
  /* No change may keep the room from its next start. */
  if (transaction->done->header[KEEP_AFTER] != NULL &&
      !keep_require_map (self->room->room->snapshot, NULL, error))
    return FALSE;
  keep_transaction_announce (transaction);
  self->changes = keep_transaction_commit (transaction);
  keep_hosted_room_note (self->room, self->changes, self->is_foreign != 0);
  return TRUE;
}

static void
count_result (KeepTask *self, gssize sign)
{
  if (self->answered != NULL && self->result != NULL)
    g_atomic_pointer_add (self->answered, sign * (gssize) self->result->len);
}

static gboolean
run (KeepTask *self)
{
  if (self->room->room == NULL && self->room->failure != NULL)
    self->error = g_error_copy (self->room->failure);
  else if ((is_change (self) || keep_require_room_for_result (self->answered, &self->error)) &&
           (self->edit == NULL || edit (self, &self->error)) && self->run != NULL)
    self->run (self, &self->error);
  count_result (self, 1);
  return self->error == NULL;
}

/* Returns the task that refuses the batch, if there is one. */
static KeepTask *
attempt (KeepTask *first)
{
  for (KeepTask *task = first; task != NULL; task = task->next)
    if (task->role == KEEP_TASK_REFUSAL)
      return task;
  for (KeepTask *task = first; task != NULL; task = task->next)
    if (!run (task) && (is_change (task) || task->role == KEEP_TASK_FRAME))
      return task;
  return NULL;
}

static void
forget_outcome (KeepTask *self)
{
  count_result (self, -1);
  if (self->result != NULL)
    g_string_free (g_steal_pointer (&self->result), TRUE);
  g_clear_pointer (&self->changes, keep_change_set_free);
  g_clear_error (&self->error);
}

/* What is no change is then done again, on the room as it was. The log gets one line for all the
 * changes that have no reply. */
static void
refuse (KeepTask *first, KeepTask *culprit)
{
  KeepHostedRoom *room = first->room;
  g_autofree char *cause = g_strdup (culprit->error->message);
  gboolean is_logged = FALSE;

  keep_undo_log_roll_back (&room->undo);
  while (room->outcomes.length > 0)
    keep_task_free (g_queue_pop_head_link (&room->outcomes)->data);
  for (KeepTask *task = first; task != NULL; task = task->next)
    {
      task->is_refused = is_change (task);
      if (task == culprit && task->is_refused)
        continue;
      forget_outcome (task);
      if (!task->is_refused && task->role != KEEP_TASK_REFUSAL)
        run (task);
      if (!task->is_refused || (task->reply.func == NULL && is_logged))
        continue;
      is_logged |= task->reply.func == NULL;
      keep_set_error (&task->error, KEEP_ERROR_ROLLED_BACK,
                      _ ("No change of this batch was made to the room, since one of its calls "
                         "was refused: %s"),
                      cause);
    }
}

static void
run_batch (KeepTask *first)
{
  KeepHostedRoom *room = first->room;
  KeepTask *culprit;

  room->is_in_batch = TRUE;
  culprit = attempt (first);
  if (culprit != NULL)
    refuse (first, culprit);
  keep_undo_log_commit (&room->undo);
  room->is_in_batch = FALSE;
  for (KeepTask *task = first; task != NULL; task = task->next)
    if (task->settle != NULL)
      task->settle (task);
  keep_hosted_room_flush_observers (room);
  keep_hosted_room_spare_descriptor (room);

  while (room->outcomes.length > 0)
    g_async_queue_push (room->host->inbox, g_queue_pop_head_link (&room->outcomes)->data);
  for (KeepTask *next = first; next != NULL;)
    {
      KeepTask *task = next;

      next = task->next;
      if (task->edit != NULL)
        g_atomic_int_add (&room->n_edits_under_way, -1);
      if (task->finish != NULL || task->reply.func != NULL || task->error != NULL)
        g_async_queue_push (room->host->inbox, task);
      else
        keep_task_free (task);
    }
}

/* A worker's job. It takes the reference to @data, a room. */
void
keep_tasks_run (gpointer data, gpointer unused)
{
  g_autoptr (KeepHostedRoom) room = data;

  for (guint n_done = 0;; n_done++)
    {
      GList *link;

      g_mutex_lock (&room->tasks_lock);
      room->is_worked_on = room->tasks.length > 0;
      if (room->is_worked_on && n_done == MOST_IN_A_ROW)
        keep_thread_pool_push (&room->host->workers, g_object_ref (room));
      link = n_done < MOST_IN_A_ROW ? g_queue_pop_head_link (&room->tasks) : NULL;
      g_mutex_unlock (&room->tasks_lock);
      if (link == NULL)
        return;
      run_batch (link->data);
    }
}
