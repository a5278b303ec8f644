/* Any bytes as a journal's file, and as each section of a segment, with right checksums. Whatever
 * entries come of that are then laid over a room. */

#include "config.h"

#include <sys/mman.h>

#include "fuzz.h"
#include "journal/keep-record-tracker-private.h"
#include "storage/file/keep-folder-private.h"
#include "storage/journal/keep-segment-reader-private.h"

static const char room_text[] =
    "{\"v\":1,\"seed\":1,\"players\":[{\"id\":1,\"a\":[1,{\"b\":2},[]],\"c\":{\"d\":null}}]}";

static void
try_details (const KeepJournalEntry *entry)
{
  g_autoptr (GBytes) text = g_bytes_new_static (room_text, strlen (room_text));
  g_autoptr (KeepRoom) room = NULL;
  g_autoptr (KeepRecordTracker) tracker = NULL;
  g_auto (KeepJournalDetails) details = { 0 };
  KeepRecordChange change;
  gboolean fits;

  if (!keep_journal_details_read (&details, entry))
    return;
  room = keep_room_new_from_text (text, get_profile (), NULL, NULL);
  tracker = keep_record_tracker_new (room->snapshot);
  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    {
      g_free (keep_patch_apply (details.steps, (KeepJson){ room_text, strlen (room_text) }, side,
                                &fits));
      keep_record_tracker_step (tracker, &details, side, &change, NULL);
    }
}

static void
try_as_file (const guint8 *data, gsize size)
{
  KeepJournalFilter filter = keep_journal_filter_all (KEEP_JOURNAL_EVERYTHING);
  g_autoptr (GArray) segments = g_array_new (FALSE, FALSE, sizeof (KeepSegment));
  g_auto (KeepSegmentReader) reader = keep_segment_reader ();
  g_auto (KeepJournalFile) file = { 0 };
  int fd = memfd_create ("journal", MFD_CLOEXEC);

  g_assert_true (keep_write_all (fd, (const char *) data, size) &&
                 keep_journal_file_start (&file, fd, 1));
  keep_journal_file_list (&file, segments);
  filter.cells = size % 2 == 0 ? (KeepRect){ 0 } : (KeepRect){ -2, -2, 5, 5 };
  for (guint i = 0; i < segments->len; i++)
    if (keep_segment_reader_read (&reader, &file, keep_segments_get (segments, i), &filter))
      for (guint j = 0; j < reader.found->len; j++)
        if (((KeepJournalEntry *) reader.found->pdata[j])->type != KEEP_JOURNAL_CELLS)
          try_details (reader.found->pdata[j]);
}

static guint32
pack_section (const guint8 *data, gsize size, GByteArray *out)
{
  return keep_section_pack (&(GByteArray){ (guint8 *) data, size }, out);
}

/* The first three bytes say what the block holds, how long the times are, and whether the
 * directory is the input's too. */
static void
try_in_segment (const guint8 *data, gsize size)
{
  KeepBlockInfo info = { "ana", KEEP_OPERATION_EDIT,  1 << data[0] % 5,
                         "a",   KEEP_RECT_EVERYWHERE, 1 + data[0] / 5 % 4 };
  KeepSegmentHead head = { .first_seq = 1, .end_seq = 1 << 20, .n_entries = 64, .latest = 1000 };
  gsize n_times = MIN (data[1] % 16, size - 3);
  g_autoptr (GByteArray) block = g_byte_array_new ();
  g_autoptr (GByteArray) directory = g_byte_array_new ();
  g_autoptr (GByteArray) body = g_byte_array_new ();
  g_autoptr (GByteArray) file = g_byte_array_new ();

  info.length = pack_section (data + 3 + n_times, size - 3 - n_times, block);
  keep_block_info_pack (&info, directory);
  if (data[2] % 2 == 1)
    g_byte_array_append (directory, data + 3, size - 3);
  head.times_length = pack_section (data + 3, n_times, body);
  head.directory_length = keep_section_pack (directory, body);
  g_byte_array_append (body, block->data, block->len);
  head.body_length = body->len;
  keep_segment_head_pack (&head, file);
  g_byte_array_append (file, body->data, body->len);
  try_as_file (file->data, file->len);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  try_as_file (data, size);
  try_details (&(KeepJournalEntry){ .details = { data, size } });
  if (size >= 3)
    try_in_segment (data, size);
  return 0;
}
