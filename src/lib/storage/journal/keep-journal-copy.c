#include "config.h"

#include <sys/file.h>

#include "storage/journal/keep-journal-copy-private.h"
#include "storage/journal/keep-room-version-private.h"
#include "storage/journal/keep-segment-reader-private.h"

/* Of a longer journal, a copy has the newest segments. A zip's reader takes no more than 1 GiB. */
#define MOST_COPIED_BYTES ((guint64) 900 << 20)
/* The size limit drops whole files, so a copy is written as many. */
#define USUAL_FILE_BYTES (1 << 20)

static KeepJournalFile
open_copy (GByteArray *self)
{
  return (KeepJournalFile){ -1, .size = self->len, .window = g_byte_array_ref (self) };
}

static GArray *
list_segments (GByteArray *self)
{
  g_auto (KeepJournalFile) file = open_copy (self);
  GArray *segments = g_array_new (FALSE, FALSE, sizeof (KeepSegment));

  keep_journal_file_list (&file, segments);
  return segments;
}

/* No purge changes the files until @folder is closed. NULL if they cannot be read. */
static GArray *
list_stored_segments (KeepFolder *folder)
{
  gboolean is_damaged[2];

  if (folder == NULL)
    return NULL;
  TEMP_FAILURE_RETRY (flock (folder->fd, LOCK_SH));
  return keep_journal_folder_list_segments (folder, is_damaged);
}

/* How many segments lie before the room last had @version; all, if they do not show that. */
static guint
count_until_version (const GArray *segments, guint64 version)
{
  for (guint n = segments->len; n > 0; n--)
    {
      const KeepSegmentHead *head = &keep_segments_get (segments, n - 1)->head;

      if (head->versions[KEEP_AFTER] == version)
        return n;
      if (head->versions[KEEP_BEFORE] == version && (head->flags & KEEP_SEGMENT_CONTINUES) == 0)
        return n - 1;
    }
  return segments->len;
}

/* What lies before the room's creation is another room's. */
static guint
find_first_copied (const GArray *segments)
{
  guint64 size = 0;

  for (guint i = segments->len; i-- > 0;)
    {
      const KeepSegment *segment = keep_segments_get (segments, i);

      size += keep_segment_get_end (segment) - segment->offset;
      if (size > MOST_COPIED_BYTES)
        return i + 1;
      if ((segment->head.flags & KEEP_SEGMENT_CREATES) != 0)
        return i;
    }
  return 0;
}

/* The journal up to where the room had @version, which may be after a gap. A segment that cannot be
 * read is left out, and its seqs then show that. NULL if nothing is left. */
GByteArray *
keep_journal_copy_read (const char *room_path, const char *room_id, guint64 version)
{
  g_autoptr (KeepFolder) folder = keep_journal_folder_open (room_path, room_id);
  g_autoptr (GArray) segments = list_stored_segments (folder);
  g_autoptr (GByteArray) self = g_byte_array_new ();
  g_auto (KeepJournalFile) file = { 0 };
  guint n_until;
  struct stat info;

  if (segments == NULL || stat (room_path, &info) != 0)
    return NULL;
  g_array_set_size (segments, keep_segments_count_saved (segments, version));
  n_until = count_until_version (segments, version);
  /* If the file still has that version, another program has put an old one back. */
  if (n_until < segments->len && keep_room_version_read (room_path) != version)
    g_array_set_size (segments, n_until);
  for (guint i = find_first_copied (segments); i < segments->len; i++)
    if (keep_journal_folder_open_file (folder, keep_segments_get (segments, i)->file, &file))
      keep_journal_file_copy_segment (&file, keep_segments_get (segments, i), self);
  if (self->len == 0)
    return NULL;
  if (keep_journal_copy_get_last (self).versions[KEEP_AFTER] != version)
    keep_journal_copy_add_gap (self, version, keep_room_get_time (&info));
  return g_steal_pointer (&self);
}

/* All zeros if it has no sound segment. */
KeepSegmentHead
keep_journal_copy_get_last (GByteArray *self)
{
  g_autoptr (GArray) segments = list_segments (self);

  return segments->len > 0 ? keep_segments_get (segments, segments->len - 1)->head
                           : (KeepSegmentHead){ 0 };
}

/* @encoder is NULL for a save without entries, whose time is then the model's `since`. */
static void
append_save (GByteArray *self, KeepSegmentEncoder *encoder, KeepSegmentHead model)
{
  g_autoptr (KeepSegmentEncoder) nothing =
      encoder == NULL ? keep_segment_encoder_new_empty (model.since) : NULL;

  model.mark = KEEP_SAVED_MARK;
  keep_segment_encoder_write (nothing != NULL ? nothing : encoder, &model, self);
}

/* Adds a save that leads to @version. Without an @encoder, that holds the same room. */
void
keep_journal_copy_add (GByteArray *self, KeepSegmentEncoder *encoder, guint64 version)
{
  KeepSegmentHead last = keep_journal_copy_get_last (self);

  append_save (self, encoder,
               (KeepSegmentHead){ .first_seq = last.end_seq,
                                  .versions = { last.versions[KEEP_AFTER], version },
                                  .since = last.latest });
}

