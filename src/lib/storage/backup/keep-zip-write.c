/* Writes one zip of a whole rooms folder. */

#include "config.h"

#include <archive.h>
#include <archive_entry.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "profile/keep-profile-private.h"
#include "storage/backup/keep-backup-rotation-private.h"
#include "storage/backup/keep-version-note-private.h"
#include "storage/backup/keep-zip-journals-private.h"
#include "storage/backup/keep-zip-list-private.h"
#include "storage/backup/keep-zip-private.h"
#include "storage/backup/keep-zip-write-private.h"
#include "storage/file/keep-build-file-private.h"
#include "storage/file/keep-builds-folder-private.h"
#include "storage/journal/keep-carried-journal-private.h"
#include "storage/journal/keep-journal-folder-private.h"
#include "storage/journal/keep-room-version-private.h"
#include "storage/keep-catalog-internal.h"
#include "storage/keep-current-copy-private.h"
#include "storage/keep-verdict-private.h"

/* That of a room in the zip, whose member has the version. */
typedef struct
{
  const char *path;
  guint64 version;
  KeepCarriedJournal *carried;
} Journal;

static void
clear_journal (gpointer journal)
{
  keep_carried_journal_free (((Journal *) journal)->carried);
}

typedef struct
{
  struct archive *archive;
  const char *path; /* for messages */
  guint n_members;
  GStrvBuilder *complaints;
  gboolean is_as_stored; /* no server is asked for its unsaved changes */
  gboolean is_partial;
  gboolean has_rooms;
  gint64 last_kept; /* of the rooms' own backups */
  GArray *journals;
} Writer;

static gboolean
fail_to_write (Writer *self, GError **error)
{
  errno = archive_errno (self->archive) > 0 ? archive_errno (self->archive) : EIO;
  return keep_fail_errno (error, _ ("Cannot keep a backup"), self->path);
}

/* What is no room must not be named like one. */
static const char *
get_suffix (const char *prefix)
{
  if (g_str_equal (prefix, KEEP_ZIP_BUILDS))
    return KEEP_ZIP_BUILD_SUFFIX;
  return g_str_equal (prefix, KEEP_ZIP_DAMAGED) ? KEEP_ZIP_DAMAGED_SUFFIX : "";
}

/* It gets the permissions and the time of the file @path. */
static gboolean
add_named (Writer *self, const char *name, const char *path, GBytes *content, GError **error)
{
  struct archive_entry *entry = archive_entry_new ();
  gssize size = (gssize) g_bytes_get_size (content);
  struct stat info = { .st_mode = 0600, .st_mtime = time (NULL) };
  gboolean is_written;

  stat (path, &info);
  archive_entry_set_pathname (entry, name);
  archive_entry_set_mode (entry, AE_IFREG | (info.st_mode & 0666));
  archive_entry_set_mtime (entry, info.st_mtime, 0);
  archive_entry_set_size (entry, size);
  is_written = archive_write_header (self->archive, entry) >= ARCHIVE_WARN &&
               (size == 0 ||
                archive_write_data (self->archive, g_bytes_get_data (content, NULL), size) == size);
  archive_entry_free (entry);
  self->n_members++;
  return is_written || fail_to_write (self, error);
}

static gboolean
add_member (Writer *self, const char *prefix, const char *path, GBytes *content, GError **error)
{
  g_autofree char *base = g_path_get_basename (path);
  g_autofree char *name = g_strconcat (prefix, base, get_suffix (prefix), NULL);

  return add_named (self, name, path, content, error);
}

static void
note_journal (Writer *self, const KeepCurrentCopy *copy, KeepSnapshot *room)
{
  KeepCarriedJournal *carried = keep_current_copy_dup_journal (copy, room);

  if (carried != NULL)
    g_array_append_vals (
        self->journals,
        &(Journal){ copy->path, keep_room_version_of_bytes (copy->content, copy->path), carried },
        1);
}

