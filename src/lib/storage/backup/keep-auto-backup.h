#pragma once

#include "storage/backup/keep-backup.h"

G_BEGIN_DECLS

/**
 * KeepAutoBackup:
 *
 * Keeps backups of rooms that another program writes. It belongs to one thread at a time.
 */
typedef struct _KeepAutoBackup KeepAutoBackup;

KeepAutoBackup *keep_auto_backup_new (double interval);
KeepAutoBackup *keep_auto_backup_ref (KeepAutoBackup *self);
void keep_auto_backup_unref (KeepAutoBackup *self);
void keep_auto_backup_set_takes_any (KeepAutoBackup *self, gboolean takes_any);
void keep_auto_backup_note (KeepAutoBackup *self, const char *room_path);
gboolean keep_auto_backup_poll (KeepAutoBackup *self,
                                const char *room_path,
                                KeepProfile *profile,
                                gboolean *has_kept,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepAutoBackup, keep_auto_backup_unref)

G_END_DECLS
