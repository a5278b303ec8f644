/* Whether a backup is of a room, and putting it back. */

#include "config.h"

#include "base/keep-error-private.h"
#include "model/keep-room-private.h"
#include "storage/backup/keep-backup-list-private.h"
#include "storage/backup/keep-backup-load-private.h"
#include "storage/backup/keep-restore-internal.h"
#include "storage/backup/keep-restore-private.h"
#include "storage/backup/keep-version-note-private.h"
#include "storage/backup/keep-zip-journals-private.h"
#include "storage/backup/keep-zip-private.h"
#include "storage/file/keep-replace-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "storage/keep-overwrite-private.h"
#include "storage/keep-store-private.h"
#include "storage/keep-verdict-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-user-tables-private.h"

/* The mode for a room whose file is gone: no more readable than its backup is. */
static int
keep_backup_get_mode (const KeepBackup *self)
{
  struct stat info;

  if (self->member != NULL)
    return keep_zip_get_mode (self->path, self->member);
  return stat (self->path, &info) == 0 ? (int) (info.st_mode & 0666) | 0600 : 0600;
}

static gboolean
texts_differ (KeepJson a, KeepJson b)
{
  g_autofree char *first = keep_json_dup_text (a);
  g_autofree char *second = keep_json_dup_text (b);

  return first != NULL && second != NULL && !g_str_equal (first, second);
}

static gboolean
is_in_rotation (const KeepBackup *backup, const char *room_path)
{
  g_autofree char *rotation = keep_locate_own_backups (room_path);
  g_autofree char *folder = g_path_get_dirname (backup->path);
  g_autofree char *real_folder = realpath (folder, NULL);
  g_autofree char *real_rotation = realpath (rotation, NULL);

  return real_folder != NULL && g_strcmp0 (real_folder, real_rotation) == 0;
}

static char *
dup_name (const KeepBackup *backup)
{
  return g_path_get_basename (backup->member != NULL ? backup->member : backup->path);
}

static gboolean
is_named_alike (const KeepBackup *backup, const char *room_path)
{
  g_autofree char *room_name = g_path_get_basename (room_path);
  g_autofree char *name = dup_name (backup);

  return g_str_equal (name, room_name) || keep_names_copy_of (name, room_name) ||
         is_in_rotation (backup, room_path);
}

/* Whether @backup, with the header @theirs, is of the room at @room_path, of whose header @ours is
 * what is known. Ids decide; without ours, the file's name does. */
gboolean
keep_backup_require_same_room (
    const KeepBackup *backup, KeepJson theirs, const char *room_path, KeepJson ours, GError **error)
{
  g_autofree char *name = dup_name (backup);
  g_autofree char *stem = keep_path_dup_room_id (room_path);
  g_autofree char *id = keep_json_dup_text (keep_json_member (theirs, "id"));
  gboolean is_same;

  if (id != NULL && keep_json_member (ours, "id").text != NULL)
    is_same = !texts_differ (keep_json_member (ours, "id"), keep_json_member (theirs, "id"));
  else
    is_same = is_named_alike (backup, room_path) || g_strcmp0 (id, stem) == 0 ||
              (id == NULL && keep_json_same_text (keep_json_member (ours, "seed"),
                                                  keep_json_member (theirs, "seed")));
  if (is_same)
    return TRUE;
  keep_fail_other_room (error, id != NULL ? id : name);
  keep_file_prefix_error (error, backup->path);
  return FALSE;
}

static gboolean
is_plain (KeepSnapshot *snapshot)
{
  return snapshot != NULL && keep_profile_get_layout_origin (snapshot->profile) == KEEP_LAYOUT_NONE;
}

/* Whether @copy, from @backup, is a version of the file. @present is NULL if that is damaged or
 * gone. */
static gboolean
require_version_of_file (const KeepBackup *backup,
                         KeepSnapshot *copy,
                         const char *file,
                         KeepSnapshot *present,
                         gboolean is_whole,
                         GError **error)
{
  gboolean is_games = keep_profile_has_games_layout (copy->profile);

  /* A folder that comes back from nothing has no profile yet, by which to know its saves. */
  if (is_games && (is_in_rotation (backup, file) ||
                   (backup->member != NULL && !g_file_test (file, G_FILE_TEST_EXISTS))))
    return TRUE;
  if (is_plain (copy) && !is_plain (present))
    keep_set_error (error, KEEP_ERROR_NOT_A_ROOM,
                    _ ("This is not a room file: no terrain or records were recognised in it"));
  /* A file's own backup under the same seed is from before its id was changed. */
  else if ((is_games && is_named_alike (backup, file)) ||
           (is_whole && present != NULL && is_in_rotation (backup, file) &&
            keep_snapshot_require_seed_of (copy, present, NULL)))
    return TRUE;
  else if (present != NULL && is_games != keep_profile_has_games_layout (present->profile) &&
           !is_named_alike (backup, file))
    keep_set_error (error, KEEP_ERROR_OTHER_ROOM,
                    _ ("This is a backup of another room: its layout differs"));
  else if (!is_games || present == NULL || keep_snapshot_require_seed_of (copy, present, error))
    return keep_backup_require_same_room (
        backup, copy->header, file, present != NULL ? present->header : KEEP_JSON_NONE, error);
  keep_file_prefix_error (error, backup->path);
  return FALSE;
}

