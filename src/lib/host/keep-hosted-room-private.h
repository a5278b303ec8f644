/* The parts of a hosted room. Each owns its state, and its header says which thread may use it. The
 * keep-hosted-*.c files turn the game's calls into tasks on them. */

#pragma once

#include "host/keep-autosave-private.h"
#include "host/keep-hosted-calls-private.h"
#include "host/keep-residents-private.h"
#include "host/keep-windows-private.h"

struct _KeepHostedRoom
{
  GObject parent_instance;

  /* Each call touches these three, so they lie together. */
  KeepHostContext *context;
  gint64 last_call; /* the game thread's */
  KeepTaskQueue queue;

  char *id;
  KeepRoomContent *content;
  KeepRoomFile *file;
  KeepRoomCodecs *codecs;
  KeepAutosave *autosave;
  KeepResidents *residents;
  KeepWindows *windows;

  /* The worker's. */
  GHashTable *unused_handles; /* that a game in C was given for puts that were then refused */

  /* The game thread's. */
  char *file_name;      /* NULL until the room is loaded */
  GArray *load_waiters; /* NULL unless a load was asked for */
  GHashTable *players;  /* the ids of those who have joined */
  gboolean is_removed;  /* from its host */
};

KeepHostedRoom *keep_hosted_room_new (KeepHostContext *context, const char *id);
void keep_hosted_room_reset (KeepHostedRoom *self, KeepLoadResult *loaded);
void keep_hosted_room_close (KeepHostedRoom *self, const char *reason);
KeepTask *keep_hosted_room_call (KeepHostedRoom *self,
                                 const KeepTaskType *type,
                                 gconstpointer args,
                                 KeepReply reply);

/* For the guards of the public functions. A game may hold a room for longer than its host. */
static inline gboolean
keep_hosted_room_has_host (KeepHostedRoom *self)
{
  return KEEP_IS_HOSTED_ROOM (self) && self->context->host != NULL;
}
