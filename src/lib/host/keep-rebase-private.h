/* Makes a change from outside in the room as it is now, if it would have come out the same there.
 * Unlike a merge, it never takes two equal changes for one. */

#pragma once

#include "host/keep-room-content-private.h"

gboolean keep_rebase_changes (KeepRoomContent *content,
                              KeepTransaction *transaction,
                              const KeepChangeSet *changes,
                              const KeepChangeSet *unseen,
                              GError **error);
