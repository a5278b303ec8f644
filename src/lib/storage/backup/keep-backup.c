#include "config.h"

#include "storage/backup/keep-backup-rotation-private.h"
#include "storage/keep-store.h"

G_DEFINE_BOXED_TYPE (KeepBackup, keep_backup, keep_backup_copy, keep_backup_free)

/**
 * keep_backup_new:
 * @path: (type filename): a copy of the room, or a zip that holds one; `FILE#ID` for one room of
 *   many
 * @room_path: (type filename): the room's file, whose name is that of its member in a zip
 *
 * Describes a copy that the user has named. It is not read yet.
 *
 * Returns: (transfer full): the backup
 */
KeepBackup *
keep_backup_new (const char *path, const char *room_path)
{
  KeepBackup *self;
  g_autofree char *room_file = NULL;
  struct stat info;

  g_return_val_if_fail (path != NULL, NULL);
  g_return_val_if_fail (room_path != NULL, NULL);

  self = g_new0 (KeepBackup, 1);
  room_file = keep_path_split_room (room_path, NULL);
  self->path = keep_path_split_room (path, &self->room);
  self->member = keep_path_names_zip (self->path) ? g_path_get_basename (room_file) : NULL;
  self->kind = KEEP_BACKUP_STRAY;
  self->written = stat (self->path, &info) == 0 ? keep_get_mtime (&info) : 0;
  self->kept = self->clock = self->written;
  return self;
}

/**
 * keep_backup_copy:
 * @self: a backup
 *
 * Copies the description; no file is copied.
 *
 * Returns: (transfer full): the copy
 */
KeepBackup *
keep_backup_copy (const KeepBackup *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_memdup2 (&(KeepBackup){ g_strdup (self->path), g_strdup (self->member), self->kind,
                                   self->written, self->kept, self->clock, g_strdup (self->room) },
                    sizeof *self);
}

/**
 * keep_backup_free:
 * @self: (transfer full): a backup
 *
 * Frees the description; the file stays.
 */
void
keep_backup_free (KeepBackup *self)
{
  g_return_if_fail (self != NULL);

  g_free (self->path);
  g_free (self->member);
  g_free (self->room);
  g_free (self);
}

/**
 * keep_backup_dup_date:
 * @self: a backup
 *
 * Says for people when the room was saved as this.
 *
 * Returns: (transfer full): the date and the time, in local time
 */
char *
keep_backup_dup_date (const KeepBackup *self)
{
  g_autoptr (GDateTime) time = NULL;

  g_return_val_if_fail (self != NULL, NULL);

  time = g_date_time_new_from_unix_local (self->written / G_USEC_PER_SEC);
  return time != NULL ? g_date_time_format (time, "%F %T") : g_strdup ("?");
}

/**
 * keep_backup_kind_get_name:
 * @kind: a kind of backup
 *
 * Names a kind for programs to read.
 *
 * Returns: the word that is also in the backup's file name
 *
 * Since: 0.2
 */
const char *
keep_backup_kind_get_name (KeepBackupKind kind)
{
  static const char *const names[] = { "recent",  "archive", "migration", "damaged",
                                       "partial", "stray",   "unsaved" };

  g_return_val_if_fail ((guint) kind < G_N_ELEMENTS (names), NULL);

  return names[kind];
}
