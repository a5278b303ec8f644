#include "config.h"

#include "host/keep-scheduler-private.h"
#include "host/keep-thread-pool-private.h"

#define N_WORKERS 4
#define CACHE_LINE 64
/* After this many batches, a room lets the other rooms have its worker. */
#define MOST_BATCHES_IN_A_ROW 256
#define MOST_KNOWN_AUTHORS 4096

struct _KeepScheduler
{
  KeepThreadPool sorter;  /* takes a tick's tasks, as a list */
  KeepThreadPool workers; /* take a KeepTaskQueue that has tasks */
  KeepThreadPool writers; /* take a task */
  GAsyncQueue *inbox;     /* tasks for the game's thread to complete */
  int n_tasks;            /* atomic */
  GList *freed;           /* atomic: recycled tasks that any thread has freed */

  /* The game thread's. */
  GQueue outbox; /* the tasks since the last tick */
  GList *spares; /* taken from `freed` */
  guint64 n_batches;
  guint64 tick_batch;
  guint64 remote_batch; /* 0 unless another process's message is being taken */
  gssize *result_bytes; /* of that message */
  GRefString *author;   /* of the calls; NULL for the game */
  GHashTable *authors;  /* those of late, so that naming one again allocates nothing */
  KeepTaskFailedFunc on_failed;
  gpointer user_data;
};

/* The game's thread uses its tasks again. Memory that it allocates and a worker frees would cost it
 * a third of its time in a call. */
static KeepTask *
take_spare (KeepScheduler *self)
{
  GList *link =
      self->spares != NULL ? self->spares : g_atomic_pointer_exchange (&self->freed, NULL);

  self->spares = link != NULL ? link->next : NULL;
  /* A worker had the next spare last, so it lies in another core's cache. */
  for (gsize done = 0; self->spares != NULL && done < sizeof (KeepTask) + CACHE_LINE;
       done += CACHE_LINE)
    __builtin_prefetch ((char *) self->spares - offsetof (KeepTask, link) + done, 1);
  return link != NULL ? link->data : g_new (KeepTask, 1);
}

static void
start_task (KeepScheduler *self,
            KeepTask *task,
            KeepHostedRoom *room,
            const KeepTaskType *type,
            gconstpointer args)
{
  keep_task_init (task, room, type, args);
  task->scheduler = self;
  g_atomic_int_inc (&self->n_tasks);
}

static KeepTask *
new_task (KeepScheduler *self, KeepHostedRoom *room, const KeepTaskType *type, gconstpointer args)
{
  KeepTask *task = g_new (KeepTask, 1);

  start_task (self, task, room, type, args);
  return task;
}

static void
free_task (KeepTask *task)
{
  KeepScheduler *self = task->scheduler;

  keep_task_clear (task);
  if (!task->is_recycled)
    g_free (task);
  else
    do
      task->link.next = g_atomic_pointer_get (&self->freed);
    while (!g_atomic_pointer_compare_and_exchange (&self->freed, task->link.next, &task->link));
  g_atomic_int_add (&self->n_tasks, -1);
}

/* With the queue's lock. The worker gets a reference to the room, which keeps the queue alive. */
static void
request_worker (KeepTaskQueue *queue)
{
  g_object_ref (queue->room);
  keep_thread_pool_push (&queue->scheduler->workers, queue);
}

static void
enqueue_batch (KeepTask *first)
{
  KeepTaskQueue *queue = first->queue;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&queue->lock);

  g_queue_push_tail_link (&queue->batches, &first->link);
  if (!queue->has_worker)
    request_worker (queue);
  queue->has_worker = TRUE;
}

static guint
hash_batch (gconstpointer task)
{
  return g_direct_hash (((const KeepTask *) task)->queue) +
         (guint) ((const KeepTask *) task)->batch;
}

static gboolean
is_same_batch (gconstpointer a, gconstpointer b)
{
  const KeepTask *first = a;
  const KeepTask *second = b;

  return first->queue == second->queue && first->batch == second->batch;
}

/* On the sorter: chains the tasks of one tick into batches, and gives each to its room. A batch
 * takes the place of its first task. */
static void
sort_tick (gpointer list)
{
  GQueue tasks = { list, g_list_last (list), g_list_length (list) };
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
    enqueue_batch (g_queue_pop_head_link (&batches)->data);
}

/* Runs a batch, and hands what came of it to the game's thread: first its posts, then its tasks. */
static void
process_batch (KeepTaskQueue *queue, KeepTask *first)
{
  GAsyncQueue *inbox = queue->scheduler->inbox;

  queue->is_in_batch = TRUE;
  queue->run_batch (first);
  queue->is_in_batch = FALSE;
  while (queue->posts.length > 0)
    g_async_queue_push (inbox, g_queue_pop_head_link (&queue->posts)->data);
  for (KeepTask *next = first; next != NULL;)
    {
      KeepTask *task = next;

      next = task->next;
      if (task->type->edit != NULL)
        g_atomic_int_add (&queue->n_edits, -1);
      if (task->type->complete != NULL || task->reply.func != NULL || task->error != NULL)
        g_async_queue_push (inbox, task);
      else
        free_task (task);
    }
}

