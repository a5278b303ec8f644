/* Reading zips. A member is only ever read into memory, so no name in a zip decides where anything
 * is written. */

#include "config.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#include "base/keep-error-private.h"
#include "layout/keep-room-text-private.h"
#include "profile/keep-profile-private.h"
#include "storage/backup/keep-zip-private.h"
#include "storage/file/keep-replace-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "storage/keep-store.h"
#include "storage/sqlite/keep-database-private.h"

#define BLOCK_SIZE 65536

struct _KeepUtf8Locale
{
  locale_t before;
  locale_t own;
};

KeepUtf8Locale *
keep_utf8_locale_enter (void)
{
  KeepUtf8Locale *self = g_new (KeepUtf8Locale, 1);
  locale_t base = duplocale (uselocale (NULL));
  locale_t utf8 = newlocale (LC_CTYPE_MASK, "C.UTF-8", base);

  self->own = utf8 != NULL ? utf8 : base;
  self->before = uselocale (self->own);
  return self;
}

void
keep_utf8_locale_leave (KeepUtf8Locale *self)
{
  uselocale (self->before);
  freelocale (self->own);
  g_free (self);
}

typedef struct
{
  const char *path;
  KeepUtf8Locale *locale;
  struct archive *archive;
  struct archive_entry *entry;
  gboolean has_failed;
} Reader;

static void
close_reader (Reader *self)
{
  if (self->archive == NULL)
    return;
  archive_read_free (self->archive);
  keep_utf8_locale_leave (self->locale);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, close_reader)

/* From @fd, unless that is -1. */
static Reader
open_reader (const char *path, int fd)
{
  Reader self = { path, keep_utf8_locale_enter (), archive_read_new () };

  archive_read_support_format_zip (self.archive);
  self.has_failed =
      (fd >= 0 ? archive_read_open_fd (self.archive, fd, BLOCK_SIZE)
               : archive_read_open_filename (self.archive, path, BLOCK_SIZE)) != ARCHIVE_OK;
  return self;
}

/* The name of the next regular file; NULL at the end, or after a failure. */
static const char *
next_member (Reader *self)
{
  while (!self->has_failed)
    {
      int result = archive_read_next_header (self->archive, &self->entry);

      if (result == ARCHIVE_EOF)
        break;
      self->has_failed = result < ARCHIVE_WARN;
      if (!self->has_failed && archive_entry_filetype (self->entry) == AE_IFREG &&
          archive_entry_pathname (self->entry) != NULL)
        return archive_entry_pathname (self->entry);
    }
  return NULL;
}

static gboolean
find_member (Reader *self, const char *member)
{
  for (const char *name; (name = next_member (self)) != NULL;)
    if (g_str_equal (name, member))
      return TRUE;
  return FALSE;
}

/* As find_member(), or else the member of the same room from before it was converted. */
static const char *
find_room (Reader *self, const char *file_name)
{
  g_autofree char *id = keep_path_dup_room_id (file_name);
  const char *path = self->path;

  if (find_member (self, file_name))
    return archive_entry_pathname (self->entry);
  if (self->has_failed || !keep_path_names_room (file_name))
    return NULL;
  close_reader (self);
  *self = open_reader (path, -1);
  for (const char *name; (name = next_member (self)) != NULL;)
    {
      g_autofree char *its_id = keep_path_dup_room_id (name);

      if (strchr (name, '/') == NULL && keep_path_names_room (name) && g_str_equal (its_id, id))
        return name;
    }
  return NULL;
}

static gboolean
require_no_failure (Reader *self, GError **error)
{
  if (!self->has_failed)
    return TRUE;
  keep_set_error (
      error, KEEP_ERROR_SYNTAX, _ ("Cannot read the zip: %s"),
      archive_error_string (self->archive) != NULL ? archive_error_string (self->archive) : "?");
  keep_file_prefix_error (error, self->path);
  return FALSE;
}

/* A zip may lie about sizes, so the limit is held to what comes out. libarchive checks the CRC. */
static GBytes *
read_member (Reader *self, KeepProgress *progress, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const char *member = archive_entry_pathname (self->entry);
  g_autofree char *name =
      g_str_has_suffix (member, KEEP_ZIP_DAMAGED_SUFFIX)
          ? g_strndup (member, strlen (member) - strlen (KEEP_ZIP_DAMAGED_SUFFIX))
          : g_strdup (member);
  gboolean is_database = keep_storage_from_name (name) == KEEP_STORAGE_SQLITE;
  char block[BLOCK_SIZE];
  gssize count;

  while ((count = archive_read_data (self->archive, block, sizeof block)) > 0)
    {
      if ((guint64) MAX (archive_entry_size (self->entry), (gint64) text->len + count) >
          (is_database ? KEEP_MAX_DATABASE_SIZE : KEEP_MAX_ROOM_SIZE))
        {
          keep_set_error (error, KEEP_ERROR_LIMIT, _ ("The file is larger than the limit of %s"),
                          is_database ? "2 GB" : "1 GiB");
          keep_file_prefix_error (error, self->path);
          return NULL;
        }
      if (!keep_progress_report (
              progress,
              MIN (1, (double) text->len / (double) MAX (archive_entry_size (self->entry), 1)),
              error))
        return NULL;
      g_string_append_len (text, block, count);
    }
  self->has_failed = count < 0;
  return require_no_failure (self, error) ? g_string_free_to_bytes (g_steal_pointer (&text)) : NULL;
}

GBytes *
keep_zip_read (const char *path, const char *member, KeepProgress *progress, GError **error)
{
  g_auto (Reader) reader = open_reader (path, -1);

  if (find_room (&reader, member) != NULL)
    return read_member (&reader, progress, error);
  if (require_no_failure (&reader, error))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("%s: The zip holds no %s"), path,
                 member);
  return NULL;
}

