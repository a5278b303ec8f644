/* Finding, making and restoring the copies of one room. */

#include "config.h"

#include <fcntl.h>

#include "base/keep-error-private.h"
#include "model/keep-room-private.h"
#include "storage/backup/keep-backup-private.h"
#include "storage/backup/keep-zip-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "storage/keep-store.h"

/**
 * keep_backup_new:
 * @path: (type filename): a copy of the room, or a zip that holds one
 * @room_path: (type filename):
 *
 * Returns: (transfer full): a backup that the user has named
 */
KeepBackup *
keep_backup_new (const char *path, const char *room_path)
{
  struct stat info = { 0 };
  gint64 time = stat (path, &info) == 0 ? keep_get_mtime (&info) : 0;

  return g_memdup2 (
      &(KeepBackup){ g_strdup (path),
                     keep_path_names_zip (path) ? g_path_get_basename (room_path) : NULL,
                     KEEP_SHELF_STRAY, time, time },
      sizeof (KeepBackup));
}

/**
 * keep_backup_copy:
 *
 * Returns: (transfer full): the same description; no file is copied
 */
KeepBackup *
keep_backup_copy (const KeepBackup *self)
{
  return g_memdup2 (&(KeepBackup){ g_strdup (self->path), g_strdup (self->member), self->shelf,
                                   self->written, self->kept },
                    sizeof *self);
}

void
keep_backup_free (KeepBackup *self)
{
  g_free (self->path);
  g_free (self->member);
  g_free (self);
}

/**
 * keep_backup_dup_date:
 *
 * Returns: (transfer full): when the room was saved as this, in local time, for people
 */
char *
keep_backup_dup_date (const KeepBackup *self)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (self->written / G_USEC_PER_SEC);

  return time != NULL ? g_date_time_format (time, "%F %T") : g_strdup ("?");
}

/* A room that comes back from nothing is no more readable than it was. */
static int
keep_backup_get_mode (const KeepBackup *self)
{
  struct stat info;

  if (self->member != NULL)
    return keep_zip_get_mode (self->path, self->member);
  return stat (self->path, &info) == 0 ? (int) (info.st_mode & 0666) | 0600 : 0600;
}

static GBytes *
keep_backup_read (const KeepBackup *self, KeepProgress *progress, GError **error)
{
  if (self->member != NULL)
    return keep_zip_read (self->path, self->member, progress, error);
  return keep_read_room_bytes (self->path, progress, error);
}

static KeepRoom *
decode (
    GBytes *bytes, const char *path, KeepProfile *profile, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepSource) source =
      bytes != NULL ? keep_decode_room (bytes, path, &(KeepReading){ NULL }, progress, error)
                    : NULL;

  return source != NULL ? keep_room_new_for_source (source, profile) : NULL;
}

/**
 * keep_load_whole:
 * @path: (type filename):
 * @progress: (nullable):
 *
 * Reads all of a file at one moment, and checks all of it. Unlike a database that a #KeepStore has
 * loaded, the result owes nothing to what becomes of the file.
 *
 * Returns: (transfer full): the room, if it is sound
 */
KeepRoom *
keep_load_whole (const char *path, KeepProfile *profile, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepBackup) file = keep_backup_new (path, path);

  g_clear_pointer (&file->member, g_free);
  return keep_backup_load (file, profile, progress, error);
}

/**
 * keep_backup_load:
 * @progress: (nullable):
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

  keep_progress_set_stage (progress, 0, 0.2);
  bytes = keep_backup_read (self, progress, error);
  keep_progress_set_stage (progress, 0.2, 1);
  return decode (bytes, self->path, profile, progress, error);
}

/* As servers and editors name their copies: farm.json.tmp, farm.json.1234.tmp, farm.bak,
 * .farm.json.tmp, farm.json~. */
