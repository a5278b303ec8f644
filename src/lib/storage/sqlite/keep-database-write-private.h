#pragma once

#include "storage/journal/keep-journal-save-private.h"
#include "storage/sqlite/keep-database-private.h"

GBytes *keep_database_write_image (KeepSnapshot *snapshot,
                                   const char *path,
                                   KeepProgress *progress,
                                   GError **error);
gboolean keep_database_require_root (KeepConnection *connection, guint64 root, GError **error);
KeepSource *keep_database_commit (KeepSnapshot *snapshot,
                                  const char *path,
                                  KeepJournalSave *journal,
                                  KeepProgress *progress,
                                  GError **error);
GBytes *keep_database_write_backup_image (KeepSnapshot *snapshot,
                                          const char *path,
                                          KeepProgress *progress,
                                          GError **error);