/**
 * keep_backup_load_for:
 * @self: a backup
 * @room_path: (type filename): a room's file
 * @room: the room in that file
 * @progress: (nullable): to follow and cancel the work
 *
 * Loads a backup in order to restore a part of a room from it, with keep_transaction_restore().
 *
 * Returns: (transfer full): what the backup holds, if that is sound, and is a version of @room
 */
KeepRoom *
keep_backup_load_for (const KeepBackup *self,
                      const char *room_path,
                      KeepSnapshot *room,
                      KeepProgress *progress,
                      GError **error)
{
  g_autofree char *file = NULL;
  g_autoptr (KeepRoom) copy = NULL;

  g_return_val_if_fail (self != NULL && self->path != NULL, NULL);
  g_return_val_if_fail (room_path != NULL, NULL);
  g_return_val_if_fail (room != NULL, NULL);

  file = keep_path_split_room (room_path, NULL);
  copy = keep_backup_load (self, room->profile, progress, error);
  if (copy == NULL || !require_version_of_file (self, copy->snapshot, file, room, FALSE, error))
    return NULL;
  keep_room_get_writable (copy)->backup_of = room->origin;
  return g_steal_pointer (&copy);
}

static gboolean
fail_while_served (const char *room_path, const char *reason, GError **error)
{
  keep_set_error (error, KEEP_ERROR_BUSY,
                  _ ("%s, which the server that holds the room cannot mend. Stop it, and restore "
                     "again"),
                  reason);
  keep_file_prefix_error (error, room_path);
  return FALSE;
}

/* A room that a server holds is restored by an edit, which changes only tiles and records. This
 * fails if the file needs more than that. */
gboolean
keep_require_restorable_by_edit (const char *room_path,
                                 const KeepBackup *backup,
                                 KeepProfile *profile,
                                 GError **error)
{
  g_autoptr (GBytes) stored = keep_dup_current_content (room_path, TRUE, NULL, NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GBytes) copy = NULL;
  g_autoptr (GBytes) updated = NULL;
  g_auto (GStrv) tables = NULL;
  g_autofree char *reason = NULL;

  if (stored == NULL ||
      keep_judge_bytes (stored, room_path, profile, NULL, NULL, NULL) != KEEP_VERDICT_ROOM)
    return fail_while_served (room_path, _ ("The file is damaged or gone"), error);
  if (keep_storage_from_bytes (stored, room_path) != KEEP_STORAGE_SQLITE)
    return TRUE;
  copy = keep_backup_dup_content (backup, NULL, error);
  if (copy == NULL || keep_storage_from_bytes (copy, backup->path) != KEEP_STORAGE_SQLITE)
    return copy != NULL;
  updated = keep_database_update_user_tables (copy, stored, room_path, builder, error);
  tables = g_strv_builder_end (builder);
  if (updated == NULL || tables[0] == NULL)
    return updated != NULL;
  reason = g_strdup_printf (_ ("The backup’s “%s” is gone from the database or does not fit"),
                            tables[0]);
  return fail_while_served (room_path, reason, error);
}

