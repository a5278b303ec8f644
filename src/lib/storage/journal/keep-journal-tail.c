#include "config.h"

#include <fcntl.h>

#include "base/keep-error-private.h"
#include "storage/journal/keep-journal-tail-private.h"

/* Each save reads the heads in the last file, and each look-up its directories, so it stays small.
 */
#define MOST_GROWING_BYTES (256 << 10)
/* More than a damaged file can have held. */
#define SKIPPED_SEQS 1000000000

/* Looks at the last file, and drops a save that did not happen from it. Damage stays, and the next
 * save then begins a file and skips seqs, so that the gap shows. Returns FALSE if nothing at all
 * is left in the file. */
static gboolean
read_last_file (KeepJournalTail *self, guint64 name, guint64 version)
{
  g_autofree char *text = keep_journal_name_file (name);
  g_autoptr (GArray) segments = g_array_new (FALSE, FALSE, sizeof (KeepSegment));
  int fd = openat (self->folder->fd, text, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  gboolean is_writable = keep_journal_file_start (&self->file, fd, name);
  gboolean is_sound;
  guint n_saved;

  if (!is_writable)
    keep_journal_folder_open_file (self->folder, name, &self->file);
  keep_journal_file_list (&self->file, segments);
  n_saved = keep_segments_count_saved (segments, version);
  if (n_saved > 0)
    self->last = keep_segments_get (segments, n_saved - 1)->head;
  self->end = n_saved > 0 ? keep_segment_get_end (keep_segments_get (segments, n_saved - 1)) : 0;
  is_sound =
      self->file.failure == 0 && (self->end == self->file.size || n_saved < segments->len ||
                                  (n_saved > 0 && self->last.versions[KEEP_AFTER] == version));
  if (is_sound && is_writable && self->end < self->file.size)
    is_sound = ftruncate (fd, (off_t) self->end) == 0;
  self->grows = is_sound && is_writable && self->end < MOST_GROWING_BYTES;
  self->next_seq = MAX (self->last.end_seq, name) + (is_sound ? 0 : SKIPPED_SEQS);
  return self->end > 0 || !is_sound || !is_writable;
}

/* @version is the one that the room has. */
gboolean
keep_journal_tail_open (KeepJournalTail *self,
                        const char *room_path,
                        const char *room_id,
                        guint64 version,
                        GError **error)
{
  g_autoptr (GArray) names = NULL;

  *self = (KeepJournalTail){ keep_journal_folder_make (room_path, room_id, error), .next_seq = 1 };
  if (self->folder == NULL)
    return FALSE;
  names = keep_journal_folder_list_files (self->folder);
  for (guint i = names->len;
       i-- > 0 && !read_last_file (self, g_array_index (names, guint64, i), version);)
    {
      keep_journal_folder_remove_file (self->folder, g_array_index (names, guint64, i));
      self->grows = FALSE;
    }
  return TRUE;
}

void
keep_journal_tail_clear (KeepJournalTail *self)
{
  keep_journal_file_clear (&self->file);
  g_clear_pointer (&self->folder, keep_folder_close);
}

/* A room that was made private takes its past along. */
static void
follow_permissions (KeepJournalTail *self, int room_fd)
{
  g_autoptr (GDir) dir = NULL;

  if (self->file.window == NULL || keep_has_same_permissions (self->file.fd, room_fd))
    return;
  dir = g_dir_open (self->folder->path, 0, NULL);
  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_auto (KeepFd) fd =
          openat (self->folder->fd, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);

      keep_limit_permissions (fd, room_fd);
    }
}

static gboolean
begin_file (KeepJournalTail *self, int room_fd)
{
  g_autofree char *name = keep_journal_name_file (self->next_seq);
  int fd = keep_folder_create_file (self->folder, name, 0600);

  self->end = 0;
  if (!keep_journal_file_start (&self->file, fd, self->next_seq))
    return FALSE;
  self->is_new_file = TRUE;
  keep_limit_permissions (fd, room_fd);
  return keep_sync_folder (self->folder->fd);
}

/* Adds a save, durably. @model is as for keep_segment_encoder_write(), but for its seq. The journal
 * is no more readable than the file @room_fd. A tail takes one save. */
gboolean
keep_journal_tail_add (KeepJournalTail *self,
                       KeepSegmentEncoder *encoder,
                       KeepSegmentHead model,
                       int room_fd,
                       GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  model.first_seq = self->next_seq;
  keep_segment_encoder_write (encoder, &model, bytes);
  follow_permissions (self, room_fd);
  if ((self->grows || begin_file (self, room_fd)) &&
      lseek (self->file.fd, (off_t) self->end, SEEK_SET) >= 0 &&
      keep_write_all (self->file.fd, (const char *) bytes->data, bytes->len) &&
      fdatasync (self->file.fd) == 0)
    return TRUE;
  keep_set_errno (error, _ ("Cannot write the file"), self->folder->path);
  keep_journal_tail_take_back (self);
  return FALSE;
}

/* Notes that the save which was added has happened. That needs no sync, since the room's version
 * says so too. */
void
keep_journal_tail_mark (KeepJournalTail *self, guint64 mark)
{
  (void) !pwrite (self->file.fd, &(guint64){ GUINT64_TO_LE (mark) }, sizeof mark,
                  (off_t) self->end + KEEP_MARK_OFFSET);
}

/* Removes the save that was added. If that fails, it has no mark, and the next writer removes it.
 */
void
keep_journal_tail_take_back (KeepJournalTail *self)
{
  if (self->is_new_file)
    keep_journal_folder_remove_file (self->folder, self->file.name);
  else if (self->grows)
    (void) !ftruncate (self->file.fd, (off_t) self->end);
}