/* On a worker. */
static void
drain_queue (gpointer data)
{
  KeepTaskQueue *queue = data;
  G_GNUC_UNUSED g_autoptr (KeepHostedRoom) room = queue->room;

  for (guint n_done = 0;; n_done++)
    {
      GList *link = NULL;

      g_mutex_lock (&queue->lock);
      queue->has_worker = queue->batches.length > 0;
      if (n_done < MOST_BATCHES_IN_A_ROW)
        link = g_queue_pop_head_link (&queue->batches);
      else if (queue->has_worker)
        request_worker (queue);
      g_mutex_unlock (&queue->lock);
      if (link == NULL)
        return;
      process_batch (queue, link->data);
    }
}

/* On a writer. */
static void
work_on_disk (gpointer data)
{
  KeepTask *task = data;

  task->type->work (task, &task->error);
  g_async_queue_push (task->scheduler->inbox, task);
}

KeepScheduler *
keep_scheduler_new (guint n_writers, KeepTaskFailedFunc on_failed, gpointer user_data)
{
  KeepScheduler *self = g_new0 (KeepScheduler, 1);

  self->inbox = g_async_queue_new ();
  self->tick_batch = ++self->n_batches;
  self->authors =
      g_hash_table_new_full (g_str_hash, g_str_equal, (GDestroyNotify) g_ref_string_release, NULL);
  self->on_failed = on_failed;
  self->user_data = user_data;
  keep_thread_pool_init (&self->sorter, "keep-sorter", 1, sort_tick);
  keep_thread_pool_init (&self->workers, "keep-worker", N_WORKERS, drain_queue);
  keep_thread_pool_init (&self->writers, "keep-writer", n_writers, work_on_disk);
  return self;
}

/* Tasks that were sent after the last tick are dropped without a reply. */
void
keep_scheduler_free (KeepScheduler *self)
{
  keep_thread_pool_clear (&self->sorter);
  keep_thread_pool_clear (&self->workers);
  keep_thread_pool_clear (&self->writers);
  while (self->outbox.length > 0)
    free_task (g_queue_pop_head_link (&self->outbox)->data);
  while (g_async_queue_length (self->inbox) > 0)
    free_task (g_async_queue_pop (self->inbox));
  while (self->spares != NULL || self->freed != NULL)
    g_free (take_spare (self));
  g_hash_table_unref (self->authors);
  g_async_queue_unref (self->inbox);
  g_free (self);
}

/* The calls until keep_scheduler_end_remote_batch() come from another process, and are a batch of
 * their own. Workers add the size of their results to @result_bytes. */
void
keep_scheduler_begin_remote_batch (KeepScheduler *self, gssize *result_bytes)
{
  self->remote_batch = ++self->n_batches;
  self->result_bytes = result_bytes;
}

void
keep_scheduler_end_remote_batch (KeepScheduler *self)
{
  self->remote_batch = 0;
  self->result_bytes = NULL;
}

/* Names the author of the calls until the tick ends. @name is NULL for the game. */
gboolean
keep_scheduler_set_author (KeepScheduler *self, const char *name, GError **error)
{
  self->author = name != NULL ? g_hash_table_lookup (self->authors, name) : NULL;
  if (name == NULL || self->author != NULL)
    return TRUE;
  if (!keep_author_require_valid (name, error))
    return FALSE;
  if (g_hash_table_size (self->authors) == MOST_KNOWN_AUTHORS)
    g_hash_table_remove_all (self->authors);
  self->author = g_ref_string_new (name);
  g_hash_table_add (self->authors, self->author);
  return TRUE;
}

/* NULL for the game. */
GRefString *
keep_scheduler_dup_author (KeepScheduler *self)
{
  return self->author != NULL ? g_ref_string_acquire (self->author) : NULL;
}

/* Ends a tick: the tasks that were sent in it leave the game's thread, all in one step. */
void
keep_scheduler_flush (KeepScheduler *self)
{
  if (self->outbox.length > 0)
    keep_thread_pool_push (&self->sorter, self->outbox.head);
  g_queue_init (&self->outbox);
  self->author = NULL;
  self->tick_batch = ++self->n_batches;
}

/* Sleeps until there is a task to complete, but no longer than @microseconds. */
void
keep_scheduler_wait (KeepScheduler *self, gint64 microseconds)
{
  KeepTask *task = g_async_queue_timeout_pop (self->inbox, MAX (microseconds, 0));

  if (task != NULL)
    g_async_queue_push_front (self->inbox, task);
}

/* Completes and answers the tasks that have come back so far. */
void
keep_scheduler_complete_tasks (KeepScheduler *self)
{
  for (int n_left = g_async_queue_length (self->inbox); n_left > 0; n_left--)
    {
      KeepTask *task = g_async_queue_pop (self->inbox);

      if (task->type->complete != NULL)
        task->type->complete (task);
      if (task->error != NULL && task->reply.func == NULL)
        self->on_failed (task->room, task->error, self->user_data);
      keep_reply_send (task->reply, task->result != NULL ? task->result->str : NULL, task->error);
      free_task (task);
    }
}

