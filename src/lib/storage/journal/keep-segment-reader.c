#include "config.h"

#include "storage/journal/keep-segment-reader-private.h"

#define DIGIT_BITS 9

KeepSegmentReader
keep_segment_reader (void)
{
  return (KeepSegmentReader){ g_ptr_array_new (),
                              g_array_new (FALSE, FALSE, sizeof (KeepJournalEntry)),
                              g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref) };
}

void
keep_segment_reader_clear (KeepSegmentReader *self)
{
  g_clear_pointer (&self->found, g_ptr_array_unref);
  g_clear_pointer (&self->entries, g_array_unref);
  g_clear_pointer (&self->sections, g_ptr_array_unref);
}

static gboolean
may_match (const KeepBlockInfo *info, const KeepJournalFilter *filter)
{
  return (info->type & filter->types) != 0 &&
         (keep_rect_is_empty (filter->cells) || keep_rect_overlaps (info->cells, filter->cells)) &&
         (filter->by == NULL || g_str_equal (info->by, filter->by));
}

/* Leaves the cells from number @first to before number @end of a row. */
static void
cut_row (KeepJournalEntry *row, gint64 first, gint64 end)
{
  first = MAX (first, 0);
  row->width = MAX (MIN (end, row->width) - first, 0);
  row->seq += first;
  row->x += (gint32) first;
}

/* Whether any of the entry lies at the filter's place and among its seqs. */
static gboolean
narrow (KeepJournalEntry *entry, const KeepJournalFilter *filter)
{
  gboolean has_place = !keep_rect_is_empty (filter->cells);
  gint64 end_seq = (gint64) MIN (filter->last_seq, KEEP_MOST_JOURNAL_SEQ) + 1;

  if (entry->seq > filter->last_seq ||
      entry->seq + keep_journal_entry_count (entry) <= filter->first_seq ||
      (has_place && !keep_journal_entry_meets (entry, filter->cells)))
    return FALSE;
  if (keep_journal_entry_count (entry) == 1)
    return TRUE;
  cut_row (entry, (gint64) filter->first_seq - (gint64) entry->seq, end_seq - (gint64) entry->seq);
  if (has_place)
    cut_row (entry, filter->cells.x - entry->x, filter->cells.x + filter->cells.width - entry->x);
  return entry->width > 0;
}

static gboolean
read_block (KeepSegmentReader *self,
            const KeepSegmentHead *head,
            const KeepBlockInfo *info,
            GBytes *bytes,
            const KeepJournalFilter *filter)
{
  guint n_kept = self->entries->len;
  KeepJournalEntry *entries;

  g_ptr_array_add (self->sections, bytes);
  g_array_set_size (self->entries, n_kept + info->n_entries);
  entries = (KeepJournalEntry *) self->entries->data;
  if (info->n_entries == 0 || !keep_block_unpack (info, bytes, head->first_seq, entries + n_kept))
    return FALSE;
  for (guint i = n_kept; i < self->entries->len; i++)
    {
      if (entries[i].seq + keep_journal_entry_count (&entries[i]) > head->end_seq)
        return FALSE;
      if (narrow (&entries[i], filter))
        entries[n_kept++] = entries[i];
    }
  g_array_set_size (self->entries, n_kept);
  return TRUE;
}

static gboolean
read_blocks (KeepSegmentReader *self,
             KeepJournalFile *file,
             const KeepSegment *segment,
             const KeepJournalFilter *filter)
{
  guint64 offset = segment->body_offset + segment->head.times_length;
  GBytes *directory = keep_journal_file_read_section (file, offset, segment->head.directory_length);
  guint64 n_entries = 0;
  KeepUnpacker in;

  if (directory == NULL)
    return FALSE;
  g_ptr_array_add (self->sections, directory);
  offset += segment->head.directory_length;
  for (in = keep_unpacker (directory); in.left > 0;)
    {
      KeepBlockInfo info = keep_block_info_unpack (&in);
      GBytes *bytes;

      n_entries += info.n_entries;
      offset += info.length;
      if (in.has_failed || n_entries > segment->head.n_entries ||
          offset > keep_segment_get_end (segment))
        return FALSE;
      if (!may_match (&info, filter))
        continue;
      bytes = keep_journal_file_read_section (file, offset - info.length, info.length);
      if (bytes == NULL || !read_block (self, &segment->head, &info, bytes, filter))
        return FALSE;
    }
  return TRUE;
}

