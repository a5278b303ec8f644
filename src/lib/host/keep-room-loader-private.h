/* How rooms get into a host's table: all those of its catalog at the start, new ones, and those
 * that are loaded later. All is for the game's thread. */

#pragma once

#include "host/keep-room-table-private.h"

gboolean keep_load_all_rooms (KeepRoomTable *table, GError **error);
KeepHostedRoom *
keep_create_room (KeepRoomTable *table, const char *json, KeepReply reply, GError **error);
gboolean keep_load_room (KeepRoomTable *table, const char *id, KeepReply reply, GError **error);