static gboolean
add_journal (Writer *self, const Journal *journal, GError **error)
{
  g_autoptr (GPtrArray) ids =
      keep_journal_list_room_ids (keep_carried_journal_get_profile (journal->carried));

  for (guint i = 0; i < ids->len; i++)
    {
      GByteArray *copy =
          keep_carried_journal_dup_copy (journal->carried, ids->pdata[i], journal->version);
      g_autofree char *name =
          copy != NULL ? keep_zip_name_journal (journal->path, ids->pdata[i], copy) : NULL;
      g_autoptr (GBytes) content = copy != NULL ? g_byte_array_free_to_bytes (copy) : NULL;

      if (content != NULL && !add_named (self, name, journal->path, content, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_lost_version (Writer *self, const char *path, KeepSnapshot *room, GError **error)
{
  g_autofree char *name = g_strconcat (path, KEEP_ZIP_VERSION_SUFFIX, NULL);
  g_autofree char *number = keep_json_format ("%l\n", room->noted_terrain_version);
  g_autoptr (GBytes) content = g_bytes_new (number, strlen (number));
  g_autoptr (GBytes) empty = g_bytes_new_static ("", 0);
  g_auto (GStrv) notes = keep_list_lost_record_notes (path, room);

  for (gsize i = 0; notes[i] != NULL; i++)
    if (!add_member (self, KEEP_ZIP_LOST_VERSIONS, notes[i], empty, error))
      return FALSE;
  return room->noted_terrain_version <= 1 ||
         add_member (self, KEEP_ZIP_LOST_VERSIONS, name, content, error);
}

/* One room that is damaged or unreadable must not keep the others from their backup. */
static gboolean
add_room (Writer *self, const char *path, KeepProfile *profile, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_auto (KeepCurrentCopy) copy = keep_current_copy_read (path, self->is_as_stored, NULL, &fault);
  GBytes *text = copy.content;
  g_autoptr (GPtrArray) backups = keep_list_own_backups (path);
  g_autoptr (KeepRoom) room = NULL;
  KeepVerdict verdict = text != NULL ? keep_judge_bytes (text, path, profile, &room, NULL, &fault)
                                     : KEEP_VERDICT_UNKNOWN;

  if (verdict == KEEP_VERDICT_OTHER)
    return TRUE;
  if (fault != NULL)
    {
      g_autofree char *complaint =
          g_strdup_printf (_ ("The zip has no sound copy of this room: %s"), fault->message);

      g_strv_builder_add (self->complaints, complaint);
      self->is_partial = TRUE;
    }
  self->has_rooms = TRUE;
  self->last_kept = MAX (self->last_kept, keep_backups_get_last_kept (backups));
  if (room != NULL)
    note_journal (self, &copy, keep_room_get_snapshot (room));
  if (room != NULL && !add_lost_version (self, path, keep_room_get_snapshot (room), error))
    return FALSE;
  return text == NULL ||
         add_member (self, fault == NULL ? "" : KEEP_ZIP_DAMAGED, path, text, error);
}

static gboolean
add_profile (Writer *self, KeepProfile *profile, GError **error)
{
  g_autofree char *name = keep_json_dup_string (keep_json_member (profile->json, "mapRegistry"));
  g_autofree char *beside =
      profile->registry_bytes != NULL ? g_path_get_dirname (profile->path) : NULL;
  g_autofree char *registry = beside != NULL ? g_canonicalize_filename (name, beside) : NULL;

  if (profile->path == NULL || profile->bytes == NULL)
    return TRUE;
  return add_member (self, KEEP_ZIP_GAME, profile->path, profile->bytes, error) &&
         (registry == NULL ||
          add_member (self, KEEP_ZIP_GAME, registry, profile->registry_bytes, error));
}

static gboolean
add_builds (Writer *self, const char *folder, GError **error)
{
  g_auto (GStrv) paths = keep_list_waiting_builds (folder);
  g_autofree char *elsewhere = keep_dup_noted_builds_folder (folder);
  g_autoptr (GBytes) note = elsewhere != NULL ? g_bytes_new (elsewhere, strlen (elsewhere)) : NULL;

  if (note != NULL && !add_member (self, "", KEEP_ZIP_BUILDS_FOLDER, note, error))
    return FALSE;
  for (gsize i = 0; paths[i] != NULL; i++)
    {
      g_autoptr (GBytes) content = keep_file_read (paths[i], G_MAXINT, NULL, error);

      if (content == NULL || !add_member (self, KEEP_ZIP_BUILDS, paths[i], content, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
write_zip (Writer *self,
           int fd,
           const char *folder,
           GStrv rooms,
           KeepProfile *profile,
           KeepProgress *progress,
           GError **error)
{
  guint n_rooms = g_strv_length (rooms);

  archive_write_set_format_zip (self->archive);
  archive_write_set_options (self->archive, "hdrcharset=UTF-8");
  if (archive_write_open_fd (self->archive, fd) != ARCHIVE_OK)
    return fail_to_write (self, error);
  for (guint i = 0; i < n_rooms; i++)
    if (!keep_progress_report (progress, (double) i / n_rooms, error) ||
        !add_room (self, rooms[i], profile, error))
      return FALSE;
  if (!self->has_rooms)
    g_strv_builder_add (self->complaints, _ ("The folder has no rooms, so the zip is marked "
                                             "“partial”, and displaces none that holds any"));
  if (!add_builds (self, folder, error) || !add_profile (self, profile, error))
    return FALSE;
  for (guint i = 0; i < self->journals->len; i++)
    if (!keep_progress_report (progress, 1, error) ||
        !add_journal (self, &g_array_index (self->journals, Journal, i), error))
      return FALSE;
  if (archive_write_close (self->archive) != ARCHIVE_OK)
    return fail_to_write (self, error);
  if (fsync (fd) != 0 || lseek (fd, 0, SEEK_SET) != 0)
    return keep_fail_errno (error, _ ("Cannot keep a backup"), self->path);
  return self->n_members == 0 || keep_zip_verify (fd, self->path, self->n_members, NULL, error);
}

static KeepFolder *
open_destination (const char *folder, const char *outside, GError **error)
{
  g_autoptr (KeepFolder) ours = outside == NULL ? keep_folder_open (folder, error) : NULL;

  if (outside != NULL)
    return keep_folder_open_outside (outside, error);
  return ours != NULL ? keep_folder_open_child (ours, KEEP_ZIPS, error) : NULL;
}

/* So that the rooms' later backups come after the last of @zips, whatever the clock does. */
static void
note_outside_zip (const char *folder, const KeepBackupRotation *zips)
{
  g_autoptr (GPtrArray) kept =
      keep_backup_rotation_list (zips->folder->path, zips->prefix, zips->suffix);
  g_auto (KeepBackupRotation) traces = { open_destination (folder, NULL, NULL), KEEP_ZIP_PREFIX,
                                         KEEP_ELSEWHERE_SUFFIX };
  g_auto (KeepTemporary) file = { traces.folder, folder };
  g_autofree char *path = NULL;

  if (traces.folder != NULL && keep_temporary_create (&file, KEEP_ZIP_PREFIX, -1, 0666, NULL))
    path = keep_backup_rotation_add (&traces, &file, KEEP_BACKUP_RECENT,
                                     keep_backups_get_last_kept (kept), NULL);
  if (path != NULL)
    keep_backup_rotation_prune (&traces, (KeepRetention){ 1, .is_exact = TRUE });
}

static char *
create_zip (const char *folder,
            gboolean is_as_stored,
            KeepProfile *profile,
            const char *destination,
            guint most,
            GStrv *complaints,
            KeepProgress *progress,
            GError **error)
{
  G_GNUC_UNUSED g_autoptr (KeepUtf8Locale) locale = keep_utf8_locale_enter ();
  g_autoptr (KeepCatalog) catalog = keep_catalog_new (folder);
  g_auto (GStrv) rooms = is_as_stored ? keep_catalog_list (catalog, error)
                                      : keep_catalog_list_current (catalog, error);
  g_autofree char *outside = keep_zips_locate_outside (profile, destination);
  g_autofree char *prefix = keep_zips_dup_prefix (folder, outside != NULL);
  g_auto (KeepBackupRotation) rotation = { rooms != NULL ? open_destination (folder, outside, error)
                                                         : NULL,
                                           prefix, ".zip" };
  g_auto (KeepTemporary) file = { rotation.folder };
  g_autoptr (GStrvBuilder) messages = g_strv_builder_new ();
  g_autoptr (GArray) journals = g_array_new (FALSE, FALSE, sizeof (Journal));
  Writer writer = { .complaints = messages, .is_as_stored = is_as_stored, .journals = journals };
  char *path = NULL;

  *complaints = NULL;
  g_array_set_clear_func (journals, clear_journal);
  if (rooms == NULL || !keep_backup_rotation_lock (&rotation))
    return NULL;
  keep_clear_temporaries (rotation.folder, prefix);
  writer.archive = archive_write_new ();
  writer.path = file.path = rotation.folder->path;
  /* A folder that has lost all its rooms must not push out the zips that hold them. */
  if (keep_temporary_create (&file, prefix, -1, 0600, error) &&
      write_zip (&writer, file.fd, folder, rooms, profile, progress, error))
    path = keep_backup_rotation_add (&rotation, &file,
                                     writer.is_partial || !writer.has_rooms ? KEEP_BACKUP_PARTIAL
                                                                            : KEEP_BACKUP_RECENT,
                                     writer.last_kept, error);
  archive_write_free (writer.archive);
  if (path != NULL)
    keep_backup_rotation_prune (&rotation, most > 0 ? (KeepRetention){ most, .is_exact = TRUE }
                                                    : keep_retention_read (profile));
  if (path != NULL && outside != NULL && destination == NULL)
    note_outside_zip (folder, &rotation);
  *complaints = g_strv_builder_end (messages);
  return path;
}

/**
 * keep_zip_create:
 * @folder: (type filename): a folder of rooms
 * @profile: the folder's
 * @destination: (nullable) (type filename): the folder for zips; %NULL for the profile's, or else
 *   the usual one
 * @most: how many zips stay; 0 to go by the profile
 * @complaints: (out) (array zero-terminated=1): a message for each room that is in the zip only as
 * a damaged file, or not at all, or one that there are no rooms
 * @progress: (nullable): to follow and cancel the work
 *
 * Writes one zip of the rooms with their journals, profile and registry, which only its owner can
 * read. The rooms that a running server holds are taken from that server, as keep_back_up() does.
 *
 * Returns: (transfer full) (type filename): its path
 */
char *
keep_zip_create (const char *folder,
                 KeepProfile *profile,
                 const char *destination,
                 guint most,
                 GStrv *complaints,
                 KeepProgress *progress,
                 GError **error)
{
  g_return_val_if_fail (folder != NULL, NULL);
  g_return_val_if_fail (KEEP_IS_PROFILE (profile), NULL);
  g_return_val_if_fail (complaints != NULL, NULL);

  return create_zip (folder, FALSE, profile, destination, most, complaints, progress, error);
}

/* For the server that holds the rooms, which must not ask itself for them. */
char *
keep_zip_create_hosted (const char *folder,
                        KeepProfile *profile,
                        const char *destination,
                        guint most,
                        GStrv *complaints,
                        KeepProgress *progress,
                        GError **error)
{
  return create_zip (folder, TRUE, profile, destination, most, complaints, progress, error);
}
