/* Reading one file of a journal: its segments' heads, and then what is wanted of them. */

#pragma once

#include "base/keep-file-private.h"
#include "storage/journal/keep-segment-private.h"

typedef struct
{
  KeepSegmentHead head;
  guint64 file; /* the seq that its file is named by */
  guint64 offset;
  guint64 body_offset;
} KeepSegment;

/* It is not mapped, since a file that is cut short under us would then end the program. */
typedef struct
{
  KeepFd fd;
  guint64 name;
  guint64 size;
  GByteArray *window; /* what was read last */
  guint64 window_offset;
  int failure; /* the errno of a read that failed, which says nothing of what the file holds */
} KeepJournalFile;

gboolean keep_journal_file_start (KeepJournalFile *self, int fd, guint64 name);
void keep_journal_file_clear (KeepJournalFile *self);
GBytes *keep_journal_file_read_section (KeepJournalFile *self, guint64 offset, gsize length);
void
keep_journal_file_copy_segment (KeepJournalFile *self, const KeepSegment *segment, GByteArray *out);
guint64 keep_journal_file_list (KeepJournalFile *self, GArray *segments);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepJournalFile, keep_journal_file_clear)

static inline guint64
keep_segment_get_end (const KeepSegment *self)
{
  return self->body_offset + self->head.body_length;
}

static inline KeepSegment *
keep_segments_get (const GArray *segments, guint index)
{
  return &g_array_index (segments, KeepSegment, index);
}

gboolean keep_segment_follows (const KeepSegment *self, const KeepSegment *earlier);
guint keep_segments_find_last_save (const GArray *segments);
guint keep_segments_count_saved (const GArray *segments, guint64 version);
