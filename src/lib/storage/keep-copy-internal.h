#pragma once

#include "diff/keep-merge.h"
#include "storage/backup/keep-backup.h"
#include "storage/journal/keep-carried-journal.h"
#include "storage/keep-copy.h"

GBytes *keep_snapshot_dup_bytes (KeepSnapshot *self,
                                 const char *path,
                                 KeepProgress *progress,
                                 GError **error);
GBytes *keep_snapshot_dup_backup_bytes (KeepSnapshot *self,
                                        const char *path,
                                        KeepProgress *progress,
                                        GError **error);
GBytes *keep_snapshot_dup_merged_bytes (KeepSnapshot *self,
                                        KeepSnapshot *base,
                                        KeepSnapshot *theirs,
                                        KeepMergeFlags flags,
                                        const char *path,
                                        GStrv *conflicts,
                                        KeepProgress *progress,
                                        GError **error);
KeepRoom *keep_backup_load_with_journal (const KeepBackup *self,
                                         KeepProfile *profile,
                                         KeepCarriedJournal **journal,
                                         KeepProgress *progress,
                                         GError **error);
gboolean keep_write_copy_with_journal (KeepSnapshot *snapshot,
                                       KeepCarriedJournal *journal,
                                       const char *path,
                                       gboolean may_replace,
                                       KeepProgress *progress,
                                       GError **error);
