/* The histogram, the colouring and the inspect look-up, against a list of what was painted. */

#include "../support.h"

#define SIDE 16
#define N_STROKES 32
#define HOUR (G_GINT64_CONSTANT (3600) * 1000)

typedef struct
{
  const char *by;
  KeepRect cells;
  gint64 saved; /* a time after its save, and before the next */
} Stroke;

static gint64
save_as (Opened *opened, const char *author)
{
  gint64 at;

  assert_ok (keep_store_set_author (opened->store, author, &error));
  assert_ok (save (opened, &error));
  at = keep_journal_now ();
  g_usleep (2000);
  return at;
}

static Opened
open_new (const char *text)
{
  Opened opened = open_path (write_scratch ("room.json", json (text)));

  g_usleep (2000);
  return opened;
}

static KeepJournal *
open_journal (const Opened *opened)
{
  KeepJournal *journal = keep_journal_new (opened->path, builtin_profile ());

  assert_ok (keep_journal_open (journal, NULL, &error));
  return journal;
}

/* Each stroke has a tile of its own, so it changes all its cells. */
static KeepJournal *
paint_at_random (Stroke *strokes)
{
  static const char *const authors[] = { "a", "b", "c", "d", "e", "f", "g", "h", "i", "#water" };
  g_autoptr (GRand) random = g_rand_new_with_seed (19);
  g_auto (Opened) opened = open_new ("{'v':1,'seed':1,'terrain':[]}");

  for (int i = 0; i < N_STROKES; i++)
    {
      strokes[i].by = authors[g_rand_int_range (random, 0, G_N_ELEMENTS (authors))];
      strokes[i].cells.x = g_rand_int_range (random, -SIDE / 2, SIDE / 2);
      strokes[i].cells.y = g_rand_int_range (random, -SIDE / 2, SIDE / 2);
      strokes[i].cells.width = g_rand_int_range (random, 1, 6);
      strokes[i].cells.height = g_rand_int_range (random, 1, 6);
      paint (opened.room, strokes[i].cells, i + 1);
      strokes[i].saved = save_as (&opened, strokes[i].by);
    }
  return open_journal (&opened);
}

static void
test_activity (void)
{
  Stroke strokes[N_STROKES];
  g_autoptr (KeepJournal) journal = paint_at_random (strokes);
  g_autoptr (KeepActivity) activity = NULL;
  g_auto (GStrv) authors = NULL;
  gint64 counted = 0;
  gint64 at = G_MAXINT64;

  assert_ok (activity = keep_activity_new (
                 journal, (KeepPeriod){ strokes[9].saved + 1, strokes[29].saved }, NULL, &error));
  for (guint i = 0; i < KEEP_N_ACTIVITY_BARS; i++)
    {
      counted += (gint64) activity->bars[i].n_changes;
      if (activity->bars[i].n_changes > 0)
        g_assert_cmpuint (keep_activity_find_bar (activity, activity->bars[i].latest), ==, i);
    }
  for (int i = 10; i < 30; i++)
    counted -= strokes[i].cells.width * strokes[i].cells.height;
  g_assert_cmpint (counted, ==, 0);
  g_assert_cmpuint (activity->gaps->len, ==, 0);

  for (int i = N_STROKES - 1; i > 0; i--)
    {
      assert_ok (keep_journal_find_step (journal, FALSE, &at, NULL, &error));
      g_assert_cmpint (at, >=, strokes[i - 1].saved);
      g_assert_cmpint (at, <, strokes[i].saved);
    }
  at = strokes[4].saved;
  assert_ok (keep_journal_find_step (journal, TRUE, &at, NULL, &error));
  g_assert_cmpint (at, >, strokes[4].saved);
  g_assert_cmpint (at, <=, strokes[5].saved);

  assert_ok (authors = keep_journal_list_authors (journal, NULL, &error));
  g_assert_cmpstr (authors[0], ==, strokes[N_STROKES - 1].by);
}

static void
test_gap (void)
{
  g_auto (Opened) opened = open_new ("{'v':1,'seed':1,'terrain':[]}");
  g_autoptr (KeepJournal) journal = NULL;
  g_autoptr (KeepActivity) activity = NULL;

  paint (opened.room, (KeepRect){ 0, 0, 1, 1 }, 3);
  save_as (&opened, "ana");
  write_scratch ("room.json", json ("{'v':1,'seed':1,'terrain':[[5,5,4]]}"));
  journal = open_journal (&opened);
  assert_ok (activity = keep_activity_new (journal, (KeepPeriod){ 0, keep_journal_now () + HOUR },
                                           NULL, &error));
  g_assert_cmpuint (activity->gaps->len, ==, 1);
}

static void
assert_colored (const KeepColoring *coloring, const guint8 *groups, const Stroke *strokes)
{
  const KeepGrid *grid = &coloring->grid;

  for (int i = 0; i < grid->columns * grid->rows; i++)
    {
      KeepRect square = { grid->x + i % grid->columns * grid->stride,
                          grid->y + i / grid->columns * grid->stride, grid->stride, grid->stride };
      const char *by = NULL;

      for (int j = 0; j < N_STROKES && strokes[j].saved <= coloring->at; j++)
        if (keep_rect_overlaps (strokes[j].cells, square))
          by = strokes[j].by;
      if (by == NULL)
        g_assert_cmpuint (groups[i], ==, KEEP_NO_GROUP);
      else if (groups[i] != KEEP_OTHER_AUTHORS)
        g_assert_cmpstr (coloring->authors[groups[i]], ==, by);
      else
        for (int group = 0; group < KEEP_N_NAMED_AUTHORS; group++)
          g_assert_true (coloring->has_other_authors && strcmp (coloring->authors[group], by) != 0);
    }
}

