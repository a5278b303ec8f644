/* A journal's files: gaps, damage, permissions, filters, and purging. */

#include "config.h"

#include <fcntl.h>
#include <glib/gstdio.h>

#include "listing.h"
#include "storage/journal/keep-journal-purge-private.h"
#include "storage/journal/keep-journal-tail-private.h"
#include "storage/journal/keep-room-version-private.h"
#include "json/keep-json-private.h"

#define DAY (G_TIME_SPAN_DAY / G_TIME_SPAN_MILLISECOND)

static const char *
make_room (void)
{
  return write_scratch ("a.json", json ("{'v':1,'seed':1,'terrain':[]}"));
}

static void
dig_as (const char *path, const char *author, gint64 x, KeepTile tile)
{
  g_auto (Opened) opened = open_path (path);

  assert_ok (keep_store_set_author (opened.store, author, &error));
  paint (opened.room, (KeepRect){ x, 0, 1, 1 }, tile);
  assert_ok (save (&opened, &error));
}

static char *
list_path (const char *path)
{
  return list_journal (keep_journal_new (path, builtin_profile ()));
}

static char *
locate_first_file (const char *path)
{
  g_autofree char *folder = keep_journal_locate (path, NULL);
  g_autofree char *name = keep_journal_name_file (1);

  return g_build_filename (folder, name, NULL);
}

static void
test_a_change_by_another_program_is_a_gap (void)
{
  const char *path = make_room ();

  dig_as (path, "ana", 1, 3);
  write_scratch ("a.json", json ("{'v':1,'seed':1,'terrain':[[7,0,7]]}"));
  assert_taken (list_path (path), "ana:1=3 gap");
  dig_as (path, "ben", 2, 4);
  assert_taken (list_path (path), "ana:1=3 gap ben:2=4");
}

static void
test_a_new_room_has_no_past (void)
{
  const char *path = make_room ();
  g_autoptr (KeepRoom) room = load_room ("{'v':1,'seed':2}");

  dig_as (path, "ana", 1, 3);
  g_unlink (path);
  write_room ("a.json", room);
  dig_as (path, "ben", 2, 4);
  assert_taken (list_path (path), "ben:2=4");
}

/* Journals know a record without an id by this, so it may never change. */
static void
test_a_record_keeps_its_digest (void)
{
  g_assert_cmphex (
      (guint32) keep_json_digest (
          span ("{'pos':{'x':1.50,'y':-2},'a':[true,null,'ä'],'at':'2027-01-01T00:00:00Z'}"), NULL),
      ==, 0x745475ef);
}

/* What is read is right, and whatever is missing is told. */
static void
test_any_damaged_byte (void)
{
  const char *path = make_room ();
  g_autofree char *file = locate_first_file (path);
  g_autofree char *sound = NULL;
  gsize size;

  for (int x = 1; x <= 3; x++)
    dig_as (path, "ana", x, x);
  assert_ok (g_file_get_contents (file, &sound, &size, &error));
  for (gsize i = 0; i < 2 * size; i++)
    {
      g_autofree char *bytes = g_memdup2 (sound, size);
      g_autofree char *listed = NULL;

      if (i < size)
        bytes[i] ^= 0x10;
      assert_ok (g_file_set_contents_full (file, bytes, (gssize) (i < size ? size : i - size), 0,
                                           0600, &error));
      listed = list_path (path);
      g_assert_true (g_regex_match_simple (
          "^(ana:1=1 ana:2=2 ana:3=3|(ana:1=1 )?(ana:2=2 )?(damage|gap)( ana:2=2)?( ana:3=3)?|)$",
          listed, 0, 0));
      g_assert_true (*listed != '\0' || i == size);
    }
}

static void
test_saving_goes_on_after_damage (void)
{
  const char *path = make_room ();
  g_autofree char *file = locate_first_file (path);
  GStatBuf info;

  dig_as (path, "ana", 1, 1);
  dig_as (path, "ana", 2, 2);
  g_stat (file, &info);
  g_assert_cmpint (truncate (file, info.st_size - 3), ==, 0);
  dig_as (path, "ben", 3, 3);
  assert_taken (list_path (path), "ana:1=1 damage ben:3=3");
}

static void
test_it_is_as_private_as_its_room (void)
{
  const char *path = make_room ();
  g_autofree char *file = locate_first_file (path);
  static const int modes[] = { 0640, 0600, 0644 };

  for (int i = 0; i < 3; i++)
    {
      GStatBuf info;

      g_chmod (path, modes[i]);
      dig_as (path, "ana", i, 1);
      g_stat (file, &info);
      g_assert_cmpint (info.st_mode & 0777, ==, modes[i]);
    }
}

