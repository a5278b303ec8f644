#pragma once

#include "storage/backup/keep-backup.h"

gboolean keep_require_restorable_by_edit (const char *room_path,
                                          const KeepBackup *backup,
                                          KeepProfile *profile,
                                          GError **error);
GStrv keep_restore_and_offer (const char *room_path,
                              const KeepBackup *backup,
                              KeepProfile *profile,
                              gboolean dry_run,
                              KeepProgress *progress,
                              GError **error);
