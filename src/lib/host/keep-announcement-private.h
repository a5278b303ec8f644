/* How the game hears of a whole room, and of changes that it did not make. This runs on the room's
 * worker. */

#pragma once

#include "host/keep-room-codecs-private.h"

gboolean keep_announce_room (KeepRoomContent *content,
                             KeepRoomCodecs *codecs,
                             gboolean is_asked_for,
                             GError **error);
char *keep_describe_changes (KeepRoomContent *content,
                             KeepRoomCodecs *codecs,
                             const KeepChangeSet *changes);
