#include "config.h"

#include <fcntl.h>

#include "base/keep-error-private.h"
#include "storage/journal/keep-journal-purge-private.h"
#include "storage/journal/keep-journal-save-private.h"
#include "storage/journal/keep-journal-tail-private.h"
#include "storage/journal/keep-journal-writer-private.h"
#include "storage/journal/keep-outside-saves-private.h"
#include "storage/journal/keep-room-version-private.h"

struct _KeepJournalSave
{
  char *path;
  KeepProfile *profile;
  KeepJournalWriter *writer;
  KeepSegmentEncoder *encoder; /* the writer's; NULL if the changes are not known */
  gboolean creates;
  KeepJournalTail tail;
  guint64 version;   /* that of the save which the tail has got, or 0 */
  KeepFileSave file; /* without contents unless the whole file is replaced */
  GError *error;
};

/* NULL if the profile has turned the journal off. */
static KeepJournalSave *
allocate (const char *path, KeepSnapshot *room, KeepAuthor author)
{
  gint64 now = keep_journal_now ();
  KeepJournalSave *self;

  if (!keep_journal_limits_read (room->profile).is_on)
    return NULL;
  self = g_new (KeepJournalSave, 1);
  *self = (KeepJournalSave){ g_strdup (path), g_object_ref (room->profile),
                             keep_journal_writer_new (room, now),
                             .file = { .author = author, .at = now } };
  keep_journal_writer_set_author (self->writer, author, FALSE);
  return self;
}

/* For a write of @room's unsaved changes. @written is that with the save's metadata. @buffers, of
 * KeepJournalBuffer, has those changes one by one, or is NULL. */
KeepJournalSave *
keep_journal_save_new_for_changes (const char *path,
                                   KeepSnapshot *room,
                                   KeepSnapshot *written,
                                   KeepAuthor author,
                                   GPtrArray *buffers,
                                   KeepProgress *progress)
{
  KeepJournalSave *self = allocate (path, room, author);

  if (self != NULL &&
      (buffers != NULL
           ? keep_journal_writer_add_buffers (self->writer, buffers, written, &self->error)
           : keep_journal_writer_add_unsaved (self->writer, written, progress, &self->error)))
    self->encoder = keep_journal_writer_finish (self->writer, &self->error);
  return self;
}

/* For a write of a whole room. @replaced is NULL if the file is gone or damaged, and the journal
 * then starts from this write. */
KeepJournalSave *
keep_journal_save_new_for_replacement (const char *path,
                                       KeepSnapshot *replaced,
                                       KeepSnapshot *written,
                                       KeepAuthor author,
                                       KeepProgress *progress)
{
  KeepJournalSave *self = allocate (path, replaced != NULL ? replaced : written, author);

  if (self != NULL && replaced != NULL &&
      keep_journal_writer_add_difference (self->writer, written, progress, NULL))
    self->encoder = keep_journal_writer_finish (self->writer, &self->error);
  return self;
}

void
keep_journal_save_free (KeepJournalSave *self)
{
  if (self == NULL)
    return;
  keep_journal_tail_clear (&self->tail);
  keep_journal_writer_free (self->writer);
  g_object_unref (self->profile);
  g_clear_error (&self->error);
  g_free (self->path);
  g_free (self);
}

/* If no file is there, the room is a new one, and the journal of an earlier room is not its past.
 */
void
keep_journal_save_set_creates (KeepJournalSave *self)
{
  if (self != NULL)
    self->creates = TRUE;
}

/* For a write that replaces the whole file. Both are borrowed until it is finished. */
void
keep_journal_save_set_contents (KeepJournalSave *self, GBytes *before, GBytes *after)
{
  if (self == NULL)
    return;
  self->file.contents[KEEP_BEFORE] = before;
  self->file.contents[KEEP_AFTER] = after;
}

/* Why the journal lacks this save, or has not been purged; NULL if all went well. */
GError *
keep_journal_save_steal_error (KeepJournalSave *self)
{
  return self != NULL ? g_steal_pointer (&self->error) : NULL;
}

