#include "config.h"

#include <fcntl.h>
#include <stdio.h>

#include "base/keep-error-private.h"
#include "storage/journal/keep-carried-journal-private.h"
#include "storage/journal/keep-journal-copy-private.h"
#include "storage/journal/keep-journal-purge-private.h"
#include "storage/journal/keep-journal-writer-private.h"
#include "storage/journal/keep-outside-saves-private.h"

struct _KeepCarriedJournal
{
  char *path;
  KeepProfile *profile;
  guint64 version;
  gint64 end;
  gboolean has_changes;        /* the copy is not the room as it is stored */
  KeepJournalWriter *writer;   /* of those */
  KeepSegmentEncoder *encoder; /* the writer's; NULL if they are not known */
  GError *error;
};

/* For the room that was read from @path by @profile, when the file had @version. NULL if it has no
 * journal. */
KeepCarriedJournal *
keep_carried_journal_new (const char *path, KeepProfile *profile, guint64 version)
{
  g_autoptr (GPtrArray) ids = keep_journal_list_room_ids (profile);

  for (guint i = 0; i < ids->len && keep_journal_limits_read (profile).is_on; i++)
    if (keep_journal_exists (path, ids->pdata[i]))
      return g_memdup2 (
          &(KeepCarriedJournal){ g_strdup (path), g_object_ref (profile), version, G_MAXINT64 },
          sizeof (KeepCarriedJournal));
  return NULL;
}

void
keep_carried_journal_free (KeepCarriedJournal *self)
{
  g_clear_pointer (&self->writer, keep_journal_writer_free);
  g_clear_error (&self->error);
  g_object_unref (self->profile);
  g_free (self->path);
  g_free (self);
}

/* For a copy of the room as it was at a time. */
void
keep_carried_journal_set_end (KeepCarriedJournal *self, gint64 at)
{
  self->end = at;
}

/* For a copy that may differ from the room as it is @stored. The name of the @author is borrowed.
 */
void
keep_carried_journal_add_changes (KeepCarriedJournal *self,
                                  KeepSnapshot *stored,
                                  KeepSnapshot *copied,
                                  const char *author)
{
  g_autoptr (KeepJournalWriter) writer =
      stored != NULL ? keep_journal_writer_new (stored, keep_journal_now ()) : NULL;

  self->has_changes = TRUE;
  if (writer == NULL)
    return;
  keep_journal_writer_set_author (writer, (KeepAuthor){ author },
                                  g_str_equal (author, KEEP_GAME_AUTHOR));
  if (!keep_journal_writer_add_difference (writer, copied, NULL, NULL))
    return;
  self->has_changes = !keep_journal_writer_is_empty (writer);
  if (!self->has_changes)
    return;
  self->encoder = keep_journal_writer_finish (writer, NULL);
  self->writer = g_steal_pointer (&writer);
}

/* Why it could not be written, though its room was; mostly NULL. */
GError *
keep_carried_journal_steal_error (KeepCarriedJournal *self)
{
  return g_steal_pointer (&self->error);
}

KeepProfile *
keep_carried_journal_get_profile (KeepCarriedJournal *self)
{
  return self->profile;
}

/* Whether @path has this very journal. */
gboolean
keep_carried_journal_is_of (KeepCarriedJournal *self, const char *path)
{
  g_autofree char *ours = keep_journal_locate (self->path, NULL);
  g_autofree char *theirs = keep_journal_locate (path, NULL);

  return g_str_equal (ours, theirs);
}

/* One room's journal, which ends at the @version of the file's copy. NULL if it has none. */
GByteArray *
keep_carried_journal_dup_copy (KeepCarriedJournal *self, const char *room_id, guint64 version)
{
  gboolean is_open_room = g_strcmp0 (room_id, keep_profile_get_room (self->profile)) == 0;
  g_autoptr (GByteArray) copy = NULL;

  keep_journal_catch_up (self->path, room_id, self->profile, KEEP_LOCK_TRY);
  copy = keep_journal_copy_read (self->path, room_id, self->version);
  if (copy != NULL)
    keep_journal_copy_cut (copy, self->end);
  if (copy == NULL || copy->len == 0)
    return NULL;
  if (self->has_changes && (self->encoder == NULL || !is_open_room))
    keep_journal_copy_add_gap (copy, version, keep_journal_now ());
  else if (self->has_changes || keep_journal_copy_get_last (copy).versions[KEEP_AFTER] != version)
    keep_journal_copy_add (copy, self->encoder, version);
  return g_steal_pointer (&copy);
}

/* Makes it the journal of the file @path, which has just been written with @version. */
void
keep_carried_journal_install (KeepCarriedJournal *self, const char *path, guint64 version)
{
  g_autoptr (GPtrArray) ids = keep_journal_list_room_ids (self->profile);

  for (guint i = 0; i < ids->len && self->error == NULL; i++)
    {
      g_autoptr (GByteArray) copy = keep_carried_journal_dup_copy (self, ids->pdata[i], version);

      if (copy != NULL)
        keep_journal_install (path, ids->pdata[i], copy, &self->error);
    }
}

static void
empty_folder (KeepFolder *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder->path, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    unlinkat (folder->fd, name, 0);
}

/* Renames a journal's folder to one that nothing reads or deletes. */
static gboolean
set_aside (KeepFolder *folder, GError **error)
{
  g_auto (KeepFd) all = openat (folder->fd, "..", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  g_autofree char *time = g_date_time_format (now, "%Y%m%dT%H%M%S.%fZ");
  g_autofree char *name = g_path_get_basename (folder->path);
  g_autofree char *aside = g_strdup_printf ("%.220s.replaced-%s", name, time);

  return (renameat (all, name, all, aside) == 0 && keep_sync_folder (all)) ||
         keep_fail_errno (error, _ ("Cannot write the file"), folder->path);
}

/* Makes @copy the journal of a room. The one that it had is set aside, unless @copy has its
 * changes.
 */
gboolean
keep_journal_install (const char *path, const char *room_id, GByteArray *copy, GError **error)
{
  g_autofree char *name = NULL;
  g_autofree char *rooms = keep_resolve_room_path (path, &name);
  g_autoptr (KeepFolder) ours = keep_folder_open (rooms, error);
  g_auto (KeepFd) lock = ours != NULL ? keep_folder_await_lock (ours, name, NULL, error) : -1;
  /* Closing any other kind of descriptor would drop SQLite's locks. */
  g_auto (KeepFd) room_fd = open (path, O_PATH | O_CLOEXEC);
  gboolean had_one = keep_journal_exists (path, room_id);
  KeepSegmentHead last = keep_journal_find_last_change (path, room_id);
  g_autoptr (KeepFolder) folder =
      lock >= 0 ? keep_journal_folder_make (path, room_id, error) : NULL;

  if (folder == NULL)
    return FALSE;
  if (last.n_entries > 0 && keep_journal_copy_contains (copy, &last))
    empty_folder (folder);
  else if (had_one)
    {
      if (!set_aside (folder, error))
        return FALSE;
      keep_folder_close (folder);
      folder = keep_journal_folder_make (path, room_id, error);
    }
  return folder != NULL && keep_journal_copy_write (copy, folder, room_fd, error);
}
