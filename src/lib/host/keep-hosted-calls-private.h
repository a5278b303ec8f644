/* Calls of a game that only the library makes. They are for the game's thread. */

#pragma once

#include "host/keep-reply-private.h"

gboolean keep_hosted_room_refuse (KeepHostedRoom *self, const GError *cause, GError **error);
void keep_hosted_room_join_by_id (KeepHostedRoom *self, KeepJson id, KeepReply reply);
