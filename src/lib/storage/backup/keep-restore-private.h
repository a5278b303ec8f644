#pragma once

#include "storage/backup/keep-backup.h"

char *keep_room_dup_served_id (KeepRoom *room, const char *path);
gboolean keep_backup_require_same_room (const KeepBackup *backup,
                                        KeepJson theirs,
                                        const char *room_path,
                                        KeepJson ours,
                                        GError **error);
