#pragma once

#include "storage/backup/keep-backup.h"

gboolean keep_require_restorable_by_edit (const char *room_path,
                                          const KeepBackup *backup,
                                          KeepProfile *profile,
                                          GError **error);
void keep_offer_restored_room (const char *path, KeepProfile *profile);
