/* A backup, or any file that the user names in its place, as a room. */

#include "config.h"

#include "storage/backup/keep-backup-load-private.h"
#include "storage/backup/keep-backup-read-private.h"
#include "storage/backup/keep-version-note-private.h"
#include "storage/keep-store-private.h"

/* As keep_backup_read(). If the user has named a room that a server holds, this is the room as the
 * server has it. */
GBytes *
keep_backup_dup_content (const KeepBackup *self, KeepProgress *progress, GError **error)
{
  if (self->kind == KEEP_BACKUP_STRAY && self->member == NULL && keep_path_names_room (self->path))
    return keep_dup_current_content (self->path, FALSE, progress, error);
  return keep_backup_read (self, progress, error);
}

/* @bytes are NULL if they could not be read. */
KeepRoom *
keep_backup_decode (const KeepBackup *self,
                    GBytes *bytes,
                    KeepProfile *profile,
                    KeepProgress *progress,
                    GError **error)
{
  KeepRoom *room = bytes != NULL ? keep_backup_parse (self, bytes, profile, progress, error) : NULL;

  if (room != NULL)
    keep_recall_version_of_backup (self, room);
  return room;
}

/**
 * keep_backup_load:
 * @self: a backup
 * @profile: (nullable): %NULL for the one that governs the backup's folder
 * @progress: (nullable): to follow and cancel the work
 *
 * Reads and checks all of a backup. Any sound JSON opens, as for keep_store_set_takes_any(). If the
 * backup is a room that a running server holds, it is read from that server.
 *
 * Returns: (transfer full): the room that it holds, if that is sound
 */
KeepRoom *
keep_backup_load (const KeepBackup *self,
                  KeepProfile *profile,
                  KeepProgress *progress,
                  GError **error)
{
  g_autoptr (GBytes) bytes = NULL;

  g_return_val_if_fail (self != NULL && self->path != NULL, NULL);

  keep_progress_set_stage (progress, 0, 0.2);
  bytes = keep_backup_dup_content (self, progress, error);
  keep_progress_set_stage (progress, 0.2, 1);
  return keep_backup_decode (self, bytes, profile, progress, error);
}
