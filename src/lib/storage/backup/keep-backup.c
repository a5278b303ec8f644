/* Finding and making the copies of one room. */

#include "config.h"

#include <fcntl.h>

#include "base/keep-error-private.h"
#include "model/keep-room-private.h"
#include "storage/backup/keep-backup-private.h"
#include "storage/backup/keep-version-note-private.h"
#include "storage/backup/keep-zip-private.h"
#include "storage/keep-verdict-private.h"

/**
 * keep_backup_new:
 * @path: (type filename): a copy of the room, or a zip that holds one; `FILE#ID` for one room of
 * many
 * @room_path: (type filename):
 *
 * Returns: (transfer full): a backup that the user has named
 */
KeepBackup *
keep_backup_new (const char *path, const char *room_path)
{
  KeepBackup *self = g_new0 (KeepBackup, 1);
  g_autofree char *room_file = keep_path_split_room (room_path, NULL);
  struct stat info;

  self->path = keep_path_split_room (path, &self->room);
  self->member = keep_path_names_zip (self->path) ? g_path_get_basename (room_file) : NULL;
  self->kind = KEEP_BACKUP_STRAY;
  self->written = stat (self->path, &info) == 0 ? keep_get_mtime (&info) : 0;
  self->kept = self->clock = self->written;
  return self;
}

/**
 * keep_backup_copy:
 *
 * Returns: (transfer full): the same description; no file is copied
 */
KeepBackup *
keep_backup_copy (const KeepBackup *self)
{
  return g_memdup2 (&(KeepBackup){ g_strdup (self->path), g_strdup (self->member), self->kind,
                                   self->written, self->kept, self->clock, g_strdup (self->room) },
                    sizeof *self);
}

