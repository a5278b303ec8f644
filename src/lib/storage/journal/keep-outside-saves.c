/* The journal of a room that is watched has a copy of the version at its end. Whoever next finds
 * the file changed compares the two, so no save is missed while the watch is not running. */

#include "config.h"

#include <fcntl.h>

#include "base/keep-error-private.h"
#include "layout/keep-room-text-private.h"
#include "model/keep-room-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "storage/file/keep-room-files.h"
#include "storage/journal/keep-game-saves-private.h"
#include "storage/journal/keep-journal-purge-private.h"
#include "storage/journal/keep-journal-tail-private.h"
#include "storage/journal/keep-journal-writer-private.h"
#include "storage/journal/keep-outside-saves-private.h"
#include "storage/journal/keep-room-version-private.h"
#include "storage/keep-verdict-private.h"

#define COPY_NAME "last-version.zst"

/* A room's file as it is now. */
typedef struct
{
  const char *path;
  KeepAuthor author; /* who wrote it */
  KeepFd fd;
  gint64 written;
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

static File
games_file (const char *path)
{
  return (File){ path, { KEEP_GAME_AUTHOR }, .fd = -1, .lock = -1 };
}

/* Only Tilekeep writes a database, and closing one would drop SQLite's locks. */
static gboolean
is_json (const char *path)
{
  return keep_storage_from_file (path) != KEEP_STORAGE_SQLITE;
}

static gboolean
lock_file (File *self, KeepLockUse use, GError **error)
{
  g_autofree char *name = NULL;
  g_autofree char *rooms = keep_resolve_room_path (self->path, &name);

  if (use == KEEP_LOCK_HELD)
    return TRUE;
  self->ours = keep_folder_open (rooms, error);
  if (self->ours != NULL)
    self->lock = use == KEEP_LOCK_AWAIT ? keep_folder_await_lock (self->ours, name, NULL, error)
                                        : keep_folder_lock (self->ours, name, error);
  return self->lock >= 0;
}

static gboolean
read_file (File *self, GError **error)
{
  struct stat info;

  self->fd = keep_file_open (self->path);
  if (self->fd < 0 || fstat (self->fd, &info) != 0)
    return keep_fail_errno (error, _ ("Cannot read the file"), self->path);
  self->written = keep_room_get_time (&info);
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

/* One room of a file that @profile has read. */
static KeepSnapshot *
decode (GBytes *bytes, const File *file, KeepProfile *profile, const char *room_id)
{
  return keep_decode_snapshot (bytes, file->path, &(KeepReading){ profile, room_id, TRUE });
}

static KeepSnapshot *
dup_room (const File *file, KeepSnapshot *open, const char *room_id)
{
  return g_strcmp0 (room_id, keep_profile_get_room (open->profile)) == 0
             ? keep_snapshot_ref (open)
             : decode (file->bytes, file, open->profile, room_id);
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
  gint64 at = MAX (file->written, MIN (tail->last.latest, keep_journal_now ()));
  KeepJournalLimits limits = keep_journal_limits_read (after->profile);
  /* A game may write again within the tick of the file's clock, so the file's mark proves nothing.
   */
  KeepSegmentHead model = { KEEP_SAVED_MARK, .versions = { before.version, file->version },
                            .since = before.since };
  g_autoptr (KeepJournalWriter) writer =
      keep_journal_writer_new (before.snapshot != NULL ? before.snapshot : after, at);
  KeepSegmentEncoder *encoder;

  keep_journal_writer_set_author (writer, file->author,
                                  g_str_equal (file->author.name, KEEP_GAME_AUTHOR));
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

/* Brings one room's journal and its copy up to @file. @open is any room in that. */
static gboolean
follow_room (const File *file, KeepSnapshot *open, const char *room_id, GError **error)
{
  g_auto (KeepJournalTail) tail = { 0 };
  g_autoptr (GBytes) copy = NULL;
  g_autoptr (KeepSnapshot) before = NULL;
  g_autoptr (KeepSnapshot) after = NULL;
  KeepSeenRoom seen;

  if (!keep_journal_tail_open (&tail, file->path, room_id, file->version, error))
    return FALSE;
  seen = (KeepSeenRoom){ NULL, tail.last.versions[KEEP_AFTER], tail.last.latest };
  copy = read_copy (file->path, room_id, seen.version);
  if (seen.version == file->version)
    return copy != NULL || write_copy (file, tail.folder, error);
  after = dup_room (file, open, room_id);
  if (after == NULL)
    return TRUE;
  seen.snapshot = before = decode (copy, file, after->profile, room_id);
  /* What the journal has so far is in the terms of the earlier guess, so a gap must part the two.
   */
  if (before != NULL && !keep_snapshot_agrees_with_guess (before, copy, file->path))
    seen.version = ~seen.version;
  return add_save (&tail, file, seen, after, error) && write_copy (file, tail.folder, error);
}

/* Does so for each room in @file, whose lock is held. A file that a game is still writing does not
 * load. */
static gboolean
follow (const File *file, KeepProfile *profile, gboolean takes_any, GError **error)
{
  g_autoptr (KeepSource) source = keep_decode_room_file (
      file->bytes, file->path, &(KeepReading){ profile, NULL, TRUE }, NULL, error);
  g_autoptr (KeepRoom) room = source != NULL ? keep_room_new_for_source (source, profile) : NULL;
  g_autoptr (GPtrArray) ids = NULL;

  if (room == NULL || (!takes_any && keep_judge_load (room, NULL) == KEEP_VERDICT_OTHER))
    return room != NULL;
  ids = keep_journal_list_room_ids (room->snapshot->profile);
  for (guint i = 0; i < ids->len; i++)
    if (!follow_room (file, room->snapshot, ids->pdata[i], error))
      return FALSE;
  return TRUE;
}

/**
 * keep_journal_watch:
 * @takes_any: %FALSE to pass over JSON that is no room
 *
 * Journals what another program has changed in the file's rooms since the last call, by any
 * process.
 *
 * Returns: %FALSE if the file does not load, or with %KEEP_ERROR_BUSY if Tilekeep is writing it
 */
gboolean
keep_journal_watch (const char *path, KeepProfile *profile, gboolean takes_any, GError **error)
{
  g_autofree char *name = keep_path_split_room (path, NULL);
  g_auto (File) file = games_file (name);

  return !keep_journal_limits_read (profile).is_on || !is_json (name) ||
         (lock_file (&file, KEEP_LOCK_TRY, error) && read_file (&file, error) &&
          follow (&file, profile, takes_any, error));
}

static gboolean
is_behind (const File *file, const char *room_id)
{
  g_auto (KeepJournalTail) tail = { 0 };

  return keep_journal_tail_open (&tail, file->path, room_id, file->version, NULL) &&
         tail.last.versions[KEEP_AFTER] != file->version;
}

/* The same, if the room has been watched. A failure leaves a gap. */
void
keep_journal_catch_up (const char *path,
                       const char *room_id,
                       KeepProfile *profile,
                       KeepLockUse lock)
{
  g_auto (File) file = games_file (path);

  if (keep_journal_limits_read (profile).is_on && is_watched (path, room_id) &&
      lock_file (&file, lock, NULL) && read_file (&file, NULL) && is_behind (&file, room_id))
    follow (&file, keep_profile_get_whole (profile), TRUE, NULL);
}

/* The rooms of a file share its version, so each one's journal needs each save. @old is the content
 * that the save has replaced, which the file had as @seen says. */
static void
add_to_other_rooms (const File *file, KeepProfile *profile, GBytes *old, KeepSeenRoom seen)
{
  g_autoptr (GPtrArray) ids = keep_journal_list_room_ids (profile);

  for (guint i = 0; i < ids->len; i++)
    {
      const char *id = ids->pdata[i];
      g_auto (KeepJournalTail) tail = { 0 };
      g_autoptr (KeepSnapshot) before = NULL;
      g_autoptr (KeepSnapshot) after = NULL;

      if (g_strcmp0 (id, keep_profile_get_room (profile)) == 0 ||
          !keep_journal_exists (file->path, id) ||
          !keep_journal_tail_open (&tail, file->path, id, seen.version, NULL) ||
          tail.last.versions[KEEP_AFTER] != seen.version)
        continue;
      seen.snapshot = before = decode (old, file, profile, id);
      after = decode (file->bytes, file, profile, id);
      if (after != NULL)
        add_save (&tail, file, seen, after, NULL);
    }
}

/* After a save of the room that @profile has read, and under its lock. The file is not read, since
 * its game may have saved again. */
void
keep_journal_follow_own_save (const char *path, KeepProfile *profile, const KeepFileSave *save)
{
  g_autoptr (GPtrArray) ids = keep_journal_list_room_ids (profile);
  g_auto (File) file = { path, save->author, .fd = -1, .lock = -1, .written = save->at };

  if (ids->len == 1 && !is_watched (path, ids->pdata[0]))
    return;
  file.fd = keep_file_open (path);
  file.bytes = g_bytes_ref (save->contents[KEEP_AFTER]);
  file.version = keep_room_version_of_bytes (file.bytes, path);
  add_to_other_rooms (
      &file, profile, save->contents[KEEP_BEFORE],
      (KeepSeenRoom){ NULL, keep_room_version_of_bytes (save->contents[KEEP_BEFORE], path),
                      save->since });
  for (guint i = 0; i < ids->len; i++)
    {
      g_autoptr (KeepFolder) folder = is_watched (path, ids->pdata[i])
                                          ? keep_journal_folder_make (path, ids->pdata[i], NULL)
                                          : NULL;

      if (folder != NULL)
        write_copy (&file, folder, NULL);
    }
}

/* For a program that has read both versions, of which @after is the file's now. It does nothing if
 * the journal has that already, as it does when Tilekeep wrote it. */
void
keep_journal_add_outside_save (const char *path, KeepSeenRoom before, KeepSeenRoom after)
{
  KeepProfile *profile = after.snapshot->profile;
  const char *room_id = keep_profile_get_room (profile);
  const char *text = before.snapshot->header_text;
  g_autoptr (GBytes) old = NULL;
  g_auto (File) file = games_file (path);
  g_auto (KeepJournalTail) tail = { 0 };

  if (!keep_journal_limits_read (profile).is_on || !is_json (path))
    return;
  if (is_watched (path, room_id))
    {
      keep_journal_catch_up (path, room_id, profile, KEEP_LOCK_TRY);
      return;
    }
  if (!lock_file (&file, KEEP_LOCK_TRY, NULL) || !read_file (&file, NULL) ||
      file.version != after.version ||
      !keep_journal_tail_open (&tail, path, room_id, file.version, NULL) ||
      tail.last.versions[KEEP_AFTER] == file.version || tail.last.latest > before.since)
    return;
  add_save (&tail, &file, before, after.snapshot, NULL);
  /* In a game's layout, the header is the whole text. */
  old = g_bytes_new_static (text, strlen (text));
  add_to_other_rooms (&file, profile, old, before);
}
