#pragma once

#include "model/keep-room.h"

G_BEGIN_DECLS

/**
 * KeepBackupKind:
 * @KEEP_BACKUP_RECENT: one of the last few versions
 * @KEEP_BACKUP_ARCHIVE: an older one, of which there is one for 12 hours
 * @KEEP_BACKUP_MIGRATION: the room before a migration; never deleted
 * @KEEP_BACKUP_DAMAGED: a damaged file that was put aside; never deleted
 * @KEEP_BACKUP_PARTIAL: a zip that lacks a sound copy of some room, or a database that is damaged
 * in places; it displaces only its like
 * @KEEP_BACKUP_STRAY: no backup of ours, but a temporary file, a server's own copy, or a file that
 * the user named
 * @KEEP_BACKUP_UNSAVED: work that a server had not saved when it stopped; never deleted
 *
 * Why a backup was kept, which decides how long it stays.
 *
 * Since: 0.2
 */
typedef enum
{
  KEEP_BACKUP_RECENT,
  KEEP_BACKUP_ARCHIVE,
  KEEP_BACKUP_MIGRATION,
  KEEP_BACKUP_DAMAGED,
  KEEP_BACKUP_PARTIAL,
  KEEP_BACKUP_STRAY,
  KEEP_BACKUP_UNSAVED,
} KeepBackupKind;

/**
 * KeepBackup:
 * @path: (type filename): the copy, or the zip that holds it
 * @member: (nullable): its name in that zip
 * @kind: why it was kept
 * @written: when the room was saved as this, in microseconds since 1970
 * @kept: when it was copied or, if the clock was set back, just after the backup before it
 * @clock: what the clock showed when it was copied
 * @room: (nullable): the room that is meant, if the file holds many
 *
 * One copy of a room. Only the library makes one, so it may grow.
 */
typedef struct
{
  char *path;
  char *member;
  KeepBackupKind kind;
  gint64 written;
  gint64 kept;
  gint64 clock;
  char *room;
} KeepBackup;

KEEP_API GType keep_backup_get_type (void);
KEEP_API KeepBackup *keep_backup_new (const char *path, const char *room_path);
KEEP_API KeepBackup *keep_backup_copy (const KeepBackup *self);
KEEP_API void keep_backup_free (KeepBackup *self);
KEEP_API char *keep_backup_dup_date (const KeepBackup *self);
KEEP_API KeepRoom *keep_backup_load (const KeepBackup *self,
                                     KeepProfile *profile,
                                     KeepProgress *progress,
                                     GError **error);
KEEP_API const char *keep_backup_kind_get_name (KeepBackupKind kind);

KEEP_API GPtrArray *keep_list_backups (const char *room_path, KeepProfile *profile);
KEEP_API gboolean keep_back_up (const char *room_path,
                                KeepProfile *profile,
                                KeepProgress *progress,
                                GError **error);
KEEP_API char *keep_set_aside (const char *room_path, KeepProfile *profile, GError **error);
KEEP_API gboolean keep_restore (const char *room_path,
                                const KeepBackup *backup,
                                KeepProfile *profile,
                                gboolean dry_run,
                                KeepProgress *progress,
                                GError **error);
KEEP_API GStrv keep_restore_full (const char *room_path,
                                  const KeepBackup *backup,
                                  KeepProfile *profile,
                                  gboolean dry_run,
                                  KeepProgress *progress,
                                  GError **error);

KEEP_API KeepRoom *keep_backup_load_for (const KeepBackup *self,
                                         const char *room_path,
                                         KeepSnapshot *room,
                                         KeepProgress *progress,
                                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepBackup, keep_backup_free)

G_END_DECLS
