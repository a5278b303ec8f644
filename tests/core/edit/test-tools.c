/* Regions, and what the terrain tools do with them. */

#include "config.h"

#include "support.h"

#define SIDE 12

static KeepRegion *
rectangle (gint64 x, gint64 y, gint64 width, gint64 height)
{
  return keep_region_new_shape (KEEP_SHAPE_RECTANGLE, (KeepRect){ x, y, width, height }, NULL);
}

/* Takes @region. Rows are parted by spaces. */
static void
assert_picture (KeepRegion *region, const char *expected)
{
  KeepRect bounds = keep_region_get_bounds (region);
  GString *picture = g_string_new (NULL);

  for (gint64 y = bounds.y; y < bounds.y + bounds.height; y++)
    for (gint64 x = bounds.x - (y > bounds.y); x < bounds.x + bounds.width; x++)
      g_string_append_c (picture, x < bounds.x ? ' ' : ".#"[keep_region_contains (region, x, y)]);
  assert_taken (g_string_free (picture, FALSE), expected);
  keep_region_unref (region);
}

static void
test_shapes (void)
{
  assert_picture (rectangle (-1, -1, 3, 2), "### ###");
  assert_picture (keep_region_new_shape (KEEP_SHAPE_ELLIPSE, (KeepRect){ 0, 0, 3, 3 }, NULL),
                  ".#. ### .#.");
  assert_picture (keep_region_new_shape (KEEP_SHAPE_ELLIPSE, (KeepRect){ -9, 0, 8, 4 }, NULL),
                  "..####.. ######## ######## ..####..");
  assert_picture (keep_region_new_shape (KEEP_SHAPE_ELLIPSE, (KeepRect){ 0, 0, 1, 2 }, NULL),
                  "# #");
  assert_fails (keep_region_new_shape (KEEP_SHAPE_ELLIPSE, (KeepRect){ 0, 0, 1, 1 << 20 }, &error),
                KEEP_ERROR_LIMIT, "65536");
}

static void
test_strokes (void)
{
  assert_picture (keep_region_new_stroke (KEEP_SHAPE_RECTANGLE, 1, 3, 1, 0, 0, NULL), "##.. ..##");
  assert_picture (keep_region_new_stroke (KEEP_SHAPE_RECTANGLE, 2, 0, 0, 1, 1, NULL),
                  "##. ### .##");
  assert_picture (keep_region_new_stroke (KEEP_SHAPE_ELLIPSE, 3, 0, 0, 2, 0, NULL),
                  ".###. ##### .###.");
}

static KeepRegion *
make_random_region (GRand *random)
{
  GArray *runs = keep_runs_new ();

  for (int i = 0; i < 3 * SIDE; i++)
    {
      KeepRun run = { g_rand_int_range (random, 0, SIDE), g_rand_int_range (random, 0, SIDE - 4) };

      run.end = run.start + g_rand_int_range (random, 0, 5);
      g_array_append_val (runs, run);
    }
  return keep_region_new (runs);
}

static void
flood_slowly (const KeepRegion *region, int x, int y, gboolean reached[SIDE][SIDE])
{
  if (!keep_region_contains (region, x, y) || reached[y][x])
    return;
  reached[y][x] = TRUE;
  for (int i = 0; i < 4; i++)
    flood_slowly (region, x + (i == 0) - (i == 1), y + (i == 2) - (i == 3), reached);
}

static void
test_regions_agree_with_cells (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);

  for (int round = 0; round < 300; round++)
    {
      g_autoptr (KeepRegion) a = make_random_region (random);
      g_autoptr (KeepRegion) b = make_random_region (random);
      g_autoptr (KeepRegion) sum = keep_region_combine (a, KEEP_REGION_ADD, b);
      g_autoptr (KeepRegion) rest = keep_region_combine (a, KEEP_REGION_SUBTRACT, b);
      g_autoptr (KeepRegion) both = keep_region_combine (a, KEEP_REGION_INTERSECT, b);
      g_autoptr (KeepRegion) flood = keep_region_flood (sum, 5, 5);
      gboolean reached[SIDE][SIDE] = { 0 };

      flood_slowly (sum, 5, 5, reached);
      for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
          {
            gboolean in_a = keep_region_contains (a, x, y);
            gboolean in_b = keep_region_contains (b, x, y);

            g_assert_cmpint (keep_region_contains (sum, x, y), ==, in_a || in_b);
            g_assert_cmpint (keep_region_contains (rest, x, y), ==, in_a && !in_b);
            g_assert_cmpint (keep_region_contains (both, x, y), ==, in_a && in_b);
            g_assert_cmpint (keep_region_contains (flood, x, y), ==, reached[y][x]);
          }
    }
}

static gint64
count_filled (const char *text, gint64 x, gint64 y)
{
  g_autoptr (KeepRoom) room = load_room (text);
  g_autoptr (KeepRegion) fence = rectangle (-5, -5, 20, 20);
  g_autoptr (KeepRegion) alike = keep_snapshot_find_alike (
      keep_room_get_snapshot (room), KEEP_MAIN_LAYER, fence, x, y, NULL, NULL);

  return keep_region_count (alike);
}

static void
test_a_fill_stops_at_the_rooms_edge (void)
{
  const char *room = "{'seed':1,'gen':'empty','size':{'w':6,'h':4},'terrain':[]}";

  g_assert_cmpint (count_filled (room, 2, 2), ==, 24);
  g_assert_cmpint (count_filled (room, 6, 2), ==, 400 - 24);
  g_assert_cmpint (
      count_filled ("{'seed':1,'gen':'flat','size':{'w':6,'h':4},'terrain':[]}", 2, -5), ==, 30);
}

