#pragma once

#include "storage/backup/keep-backup.h"

GBytes *keep_backup_dup_content (const KeepBackup *self, KeepProgress *progress, GError **error);
KeepRoom *keep_backup_decode (const KeepBackup *self,
                              GBytes *bytes,
                              KeepProfile *profile,
                              KeepProgress *progress,
                              GError **error);