/* Adds @entries as one save that leaves the room's file as it is. */
static void
add_save (const char *path, const KeepJournalEntry *entries, guint n)
{
  guint64 version = keep_room_version_read (path);
  g_autoptr (KeepSegmentEncoder) encoder = keep_segment_encoder_new (entries->seq, entries->at);
  g_auto (KeepJournalTail) tail = { 0 };
  g_auto (KeepFd) room = open (path, O_PATH | O_CLOEXEC);
  KeepSegmentHead model = { 1, .versions = { version, version }, .since = entries->at - 1 };

  for (guint i = 0; i < n; i++)
    keep_segment_encoder_add (encoder, &entries[i]);
  assert_ok (
      keep_segment_encoder_finish (encoder, entries[n - 1].seq + entries[n - 1].width, &error));
  assert_ok (keep_journal_tail_open (&tail, path, NULL, version, &error));
  assert_ok (keep_journal_tail_add (&tail, encoder, model, room, &error));
}

static void
purge (const char *path, KeepJournalLimits limits, gint64 now)
{
  g_autoptr (KeepFolder) folder = keep_journal_folder_make (path, NULL, NULL);
  g_auto (KeepFd) room = open (path, O_PATH | O_CLOEXEC);

  assert_ok (keep_journal_purge (folder, &limits, now, room, &error));
}

/* Rows all over the room, over 100 days, in 40 saves and several files. */
static GArray *
fill (const char *path, GRand *random)
{
  static const char *const authors[] = { "ana", "ben", "ben", "#water" };
  const guint n = 120000;
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (KeepJournalEntry));

  for (guint64 i = 0, seq = 1; i < n; i++)
    {
      KeepJournalEntry entry = { seq, 1 + (gint64) i / 3 * 300 * DAY / n,
                                 authors[g_rand_int_range (random, 0, 4)], KEEP_JOURNAL_CELLS };

      entry.layer = i % 50 == 0 ? keep_layer_from_id ("walls") : KEEP_MAIN_LAYER;
      entry.x = g_rand_int_range (random, -3000, 3000);
      entry.y = g_rand_int_range (random, -3000, 3000);
      entry.width = g_rand_int_range (random, 1, 5);
      entry.height = 1;
      entry.tiles[KEEP_BEFORE] = i % 3 == 0 ? KEEP_TILE_NONE : (gint32) g_rand_int (random);
      entry.tiles[KEEP_AFTER] = i % 7 == 0 ? keep_tile_from_text ("moss") : g_rand_int (random);
      g_array_append_val (entries, entry);
      seq += entry.width;
    }
  for (guint i = 0; i < n; i += n / 40)
    add_save (path, &g_array_index (entries, KeepJournalEntry, i), n / 40);
  return entries;
}

/* A sum over the cells that does not depend on how they are cut into rows, and checks their order.
 */
typedef struct
{
  guint64 sum;
  guint64 last_seq;
} Tally;

static gboolean
tally_row (const KeepJournalEntry *entry, gpointer data)
{
  Tally *tally = data;

  g_assert_cmpint (entry->type, ==, KEEP_JOURNAL_CELLS);
  g_assert_cmpuint (entry->seq, >, tally->last_seq);
  tally->last_seq = entry->seq + entry->width - 1;
  for (guint i = 0; i < entry->width; i++)
    {
      const guint64 facts[] = { entry->seq + i,         entry->at,
                                g_str_hash (entry->by), entry->layer,
                                entry->x + (gint64) i,  entry->y,
                                entry->tiles[0],        entry->tiles[1] };

      for (gsize j = 0; j < G_N_ELEMENTS (facts); j++)
        tally->sum = tally->sum * 1000003 + facts[j];
    }
  return TRUE;
}

static guint64
tally_model (const GArray *entries, const KeepJournalFilter *filter)
{
  Tally tally = { 0 };

  for (guint i = 0; i < entries->len; i++)
    for (KeepJournalEntry cell = g_array_index (entries, KeepJournalEntry, i); cell.width > 0;
         cell.width--, cell.seq++, cell.x++)
      if (cell.at >= filter->since && cell.at <= filter->until && cell.seq >= filter->first_seq &&
          (filter->by == NULL || g_str_equal (filter->by, cell.by)) &&
          (filter->cells.width == 0 || keep_rect_contains (filter->cells, cell.x, cell.y)))
        {
          KeepJournalEntry one = cell;

          one.width = 1;
          tally_row (&one, &tally);
        }
  return tally.sum;
}

