#include "config.h"

#include "base/keep-error.h"

#include "storage/backup/keep-auto-backup.h"
#include "storage/backup/keep-backup-create-private.h"
#include "storage/backup/keep-backup-policy-private.h"
#include "storage/journal/keep-outside-saves.h"
#include "storage/keep-store.h"

struct _KeepAutoBackup
{
  double interval;
  GHashTable *seen; /* by path: the state of the file when it was last dealt with */
  gboolean takes_any;
  GHashTable *journalled; /* likewise, for the journal; NULL unless that is kept */
};

G_DEFINE_BOXED_TYPE (KeepAutoBackup, keep_auto_backup, keep_auto_backup_ref, keep_auto_backup_unref)

/**
 * keep_auto_backup_new:
 * @interval: the least time between two backups of a room, in seconds; negative for the profile's
 *
 * Starts a watch on no room yet. Call keep_auto_backup_poll() for each room, again and again.
 *
 * Returns: (transfer full): one that has seen no file
 *
 * Since: 0.2
 */
KeepAutoBackup *
keep_auto_backup_new (double interval)
{
  KeepAutoBackup *self = g_atomic_rc_box_new (KeepAutoBackup);

  *self = (KeepAutoBackup){ interval,
                            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free), TRUE };
  return self;
}

/**
 * keep_auto_backup_ref:
 * @self: automatic backups
 *
 * Takes a reference.
 *
 * Returns: (transfer full): @self
 *
 * Since: 0.2
 */
KeepAutoBackup *
keep_auto_backup_ref (KeepAutoBackup *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
clear_auto_backup (gpointer data)
{
  KeepAutoBackup *self = data;

  g_hash_table_unref (self->seen);
  g_clear_pointer (&self->journalled, g_hash_table_unref);
}

/**
 * keep_auto_backup_unref:
 * @self: (transfer full): automatic backups
 *
 * Drops a reference, and frees them with the last.
 *
 * Since: 0.2
 */
void
keep_auto_backup_unref (KeepAutoBackup *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear_auto_backup);
}

/**
 * keep_auto_backup_set_takes_any:
 * @self: automatic backups
 * @takes_any: %FALSE for files that were only found in a folder, among which JSON that is no room
 *   fails with %KEEP_ERROR_NOT_A_ROOM
 *
 * Sets whether any sound JSON is backed up, as it is at first, or only rooms.
 *
 * Since: 0.2
 */
void
keep_auto_backup_set_takes_any (KeepAutoBackup *self, gboolean takes_any)
{
  g_return_if_fail (self != NULL);

  self->takes_any = takes_any;
}

/**
 * keep_auto_backup_keep_journals:
 * @self: automatic backups
 *
 * From now on, each poll also adds what another program has changed to the room's journal.
 *
 * Since: 0.2
 */
void
keep_auto_backup_keep_journals (KeepAutoBackup *self)
{
  g_return_if_fail (self != NULL);

  if (self->journalled == NULL)
    self->journalled = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

/* NULL if the file is gone. */
static char *
describe_state (const char *path)
{
  g_autofree char *file = keep_path_split_room (path, NULL);
  struct stat info;

  if (stat (file, &info) != 0)
    return NULL;
  return g_strdup_printf ("%llu %lld %" G_GINT64_FORMAT, (unsigned long long) info.st_ino,
                          (long long) info.st_size, keep_get_mtime (&info));
}

/**
 * keep_auto_backup_note:
 * @self: automatic backups
 * @room_path: (type filename): a room
 *
 * Takes the file as it is now as dealt with, so that only a later version is kept.
 *
 * Since: 0.2
 */
void
keep_auto_backup_note (KeepAutoBackup *self, const char *room_path)
{
  g_return_if_fail (self != NULL && room_path != NULL);

  g_hash_table_insert (self->seen, g_strdup (room_path), describe_state (room_path));
}

/* A file that does not load is left for the backup to tell of. */
static gboolean
poll_journal (KeepAutoBackup *self,
              const char *room_path,
              KeepProfile *profile,
              const char *state,
              GError **error)
{
  g_autoptr (KeepProfile) found = NULL;
  g_autoptr (GError) failure = NULL;

  if (self->journalled == NULL ||
      g_strcmp0 (state, g_hash_table_lookup (self->journalled, room_path)) == 0)
    return TRUE;
  found = profile != NULL ? g_object_ref (profile) : keep_profile_load_for (room_path);
  keep_journal_watch (room_path, found, self->takes_any, &failure);
  if (failure == NULL || (failure->domain == KEEP_ERROR && failure->code != KEEP_ERROR_BUSY))
    g_hash_table_insert (self->journalled, g_strdup (room_path), g_strdup (state));
  if (failure == NULL || failure->domain == KEEP_ERROR)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

/**
 * keep_auto_backup_poll:
 * @self: automatic backups
 * @room_path: (type filename): a room
 * @profile: (nullable): its profile
 * @has_kept: (out): whether it kept a backup
 * @error: where to put a failure
 *
 * Keeps the file if it has changed, is sound, and the last backup is old enough. While it has
 * not changed this costs one stat(). A half-written file is tried again once it has changed again.
 *
 * Returns: %FALSE if it is damaged, or the backup failed
 *
 * Since: 0.2
 */
gboolean
keep_auto_backup_poll (KeepAutoBackup *self,
                       const char *room_path,
                       KeepProfile *profile,
                       gboolean *has_kept,
                       GError **error)
{
  g_autofree char *file = NULL;
  g_autofree char *state = NULL;
  g_autoptr (GError) journal_failure = NULL;
  GError *failure = NULL;

  g_return_val_if_fail (self != NULL && room_path != NULL && has_kept != NULL, FALSE);

  file = keep_path_split_room (room_path, NULL);
  state = describe_state (room_path);
  *has_kept = FALSE;
  if (state != NULL)
    poll_journal (self, room_path, profile, state, &journal_failure);
  if (state == NULL || g_strcmp0 (state, g_hash_table_lookup (self->seen, room_path)) == 0 ||
      !keep_backup_is_due (file, self->interval >= 0 ? self->interval
                                                     : keep_retention_read (profile).interval))
    {
      if (journal_failure != NULL)
        g_propagate_error (error, g_error_copy (journal_failure));
      return journal_failure == NULL;
    }
  *has_kept = keep_back_up_file (
      room_path, profile, KEEP_BACK_UP_AS_STORED | (self->takes_any ? KEEP_BACK_UP_ANY_JSON : 0),
      NULL, &failure);
  /* A full disk may pass, so that is tried again. */
  if (*has_kept || failure->domain == KEEP_ERROR)
    g_hash_table_insert (self->seen, g_strdup (room_path), g_steal_pointer (&state));
  if (failure != NULL)
    g_propagate_error (error, failure);
  return *has_kept;
}
