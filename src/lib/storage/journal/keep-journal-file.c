#include "config.h"

#include <sys/stat.h>

#include "storage/journal/keep-journal-file-private.h"

#define WINDOW_BYTES ((gsize) 16 << 10)

/* Takes @fd. FALSE if that is -1, or no regular file. */
gboolean
keep_journal_file_start (KeepJournalFile *self, int fd, guint64 name)
{
  struct stat info;

  keep_journal_file_clear (self);
  *self = (KeepJournalFile){ fd, name, .window = g_byte_array_new () };
  if (fd < 0 || fstat (fd, &info) != 0)
    {
      self->failure = errno != ELOOP ? errno : 0;
      return FALSE;
    }
  if (!S_ISREG (info.st_mode))
    return FALSE;
  self->size = info.st_size;
  return TRUE;
}

/* It may be all zeros. */
void
keep_journal_file_clear (KeepJournalFile *self)
{
  if (self->window != NULL)
    keep_fd_clear (&self->fd);
  g_clear_pointer (&self->window, g_byte_array_unref);
}

/* The bytes last until the next read. NULL if they cannot be read. */
static const guint8 *
read_at (KeepJournalFile *self, guint64 offset, gsize length)
{
  gssize count;

  if (offset + length > self->size || length > KEEP_MOST_SECTION_BYTES)
    return NULL;
  if (offset < self->window_offset || offset + length > self->window_offset + self->window->len)
    {
      g_byte_array_set_size (self->window, MAX (length, WINDOW_BYTES));
      count = TEMP_FAILURE_RETRY (
          pread (self->fd, self->window->data, self->window->len, (off_t) offset));
      self->failure = count < 0 ? errno : self->failure;
      g_byte_array_set_size (self->window, MAX (count, 0));
      self->window_offset = offset;
    }
  return offset + length <= self->window_offset + self->window->len
             ? self->window->data + (offset - self->window_offset)
             : NULL;
}

/* NULL if it is damaged. */
GBytes *
keep_journal_file_read_section (KeepJournalFile *self, guint64 offset, gsize length)
{
  return keep_section_unpack (read_at (self, offset, length), length);
}

/* Appends it as it is stored, unless it cannot be read. */
void
keep_journal_file_copy_segment (KeepJournalFile *self, const KeepSegment *segment, GByteArray *out)
{
  gsize length = keep_segment_get_end (segment) - segment->offset;
  const guint8 *data = read_at (self, segment->offset, length);

  if (data != NULL)
    g_byte_array_append (out, data, length);
}

static gboolean
read_segment (KeepJournalFile *self, KeepSegment *segment)
{
  gsize length = MIN (KEEP_MOST_HEAD_BYTES, self->size - segment->offset);
  const guint8 *data = read_at (self, segment->offset, length);

  length = data != NULL ? keep_segment_head_unpack (&segment->head, data, length) : 0;
  segment->body_offset = segment->offset + length;
  return length > 0 && keep_segment_get_end (segment) <= self->size;
}

/* The next place after @offset at which a segment might begin. */
static guint64
skip_damage (KeepJournalFile *self, guint64 offset)
{
  gsize length = MIN (KEEP_MOST_HEAD_BYTES, self->size - offset);
  const guint8 *data = read_at (self, offset, length);
  const guint8 *next = data != NULL ? memchr (data + 1, *KEEP_SEGMENT_MAGIC, length - 1) : NULL;

  return offset + (next != NULL ? (gsize) (next - data) : length);
}

/* Adds its segments with a sound head to @segments, except those whose seqs are there already. A
 * purge that was cut short leaves such. Returns where the last sound one ends. */
guint64
keep_journal_file_list (KeepJournalFile *self, GArray *segments)
{
  KeepSegment segment = { .file = self->name };
  guint64 end = 0;

  while (segment.offset < self->size && self->failure == 0)
    {
      if (!read_segment (self, &segment))
        {
          segment.offset = skip_damage (self, segment.offset);
          continue;
        }
      if (segments->len == 0 ||
          segment.head.first_seq >= keep_segments_get (segments, segments->len - 1)->head.end_seq)
        g_array_append_val (segments, segment);
      segment.offset = end = keep_segment_get_end (&segment);
    }
  return end;
}

/* Whether nothing happened to the room between the two. */
gboolean
keep_segment_follows (const KeepSegment *self, const KeepSegment *earlier)
{
  KeepSide side = (self->head.flags & KEEP_SEGMENT_CONTINUES) != 0 ? KEEP_AFTER : KEEP_BEFORE;

  return self->head.first_seq == earlier->head.end_seq &&
         self->head.versions[side] == earlier->head.versions[KEEP_AFTER];
}

/* The index of the first segment of the last save; 0 if there is none. */
guint
keep_segments_find_last_save (const GArray *segments)
{
  guint index = MAX (segments->len, 1) - 1;

  while (index > 0 && (keep_segments_get (segments, index)->head.flags & KEEP_SEGMENT_CONTINUES) &&
         keep_segment_follows (keep_segments_get (segments, index),
                               keep_segments_get (segments, index - 1)))
    index--;
  return index;
}

/* The journal is written before the room. So its last save did not happen, or not yet, if that has
 * no mark and the room still has the @version from before it. Returns how many segments did. */
guint
keep_segments_count_saved (const GArray *segments, guint64 version)
{
  guint index = keep_segments_find_last_save (segments);
  const KeepSegmentHead *last =
      segments->len > 0 ? &keep_segments_get (segments, index)->head : NULL;

  return last != NULL && last->mark == 0 && last->versions[KEEP_BEFORE] == version ? index
                                                                                   : segments->len;
}