int
keep_zip_get_mode (const char *path, const char *member)
{
  g_auto (Reader) reader = open_reader (path, -1);

  return 0600 |
         (find_room (&reader, member) != NULL ? (int) (archive_entry_perm (reader.entry) & 0666)
                                              : 0);
}

gboolean
keep_zip_verify (int fd, const char *path, guint n_members, KeepProgress *progress, GError **error)
{
  g_auto (Reader) reader = open_reader (path, fd);

  for (; next_member (&reader) != NULL; n_members--)
    {
      g_autoptr (GBytes) content = read_member (&reader, progress, error);

      if (content == NULL)
        return FALSE;
    }
  reader.has_failed |= n_members != 0;
  return require_no_failure (&reader, error);
}

static gboolean
is_plain_name (const char *name)
{
  return name[0] != '\0' && name[0] != '.' && strpbrk (name, "/\\") == NULL;
}

/* The members whose names are @prefix and then a plain name. */
GStrv
keep_zip_list_folder (const char *path, const char *prefix, GError **error)
{
  g_auto (Reader) reader = open_reader (path, -1);
  g_autoptr (GStrvBuilder) members = g_strv_builder_new ();

  for (const char *name; (name = next_member (&reader)) != NULL;)
    if (g_str_has_prefix (name, prefix) && is_plain_name (name + strlen (prefix)))
      g_strv_builder_add (members, name);
  return require_no_failure (&reader, error) ? g_strv_builder_end (members) : NULL;
}

/**
 * keep_zip_list_rooms:
 * @path: (type filename): a zip
 * @ignored: (out) (array zero-terminated=1): the members that are named like rooms, but would lie
 * in another folder
 *
 * Lists the rooms in a zip. To restore one, pass the zip and the room's path to keep_backup_new().
 *
 * Returns: (transfer full) (array zero-terminated=1): their plain file names
 */
GStrv
keep_zip_list_rooms (const char *path, GStrv *ignored, GError **error)
{
  g_auto (Reader) reader = { 0 };
  g_autoptr (GStrvBuilder) rooms = NULL;
  g_autoptr (GStrvBuilder) others = NULL;

  g_return_val_if_fail (path != NULL, NULL);
  g_return_val_if_fail (ignored != NULL, NULL);

  reader = open_reader (path, -1);
  rooms = g_strv_builder_new ();
  others = g_strv_builder_new ();
  for (const char *name; (name = next_member (&reader)) != NULL;)
    if (keep_path_names_room (name) &&
        !(g_str_has_prefix (name, KEEP_ZIP_GAME) && is_plain_name (name + strlen (KEEP_ZIP_GAME))))
      g_strv_builder_add (is_plain_name (name) ? rooms : others, name);
  *ignored = g_strv_builder_end (others);
  return require_no_failure (&reader, error) ? g_strv_builder_end (rooms) : NULL;
}

/**
 * keep_zip_restore_profile:
 * @path: (type filename): a zip
 * @folder: (type filename): a folder of rooms
 *
 * Puts the zip's profile and registry in @folder, if no profile governs it. It replaces nothing.
 *
 * Returns: (transfer full) (array zero-terminated=1): the files that it wrote
 */
GStrv
keep_zip_restore_profile (const char *path, const char *folder, GError **error)
{
  g_autofree char *governing = NULL;
  g_auto (Reader) reader = { 0 };
  g_autoptr (GStrvBuilder) written = NULL;

  g_return_val_if_fail (path != NULL, NULL);
  g_return_val_if_fail (folder != NULL, NULL);

  governing = keep_profile_locate (folder);
  reader = open_reader (path, -1);
  written = g_strv_builder_new ();
  for (const char *name; governing == NULL && (name = next_member (&reader)) != NULL;)
    {
      const char *plain =
          g_str_has_prefix (name, KEEP_ZIP_GAME) ? name + strlen (KEEP_ZIP_GAME) : "";
      g_autofree char *target = g_build_filename (folder, plain, NULL);
      g_autoptr (GBytes) content = NULL;

      if (!is_plain_name (plain) ||
          !(g_str_equal (plain, KEEP_PROFILE_FILE_NAME) || keep_path_names_room (plain)) ||
          g_file_test (target, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        continue;
      content = read_member (&reader, NULL, error);
      if (content == NULL ||
          !keep_replace_file (target, content, &(KeepReplaceOptions){ 0 }, NULL, NULL, error))
        return NULL;
      g_strv_builder_add (written, target);
    }
  return require_no_failure (&reader, error) ? g_strv_builder_end (written) : NULL;
}

/* Appends a backup for each zip of the room's folder that holds it. */
void
keep_zip_list_copies (const char *room_path, KeepProfile *profile, GPtrArray *backups)
{
  g_autofree char *folder = g_path_get_dirname (room_path);
  g_autofree char *name = g_path_get_basename (room_path);
  g_autoptr (GPtrArray) zips = keep_list_zips (folder, profile, NULL);

  for (guint i = 0; i < zips->len; i++)
    {
      const KeepBackup *zip = zips->pdata[i];
      g_auto (Reader) reader = open_reader (zip->path, -1);
      const char *member = find_room (&reader, name);

      if (member != NULL)
        g_ptr_array_add (
            backups, g_memdup2 (&(KeepBackup){ g_strdup (zip->path), g_strdup (member), zip->kind,
                                               archive_entry_mtime (reader.entry) * G_USEC_PER_SEC,
                                               zip->kept, zip->clock },
                                sizeof *zip));
    }
}