void
keep_backup_free (KeepBackup *self)
{
  g_free (self->path);
  g_free (self->member);
  g_free (self->room);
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

GBytes *
keep_backup_read (const KeepBackup *self, KeepProgress *progress, GError **error)
{
  if (self->member != NULL)
    return keep_zip_read (self->path, self->member, progress, error);
  return keep_read_room_bytes (self->path, progress, error);
}

/* @bytes are NULL if it could not be read. */
KeepRoom *
keep_backup_decode (const KeepBackup *self,
                    GBytes *bytes,
                    KeepProfile *profile,
                    KeepProgress *progress,
                    GError **error)
{
  g_autoptr (KeepProfile) found =
      profile != NULL ? g_object_ref (profile) : keep_profile_load_for (self->path);
  g_autoptr (KeepSource) source =
      bytes != NULL ? keep_decode_room (bytes, self->path,
                                        &(KeepReading){ found, self->room, TRUE }, progress, error)
                    : NULL;
  KeepRoom *room = source != NULL ? keep_room_new_for_source (source, found) : NULL;

  if (room != NULL)
    keep_recall_version_of_backup (self, room);
  return room;
}

/**
 * keep_backup_load:
 * @progress: (nullable):
 *
 * Returns: (transfer full): the room that it holds, if that is sound. Any sound JSON opens, as for
 *   keep_store_set_takes_any().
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
  return keep_backup_decode (self, bytes, profile, progress, error);
}

/* As servers and editors name their copies: farm.json.tmp, farm.json.1234.tmp, farm.bak,
 * .farm.json.tmp, farm.json~. */
gboolean
keep_names_copy_of (const char *candidate, const char *room_name)
{
  const char *dot =
      keep_path_has_suffix (room_name, ".json.gz")
          ? g_strrstr_len (room_name, (gssize) (strlen (room_name) - strlen (".gz")), ".")
          : strrchr (room_name, '.');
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

/* Only its file's time says where a stray belongs. Takes @stray. */
static void
insert_stray (GPtrArray *backups, KeepBackup *stray)
{
  guint place = 0;

  while (place < backups->len && ((KeepBackup *) backups->pdata[place])->written >= stray->written)
    place++;
  g_ptr_array_insert (backups, (int) place, stray);
}

static void
add_strays (GPtrArray *backups, const char *folder, const char *room_name)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path =
          keep_names_copy_of (name, room_name) ? g_build_filename (folder, name, NULL) : NULL;

      if (path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        insert_stray (backups, keep_backup_new (path, room_name));
    }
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
  g_autofree char *room = NULL;
  g_autofree char *file = keep_path_split_room (room_path, &room);
  GPtrArray *backups = keep_list_own_backups (file);
  g_autofree char *name = NULL;
  g_autofree char *folder = keep_resolve_room_path (file, &name);
  g_autofree char *ours = g_build_filename (folder, KEEP_FOLDER_NAME, NULL);

  keep_zip_list_copies (file, profile, backups);
  keep_sort_backups (backups);
  add_strays (backups, ours, name);
  add_strays (backups, folder, name);
  for (guint i = 0; i < backups->len; i++)
    ((KeepBackup *) backups->pdata[i])->room = g_strdup (room);
  return backups;
}

/* Keeps @content as a backup. Unless @is_unsaved, it is that of the file. Returns its path. */
char *
keep_add_backup (const char *room_path,
                 GBytes *content,
                 gboolean is_unsaved,
                 KeepBackupKind kind,
                 KeepRetention retention,
                 GError **error)
{
  g_autofree char *name = NULL;
  g_autofree char *parent = keep_resolve_room_path (room_path, &name);
  /* Closing any other kind of descriptor would drop SQLite's locks. */
  g_auto (KeepFd) fd = is_unsaved ? -1 : open (room_path, O_PATH | O_CLOEXEC);
  g_autoptr (KeepFolder) folder = keep_folder_open (parent, error);
  g_auto (KeepBackupRotation) rotation = { 0 };
  char *kept = NULL;

  if (folder != NULL && keep_backup_rotation_open (&rotation, folder, name, error))
    kept = keep_backup_rotation_add_copy (&rotation, content, fd, kind, error);
  if (kept != NULL)
    keep_backup_rotation_prune (&rotation, retention);
  return kept;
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
  return keep_back_up_file (room_path, profile, TRUE, progress, error);
}

/* Unless it @takes_any, JSON that is no room is KEEP_ERROR_NOT_A_ROOM. */
gboolean
keep_back_up_file (const char *room_path,
                   KeepProfile *profile,
                   gboolean takes_any,
                   KeepProgress *progress,
                   GError **error)
{
  g_autofree char *file = keep_path_split_room (room_path, NULL);
  g_autoptr (GBytes) bytes = keep_read_room_bytes (file, progress, error);
  g_autoptr (GError) fault = NULL;
  g_autoptr (KeepRoom) room = NULL;
  g_autofree char *kept = NULL;

  if (bytes == NULL)
    return FALSE;
  keep_judge_bytes (bytes, room_path, keep_profile_get_whole (profile), &room, progress, &fault);
  if (fault == NULL || (room != NULL && takes_any))
    kept = keep_add_backup (file, bytes, FALSE, KEEP_BACKUP_RECENT, keep_retention_read (profile),
                            error);
  else
    g_propagate_error (error, g_steal_pointer (&fault));
  return kept != NULL;
}

/* @room is what followed a “#” in the name of the file @path, or NULL. */
gboolean
keep_require_whole_file (const char *path, const char *room, GError **error)
{
  if (room == NULL)
    return TRUE;
  keep_set_error (
      error, KEEP_ERROR_INVALID,
      _ ("This would replace the file’s other rooms too, and not only “%s”; nothing was changed"),
      room);
  keep_file_prefix_error (error, path);
  return FALSE;
}

/* Reads what a write is about to replace. @sound gets it, if it is a room or other sound JSON. */
gboolean
keep_replace_options_init (const char *path,
                           KeepProfile *profile,
                           KeepReplaceOptions *old,
                           KeepRoom **sound,
                           GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (GBytes) text = NULL;

  *old = (KeepReplaceOptions){ .retention = keep_retention_read (profile) };
  *sound = NULL;
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  text = keep_read_room_bytes (path, NULL, error);
  if (text == NULL)
    return FALSE;
  keep_judge_bytes (text, path, keep_profile_get_whole (profile), sound, NULL, &fault);
  if (*sound == NULL && fault->code != KEEP_ERROR_DAMAGED &&
      keep_storage_from_bytes (text, "") == KEEP_STORAGE_SQLITE)
    {
      /* Another program's database, or a newer one of ours. */
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
  old->expected = keep_fingerprint (text);
  old->kind = *sound != NULL ? KEEP_BACKUP_RECENT : KEEP_BACKUP_DAMAGED;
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
  g_autofree char *file = keep_path_split_room (room_path, NULL);
  g_autoptr (KeepRoom) sound = NULL;
  KeepReplaceOptions old;
  char *kept_as = NULL;

  if (!keep_replace_options_init (file, profile, &old, &sound, error))
    return NULL;
  if (sound == NULL && old.expected.exists)
    {
      keep_replace_file (file, NULL, &old, &kept_as, NULL, error);
      return kept_as;
    }
  keep_set_error (error, KEEP_ERROR_INVALID, "%s",
                  sound != NULL ? _ ("This room is sound, so it is not set aside")
                                : _ ("There is no such file"));
  keep_file_prefix_error (error, room_path);
  return NULL;
}
