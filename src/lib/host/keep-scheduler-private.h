/* Moves tasks between the host's threads; docs/architecture.md has a diagram.
 *
 * The game's thread never touches a room's content. It sends tasks to the room's KeepTaskQueue,
 * which workers run one batch at a time, in the order that they were sent. Tasks leave the game's
 * thread only with a tick, so no save falls between two tasks of the same tick. */

#pragma once

#include "host/keep-task-private.h"

typedef void (*KeepInvokeFunc) (gpointer data);
/* On the game's thread, for a task that failed and has no reply. @room may be NULL. */
typedef void (*KeepTaskFailedFunc) (KeepHostedRoom *room, const GError *error, gpointer user_data);
/* On a worker. @first is followed by its `next`. */
typedef void (*KeepBatchFunc) (KeepTask *first);

/* One room's tasks. The fields are private. They are shown so that a room can embed the queue,
 * which saves each call of the game a cache miss. */
struct _KeepTaskQueue
{
  KeepScheduler *scheduler;
  KeepHostedRoom *room; /* owns the queue */
  int n_edits;          /* atomic: tasks with an edit that were sent and have not yet run */
  KeepBatchFunc run_batch;

  GMutex lock;
  GQueue batches; /* the first task of each */
  gboolean has_worker;

  /* The worker's. */
  gboolean is_in_batch;
  GQueue posts; /* held back until the batch ends */
};

/* On the game's thread. */
KeepScheduler *
keep_scheduler_new (guint n_writers, KeepTaskFailedFunc on_failed, gpointer user_data);
void keep_scheduler_free (KeepScheduler *self);
void keep_scheduler_begin_remote_batch (KeepScheduler *self, gssize *result_bytes);
void keep_scheduler_end_remote_batch (KeepScheduler *self);
gboolean keep_scheduler_set_author (KeepScheduler *self, const char *name, GError **error);
GRefString *keep_scheduler_dup_author (KeepScheduler *self);
void keep_scheduler_flush (KeepScheduler *self);
void keep_scheduler_wait (KeepScheduler *self, gint64 microseconds);
void keep_scheduler_complete_tasks (KeepScheduler *self);
gboolean keep_scheduler_is_idle (KeepScheduler *self);

/* From any thread. @room may be NULL. */
void keep_scheduler_invoke (KeepScheduler *self,
                            KeepHostedRoom *room,
                            KeepInvokeFunc func,
                            gpointer data);
void keep_scheduler_post_reply (KeepScheduler *self,
                                KeepHostedRoom *room,
                                KeepReply reply,
                                GError *error);
void keep_scheduler_write (KeepScheduler *self,
                           KeepHostedRoom *room,
                           const KeepTaskType *type,
                           gconstpointer args,
                           KeepReply reply);

void keep_task_queue_init (KeepTaskQueue *self,
                           KeepScheduler *scheduler,
                           KeepHostedRoom *room,
                           KeepBatchFunc run_batch);
void keep_task_queue_clear (KeepTaskQueue *self);
KeepHostedRoom *keep_task_queue_get_room (KeepTaskQueue *self);
gboolean keep_task_queue_has_edits (KeepTaskQueue *self);
KeepTask *keep_task_queue_send (KeepTaskQueue *self,
                                const KeepTaskType *type,
                                gconstpointer args,
                                KeepReply reply);
KeepTask *keep_task_queue_call (KeepTaskQueue *self,
                                const KeepTaskType *type,
                                gconstpointer args,
                                KeepReply reply);
void keep_task_queue_push (KeepTaskQueue *self, const KeepTaskType *type, gconstpointer args);
void keep_task_queue_post (KeepTaskQueue *self, const KeepTaskType *type, gconstpointer args);
void keep_task_queue_drop_posts (KeepTaskQueue *self);
