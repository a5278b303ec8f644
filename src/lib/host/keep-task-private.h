/* A piece of work that passes between the host's threads: a few functions, and a small struct with
 * their arguments. */

#pragma once

#include "edit/keep-transaction-private.h"
#include "host/keep-reply-private.h"
#include "storage/journal/keep-author.h"

/* The arguments lie within the task, so that a call costs the game no allocation. */
#define KEEP_MAX_TASK_ARGS 64

typedef struct _KeepTask KeepTask;
typedef struct _KeepTaskQueue KeepTaskQueue;
typedef struct _KeepScheduler KeepScheduler;

/* What becomes of a task when a call of its batch is refused. */
typedef enum
{
  /* With an edit, it is a change: all the changes of a batch are made, or none. Without one, it
   * stands. */
  KEEP_TASK_USUAL,
  /* Its edit is made whatever becomes of the changes. */
  KEEP_TASK_INCIDENTAL,
  /* It is incidental too, but the changes' coordinates rest on it, so its failure refuses them. */
  KEEP_TASK_SETS_ORIGIN,
  /* It stands for a change that the game's thread refused at once. */
  KEEP_TASK_REFUSAL,
} KeepTaskRole;

/* The functions are called in this order, and any may be NULL. After a refusal, @edit and @work of
 * a task that is no change are called a second time. */
typedef struct
{
  /* On a worker, within a transaction. */
  gboolean (*edit) (KeepTask *task, KeepTransaction *transaction, GError **error);
  /* On a worker, or on a writer. */
  gboolean (*work) (KeepTask *task, GError **error);
  /* On the worker, once the batch is made or refused; also if the two above were never called. */
  void (*end_batch) (KeepTask *task);
  /* On the game's thread, before the reply; also after a failure, which it may clear. */
  void (*complete) (KeepTask *task);
  /* On any thread. It frees what the arguments own. */
  GDestroyNotify clear_args;

  gsize args_size;
  KeepTaskRole role;
  gboolean is_foreign; /* the game did not make the records that its edit brings */
  const char *cause;   /* the author of its edit, whoever has called; or NULL */
} KeepTaskType;

struct _KeepTask
{
  const KeepTaskType *type;
  KeepHostedRoom *room; /* NULL for a task of the whole host */
  KeepReply reply;
  GRefString *by; /* the author of its edit; NULL for the game */

  /* What came of it. */
  KeepChangeSet *changes;
  GString *result;
  GError *error;

  /* The scheduler's. */
  KeepScheduler *scheduler;
  KeepTaskQueue *queue;
  guint64 batch;        /* 0 for a task that is a batch by itself */
  KeepTask *next;       /* in its batch */
  gssize *result_bytes; /* atomic: of all the results of its batch; NULL where they have no limit */
  GList link;
  KeepOperation operation : 8;
  guint is_recycled : 1;
  guint is_remote : 1;  /* its game is another process, which learns handles only from replies */
  guint is_refused : 1; /* it is a change that was not made */

  gint64 args[KEEP_MAX_TASK_ARGS / sizeof (gint64)];
};

void
keep_task_init (KeepTask *self, KeepHostedRoom *room, const KeepTaskType *type, gconstpointer args);
void keep_task_clear (KeepTask *self);
void keep_task_clear_outcome (KeepTask *self);
GString *keep_task_get_result (KeepTask *self);
KeepReply keep_task_steal_reply (KeepTask *self);

static inline gpointer
keep_task_get_args (KeepTask *self)
{
  return self->args;
}
