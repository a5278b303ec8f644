/* Where a hosted room is stored: its store, its lease, and the save under way. All is for the
 * room's worker, unless it says otherwise. */

#pragma once

#include "host/keep-load-result-private.h"
#include "host/keep-rescue-private.h"

typedef struct _KeepRoomFile KeepRoomFile;

KeepRoomFile *keep_room_file_new (KeepRoomContent *content);
void keep_room_file_free (KeepRoomFile *self);
void keep_room_file_reset (KeepRoomFile *self, KeepLoadResult *loaded);
void keep_room_file_close (KeepRoomFile *self);
KeepRescue *keep_room_file_get_rescue (KeepRoomFile *self);
gboolean keep_room_file_claim (KeepRoomFile *self, GError **error);
KeepLoadResult *
keep_room_file_read (KeepRoomFile *self, const GPtrArray *failed_addresses, GError **error);
void keep_room_file_spare_descriptor (KeepRoomFile *self);

gboolean keep_room_file_is_incremental (KeepRoomFile *self);
gboolean keep_room_file_prepare_save (KeepRoomFile *self, guint n_chunks);
gboolean keep_room_file_begin_save (KeepRoomFile *self, GError **error);
void keep_room_file_take_journal (KeepRoomFile *self);
gboolean keep_room_file_write (KeepRoomFile *self, GError **error);
void keep_room_file_end_save (KeepRoomFile *self, gboolean is_saved);