static gboolean
has_journal (KeepJournalSave *self)
{
  return keep_journal_exists (self->path, keep_profile_get_room (self->profile));
}

/* A room that is watched may have been saved by its game since the watch last looked. */
static gboolean
open_tail (KeepJournalSave *self, guint64 version)
{
  const char *room_id = keep_profile_get_room (self->profile);

  if (!keep_journal_tail_open (&self->tail, self->path, room_id, version, &self->error))
    return FALSE;
  if (version == 0 || self->tail.last.versions[KEEP_AFTER] == version)
    return TRUE;
  keep_journal_tail_clear (&self->tail);
  keep_journal_catch_up (self->path, room_id, self->profile, KEEP_LOCK_HELD);
  return keep_journal_tail_open (&self->tail, self->path, room_id, version, &self->error);
}

/* Just before the room goes from one version to another. @room_fd is its file, old or new. */
void
keep_journal_save_prepare (KeepJournalSave *self, guint64 before, guint64 after, int room_fd)
{
  g_autoptr (KeepSegmentEncoder) nothing = NULL;
  KeepSegmentHead model = { .versions = { before, after }, .since = keep_journal_now () };
  struct stat info;

  if (self == NULL || self->error != NULL)
    return;
  if (before == 0 && self->creates)
    model.flags = KEEP_SEGMENT_CREATES;
  else if (self->encoder == NULL)
    return;
  if (keep_journal_writer_is_empty (self->writer) && (before == after || !has_journal (self)))
    return;
  if (stat (self->path, &info) == 0)
    model.since = keep_room_get_time (&info);
  self->file.since = model.since;
  if (self->encoder == NULL)
    nothing = keep_segment_encoder_new_empty (model.since);
  if (open_tail (self, before) &&
      keep_journal_tail_add (&self->tail, nothing != NULL ? nothing : self->encoder, model, room_fd,
                             &self->error))
    self->version = after;
}

/* After the write, and still under the lock. One that failed may have reached the file. */
void
keep_journal_save_finish (KeepJournalSave *self, gboolean is_written)
{
  g_auto (KeepFd) room_fd = -1;
  KeepJournalLimits limits;
  gint64 period;
  gint64 now = keep_journal_now ();
  struct stat info;

  if (self == NULL || self->version == 0)
    return;
  if (!is_written && keep_room_version_read (self->path) != self->version)
    {
      keep_journal_tail_take_back (&self->tail);
      return;
    }
  /* Closing any other kind of descriptor would drop SQLite's locks. */
  room_fd = open (self->path, O_PATH | O_CLOEXEC);
  if (fstat (room_fd, &info) != 0)
    return;
  /* The file may be a game's next save already. */
  keep_journal_tail_mark (&self->tail, keep_profile_has_games_layout (self->profile)
                                           ? KEEP_SAVED_MARK
                                           : keep_room_mark (&info));
  if (self->file.contents[KEEP_AFTER] != NULL)
    keep_journal_follow_own_save (self->path, self->profile, &self->file);
  limits = keep_journal_limits_read (self->profile);
  period = keep_journal_limits_get_period (&limits);
  if (self->tail.is_new_file || self->tail.last.latest / period != now / period)
    keep_journal_purge (self->tail.folder, &limits, now, room_fd, &self->error);
}

/* @name is NULL for the default author. */
KeepAuthor
keep_author_for_causes (const char *name, KeepChangeCauses causes)
{
  KeepAuthor author = { name != NULL ? name : keep_get_default_author () };

  if (causes & KEEP_CAUSE_ROLLBACK)
    author.operation = KEEP_OPERATION_ROLLBACK;
  else if (causes & KEEP_CAUSE_RESTORE)
    author.operation = KEEP_OPERATION_RESTORE;
  else if (causes & KEEP_CAUSE_MIGRATION)
    author.operation = KEEP_OPERATION_MIGRATION;
  return author;
}