static void
test_a_fill_stays_within_walls_or_its_fence (void)
{
  g_autoptr (KeepRoom) room = load_room ("{'seed':1,'gen':'empty','terrain':[]}");
  g_autoptr (KeepRegion) fence = rectangle (5, 5, 20, 20);
  g_autoptr (KeepRegion) world = rectangle (0, 0, 20480, 20480);
  g_autoptr (KeepRegion) air = NULL;
  g_autoptr (KeepRegion) inside = NULL;
  g_autoptr (KeepRegion) outside = NULL;

  paint (room, (KeepRect){ 10, 10, 5, 4 }, 3);
  paint (room, (KeepRect){ 11, 11, 3, 2 }, KEEP_TILE_NONE);
  air = keep_snapshot_find_alike (keep_room_get_snapshot (room), KEEP_MAIN_LAYER, fence, 12, 12,
                                  NULL, NULL);
  inside = keep_region_flood (air, 12, 12);
  outside = keep_region_flood (air, 9, 10);
  g_assert_cmpint (keep_region_count (inside), ==, 6);
  g_assert_false (keep_region_reaches_edge (inside, fence));
  g_assert_cmpint (keep_region_count (outside), ==, 380);
  g_assert_true (keep_region_reaches_edge (outside, fence));
  assert_picture (keep_snapshot_find_tile (keep_room_get_snapshot (room), KEEP_MAIN_LAYER, fence, 3,
                                           NULL, NULL),
                  "##### #...# #...# #####");
  assert_fails (keep_snapshot_find_tile (keep_room_get_snapshot (room), KEEP_MAIN_LAYER, world, 0,
                                         NULL, &error),
                KEEP_ERROR_LIMIT, "limit");
}

static void
test_a_mix_uses_each_tile_and_reverts (void)
{
  g_autoptr (KeepRoom) room = load_room ("{'seed':1,'terrain':[[0,0,9]]}");
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepRegion) round =
      keep_region_new_shape (KEEP_SHAPE_ELLIPSE, (KeepRect){ 0, 0, 40, 40 }, NULL);
  int counts[3] = { 0 };

  assert_ok (keep_transaction_paint_region (transaction, round, &(KeepInk){ { 4, 5, 6 }, 3, 1 },
                                            NULL, &error));
  for (int y = 10; y < 30; y++)
    for (int x = 5; x < 35; x++)
      counts[get_edit (room, x, y) - 4]++;
  for (int i = 0; i < 3; i++)
    g_assert_cmpint (ABS (counts[i] - 200), <, 50);
  assert_ok (
      keep_transaction_paint_region (transaction, round, &KEEP_INK (KEEP_TILE_NONE), NULL, &error));
  assert_taken (dup_value (room, "/terrain"), "[[0,0,9]]");
}

static void
test_moving_ground_takes_its_records (void)
{
  g_autoptr (KeepRoom) room = load_room (
      "{'seed':1,'terrain':[[0,0,3],[1,0,0]],'players':[{'id':'a','pos':{'x':0.10,'y':32}"
      "},{'id':'b','pos':{'x':99,'y':5}}]}");
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepRegion) region = rectangle (0, 0, 2, 1);

  assert_ok (keep_transaction_move_region (transaction, region, 1, 0, NULL, &error));
  assert_taken (dup_value (room, "/terrain"), "[[1,0,3],[2,0,0]]");
  assert_taken (dup_value (room, "/players"),
                json ("[{'id':'a','pos':{'x':32.10,'y':32}},{'id':'b','pos':{'x':99,'y':5}}]"));
}

static void
drag (KeepTransaction *transaction, KeepSelection **selection, double dx)
{
  g_autoptr (KeepSelection) moved = *selection;

  assert_ok (keep_transaction_move_selection (transaction, moved, dx, 0, &error));
  assert_ok (*selection = keep_transaction_settle_residents (transaction, moved, dx, 0, &error));
}

static void
test_crossing_a_border_converts_the_position (void)
{
  g_autoptr (KeepRoom) room = load_room ("{'seed':1,'entities':[{'pos':{'x':5,'y':70}}],'areas':[{'"
                                         "id':'t','origin':{'x':10,'y':1},'size':{'w':4,'h':4}}]}");
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepSelection) selection = keep_selection_new ();

  keep_selection_add (selection, get_handle (room, KEEP_KIND_ENTITIES, 0), "");
  drag (transaction, &selection, 11);
  assert_taken (dup_value (room, "/entities"), "[]");
  assert_taken (dup_value (room, "/areas/0/entities"), json ("[{'pos':{'x':37,'y':38}}]"));
  drag (transaction, &selection, 1);
  assert_taken (dup_value (room, "/areas/0/entities/0/pos/x"), "69");
  drag (transaction, &selection, -12);
  assert_taken (dup_value (room, "/entities"), json ("[{'pos':{'x':5,'y':70}}]"));
  assert_taken (dup_value (room, "/areas/0/entities"), "[]");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/tools/shapes", test_shapes);
  add_test ("/tools/strokes", test_strokes);
  add_test ("/tools/regions-agree-with-cells", test_regions_agree_with_cells);
  add_test ("/tools/a-fill-stays-within-walls-or-its-fence",
            test_a_fill_stays_within_walls_or_its_fence);
  add_test ("/tools/a-fill-stops-at-the-rooms-edge", test_a_fill_stops_at_the_rooms_edge);
  add_test ("/tools/a-mix-uses-each-tile-and-reverts", test_a_mix_uses_each_tile_and_reverts);
  add_test ("/tools/moving-ground-takes-its-records", test_moving_ground_takes_its_records);
  add_test ("/tools/crossing-a-border-converts-the-position",
            test_crossing_a_border_converts_the_position);
  return g_test_run ();
}