/* @id gets the id that a server knows the restored room by. */
static GStrv
restore_file (const char *room_path,
              const KeepBackup *backup,
              KeepProfile *profile,
              gboolean dry_run,
              char **id,
              KeepProgress *progress,
              GError **error)
{
  g_autofree char *room = NULL;
  g_autofree char *file = NULL;
  g_autoptr (GBytes) text = NULL;
  g_autoptr (KeepRoom) restored = NULL;
  g_autoptr (KeepRoom) present = NULL;
  KeepStorage storage;
  g_autoptr (GStrvBuilder) reverted = NULL;
  g_autoptr (KeepZipJournals) journals = NULL;
  KeepReplaceOptions old;

  file = keep_path_split_room (room_path, &room);
  text = keep_require_whole_file (file, room, error)
             ? keep_backup_dup_content (backup, progress, error)
             : NULL;
  restored = keep_backup_decode (backup, text, profile, progress, error);
  storage = keep_storage_from_file (room_path);
  reverted = g_strv_builder_new ();
  if (restored == NULL || !keep_replace_options_init (room_path, profile, &old, &present, error) ||
      !require_version_of_file (backup, restored->snapshot, file,
                                present != NULL ? present->snapshot : NULL, TRUE, error))
    return NULL;
  if (!dry_run && backup->member != NULL)
    journals = keep_zip_journals_read (backup, text, file, restored->snapshot->profile);
  if (keep_storage_from_bytes (text, backup->path) != storage)
    {
      g_bytes_unref (text);
      text = keep_encode_room (restored->snapshot, storage, room_path, progress, error);
    }
  else if (storage == KEEP_STORAGE_SQLITE && old.expected.exists)
    {
      g_autoptr (GBytes) image = g_steal_pointer (&text);
      g_autoptr (GBytes) replaced = keep_read_room_bytes (file, NULL, error);

      if (replaced != NULL)
        text = keep_database_update_user_tables (image, replaced, file, reverted, error);
    }
  if (text == NULL)
    return NULL;
  *id = keep_room_dup_served_id (restored, room_path);
  old.mode = keep_backup_get_mode (backup);
  old.causes = KEEP_CAUSE_RESTORE;
  if (dry_run)
    return g_strv_builder_end (reverted);
  keep_note_lost_versions (file, restored->snapshot);
  if (!keep_fingerprint_equal (old.expected, keep_fingerprint (text)) &&
      !keep_replace_room (room_path, text, old, present,
                          keep_zip_journals_are_all (journals) ? NULL : restored->snapshot, NULL,
                          progress, error))
    return NULL;
  keep_zip_journals_install (journals, file, text);
  return g_strv_builder_end (reverted);
}

/* As keep_restore_full(). A server that runs in the folder then takes the room in, if it lacks it
 * or could not load it. */
GStrv
keep_restore_and_offer (const char *room_path,
                        const KeepBackup *backup,
                        KeepProfile *profile,
                        gboolean dry_run,
                        KeepProgress *progress,
                        GError **error)
{
  g_autofree char *id = NULL;
  GStrv reverted = restore_file (room_path, backup, profile, dry_run, &id, progress, error);
  g_autoptr (KeepBackend) proxy =
      reverted != NULL && !dry_run ? keep_backend_find_proxy (room_path) : NULL;

  if (proxy != NULL && !KEEP_BACKEND_GET_IFACE (proxy)->holds_room (proxy, id))
    KEEP_BACKEND_GET_IFACE (proxy)->offer_room (proxy, id);
  return reverted;
}

/**
 * keep_restore_full:
 * @room_path: (type filename): the room's file, which need not exist
 * @backup: what to put back
 * @profile: (nullable): %NULL for the one that governs the folder
 * @dry_run: only to find out whether it would work
 * @progress: (nullable): to follow and cancel the work
 *
 * Does what keep_restore() does, and tells what became of the tables that people have added.
 *
 * Returns: (transfer full) (array zero-terminated=1): the names of the tables and the like that
 *   could not stay as they were, and are as in the backup
 *
 * Since: 0.2
 */
GStrv
keep_restore_full (const char *room_path,
                   const KeepBackup *backup,
                   KeepProfile *profile,
                   gboolean dry_run,
                   KeepProgress *progress,
                   GError **error)
{
  g_autofree char *id = NULL;

  g_return_val_if_fail (room_path != NULL, NULL);
  g_return_val_if_fail (backup != NULL && backup->path != NULL, NULL);

  return restore_file (room_path, backup, profile, dry_run, &id, progress, error);
}

/**
 * keep_restore:
 * @room_path: (type filename): the room's file, which need not exist
 * @backup: what to put back
 * @profile: (nullable): %NULL for the one that governs the folder
 * @dry_run: only to find out whether it would work
 * @progress: (nullable): to follow and cancel the work
 *
 * Makes the file just what the backup holds, atomically. What it replaces is kept, damaged or not.
 * The tables that people have added to a database stay as they are.
 *
 * A room that a server holds, or one room of a file with many, is restored by an edit instead: see
 * keep_backup_load_for().
 *
 * Returns: whether it was done; not if the backup is damaged, or another room's
 */
gboolean
keep_restore (const char *room_path,
              const KeepBackup *backup,
              KeepProfile *profile,
              gboolean dry_run,
              KeepProgress *progress,
              GError **error)
{
  g_auto (GStrv) reverted = NULL;

  g_return_val_if_fail (room_path != NULL, FALSE);
  g_return_val_if_fail (backup != NULL && backup->path != NULL, FALSE);

  reverted = keep_restore_full (room_path, backup, profile, dry_run, progress, error);
  return reverted != NULL;
}
