#pragma once

#include "storage/backup/keep-backup.h"

G_BEGIN_DECLS

/**
 * KeepAutoBackup:
 *
 * Keeps backups of rooms that another program writes. It belongs to one thread at a time.
 *
 * Since: 0.2
 */
typedef struct _KeepAutoBackup KeepAutoBackup;

#define KEEP_TYPE_AUTO_BACKUP (keep_auto_backup_get_type ())

KEEP_API GType keep_auto_backup_get_type (void);
KEEP_API KeepAutoBackup *keep_auto_backup_new (double interval);
KEEP_API KeepAutoBackup *keep_auto_backup_ref (KeepAutoBackup *self);
KEEP_API void keep_auto_backup_unref (KeepAutoBackup *self);
KEEP_API void keep_auto_backup_set_takes_any (KeepAutoBackup *self, gboolean takes_any);
KEEP_API void keep_auto_backup_keep_journals (KeepAutoBackup *self);
KEEP_API void keep_auto_backup_note (KeepAutoBackup *self, const char *room_path);
KEEP_API gboolean keep_auto_backup_poll (KeepAutoBackup *self,
                                         const char *room_path,
                                         KeepProfile *profile,
                                         gboolean *has_kept,
                                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepAutoBackup, keep_auto_backup_unref)

G_END_DECLS
