/* The game's thread never touches a room. It sends tasks, which workers run one at a time for
 * each room and in the order that they were sent; what comes of one goes back to the game's inbox.
 * Tasks leave only with a tick, so no save falls between two of the same tick. */

#pragma once

#include "edit/keep-transaction-private.h"
#include "host/keep-host.h"
#include "host/keep-reply-private.h"
#include "host/keep-thread-pool-private.h"

typedef struct _KeepTask KeepTask;

/* What a task is to its batch. */
typedef enum
{
  KEEP_TASK_USUAL,      /* with an edit, it is a change: all of a batch's are made, or none */
  KEEP_TASK_INCIDENTAL, /* its edit is made whatever becomes of the changes */
  KEEP_TASK_FRAME,      /* likewise, but their coordinates rest on it, so it can refuse them */
  KEEP_TASK_REFUSAL,    /* it stands for a change that was refused at once */
} KeepTaskRole;

/* A task owns its texts and its data. Which of its arguments mean anything is up to its job.
 * Writing one is most of what a call costs the game, so it is kept small. */
struct _KeepTask
{
  /* On a worker. @edit runs within a transaction, and first. */
  gboolean (*edit) (KeepTask *self, KeepTransaction *transaction, GError **error);
  gboolean (*run) (KeepTask *self, GError **error);
  /* On the game's thread, before the reply; also after a failure. */
  void (*finish) (KeepTask *self);
  KeepReply reply;
  /* On the worker, once its batch is decided; also if it never ran. */
  void (*settle) (KeepTask *self);

  union
  {
    KeepHandle handle;
    KeepKinds kinds;
  };
  union
  {
    KeepRect cells;
    KeepChunkKey key;
    KeepEdit one_edit;
  };
  char *name;
  char *text;
  char *window;
  gpointer data;
  GDestroyNotify free_data;
  guint count;
  KeepTaskRole role : 2;
  guint is_new : 1;
  guint is_saved : 1;
  guint is_foreign : 1; /* not the game's own change */
  guint is_sent : 1;    /* by the game's thread */
  guint is_remote : 1;  /* its game is another process, and learns handles only from replies */
  guint is_refused : 1; /* it is a change that was not made */

  KeepChangeSet *changes; /* what @edit did */
  GString *result;
  GError *error;

  guint64 batch;    /* 0 for one that is a batch by itself */
  KeepTask *next;   /* in its batch */
  gssize *answered; /* atomic: the bytes of its message's results; NULL in C */
  KeepHost *host;
  KeepHostedRoom *room;
  GList link;
};

/* keep-task.c */
KeepTask *keep_task_new (KeepHost *host, KeepHostedRoom *room, KeepTask fields);
void keep_task_send (KeepHostedRoom *room, KeepTask fields);
void
keep_task_call (KeepHostedRoom *room, KeepReplyFunc reply, gpointer user_data, KeepTask fields);
void keep_task_post (KeepHost *host, KeepHostedRoom *room, KeepTask fields);
void keep_task_enqueue (KeepTask *self);
void keep_task_free (KeepTask *self);
GString *keep_task_get_result (KeepTask *self);
void keep_task_write (gpointer data, gpointer unused);
void keep_task_conclude (KeepTask *self);
void keep_tasks_free_spares (KeepHost *host);

/* keep-batch.c */
void keep_tasks_sort (gpointer first, gpointer unused);
void keep_tasks_run (gpointer data, gpointer unused);
void keep_hosted_room_post (KeepHostedRoom *self, KeepTask fields);
