#pragma once

#include "storage/file/keep-replace-private.h"

gboolean keep_read_predecessor (
    const char *path, KeepProfile *profile, KeepPredecessor *old, KeepRoom **sound, GError **error);
gboolean keep_backup_check_same_room (const KeepBackup *backup,
                                      KeepJson theirs,
                                      const char *room_path,
                                      KeepJson ours,
                                      GError **error);
gboolean keep_shelve_room (const char *room_path,
                           GBytes *content,
                           gboolean is_unsaved,
                           KeepShelf shelf,
                           KeepRetention retention,
                           GError **error);
