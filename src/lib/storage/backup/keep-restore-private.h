#pragma once

#include "storage/backup/keep-backup.h"

gboolean keep_backup_require_same_room (const KeepBackup *backup,
                                        KeepJson theirs,
                                        const char *room_path,
                                        KeepJson ours,
                                        GError **error);
