/* A client that follows one room. It is given a snapshot to read, is told when the room has
 * changed, fetches those changes, and sends its own. These calls are for the game's thread. */

#pragma once

#include "host/keep-room-access-private.h"
#include "server/keep-held-snapshots-private.h"
#include "server/keep-peer-private.h"
#include "storage/journal/keep-author.h"

typedef struct _KeepFollower KeepFollower;

/* A client's change to the room. */
typedef struct
{
  KeepJson changes;          /* a change set, whose text lasts until the reply */
  gboolean has_same_handles; /* whether it names records by the room's handles */
  gboolean needs_backup;
  gboolean is_migration;
  KeepOperation operation;
} KeepSubmission;

KeepFollower *keep_follower_new (KeepPeer *peer);
void keep_follower_free (KeepFollower *self);
KeepHeldSnapshots *keep_follower_get_snapshots (KeepFollower *self);
gboolean
keep_follower_follow (KeepFollower *self, KeepHostedRoom *room, KeepReply reply, GError **error);
gboolean keep_follower_take_changes (KeepFollower *self, KeepReply reply, GError **error);
gboolean keep_follower_submit (KeepFollower *self,
                               const KeepSubmission *submission,
                               KeepReply reply,
                               GError **error);
