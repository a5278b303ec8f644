/* A room's handles, ids and save filter. Both the game's thread and the room's worker use it, so
 * that a put can give its handle at once. Nobody holds its lock while waiting. */

#pragma once

#include "host/keep-hosted-room.h"
#include "host/keep-room-settings-private.h"
#include "host/keep-undo-log-private.h"
#include "json/keep-outline-private.h"

typedef struct _KeepRoomIndex KeepRoomIndex;

GHashTable *keep_id_table_new (KeepProfile *profile, GPtrArray *records);

KeepRoomIndex *keep_room_index_new (KeepUndoLog *undo);
void keep_room_index_free (KeepRoomIndex *self);

/* On any thread. */
KeepProfile *keep_room_index_dup_profile (KeepRoomIndex *self);
void keep_room_index_set_filter (KeepRoomIndex *self, KeepSaveFilter filter);
gboolean keep_room_index_has_secret_fields (KeepRoomIndex *self);
gboolean keep_room_index_begin_put (KeepRoomIndex *self,
                                    KeepProfile *profile,
                                    KeepPut *put,
                                    const KeepNode *record,
                                    gboolean is_placed_thing,
                                    GError **error);

/* On the room's worker. */
void keep_room_index_reset (KeepRoomIndex *self, KeepRoom *room, GPtrArray *ids);
void keep_room_index_set_has_secret_fields (KeepRoomIndex *self, gboolean has_secret_fields);
gint64 keep_room_index_export (const KeepRoomIndex *self, KeepHandle handle);
KeepHandle keep_room_index_import (const KeepRoomIndex *self, KeepHandle handle);
void keep_room_index_reserve (KeepRoomIndex *self, KeepRoom *room, guint64 count);
gboolean keep_room_index_is_exempt (KeepRoomIndex *self, KeepHandle handle);
void keep_room_index_set_exempt (KeepRoomIndex *self, KeepHandle handle, gboolean is_exempt);
KeepHandle keep_room_index_find (KeepRoomIndex *self, KeepKind kind, KeepJson id);
KeepHandle keep_room_index_find_same_id (KeepRoomIndex *self, const KeepRecord *record);
gboolean keep_room_index_require_same_id (KeepRoomIndex *self,
                                          const KeepRecord *before,
                                          const KeepRecord *after,
                                          GError **error);
gboolean keep_room_index_require_free_id (KeepRoomIndex *self,
                                          const KeepRecord *before,
                                          const KeepRecord *after,
                                          GError **error);
void keep_room_index_end_put (KeepRoomIndex *self, const KeepRecord *record, KeepHandle unused);
void
keep_room_index_replace (KeepRoomIndex *self, const KeepRecord *before, const KeepRecord *after);
