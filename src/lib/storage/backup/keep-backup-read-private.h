#pragma once

#include "storage/backup/keep-backup.h"

GBytes *keep_backup_read (const KeepBackup *self, KeepProgress *progress, GError **error);
KeepRoom *keep_backup_parse (const KeepBackup *self,
                             GBytes *bytes,
                             KeepProfile *profile,
                             KeepProgress *progress,
                             GError **error);
