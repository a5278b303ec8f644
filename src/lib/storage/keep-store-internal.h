#pragma once

#include "storage/file/keep-room-files.h"
#include "storage/keep-store.h"

void keep_store_set_pinned (KeepStore *self, gboolean is_pinned);
GError *keep_store_steal_journal_error (KeepStore *self);
gboolean keep_room_is_served (const char *path, KeepProfile *profile);
GBytes *keep_read_json_file (const char *path, KeepProgress *progress, GError **error);
