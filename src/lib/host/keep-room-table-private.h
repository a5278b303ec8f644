/* The rooms that a host has, and those that failed to load. All is for the game's thread. */

#pragma once

#include "host/keep-hosted-room-private.h"

typedef struct
{
  KeepHostContext *context;
  GPtrArray *rooms; /* in the order that they came; also those that are still being loaded */
  GHashTable *rooms_by_id;
  GHashTable *failures;        /* by id, why a room did not load */
  GPtrArray *failed_addresses; /* of those. Workers read it, so it stays as it was at the start */
  GPtrArray *uncreated;        /* rooms that a game in C was given, and that then failed */
  gboolean has_foreign_rooms;  /* another game's generator made one of them */
  gint64 next_reaping;
} KeepRoomTable;

KeepRoomTable *keep_room_table_new (KeepHostContext *context);
void keep_room_table_free (KeepRoomTable *self);
void keep_room_table_add (KeepRoomTable *self, KeepHostedRoom *room);
void keep_room_table_remove (KeepRoomTable *self, KeepHostedRoom *room);
void keep_room_table_add_failure (KeepRoomTable *self, const KeepLoadResult *loaded);
KeepHostedRoom *keep_room_table_find (KeepRoomTable *self, const char *id, GError **error);
KeepHostedRoom *keep_room_table_find_file (KeepRoomTable *self, const char *name, GError **error);
GPtrArray *keep_room_table_list (KeepRoomTable *self);
gboolean keep_room_table_require_free_id (KeepRoomTable *self, const char *id, GError **error);
gint64 keep_room_table_reap (KeepRoomTable *self);

static inline KeepHostedRoom *
keep_room_table_get (const KeepRoomTable *self, guint index)
{
  return self->rooms->pdata[index];
}