static gboolean
names_copy_of (const char *candidate, const char *room_name)
{
  const char *dot = strrchr (room_name, '.');
  const char *plain = candidate + (candidate[0] == '.');
  gsize stem = dot != NULL ? (gsize) (dot - room_name) : strlen (room_name);
  const char *rest;

  if (strncmp (plain, room_name, stem) != 0 || keep_path_names_room (plain))
    return FALSE;
  if (!g_str_has_prefix (plain, room_name))
    return g_str_equal (plain + stem, ".tmp") || g_str_equal (plain + stem, ".bak");
  rest = plain + strlen (room_name);
  return g_str_equal (rest, "~") ||
         (rest[0] == '.' && (strstr (rest, "tmp") != NULL || strstr (rest, "bak") != NULL ||
                             strstr (rest, "old") != NULL));
}

static void
add_strays (GPtrArray *backups, const char *folder, const char *room_name)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path =
          names_copy_of (name, room_name) ? g_build_filename (folder, name, NULL) : NULL;

      if (path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add (backups, keep_backup_new (path, room_name));
    }
}

static int
compare_last_written_first (gconstpointer a, gconstpointer b)
{
  const KeepBackup *first = *(KeepBackup *const *) a;
  const KeepBackup *second = *(KeepBackup *const *) b;

  return (first->written < second->written) - (first->written > second->written);
}

/**
 * keep_list_backups: (skip)
 * @room_path: (type filename): a room's file, which need not exist
 * @profile: (nullable):
 *
 * Lists our backups, the zips that hold the room, leftover temporary files, and a server's own
 * copies.
 *
 * Returns: (transfer full) (element-type KeepBackup): the latest version first. They are not
 * read, and may be damaged.
 */
GPtrArray *
keep_list_backups (const char *room_path, KeepProfile *profile)
{
  GPtrArray *backups = keep_room_shelves_list (room_path);
  g_autofree char *name = NULL;
  g_autofree char *folder = keep_resolve_room_path (room_path, &name);
  g_autofree char *ours = g_build_filename (folder, KEEP_FOLDER_NAME, NULL);

  add_strays (backups, ours, name);
  add_strays (backups, folder, name);
  keep_zip_list_copies (room_path, profile, backups);
  g_ptr_array_sort (backups, compare_last_written_first);
  return backups;
}

/* Keeps @content as a backup. Unless @is_unsaved, it is that of the file. */
gboolean
keep_shelve_room (const char *room_path,
                  GBytes *content,
                  gboolean is_unsaved,
                  KeepShelf shelf,
                  KeepRetention retention,
                  GError **error)
{
  g_autofree char *name = NULL;
  g_autofree char *parent = keep_resolve_room_path (room_path, &name);
  /* Closing any other kind of descriptor would drop SQLite's locks. */
  g_auto (KeepFd) fd = is_unsaved ? -1 : open (room_path, O_PATH | O_CLOEXEC);
  g_autoptr (KeepFolder) folder = keep_folder_open (parent, error);
  g_auto (KeepShelves) shelves = { 0 };
  g_autofree char *kept = NULL;

  if (folder != NULL && keep_room_shelves_open (&shelves, folder, name, error))
    kept = keep_room_shelves_put (&shelves, content, fd, shelf, error);
  if (kept != NULL)
    keep_shelves_rotate (&shelves, retention);
  return kept != NULL;
}

/**
 * keep_back_up:
 * @room_path: (type filename):
 * @profile: (nullable):
 * @progress: (nullable):
 *
 * Keeps a copy of the file as it is. A damaged one is refused, so that it displaces no sound
 * backup.
 *
 * Returns: whether there now is a backup of this version
 */
gboolean
keep_back_up (const char *room_path, KeepProfile *profile, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) bytes = keep_read_room_bytes (room_path, progress, error);
  g_autoptr (KeepSource) source =
      bytes != NULL ? keep_decode_room (bytes, room_path, &(KeepReading){ NULL }, progress, error)
                    : NULL;

  return source != NULL && keep_shelve_room (room_path, bytes, FALSE, KEEP_SHELF_RECENT,
                                             keep_retention_read (profile), error);
}