static KeepJournalExtent
assert_reads (const char *path, const GArray *entries, KeepJournalFilter filter)
{
  g_autoptr (KeepJournal) journal = keep_journal_new (path, builtin_profile ());
  Tally tally = { 0 };

  filter.is_oldest_first = TRUE;
  assert_ok (keep_journal_open (journal, NULL, &error));
  assert_ok (keep_journal_read (journal, &filter, tally_row, &tally, NULL, &error));
  g_assert_cmpuint (tally.sum, ==, tally_model (entries, &filter));
  return *keep_journal_get_extent (journal);
}

static KeepJournalFilter
filter_since (const char *by, gint64 since)
{
  KeepJournalFilter filter = keep_journal_filter_all (KEEP_JOURNAL_EVERYTHING);

  filter.by = by;
  filter.since = since;
  return filter;
}

static void
test_filters_before_and_after_merging (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (19);
  const char *path = make_room ();
  g_autoptr (GArray) entries = fill (path, random);

  for (int i = 0; i < 16; i++)
    {
      KeepJournalFilter filter =
          filter_since (i % 2 ? "ben" : NULL, g_rand_int_range (random, 0, 60) * DAY);

      filter.until = filter.since + g_rand_int_range (random, 1, 80) * DAY;
      filter.first_seq = g_rand_int_range (random, 0, 200000);
      if (i % 4 < 3)
        filter.cells = (KeepRect){ g_rand_int_range (random, -3000, 0), -500, 700, 900 };
      if (i == 8)
        purge (path, (KeepJournalLimits){ TRUE, 200 * DAY, 200 * DAY, 1 << 30 }, 100 * DAY);
      assert_reads (path, entries, filter);
    }
  g_assert_cmpint (assert_reads (path, entries, filter_since (NULL, 0)).whole_since, ==, 0);
}

static gboolean
note_time (const KeepJournalEntry *entry, gpointer at)
{
  *(gint64 *) at = entry->at;
  return TRUE;
}

static gint64
find_oldest (const char *path, const char *by)
{
  g_autoptr (KeepJournal) journal = keep_journal_new (path, builtin_profile ());
  KeepJournalFilter filter = filter_since (by, 0);
  gint64 at = G_MAXINT64;

  assert_ok (keep_journal_open (journal, NULL, &error));
  assert_ok (keep_journal_read (journal, &filter, note_time, &at, NULL, &error));
  return at;
}

static void
test_limits (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (19);
  const char *path = make_room ();
  g_autoptr (GArray) entries = fill (path, random);
  KeepJournalExtent extent;

  purge (path, (KeepJournalLimits){ TRUE, 70 * DAY, 20 * DAY, 1 << 30 }, 100 * DAY);
  extent = assert_reads (path, entries, filter_since (NULL, 80 * DAY));
  assert_reads (path, entries, filter_since ("ana", 30 * DAY));
  g_assert_cmpint (find_oldest (path, "ana"), >=, 28 * DAY);
  g_assert_cmpint (find_oldest (path, "#water"), >=, 78 * DAY);
  g_assert_cmpint (extent.whole_since, <=, 80 * DAY);
  assert_reads (path, entries, filter_since (NULL, extent.whole_since + 1));

  purge (path, (KeepJournalLimits){ TRUE, 70 * DAY, 20 * DAY, 600000 }, 100 * DAY);
  extent = assert_reads (path, entries, filter_since ("ben", find_oldest (path, "ben") + 1));
  g_assert_cmpuint (extent.size, <=, 600000);
  g_assert_cmpuint (extent.size, >, 300000);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/journal-files/digest", test_a_record_keeps_its_digest);
  add_test ("/journal-files/gap", test_a_change_by_another_program_is_a_gap);
  add_test ("/journal-files/new-room", test_a_new_room_has_no_past);
  add_test ("/journal-files/any-damaged-byte", test_any_damaged_byte);
  add_test ("/journal-files/after-damage", test_saving_goes_on_after_damage);
  add_test ("/journal-files/private", test_it_is_as_private_as_its_room);
  add_test ("/journal-files/filters", test_filters_before_and_after_merging);
  add_test ("/journal-files/limits", test_limits);
  return g_test_run ();
}