/* Says that the room has come to have @version, by changes that are not known. */
void
keep_journal_copy_add_gap (GByteArray *self, guint64 version, gint64 until)
{
  KeepSegmentHead last = keep_journal_copy_get_last (self);

  append_save (self, NULL,
               (KeepSegmentHead){ .first_seq = last.end_seq,
                                  .versions = { ~last.versions[KEEP_AFTER], version },
                                  .since = MAX (until, last.latest) });
}

/* The entries that a rewind to @at leaves in a segment. NULL if it is damaged. */
static KeepSegmentEncoder *
encode_until (GByteArray *self, const KeepSegment *segment, gint64 at)
{
  const KeepJournalFilter all = keep_journal_filter_all (KEEP_JOURNAL_EVERYTHING);
  g_auto (KeepJournalFile) file = open_copy (self);
  g_auto (KeepSegmentReader) reader = keep_segment_reader ();
  g_autoptr (KeepSegmentEncoder) encoder = keep_segment_encoder_new (segment->head.first_seq, at);
  guint n;

  if (!keep_segment_reader_read (&reader, &file, segment, &all))
    return NULL;
  n = reader.found->len;
  while (n > 0 && ((const KeepJournalEntry *) reader.found->pdata[n - 1])->at > at)
    n--;
  for (guint i = 0; i < n; i++)
    keep_segment_encoder_add (encoder, reader.found->pdata[i]);
  return keep_segment_encoder_finish (encoder, segment->head.end_seq, NULL)
             ? g_steal_pointer (&encoder)
             : NULL;
}

/* Drops what happened after a time. If the room as it was then is not known, a gap ends the copy.
 */
void
keep_journal_copy_cut (GByteArray *self, gint64 at)
{
  g_autoptr (GArray) segments = list_segments (self);
  g_autoptr (KeepSegmentEncoder) rest = NULL;
  const KeepSegment *first_cut = NULL;
  gboolean is_known = TRUE;

  for (guint i = segments->len; i-- > 0 && keep_segments_get (segments, i)->head.latest > at;)
    {
      first_cut = keep_segments_get (segments, i);
      is_known &=
          first_cut->head.since <= at || (i > 0 && keep_segment_follows (first_cut, first_cut - 1));
      if (first_cut->head.earliest <= at)
        break;
    }
  if (first_cut == NULL)
    return;
  rest = is_known ? encode_until (self, first_cut, at) : NULL;
  g_byte_array_set_size (self, first_cut->offset);
  if (rest != NULL)
    append_save (self, rest, first_cut->head);
  else if (self->len > 0)
    keep_journal_copy_add_gap (self, 0, at);
}

static KeepSegmentHead
find_last_change (const GArray *segments)
{
  for (guint i = segments != NULL ? segments->len : 0; i-- > 0;)
    if (keep_segments_get (segments, i)->head.n_entries > 0)
      return keep_segments_get (segments, i)->head;
  return (KeepSegmentHead){ 0 };
}

/* The head of its last segment with entries; all zeros if it has none. */
KeepSegmentHead
keep_journal_copy_get_last_change (GByteArray *self)
{
  g_autoptr (GArray) segments = list_segments (self);

  return find_last_change (segments);
}

/* The same for a room's own journal. */
KeepSegmentHead
keep_journal_find_last_change (const char *room_path, const char *room_id)
{
  g_autoptr (KeepFolder) folder = keep_journal_folder_open (room_path, room_id);
  g_autoptr (GArray) segments = list_stored_segments (folder);

  return find_last_change (segments);
}

/* Whether it has the latest change of another journal's segment, with the same seq and time. Then
 * it began as a copy of that journal, or the other way round. */
gboolean
keep_journal_copy_contains (GByteArray *self, const KeepSegmentHead *head)
{
  KeepJournalFilter filter = keep_journal_filter_all (KEEP_JOURNAL_EVERYTHING);
  g_autoptr (GArray) segments = list_segments (self);
  g_auto (KeepJournalFile) file = open_copy (self);
  g_auto (KeepSegmentReader) reader = keep_segment_reader ();

  filter.first_seq = filter.last_seq = head->end_seq - 1;
  filter.since = filter.until = head->latest;
  for (guint i = 0; i < segments->len; i++)
    if (keep_segments_get (segments, i)->head.end_seq >= head->end_seq)
      return keep_segment_reader_read (&reader, &file, keep_segments_get (segments, i), &filter) &&
             reader.found->len > 0;
  return FALSE;
}

/* Writes its sound segments into an empty folder, no more readable than the file @room_fd. */
gboolean
keep_journal_copy_write (GByteArray *self, KeepFolder *folder, int room_fd, GError **error)
{
  g_autoptr (GArray) segments = list_segments (self);
  g_auto (KeepJournalFile) file = open_copy (self);

  for (guint i = 0; i < segments->len;)
    {
      g_autofree char *name =
          keep_journal_name_file (keep_segments_get (segments, i)->head.first_seq);
      g_autoptr (GByteArray) content = g_byte_array_new ();

      do
        keep_journal_file_copy_segment (&file, keep_segments_get (segments, i++), content);
      while (i < segments->len &&
             (content->len < USUAL_FILE_BYTES ||
              (keep_segments_get (segments, i)->head.flags & KEEP_SEGMENT_CONTINUES) != 0));
      if (!keep_journal_folder_put_file (folder, name, content, room_fd, error))
        return FALSE;
    }
  return TRUE;
}