/* Reads what a write is about to replace. @sound gets it, if it is a sound room. */
gboolean
keep_read_predecessor (
    const char *path, KeepProfile *profile, KeepPredecessor *old, KeepRoom **sound, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (GBytes) text = NULL;

  *old = (KeepPredecessor){ .retention = keep_retention_read (profile) };
  *sound = NULL;
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  text = keep_read_room_bytes (path, NULL, error);
  if (text == NULL)
    return FALSE;
  *sound = decode (text, path, profile, NULL, &fault);
  if (*sound == NULL && fault->code != KEEP_ERROR_DAMAGED &&
      keep_storage_from_bytes (text, "") == KEEP_STORAGE_SQLITE)
    {
      /* Another program's database, or a newer one of ours. */
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
  old->expected = keep_fingerprint (text);
  old->shelf = *sound != NULL ? KEEP_SHELF_RECENT : KEEP_SHELF_DAMAGED;
  if (*sound == NULL || keep_version_check_writable (
                            keep_snapshot_get_version (keep_room_get_snapshot (*sound)), error))
    return TRUE;
  keep_file_prefix_error (error, path);
  return FALSE;
}

/**
 * keep_set_aside:
 * @room_path: (type filename):
 *
 * Moves a damaged file out of the rooms folder, to where it is never deleted, so that a server can
 * start without it.
 *
 * Returns: (transfer full) (type filename): where it is now
 */
char *
keep_set_aside (const char *room_path, KeepProfile *profile, GError **error)
{
  g_autoptr (KeepRoom) sound = NULL;
  KeepPredecessor old;
  char *kept_as = NULL;

  if (!keep_read_predecessor (room_path, profile, &old, &sound, error))
    return NULL;
  if (sound == NULL && old.expected.exists)
    {
      keep_replace_file (room_path, NULL, &old, &kept_as, NULL, error);
      return kept_as;
    }
  keep_set_error (error, KEEP_ERROR_INVALID, "%s",
                  sound != NULL ? _ ("This room is sound, so it is not set aside")
                                : _ ("There is no such file"));
  keep_file_prefix_error (error, room_path);
  return NULL;
}

static gboolean
texts_differ (KeepJson a, KeepJson b)
{
  g_autofree char *first = keep_json_dup_text (a);
  g_autofree char *second = keep_json_dup_text (b);

  return first != NULL && second != NULL && !g_str_equal (first, second);
}

/* Whether @backup, with the header @theirs, is of the room at @room_path, of whose header @ours is
 * what is known. Ids decide; without ours, the file's name does. */
gboolean
keep_backup_check_same_room (
    const KeepBackup *backup, KeepJson theirs, const char *room_path, KeepJson ours, GError **error)
{
  g_autofree char *room_name = g_path_get_basename (room_path);
  g_autofree char *name =
      g_path_get_basename (backup->member != NULL ? backup->member : backup->path);
  g_autofree char *shelves = keep_room_shelves_locate (room_path);
  g_autofree char *folder = g_path_get_dirname (backup->path);
  g_autofree char *stem = keep_path_dup_room_id (room_path);
  g_autofree char *id = keep_json_dup_text (keep_json_member (theirs, "id"));
  g_autofree char *real_folder = realpath (folder, NULL);
  g_autofree char *real_shelves = realpath (shelves, NULL);
  gboolean is_named_alike = g_str_equal (name, room_name) || names_copy_of (name, room_name) ||
                            (real_folder != NULL && g_strcmp0 (real_folder, real_shelves) == 0);
  gboolean is_same;

  if (id != NULL && keep_json_member (ours, "id").text != NULL)
    is_same = !texts_differ (keep_json_member (ours, "id"), keep_json_member (theirs, "id"));
  else
    is_same = is_named_alike || g_strcmp0 (id, stem) == 0 ||
              (id == NULL && keep_json_same_text (keep_json_member (ours, "seed"),
                                                  keep_json_member (theirs, "seed")));
  if (is_same)
    return TRUE;
  keep_set_error (error, KEEP_ERROR_OTHER_ROOM, _ ("This is a backup of another room, “%s”"),
                  id != NULL ? id : name);
  keep_file_prefix_error (error, backup->path);
  return FALSE;
}

/**
 * keep_backup_load_for:
 * @room_path: (type filename):
 * @room: the room in that file
 * @progress: (nullable):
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
  g_autoptr (KeepRoom) copy = keep_backup_load (self, room->profile, progress, error);

  return copy != NULL && keep_backup_check_same_room (self, copy->snapshot->header, room_path,
                                                      room->header, error)
             ? g_steal_pointer (&copy)
             : NULL;
}

/**
 * keep_restore:
 * @room_path: (type filename):
 * @dry_run: only to find out whether it would work
 * @progress: (nullable):
 *
 * Makes the file just what the backup holds, atomically. What it replaces is kept, damaged or not.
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
  g_autoptr (GBytes) text = keep_backup_read (backup, progress, error);
  g_autoptr (KeepRoom) restored = decode (text, backup->path, profile, progress, error);
  g_autoptr (KeepRoom) present = NULL;
  KeepStorage storage = keep_storage_from_file (room_path);
  KeepPredecessor old;

  if (restored == NULL || !keep_read_predecessor (room_path, profile, &old, &present, error) ||
      !keep_backup_check_same_room (backup, restored->snapshot->header, room_path,
                                    present != NULL ? present->snapshot->header : KEEP_JSON_NONE,
                                    error))
    return FALSE;
  if (keep_storage_from_bytes (text, backup->path) != storage)
    {
      g_bytes_unref (text);
      text = keep_encode_room (restored->snapshot, storage, room_path, progress, error);
    }
  if (text == NULL)
    return FALSE;
  old.mode = keep_backup_get_mode (backup);
  return dry_run || keep_fingerprint_equal (old.expected, keep_fingerprint (text)) ||
         keep_replace_file (room_path, text, &old, NULL, progress, error);
}

/**
 * keep_snapshot_dup_bytes:
 * @path: (type filename): a file whose content, or else whose name, says how to store the room
 * @progress: (nullable):
 *
 * Returns: (transfer full): what that file would hold
 */
GBytes *
keep_snapshot_dup_bytes (KeepSnapshot *self,
                         const char *path,
                         KeepProgress *progress,
                         GError **error)
{
  return keep_encode_room (self, keep_storage_from_file (path), path, progress, error);
}

/**
 * keep_write_copy:
 * @path: (type filename): whose extension says how the room is stored
 * @may_replace: whether a file that is there may go to the backups
 * @progress: (nullable):
 *
 * Writes the room as it is: unlike a save, this changes neither its id nor a stamp.
 *
 * Returns: whether it was done
 */
gboolean
keep_write_copy (KeepSnapshot *snapshot,
                 const char *path,
                 gboolean may_replace,
                 KeepProgress *progress,
                 GError **error)
{
  g_autoptr (KeepRoom) present = NULL;
  g_autoptr (GBytes) bytes = NULL;
  KeepPredecessor old;

  if (!keep_version_check_writable (snapshot->version, error) ||
      (!may_replace && !keep_check_new_room_path (path, error)) ||
      !keep_read_predecessor (path, snapshot->profile, &old, &present, error))
    return FALSE;
  bytes = keep_encode_room (snapshot,
                            keep_path_names_room (path) ? keep_storage_from_name (path)
                                                        : keep_storage_from_file (path),
                            path, progress, error);
  return bytes != NULL && keep_replace_file (path, bytes, &old, NULL, progress, error);
}
