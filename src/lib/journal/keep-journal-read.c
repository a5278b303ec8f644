/* Going through an open journal's segments, and the gaps between them. */

#include "config.h"

#include <sys/file.h>

#include "base/keep-error-private.h"
#include "journal/keep-journal-private.h"
#include "storage/journal/keep-segment-reader-private.h"

gboolean
keep_journal_list (KeepJournal *self, KeepJournalListing *listing, GError **error)
{
  keep_journal_listing_clear (listing);
  listing->folder = keep_journal_folder_open (self->path, self->room_id);
  if (listing->folder != NULL)
    {
      TEMP_FAILURE_RETRY (flock (listing->folder->fd, LOCK_SH));
      listing->segments = keep_journal_folder_list_segments (listing->folder, listing->is_damaged);
    }
  else if (errno == ENOENT || errno == ENOTDIR)
    listing->segments = g_array_new (FALSE, FALSE, sizeof (KeepSegment));
  return listing->segments != NULL ||
         keep_fail_errno (error, _ ("Cannot read the room’s journal"), self->path);
}

void
keep_journal_listing_clear (KeepJournalListing *self)
{
  g_clear_pointer (&self->folder, keep_folder_close);
  g_clear_pointer (&self->segments, g_array_unref);
  self->is_damaged[KEEP_BEFORE] = self->is_damaged[KEEP_AFTER] = FALSE;
}

/* @seq is that of the first change after it. */
KeepJournalEntry
keep_journal_gap (guint64 seq, gint64 since, gint64 until, gboolean is_damage)
{
  return (KeepJournalEntry){ seq, MAX (since, until), "", KEEP_JOURNAL_GAP,
                             .gap = { since, is_damage } };
}

typedef struct
{
  KeepJournal *journal;
  KeepJournalFilter filter;
  KeepJournalFunc func;
  gpointer user_data;
  KeepJournalListing listing;
  KeepSegmentReader reader;
  KeepJournalFile file;
  gboolean goes_on;
} Reading;

static void
clear_reading (Reading *self)
{
  keep_journal_file_clear (&self->file);
  keep_segment_reader_clear (&self->reader);
  keep_journal_listing_clear (&self->listing);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, clear_reading)

static void
report_gap (Reading *self, KeepJournalEntry gap)
{
  const KeepJournalFilter *filter = &self->filter;

  if (self->goes_on && (gap.type & filter->types) != 0 && gap.at >= filter->since &&
      gap.gap.since <= filter->until && gap.seq >= filter->first_seq &&
      gap.seq - MIN (gap.seq, 1) <= filter->last_seq)
    self->goes_on = self->func (&gap, self->user_data);
}

static void
report_gap_before (Reading *self, guint index)
{
  const KeepSegment *segment = keep_segments_get (self->listing.segments, index);

  if (index > 0 && segment->head.first_seq > self->journal->first_seq &&
      segment->head.first_seq <= self->journal->extent.last_seq &&
      !keep_segment_follows (segment, segment - 1))
    report_gap (self, keep_journal_gap (segment->head.first_seq, segment[-1].head.latest,
                                        segment->head.since,
                                        segment->head.first_seq != segment[-1].head.end_seq));
}

static void
read_segment (Reading *self, const KeepSegment *segment)
{
  const KeepJournalFilter *filter = &self->filter;
  const KeepSegmentHead *head = &segment->head;
  GPtrArray *found = self->reader.found;

  if (!self->goes_on || head->end_seq <= MAX (filter->first_seq, self->journal->first_seq) ||
      head->first_seq > filter->last_seq || head->latest < filter->since ||
      head->earliest > filter->until || filter->types == KEEP_JOURNAL_GAP)
    return;
  if (!keep_journal_folder_open_file (self->listing.folder, segment->file, &self->file) ||
      !keep_segment_reader_read (&self->reader, &self->file, segment, filter))
    {
      report_gap (self, keep_journal_gap (MIN (head->end_seq, filter->last_seq + 1), head->earliest,
                                          head->latest, TRUE));
      return;
    }
  for (guint i = 0; self->goes_on && i < found->len; i++)
    self->goes_on = self->func (found->pdata[filter->is_oldest_first ? i : found->len - 1 - i],
                                self->user_data);
}

/* What has gone from either end since the journal was opened: purged, or damaged. */
static void
report_lost_end (Reading *self, KeepSide side)
{
  const KeepJournal *journal = self->journal;
  const GArray *segments = self->listing.segments;
  const KeepSegmentHead *head =
      segments->len > 0
          ? &keep_segments_get (segments, side == KEEP_BEFORE ? 0 : segments->len - 1)->head
          : NULL;

  if (!journal->extent.exists)
    return;
  if (side == KEEP_BEFORE && head != NULL && head->first_seq > journal->first_seq)
    report_gap (self, keep_journal_gap (head->first_seq, journal->extent.start, head->since, TRUE));
  else if (side == KEEP_AFTER && (head == NULL || head->end_seq <= journal->extent.last_seq))
    report_gap (self, keep_journal_gap (journal->extent.last_seq + 1,
                                        head != NULL ? head->latest : journal->extent.start,
                                        journal->extent.end, TRUE));
}

/**
 * keep_journal_read:
 *
 * Calls @func for each entry that @filter asks for, the newest first unless it says otherwise. A
 * gap is told whoever or wherever the filter asks for. Within a row of cells, the last is the
 * newest.
 *
 * Returns: %FALSE if the journal cannot be read at all, or if that was cancelled
 */
gboolean
keep_journal_read (KeepJournal *self,
                   const KeepJournalFilter *filter,
                   KeepJournalFunc func,
                   gpointer user_data,
                   KeepProgress *progress,
                   GError **error)
{
  g_auto (Reading) reading = {
    self, *filter, func, user_data, .reader = keep_segment_reader (), .goes_on = TRUE
  };
  KeepSide first_end = filter->is_oldest_first ? KEEP_BEFORE : KEEP_AFTER;
  guint n;

  if (!keep_journal_list (self, &reading.listing, error))
    return FALSE;
  reading.filter.last_seq = MIN (filter->last_seq, self->extent.last_seq);
  n = reading.listing.segments->len;
  report_gap (&reading, self->gaps[first_end]);
  report_lost_end (&reading, first_end);
  for (guint i = 0; i < n && reading.goes_on; i++)
    {
      guint index = filter->is_oldest_first ? i : n - 1 - i;

      if (!keep_progress_report (progress, (double) i / n, error))
        return FALSE;
      if (filter->is_oldest_first)
        report_gap_before (&reading, index);
      read_segment (&reading, keep_segments_get (reading.listing.segments, index));
      if (!filter->is_oldest_first)
        report_gap_before (&reading, index);
    }
  report_lost_end (&reading, !first_end);
  report_gap (&reading, self->gaps[!first_end]);
  return TRUE;
}
