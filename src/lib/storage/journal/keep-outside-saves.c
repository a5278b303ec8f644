/* The journal of a room that is watched has a copy of the version at its end. Whoever next finds
 * the file changed compares the two, so no save is missed while the watch is not running. */

#include "config.h"

#include <fcntl.h>

#include "base/keep-error-private.h"
#include "layout/keep-room-text-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "storage/file/keep-room-files.h"
#include "storage/journal/keep-journal-purge-private.h"
#include "storage/journal/keep-journal-tail-private.h"
#include "storage/journal/keep-journal-writer-private.h"
#include "storage/journal/keep-outside-saves-private.h"
#include "storage/journal/keep-room-version-private.h"
#include "storage/keep-verdict.h"

#define COPY_NAME "last-version.zst"

/* A room's file as it is now. */
typedef struct
{
  const char *path;
  KeepFd fd;
  struct stat info;
  GBytes *bytes;
  guint64 version;
  KeepFolder *ours; /* with the next, only if we took the lock */
  KeepFd lock;
} File;

static void
clear_file (File *self)
{
  keep_fd_clear (&self->lock);
  keep_fd_clear (&self->fd);
  g_clear_pointer (&self->bytes, g_bytes_unref);
  g_clear_pointer (&self->ours, keep_folder_close);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (File, clear_file)

/* Only Tilekeep writes a database, and closing one would drop SQLite's locks. */
static gboolean
is_json (const char *path)
{
  return keep_storage_from_file (path) != KEEP_STORAGE_SQLITE;
}

static gboolean
lock_file (File *self, GError **error)
{
  g_autofree char *name = NULL;
  g_autofree char *rooms = keep_resolve_room_path (self->path, &name);

  self->ours = keep_folder_open (rooms, error);
  self->lock = self->ours != NULL ? keep_folder_lock (self->ours, name, error) : -1;
  return self->lock >= 0;
}

static gboolean
read_file (File *self, GError **error)
{
  self->fd = keep_file_open (self->path);
  if (self->fd < 0 || fstat (self->fd, &self->info) != 0)
    return keep_fail_errno (error, _ ("Cannot read the file"), self->path);
  self->bytes = keep_file_read_fd (self->fd, self->path, KEEP_MAX_ROOM_SIZE, NULL, error);
  self->version = keep_room_version_of_bytes (self->bytes, self->path);
  return self->bytes != NULL;
}

static char *
locate_copy (const char *path, const char *room_id)
{
  g_autofree char *folder = keep_journal_locate (path, room_id);

  return g_build_filename (folder, COPY_NAME, NULL);
}

static gboolean
is_watched (const char *path, const char *room_id)
{
  g_autofree char *copy = locate_copy (path, room_id);

  return g_file_test (copy, G_FILE_TEST_IS_REGULAR) && is_json (path);
}

/* NULL unless the copy is of that version. */
static GBytes *
read_copy (const char *path, const char *room_id, guint64 version)
{
  g_autofree char *name = locate_copy (path, room_id);
  g_autoptr (GBytes) packed = keep_file_read (name, KEEP_MAX_ROOM_SIZE, NULL, NULL);
  g_autoptr (GBytes) bytes = packed != NULL
                                 ? keep_decompress (g_bytes_get_data (packed, NULL),
                                                    g_bytes_get_size (packed), KEEP_MAX_ROOM_SIZE)
                                 : NULL;

  return keep_room_version_of_bytes (bytes, path) == version ? g_steal_pointer (&bytes) : NULL;
}

static gboolean
write_copy (const File *file, KeepFolder *folder, GError **error)
{
  GByteArray plain = { (guint8 *) g_bytes_get_data (file->bytes, NULL),
                       g_bytes_get_size (file->bytes) };
  g_autoptr (GByteArray) packed = g_bytes_unref_to_array (keep_compress (&plain));

  return keep_journal_folder_put_file (folder, COPY_NAME, packed, file->fd, error);
}

static KeepSnapshot *
decode (GBytes *bytes, const char *path, const KeepReading *reading, GError **error)
{
  g_autoptr (KeepSource) source =
      bytes != NULL ? keep_decode_room (bytes, path, reading, NULL, error) : NULL;

  return source != NULL ? keep_snapshot_new (source, reading->profile) : NULL;
}

/* Adds the save that has made @file hold @after. Without a room @before it, or with one that cannot
 * be compared, the journal starts from there. */
static gboolean
add_save (KeepJournalTail *tail,
          const File *file,
          KeepSeenRoom before,
          KeepSnapshot *after,
          GError **error)
{
  gint64 at = MAX (keep_room_get_time (&file->info), MIN (tail->last.latest, keep_journal_now ()));
  KeepJournalLimits limits = keep_journal_limits_read (after->profile);
  KeepSegmentHead model = { keep_room_mark (&file->info),
                            .versions = { before.version, file->version }, .since = before.since };
  g_autoptr (KeepJournalWriter) writer =
      keep_journal_writer_new (before.snapshot != NULL ? before.snapshot : after, at);
  KeepSegmentEncoder *encoder;

  keep_journal_writer_set_author (writer, (KeepAuthor){ KEEP_GAME_AUTHOR }, TRUE);
  if (before.snapshot == NULL)
    {
      model.versions[KEEP_BEFORE] = file->version;
      model.since = at;
    }
  else if (!keep_journal_writer_add_difference (writer, after, NULL, NULL))
    return add_save (tail, file, (KeepSeenRoom){ 0 }, after, error);
  encoder = keep_journal_writer_finish (writer, error);
  return encoder != NULL && keep_journal_tail_add (tail, encoder, model, file->fd, error) &&
         keep_journal_purge (tail->folder, &limits, keep_journal_now (), file->fd, error);
}

/* Brings the journal and its copy up to @file, whose lock is held. */
static gboolean
follow (const File *file, const KeepReading *reading, GError **error)
{
  g_autoptr (KeepSnapshot) after = decode (file->bytes, file->path, reading, error);
  const char *room_id = after != NULL ? keep_profile_get_room (after->profile) : NULL;
  g_auto (KeepJournalTail) tail = { 0 };
  g_autoptr (GBytes) copy = NULL;
  g_autoptr (KeepSnapshot) before = NULL;
  guint64 last;

  if (after == NULL || !keep_journal_tail_open (&tail, file->path, room_id, file->version, error))
    return FALSE;
  last = tail.last.versions[KEEP_AFTER];
  copy = read_copy (file->path, room_id, last);
  if (last == file->version)
    return copy != NULL || write_copy (file, tail.folder, error);
  before = decode (copy, file->path, &(KeepReading){ after->profile, room_id, TRUE }, NULL);
  return add_save (&tail, file, (KeepSeenRoom){ before, last, tail.last.latest }, after, error) &&
         write_copy (file, tail.folder, error);
}

/**
 * keep_journal_watch:
 * @takes_any: as for keep_store_set_takes_any()
 *
 * Journals what another program has changed in the room since the last call, by any process.
 *
 * Returns: %FALSE if the file does not load, or with %KEEP_ERROR_BUSY if Tilekeep is writing it
 */
gboolean
keep_journal_watch (const char *path, KeepProfile *profile, gboolean takes_any, GError **error)
{
  g_autofree char *room_id = NULL;
  g_autofree char *name = keep_path_split_room (path, &room_id);
  g_auto (File) file = { name, .fd = -1, .lock = -1 };

  return !keep_journal_limits_read (profile).is_on || !is_json (name) ||
         (lock_file (&file, error) && read_file (&file, error) &&
          follow (&file, &(KeepReading){ profile, room_id, takes_any }, error));
}

/* The same, if the room has been watched. A failure leaves a gap. */
void
keep_journal_catch_up (const char *path,
                       const char *room_id,
                       KeepProfile *profile,
                       gboolean has_lock)
{
  g_auto (File) file = { path, .fd = -1, .lock = -1 };

  if (keep_journal_limits_read (profile).is_on && is_watched (path, room_id) &&
      (has_lock || lock_file (&file, NULL)) && read_file (&file, NULL))
    follow (&file, &(KeepReading){ profile, room_id, TRUE }, NULL);
}

/* After a save of ours, and under its lock. */
void
keep_journal_renew_copy (const char *path, KeepProfile *profile)
{
  g_auto (File) file = { path, .fd = -1, .lock = -1 };
  g_autoptr (KeepFolder) folder =
      is_watched (path, keep_profile_get_room (profile))
          ? keep_journal_folder_make (path, keep_profile_get_room (profile), NULL)
          : NULL;

  if (folder != NULL && read_file (&file, NULL))
    write_copy (&file, folder, NULL);
}

/* For a program that has read both versions, of which @after is the file's now. It does nothing if
 * the journal has that already, as it does when Tilekeep wrote it. */
void
keep_journal_add_outside_save (const char *path, KeepSeenRoom before, KeepSeenRoom after)
{
  KeepProfile *profile = after.snapshot->profile;
  g_auto (File) file = { path, .fd = -1, .lock = -1 };
  g_auto (KeepJournalTail) tail = { 0 };

  if (!keep_journal_limits_read (profile).is_on || !is_json (path))
    return;
  if (is_watched (path, keep_profile_get_room (profile)))
    keep_journal_catch_up (path, keep_profile_get_room (profile), profile, FALSE);
  else if (lock_file (&file, NULL) && read_file (&file, NULL) && file.version == after.version &&
           keep_journal_tail_open (&tail, path, keep_profile_get_room (profile), file.version,
                                   NULL) &&
           tail.last.versions[KEEP_AFTER] != file.version && tail.last.latest <= before.since)
    add_save (&tail, &file, before, after.snapshot, NULL);
}
