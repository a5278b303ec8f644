/* The game's thread never touches a room. It sends errands, which workers run one at a time for
 * each room and in the order that they were sent; what comes of one goes back to the game's inbox.
 * Errands leave only with a tick, so no save falls between two of the same tick. */

#pragma once

#include "edit/keep-transaction-private.h"
#include "host/keep-host.h"

typedef struct _KeepErrand KeepErrand;

typedef struct
{
  KeepReplyFunc func;
  gpointer user_data;
} KeepReply;

/* What an errand is to its batch. */
typedef enum
{
  KEEP_ERRAND_USUAL,      /* with an edit, it is a change: all of a batch's are made, or none */
  KEEP_ERRAND_INCIDENTAL, /* its edit is made whatever becomes of the changes */
  KEEP_ERRAND_FRAME,      /* likewise, but their coordinates rest on it, so it can refuse them */
  KEEP_ERRAND_REFUSAL,    /* it stands for a change that was refused at once */
} KeepErrandRole;

/* An errand owns its texts and its data. Which of its arguments mean anything is up to its job.
 * Writing one is most of what a call costs the game, so it is kept small. */
struct _KeepErrand
{
  /* On a worker. @edit runs within a transaction, and first. */
  gboolean (*edit) (KeepErrand *self, KeepTransaction *transaction, GError **error);
  gboolean (*run) (KeepErrand *self, GError **error);
  /* On the game's thread, before the reply; also after a failure. */
  void (*finish) (KeepErrand *self);
  KeepReply reply;
  /* On the worker, once its batch is decided; also if it never ran. */
  void (*settle) (KeepErrand *self);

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
  KeepErrandRole role : 2;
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
  KeepErrand *next; /* in its batch */
  gssize *answered; /* atomic: the bytes of its message's results; NULL in C */
  KeepHost *host;
  KeepHostedRoom *room;
  GList link;
};

/* Threads that work off one queue. */
typedef struct
{
  GAsyncQueue *queue;
  GPtrArray *threads;
  GFunc func;
} KeepCrew;

/* keep-crew.c */
void keep_yield_to_game (void);
void keep_crew_init (KeepCrew *self, const char *name, guint n_threads, GFunc func);
void keep_crew_push (KeepCrew *self, gpointer item);
void keep_crew_clear (KeepCrew *self);

/* keep-errand.c */
KeepErrand *keep_errand_new (KeepHost *host, KeepHostedRoom *room, KeepErrand fields);
void keep_errand_send (KeepHostedRoom *room, KeepErrand fields);
void
keep_errand_call (KeepHostedRoom *room, KeepReplyFunc reply, gpointer user_data, KeepErrand fields);
void keep_errand_post (KeepHost *host, KeepHostedRoom *room, KeepErrand fields);
void keep_errand_enqueue (KeepErrand *self);
void keep_errand_free (KeepErrand *self);
GString *keep_errand_get_result (KeepErrand *self);
void keep_errand_write (gpointer data, gpointer unused);
void keep_reply_send (KeepReply reply, const char *result, const GError *error);
void keep_errand_conclude (KeepErrand *self);
void keep_errands_free_spares (KeepHost *host);

/* keep-batch.c */
void keep_errands_sort (gpointer first, gpointer unused);
void keep_errands_run (gpointer data, gpointer unused);
void keep_hosted_room_post (KeepHostedRoom *self, KeepErrand fields);
gboolean keep_hosted_room_refuse (KeepHostedRoom *self, const GError *cause, GError **error);
gboolean keep_check_answered (gssize *answered, GError **error);
