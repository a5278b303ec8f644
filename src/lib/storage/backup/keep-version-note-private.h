#pragma once

#include "model/keep-source-private.h"
#include "storage/backup/keep-backup.h"

void keep_note_version (const char *path, KeepSnapshot *saved, gboolean is_migration);
void keep_note_lost_versions (const char *path, KeepSnapshot *copied);
GStrv keep_list_lost_record_notes (const char *member, KeepSnapshot *room);
void keep_recall_record_versions (const char *path, KeepSource *source);
void keep_recall_version (const char *path, KeepRoom *loaded);
void keep_recall_version_of_backup (const KeepBackup *backup, KeepRoom *loaded);
