/* A room as it was, against the texts that were noted as it was saved. */

#include "../support.h"
#include "diff/keep-goods-private.h"
#include "model/keep-record-private.h"
#include "storage/journal/keep-gains-private.h"
#include "json/keep-json-private.h"

typedef struct
{
  gint64 at;
  char *text;
} Moment;

static void
clear_moment (gpointer moment)
{
  g_free (((Moment *) moment)->text);
}

/* What happens after this has a later time. */
static void
note_moment (GArray *moments, KeepRoom *room)
{
  Moment moment = { keep_journal_now (), dup_room_text (room) };

  g_array_append_val (moments, moment);
  while (keep_journal_now () == moment.at)
    g_usleep (100);
}

static void
edit_at_random (GRand *random, KeepRoom *room)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);

  for (int n_left = g_rand_int_range (random, 1, 8); n_left > 0; n_left--)
    make_random_edit (random, room, transaction);
  keep_change_set_free (keep_transaction_commit (transaction));
}

/* Lists compare in their order, so this checks that of the records too. */
static void
assert_has_text (KeepRoom *room, const char *expected)
{
  g_autofree char *text = dup_room_text (room);
  KeepJson roots[2];

  assert_ok (keep_json_parse (text, -1, &roots[0], &error));
  assert_ok (keep_json_parse (expected, -1, &roots[1], &error));
  if (!keep_json_means_same (KEEP_JSON_NONE, roots[0], roots[1]))
    g_assert_cmpstr (text, ==, expected);
}

static void
assert_no_difference (KeepRoom *room, const char *expected)
{
  g_autoptr (GBytes) bytes = g_bytes_new (expected, strlen (expected));
  g_autoptr (KeepRoom) other = keep_room_new_from_text (bytes, builtin_profile (), NULL, NULL);
  g_autoptr (KeepDiff) diff =
      keep_diff_new (keep_room_get_snapshot (room), keep_room_get_snapshot (other), NULL, NULL);

  g_assert_cmpuint (keep_diff_get_differences (diff)->len, ==, 0);
}

static void
assert_has_moments (GRand *random, const char *path, const GArray *moments)
{
  g_auto (Opened) opened = open_path (path);
  g_autoptr (KeepJournal) journal = keep_journal_new_for_room (opened.store, opened.room);
  g_autoptr (KeepRewind) rewind = NULL;

  assert_ok (keep_journal_open (journal, NULL, &error));
  rewind = keep_rewind_new (journal);
  for (guint i = 0; i < moments->len; i++)
    {
      const Moment *moment = &g_array_index (moments, Moment, i);
      const Moment *any =
          &g_array_index (moments, Moment, g_rand_int_range (random, 0, (gint32) moments->len));
      g_autoptr (KeepRoom) past = NULL;
      g_autoptr (KeepChangeSet) step = NULL;

      assert_ok (past = keep_journal_load_at (journal, moment->at, NULL, &error));
      assert_has_text (past, moment->text);
      assert_ok (step = keep_rewind_seek (rewind, any->at, NULL, &error));
      assert_no_difference (keep_rewind_get_room (rewind), any->text);
    }
  assert_fails (keep_journal_load_at (journal, 0, NULL, &error), KEEP_ERROR_NOT_FOUND,
                "every change only since");
}

/* The room is opened anew now and then, which gives a JSON room's records other handles. */
static void
test_any_moment (gconstpointer suffix)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (19);

  for (int i = 0; i < 6; i++)
    {
      g_autofree char *name = g_strdup_printf ("%d.%s", i, (const char *) suffix);
      g_autofree char *text = make_random_room (random, FALSE);
      g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
      g_autoptr (KeepRoom) first = keep_room_new_from_text (bytes, builtin_profile (), NULL, NULL);
      g_auto (Opened) opened = open_path (write_room (name, first));
      g_autoptr (GArray) moments = g_array_new (FALSE, FALSE, sizeof (Moment));

      g_array_set_clear_func (moments, clear_moment);
      note_moment (moments, opened.room);
      for (int j = 0; j < 12; j++)
        {
          edit_at_random (random, opened.room);
          assert_ok (save (&opened, &error));
          note_moment (moments, opened.room);
          if (g_rand_int_range (random, 0, 3) > 0)
            continue;
          close_opened (&opened);
          opened = open_path (scratch_path (name));
        }
      assert_has_moments (random, opened.path, moments);
    }
}