/* Whether no task is left, on any thread. */
gboolean
keep_scheduler_is_idle (KeepScheduler *self)
{
  return g_atomic_int_get (&self->n_tasks) == 0;
}

typedef struct
{
  KeepInvokeFunc func;
  gpointer data;
} Invocation;

static void
complete_invocation (KeepTask *task)
{
  const Invocation *args = keep_task_get_args (task);

  args->func (args->data);
}

/* Has @func called on the game's thread, within its next tick. @room stays alive until then. */
void
keep_scheduler_invoke (KeepScheduler *self,
                       KeepHostedRoom *room,
                       KeepInvokeFunc func,
                       gpointer data)
{
  static const KeepTaskType type = { .complete = complete_invocation,
                                     .args_size = sizeof (Invocation) };

  g_async_queue_push (self->inbox, new_task (self, room, &type, &(Invocation){ func, data }));
}

/* Answers a call within the next tick, so that its caller is not entered again. It takes @error,
 * which is NULL for a success. */
void
keep_scheduler_post_reply (KeepScheduler *self,
                           KeepHostedRoom *room,
                           KeepReply reply,
                           GError *error)
{
  static const KeepTaskType type = { 0 };
  KeepTask *task = new_task (self, room, &type, NULL);

  task->reply = reply;
  task->error = error;
  g_async_queue_push (self->inbox, task);
}

/* Runs a task on a writer. That is for long work on the disk, which touches no room's content. */
void
keep_scheduler_write (KeepScheduler *self,
                      KeepHostedRoom *room,
                      const KeepTaskType *type,
                      gconstpointer args,
                      KeepReply reply)
{
  KeepTask *task = new_task (self, room, type, args);

  task->reply = reply;
  keep_thread_pool_push (&self->writers, task);
}

void
keep_task_queue_init (KeepTaskQueue *self,
                      KeepScheduler *scheduler,
                      KeepHostedRoom *room,
                      KeepBatchFunc run_batch)
{
  *self = (KeepTaskQueue){ .scheduler = scheduler, .room = room, .run_batch = run_batch };
  g_mutex_init (&self->lock);
}

void
keep_task_queue_clear (KeepTaskQueue *self)
{
  g_mutex_clear (&self->lock);
}

KeepHostedRoom *
keep_task_queue_get_room (KeepTaskQueue *self)
{
  return self->room;
}

/* Whether a task that may change the room has yet to run. */
gboolean
keep_task_queue_has_edits (KeepTaskQueue *self)
{
  return g_atomic_int_get (&self->n_edits) > 0;
}

/* From the game's thread, for a task that is a batch by itself. The caller may use the task until
 * the tick ends. */
KeepTask *
keep_task_queue_send (KeepTaskQueue *self,
                      const KeepTaskType *type,
                      gconstpointer args,
                      KeepReply reply)
{
  KeepTask *task = take_spare (self->scheduler);

  start_task (self->scheduler, task, self->room, type, args);
  task->queue = self;
  task->reply = reply;
  task->is_recycled = TRUE;
  if (type->edit != NULL)
    g_atomic_int_inc (&self->n_edits);
  g_queue_push_tail_link (&self->scheduler->outbox, &task->link);
  return task;
}

/* Like keep_task_queue_send(), for a call of the game, which joins the game's present batch. */
KeepTask *
keep_task_queue_call (KeepTaskQueue *self,
                      const KeepTaskType *type,
                      gconstpointer args,
                      KeepReply reply)
{
  KeepScheduler *scheduler = self->scheduler;
  KeepTask *task = keep_task_queue_send (self, type, args, reply);

  task->by = type->edit != NULL ? keep_scheduler_dup_author (scheduler) : NULL;
  task->is_remote = scheduler->remote_batch != 0;
  task->batch = task->is_remote ? scheduler->remote_batch : scheduler->tick_batch;
  task->result_bytes = reply.func != NULL ? scheduler->result_bytes : NULL;
  return task;
}

/* From any thread, for a task without an edit. It may overtake what the game has sent. */
void
keep_task_queue_push (KeepTaskQueue *self, const KeepTaskType *type, gconstpointer args)
{
  KeepTask *task = new_task (self->scheduler, self->room, type, args);

  task->queue = self;
  enqueue_batch (task);
}

/* From the room's worker to the game's thread, for a task that only has `complete`. */
void
keep_task_queue_post (KeepTaskQueue *self, const KeepTaskType *type, gconstpointer args)
{
  KeepTask *task = new_task (self->scheduler, self->room, type, args);

  if (self->is_in_batch)
    g_queue_push_tail_link (&self->posts, &task->link);
  else
    g_async_queue_push (self->scheduler->inbox, task);
}

/* The game must not hear of what a refused batch has done so far. */
void
keep_task_queue_drop_posts (KeepTaskQueue *self)
{
  while (self->posts.length > 0)
    free_task (g_queue_pop_head_link (&self->posts)->data);
}