typedef struct
{
  guint64 distance; /* of its seq from the segment's first */
  KeepJournalEntry *entry;
} Key;

/* By radix, which for a whole segment is several times as fast as a merge sort. */
static void
sort_found (KeepSegmentReader *self, const KeepSegmentHead *head)
{
  guint n = self->entries->len;
  g_autofree Key *both = g_new (Key, 2 * (gsize) n);
  Key *keys = both;

  for (guint i = 0; i < n; i++)
    {
      KeepJournalEntry *entry = &g_array_index (self->entries, KeepJournalEntry, i);

      keys[i] = (Key){ entry->seq - head->first_seq, entry };
    }
  for (guint shift = 0; (head->end_seq - head->first_seq - 1) >> shift != 0; shift += DIGIT_BITS)
    {
      Key *sorted = keys == both ? both + n : both;
      guint starts[(1 << DIGIT_BITS) + 1] = { 0 };

      for (guint i = 0; i < n; i++)
        starts[(keys[i].distance >> shift) % (1 << DIGIT_BITS) + 1]++;
      for (guint digit = 1; digit < 1 << DIGIT_BITS; digit++)
        starts[digit] += starts[digit - 1];
      for (guint i = 0; i < n; i++)
        sorted[starts[(keys[i].distance >> shift) % (1 << DIGIT_BITS)]++] = keys[i];
      keys = sorted;
    }
  g_ptr_array_set_size (self->found, (int) n);
  for (guint i = 0; i < n; i++)
    self->found->pdata[i] = keys[i].entry;
}

/* Gives each entry its time, and drops those that the filter does not ask for. */
static gboolean
date_found (KeepSegmentReader *self,
            GBytes *times,
            const KeepSegmentHead *head,
            const KeepJournalFilter *filter)
{
  KeepUnpacker in = keep_unpacker (times);
  guint64 change = head->first_seq; /* the next seq at which the time changes */
  gint64 at = head->earliest;
  gint64 step = 0;
  guint n_kept = 0;

  for (guint i = 0; i < self->found->len && !in.has_failed; i++)
    {
      KeepJournalEntry *entry = self->found->pdata[i];

      while (change <= entry->seq && !in.has_failed)
        {
          at += step;
          change += in.left > 0 ? keep_unpack_number (&in, KEEP_MOST_JOURNAL_SEQ) : G_MAXINT64;
          step = in.left > 0 ? keep_unpack_signed (&in, KEEP_MOST_JOURNAL_TIME) : 0;
          in.has_failed |= at < head->earliest || at > head->latest;
        }
      entry->at = at;
      if (at >= filter->since && at <= filter->until)
        self->found->pdata[n_kept++] = entry;
    }
  g_ptr_array_set_size (self->found, (int) n_kept);
  return !in.has_failed;
}

/* Returns FALSE if what it needs of the segment is damaged. */
gboolean
keep_segment_reader_read (KeepSegmentReader *self,
                          KeepJournalFile *file,
                          const KeepSegment *segment,
                          const KeepJournalFilter *filter)
{
  g_autoptr (GBytes) times = NULL;

  g_ptr_array_set_size (self->found, 0);
  g_ptr_array_set_size (self->sections, 0);
  g_array_set_size (self->entries, 0);
  if (!read_blocks (self, file, segment, filter))
    return FALSE;
  if (self->entries->len == 0)
    return TRUE;
  times = keep_journal_file_read_section (file, segment->body_offset, segment->head.times_length);
  sort_found (self, &segment->head);
  return times != NULL && date_found (self, times, &segment->head, filter);
}
