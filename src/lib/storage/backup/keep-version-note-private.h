#pragma once

#include "storage/backup/keep-backup.h"

void keep_note_version (const char *path, KeepSnapshot *saved, gboolean is_migration);
void keep_recall_version (const char *path, KeepRoom *loaded);
void keep_recall_version_of_backup (const KeepBackup *backup, KeepRoom *loaded);