static char *
make_holder (GRand *random)
{
  static const char *const slots[] = {
    "{'item':'gold','count':5}",
    "{'item':'gold','count':7}",
    "{'item':'wood'}",
    "null",
    "['wood',3]",
    "'gem'",
    "{'item':'bag','inventory':[{'item':'gold','count':5},{'id':'gem'}]}",
    "{'item':'bag','inventory':[{'item':'gold','count':5},{'id':'gem','n':2}]}",
  };
  GString *text = g_string_new ("{\"inventory\":[");

  for (int n_left = g_rand_int_range (random, 3, 6); n_left > 0; n_left--)
    g_string_append_printf (text, "%s%s",
                            json (slots[g_rand_int_range (random, 0, G_N_ELEMENTS (slots))]),
                            n_left > 1 ? "," : "]}");
  return g_string_free (text, FALSE);
}

/* Gains skip what both sides share, and must still be the difference of the whole records. */
static void
test_gains (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (19);
  KeepHandle handle = keep_handle_new (KEEP_KIND_CONTAINERS, 1);

  for (int i = 0; i < 2000; i++)
    {
      g_autoptr (KeepRecord) before = keep_record_new_take (handle, make_holder (random));
      g_autoptr (KeepRecord) after = keep_record_new_take (handle, make_holder (random));
      g_autoptr (GArray) gains = keep_record_change_list_gains (
          &(KeepRecordChange){ handle, { before, after } }, builtin_profile ());
      g_autoptr (GHashTable) rest = keep_tally_new ();

      keep_tally_add_record (rest, builtin_profile (), KEEP_KIND_CONTAINERS,
                             keep_record_get_json (before), 1);
      keep_tally_add_record (rest, builtin_profile (), KEEP_KIND_CONTAINERS,
                             keep_record_get_json (after), -1);
      for (guint j = 0; j < gains->len; j++)
        keep_tally_add (rest, g_array_index (gains, KeepJournalGain, j).item,
                        g_array_index (gains, KeepJournalGain, j).count);
      for (const char *const *item = (const char *const[]){ "gold", "wood", "gem", "bag", NULL };
           *item != NULL; item++)
        g_assert_cmpfloat (keep_tally_get (rest, *item), ==, 0);
    }
}

static void
test_times (void)
{
  static const char *const cases[][2] = {
    { "2027-01-31T18:30:00.123Z", "2027-01-31T18:30:00.123Z" },
    { "2027-01-31 18:30:00+02:00", "2027-01-31T16:30:00.000Z" },
    { "2027-01-31t18:30", "2027-01-31T18:30:00.000Z" },
    { "2027-01-31", "2027-01-31T00:00:00.000Z" },
  };
  gint64 at;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      assert_ok (keep_journal_time_parse (cases[i][0], FALSE, &at, &error));
      assert_taken (keep_journal_time_format (at), cases[i][1]);
    }
  assert_ok (keep_journal_time_parse ("2027-01-31", TRUE, &at, &error));
  assert_taken (keep_journal_time_format (at), "2027-01-31T23:59:59.999Z");
  assert_ok (keep_journal_time_parse ("1.5h", FALSE, &at, &error));
  g_assert_cmpint ((keep_journal_now () - at) / 60000, ==, 90);
  assert_fails (keep_journal_time_parse ("90", FALSE, &at, &error), KEEP_ERROR_INVALID, "an age");
  assert_fails (keep_journal_time_parse ("-3d", FALSE, &at, &error), KEEP_ERROR_INVALID, "an age");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_data_test ("/rewind/any-moment/json", "json", test_any_moment);
  add_data_test ("/rewind/any-moment/sqlite", "sqlite", test_any_moment);
  add_test ("/rewind/gains", test_gains);
  add_test ("/rewind/times", test_times);
  return g_test_run ();
}