static void
test_coloring (void)
{
  Stroke strokes[N_STROKES];
  g_autoptr (KeepJournal) journal = paint_at_random (strokes);
  KeepColoring coloring = { KEEP_COLOR_BY_AUTHOR };
  KeepRect last = strokes[N_STROKES - 1].cells;
  g_autofree guint8 *age = NULL;

  for (int i = 0; i < N_STROKES; i++)
    {
      int stride = 1 << i % 3;
      KeepColoring before = coloring;
      g_autofree guint8 *groups = NULL;

      coloring.at = strokes[i].saved;
      coloring.grid = (KeepGrid){ -SIDE / 2, -SIDE / 2, stride, SIDE / stride, SIDE / stride };
      assert_ok (groups = keep_coloring_read (&coloring, journal, NULL, &error));
      assert_colored (&coloring, groups, strokes);
      for (int old = 0; old < KEEP_N_NAMED_AUTHORS; old++)
        for (int group = 0; before.authors[old] != NULL && group < KEEP_N_NAMED_AUTHORS; group++)
          g_assert_true (group == old || coloring.authors[group] != before.authors[old]);
    }
  coloring = (KeepColoring){ KEEP_COLOR_BY_AGE,
                             keep_journal_now () + 2 * HOUR,
                             { (gint32) last.x, (gint32) last.y, 1, 1, 1 } };
  assert_ok (age = keep_coloring_read (&coloring, journal, NULL, &error));
  g_assert_cmpuint (*age, ==, KEEP_AGE_DAY);
}

static char *
dup_authors (KeepJournal *journal, KeepTouchQuery query)
{
  g_autoptr (GPtrArray) touches = NULL;
  GString *authors = g_string_new (NULL);

  assert_ok (touches = keep_journal_list_touches (journal, &query, NULL, &error));
  for (guint i = 0; i < touches->len; i++)
    {
      const KeepTouch *touch = touches->pdata[i];

      g_assert_null (strstr (touch->text, "hunter2"));
      g_string_append_printf (authors, "%s ", touch->by);
    }
  return g_string_free (authors, FALSE);
}

static void
test_touches_of_cells (void)
{
  Stroke strokes[N_STROKES];
  g_autoptr (KeepJournal) journal = paint_at_random (strokes);

  for (int i = 0; i < N_STROKES; i++)
    {
      KeepTouchQuery query = { strokes[i].cells.x, strokes[i].cells.y, NULL, strokes[i].saved, 3 };
      g_autoptr (GString) expected = g_string_new (NULL);

      for (int j = i, n_left = 3; j >= 0 && n_left > 0; j--)
        if (keep_rect_contains (strokes[j].cells, query.x, query.y))
          {
            g_string_append_printf (expected, "%s ", strokes[j].by);
            n_left--;
          }
      assert_taken (dup_authors (journal, query), expected->str);
    }
}

static KeepRecord *
dup_first_entity (KeepRoom *room)
{
  return keep_snapshot_dup_record (keep_room_get_snapshot (room),
                                   get_handle (room, KEEP_KIND_ENTITIES, 0), NULL);
}

/* The record has no id, and is followed from where it is to where it was. */
static void
test_touches_of_record (void)
{
  g_auto (Opened) opened = open_new ("{'v':1,'seed':1,'entities':[{'type':'cow','pos':[0,0]},"
                                     "{'type':'pig','pos':[900,900]}]}");
  g_autoptr (KeepJournal) journal = NULL;
  g_autoptr (KeepRecord) then = NULL;
  g_autoptr (KeepRecord) now = NULL;
  gint64 at;

  set (opened.room, "/entities/0/password", "\"hunter2\"");
  at = save_as (&opened, "ana");
  then = dup_first_entity (opened.room);
  set (opened.room, "/entities/0/pos", "[320,320]");
  save_as (&opened, "bo");
  set (opened.room, "/entities/1/name", "\"Pig\"");
  save_as (&opened, "cy");
  now = dup_first_entity (opened.room);
  journal = open_journal (&opened);
  assert_taken (dup_authors (journal, (KeepTouchQuery){ 77, 77, now, G_MAXINT64, 9 }), "bo ana ");
  assert_taken (dup_authors (journal, (KeepTouchQuery){ 0, 0, then, at, 9 }), "ana ");
}

static void
test_local_times (void)
{
  gint64 at;

  g_setenv ("TZ", "<+02>-2", TRUE);
  assert_ok (keep_journal_time_parse_local ("2027-01-31 18:30:05", TRUE, &at, &error));
  assert_taken (keep_journal_time_format (at), "2027-01-31T16:30:05.999Z");
  assert_taken (keep_journal_time_format_local (at), "2027-01-31 18:30:05");
  assert_fails (keep_journal_time_parse_local ("soon", FALSE, &at, &error), KEEP_ERROR_INVALID,
                "an age");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/timeline/local-times", test_local_times);
  add_test ("/timeline/activity", test_activity);
  add_test ("/timeline/gap", test_gap);
  add_test ("/timeline/coloring", test_coloring);
  add_test ("/timeline/touches/cells", test_touches_of_cells);
  add_test ("/timeline/touches/record", test_touches_of_record);
  return g_test_run ();
}
