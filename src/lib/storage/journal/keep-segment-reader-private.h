/* The entries of a segment that a filter asks for. It unpacks only the blocks that may have some.
 */

#pragma once

#include "storage/journal/keep-journal-file-private.h"

typedef struct
{
  /* Of KeepJournalEntry, the oldest first. They last until the next read. */
  GPtrArray *found;

  /*< private >*/
  GArray *entries;
  GPtrArray *sections;
} KeepSegmentReader;

KeepSegmentReader keep_segment_reader (void);
void keep_segment_reader_clear (KeepSegmentReader *self);
gboolean keep_segment_reader_read (KeepSegmentReader *self,
                                   KeepJournalFile *file,
                                   const KeepSegment *segment,
                                   const KeepJournalFilter *filter);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepSegmentReader, keep_segment_reader_clear)
