/* Records count by where they are drawn: in selections, moves, areas and turned builds. */

#include "config.h"

#include <math.h>

#include "support.h"

#define TILE 32

/* What the built-in profile says of some sprites, in pixels. The last type has none. */
static const struct
{
  const char *type;
  int rise; /* from the position up to the middle of the picture */
} looks[] = { { "chest", 16 }, { "npc", 24 }, { "crop", 8 }, { "wheel", 0 }, { "unheard-of", 0 } };

#define N_SPRITES 4

/* The middle of a part's picture, in pixels; for an area also its size. */
typedef struct
{
  double x;
  double y;
  double width;
  double height;
} Seen;

static KeepRegion *
make_rect (gint64 x, gint64 y, gint64 width, gint64 height)
{
  return keep_region_new_shape (KEEP_SHAPE_RECTANGLE, (KeepRect){ x, y, width, height }, NULL);
}

/* Reads the text by hand, so as to share nothing with the code under test. */
static void
see (KeepJson part, double x, double y, GArray *seen)
{
  static const char *const lists[] = { "entities", "children" };
  gboolean is_area = keep_json_member (part, "origin").text != NULL;
  double numbers[4] = { 0 };
  Seen own;

  keep_json_get_double (keep_json_lookup (part, is_area ? "/origin/x" : "/pos/x"), &numbers[0]);
  keep_json_get_double (keep_json_lookup (part, is_area ? "/origin/y" : "/pos/y"), &numbers[1]);
  keep_json_get_double (keep_json_lookup (part, "/size/w"), &numbers[2]);
  keep_json_get_double (keep_json_lookup (part, "/size/h"), &numbers[3]);
  x += numbers[0] * (is_area ? TILE : 1);
  y += numbers[1] * (is_area ? TILE : 1);
  own = (Seen){ x + numbers[2] * TILE / 2, y + numbers[3] * TILE / 2, numbers[2], numbers[3] };
  for (gsize i = 0; i < G_N_ELEMENTS (looks); i++)
    if (keep_json_is_string (keep_json_member (part, "type"), looks[i].type))
      own.y -= looks[i].rise;
  g_array_append_val (seen, own);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (KeepJsonIter iter = keep_json_iter (keep_json_member (part, lists[i]));
         keep_json_iter_next (&iter);)
      see (iter.value, x, y, seen);
}

static GArray *
see_room (KeepRoom *room)
{
  KeepSnapshot *snapshot = keep_room_get_snapshot (room);
  GArray *seen = g_array_new (FALSE, FALSE, sizeof (Seen));

  for (KeepKind kind = 0; kind < KEEP_N_OWN_KINDS; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_list_records (snapshot, kind, NULL);

      for (guint i = 0; i < records->len; i++)
        see (keep_record_get_json (records->pdata[i]), 0, 0, seen);
    }
  return seen;
}

static void
move_cells (KeepRoom *room, const KeepRegion *region, gint64 dx, gint64 dy)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);

  assert_ok (keep_transaction_move_region (transaction, region, dx, dy, NULL, &error));
  keep_change_set_free (keep_transaction_commit (transaction));
}

static KeepRoom *
scatter_records (GRand *random)
{
  static const char *const lists[] = { "/entities/-", "/containers/-", "/resources/-",
                                       "/structures/-", "/players/-" };
  KeepRoom *room = load_room ("{'seed':1,'terrain':[],'entities':[],'containers':[],"
                              "'resources':[],'structures':[],'players':[]}");

  for (int i = 0; i < 40; i++)
    {
      guint list = i % G_N_ELEMENTS (lists);
      /* Many stand exactly on the edge of a cell. */
      g_autofree char *record = g_strdup_printf (
          "{\"type\":\"%s\",\"pos\":{\"x\":%d,\"y\":%d}}",
          looks[g_rand_int_range (random, 0, list == 4 ? N_SPRITES : N_SPRITES + 1)].type,
          8 * g_rand_int_range (random, -20, 20), 8 * g_rand_int_range (random, -20, 20));

      set (room, lists[list], record);
    }
  return room;
}

static void
test_what_is_drawn_inside_is_what_moves (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (16);
  guint n_moved = 0;

  for (int round = 0; round < 60; round++)
    {
      g_autoptr (KeepRoom) room = scatter_records (random);
      KeepRect box = { g_rand_int_range (random, -5, 2), g_rand_int_range (random, -5, 2),
                       g_rand_int_range (random, 1, 8), g_rand_int_range (random, 1, 8) };
      g_autoptr (KeepRegion) region = keep_region_new_shape (round % 2, box, NULL);
      g_autoptr (KeepSelection) shown =
          keep_snapshot_select_drawn (keep_room_get_snapshot (room), region, NULL);
      g_autoptr (GArray) before = see_room (room);
      g_autoptr (GArray) after = NULL;
      guint n_inside = 0;

      move_cells (room, region, 3, -7);
      after = see_room (room);
      g_assert_cmpuint (after->len, ==, before->len);
      for (guint i = 0; i < before->len; i++)
        {
          Seen old = g_array_index (before, Seen, i);
          gboolean is_inside = keep_region_contains (region, (gint64) floor (old.x / TILE),
                                                     (gint64) floor (old.y / TILE));

          g_assert_cmpfloat (g_array_index (after, Seen, i).x, ==, old.x + is_inside * 3 * TILE);
          g_assert_cmpfloat (g_array_index (after, Seen, i).y, ==, old.y - is_inside * 7 * TILE);
          n_inside += is_inside;
        }
      g_assert_cmpuint (keep_selection_count (shown), ==, n_inside);
      n_moved += n_inside;
    }
  g_assert_cmpuint (n_moved, >, 100);
}

static void
test_a_chest_goes_with_the_cell_above_its_feet (void)
{
  g_autoptr (KeepRoom) room =
      load_room ("{'seed':1,'containers':[{'type':'chest','pos':{'x':48,'y':128}}]}");
  KeepSnapshot *snapshot = keep_room_get_snapshot (room);
  g_autoptr (KeepRegion) ground = make_rect (1, 4, 1, 1);
  g_autoptr (KeepSelection) below = keep_snapshot_select_built (snapshot, ground, NULL);
  g_autoptr (KeepBuild) build =
      keep_build_new_for_owner (snapshot, &(KeepRect){ 1, 3, 1, 1 }, NULL, NULL, NULL, NULL);
  g_autoptr (KeepRoom) shown = keep_build_dup_room (build, NULL);
  g_autoptr (KeepRecord) chest =
      keep_snapshot_dup_record (snapshot, get_handle (room, KEEP_KIND_CONTAINERS, 0), NULL);
  KeepRect cells = keep_box_get_cells (keep_record_get_drawn_box (chest, builtin_profile ()));

  g_assert_cmpuint (keep_selection_count (below), ==, 0);
  assert_taken (dup_value (shown, "/containers/0/pos"), json ("{'x':16,'y':0}"));
  g_assert_cmpmem (&cells, sizeof cells, (&(KeepRect){ 1, 3, 1, 1 }), sizeof cells);
}

static void
test_an_unknown_sprite_gives_way_to_the_blueprints (void)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 2, 2);
  g_autoptr (KeepProfile) profile = NULL;
  g_autoptr (KeepRoom) room =
      load_room ("{'seed':1,'entities':[{'sprite':'old','blueprint':'door','pos':{'x':0,'y':0}},"
                 "{'sprite':'hatch','blueprint':'door','pos':{'x':0,'y':0}}]}");
  static const double widths[] = { 3, 5 };

  cairo_surface_write_to_png (image, scratch_path ("a.png"));
  cairo_surface_destroy (image);
  profile = load_profile ("{'sprites':{'gate':{'image':'a.png','size':{'w':96,'h':64}},"
                          "'hatch':{'image':'a.png','size':{'w':160,'h':64}}},"
                          "'blueprints':{'door':{'record':{'sprite':'gate'}}}}");
  for (guint i = 0; i < G_N_ELEMENTS (widths); i++)
    {
      g_autoptr (KeepRecord) record = keep_snapshot_dup_record (
          keep_room_get_snapshot (room), get_handle (room, KEEP_KIND_ENTITIES, i), NULL);

      g_assert_cmpfloat (keep_record_get_drawn_box (record, profile).width, ==, widths[i]);
    }
}

/* An entity whose picture has its middle in the @width × @height pixels from its parent's position.
 */
static void
append_entity (GString *out, GRand *random, int width, int height, int depth)
{
  int look = g_rand_int_range (random, 0, N_SPRITES);

  g_string_append (out, "{\"children\":[");
  for (int i = depth > 0 ? g_rand_int_range (random, 0, 3) : 0; i > 0; i--)
    {
      append_entity (out, random, 40, 40, depth - 1);
      g_string_append (out, i > 1 ? "," : "");
    }
  g_string_append_printf (out, "],\"type\":\"%s\",\"pos\":{\"x\":%d,\"y\":%d}}", looks[look].type,
                          g_rand_int_range (random, 0, width),
                          g_rand_int_range (random, 0, height) + looks[look].rise);
}

static KeepBuild *
make_village (GRand *random, KeepRect cells)
{
  int width = g_rand_int_range (random, 1, (int) cells.width);
  int height = g_rand_int_range (random, 1, (int) cells.height);
  g_autoptr (GString) text = g_string_new ("{\"seed\":1,\"entities\":[");
  g_autoptr (KeepRoom) room = NULL;

  append_entity (text, random, (int) cells.width * TILE, (int) cells.height * TILE, 2);
  g_string_append_printf (
      text,
      "],\"areas\":[{\"origin\":{\"x\":%d,\"y\":%d},\"size\":{\"w\":%d,\"h\":%d},"
      "\"entities\":[",
      g_rand_int_range (random, 0, (int) cells.width - width + 1),
      g_rand_int_range (random, 0, (int) cells.height - height + 1), width, height);
  for (int i = 0; i < 3; i++)
    append_entity (g_string_append (text, i > 0 ? "," : ""), random, width * TILE, height * TILE,
                   1);
  room = load_room (g_string_append (text, "]}]}")->str);
  return keep_build_new_for_owner (keep_room_get_snapshot (room), &cells, NULL, NULL, NULL, NULL);
}

/* From the build's top left corner. */
static GArray *
see_build (const KeepBuild *build)
{
  g_autoptr (KeepRoom) room = keep_build_dup_room (build, NULL);
  KeepRect bounds = keep_build_get_bounds (build, 0, 0);
  GArray *seen = see_room (room);

  for (guint i = 0; i < seen->len; i++)
    {
      g_array_index (seen, Seen, i).x -= (double) bounds.x * TILE;
      g_array_index (seen, Seen, i).y -= (double) bounds.y * TILE;
    }
  return seen;
}

static Seen
turn_by_hand (Seen old, KeepTurn turn, KeepRect bounds)
{
  double right = (double) bounds.width * TILE - old.x;
  double below = (double) bounds.height * TILE - old.y;
  const Seen turned[] = {
    [KEEP_TURN_FLIP_X] = { right, old.y, old.width, old.height },
    [KEEP_TURN_FLIP_Y] = { old.x, below, old.width, old.height },
    [KEEP_TURN_RIGHT] = { below, old.x, old.height, old.width },
    [KEEP_TURN_LEFT] = { old.y, right, old.height, old.width },
  };

  return turned[turn];
}

static void
test_children_and_residents_turn_with_their_build (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (16);

  for (int round = 0; round < 80; round++)
    {
      g_autoptr (KeepBuild) build =
          make_village (random, (KeepRect){ 0, 0, g_rand_int_range (random, 2, 12),
                                            g_rand_int_range (random, 2, 12) });

      for (int step = 0; step < 4; step++)
        {
          KeepTurn turn = g_rand_int_range (random, 0, KEEP_TURN_LEFT + 1);
          g_autoptr (KeepBuild) old = build;
          g_autoptr (GArray) before = see_build (old);
          g_autoptr (GArray) after = see_build (build = keep_build_turn (old, turn));

          g_assert_cmpuint (before->len, >=, 5);
          g_assert_cmpuint (after->len, ==, before->len);
          for (guint i = 0; i < before->len; i++)
            {
              Seen expected = turn_by_hand (g_array_index (before, Seen, i), turn,
                                            keep_build_get_bounds (old, 0, 0));

              g_assert_cmpfloat (g_array_index (after, Seen, i).x, ==, expected.x);
              g_assert_cmpfloat (g_array_index (after, Seen, i).y, ==, expected.y);
              g_assert_cmpfloat (g_array_index (after, Seen, i).width, ==, expected.width);
              g_assert_cmpfloat (g_array_index (after, Seen, i).height, ==, expected.height);
            }
        }
    }
}

static KeepRegion *
turn_cells (KeepRoom *room, const KeepRegion *region, KeepTurn turn)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  KeepRegion *turned;

  assert_ok (turned = keep_transaction_turn_region (transaction, region, turn, &error));
  keep_change_set_free (keep_transaction_commit (transaction));
  return turned;
}

static void
test_a_selection_turns_in_place_as_a_build_does (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (17);

  for (int round = 0; round < 80; round++)
    {
      KeepTurn turn = round % (KEEP_TURN_LEFT + 1);
      g_autoptr (KeepBuild) build =
          make_village (random, (KeepRect){ 0, 0, g_rand_int_range (random, 2, 12),
                                            g_rand_int_range (random, 2, 12) });
      KeepRect from = keep_build_get_bounds (build, 0, 0);
      g_autoptr (KeepRoom) room = keep_build_dup_room (build, NULL);
      g_autoptr (KeepRegion) region = make_rect (from.x, from.y, from.width, from.height);
      g_autoptr (GArray) before = see_build (build);
      g_autoptr (KeepRegion) turned = turn_cells (room, region, turn);
      g_autoptr (GArray) after = see_room (room);
      KeepRect to = keep_region_get_bounds (turned);

      g_assert_cmpint (keep_region_count (turned), ==, keep_region_count (region));
      g_assert_cmpint (ABS (2 * to.x + to.width - 2 * from.x - from.width), <=, 1);
      g_assert_cmpuint (after->len, ==, before->len);
      for (guint i = 0; i < before->len; i++)
        {
          Seen expected = turn_by_hand (g_array_index (before, Seen, i), turn, from);

          expected.x += (double) to.x * TILE;
          expected.y += (double) to.y * TILE;
          g_assert_cmpmem (&g_array_index (after, Seen, i), sizeof (Seen), &expected,
                           sizeof (Seen));
        }
    }
}

static void
test_a_turn_takes_only_what_is_on_the_selection (void)
{
  g_autoptr (KeepRoom) room =
      load_room ("{'seed':1,'terrain':[[0,0,1],[3,0,2],[4,0,9]],'players':[{'id':'p','type':'wheel'"
                 ",'pos':{'x':16,'y':16}}],"
                 "'areas':[{'origin':{'x':3,'y':0},'size':{'w':4,'h':1},'entities':[{'id':'leaves',"
                 "'pos':{'x':16,'y':16}},{'id':'stays','pos':{'x':48,'y':16}}]}]}");
  g_autoptr (KeepRegion) row = make_rect (0, 0, 4, 1);
  g_autoptr (KeepRegion) column = turn_cells (room, row, KEEP_TURN_RIGHT);

  assert_taken (dup_value (room, "/terrain"), "[[1,-1,1],[4,0,9],[1,2,2]]");
  assert_taken (dup_value (room, "/players"),
                json ("[{'id':'p','type':'wheel','pos':{'x':48,'y':-16}}]"));
  assert_taken (dup_value (room, "/entities"), json ("[{'id':'leaves','pos':{'x':48,'y':80}}]"));
  assert_taken (dup_value (room, "/areas/0"),
                json ("{'origin':{'x':3,'y':0},'size':{'w':4,'h':1},'entities':[{'id':'stays','pos'"
                      ":{'x':48,'y':16}}]}"));
  keep_region_unref (turn_cells (room, column, KEEP_TURN_LEFT));
  assert_taken (dup_value (room, "/terrain"), "[[0,0,1],[3,0,2],[4,0,9]]");
  assert_taken (dup_value (room, "/areas/0/entities/1"),
                json ("{'id':'leaves','pos':{'x':16,'y':16}}"));
}

static void
test_those_that_cross_a_border_stay_selected (void)
{
  g_autoptr (KeepRoom) room = load_room (
      "{'seed':1,'entities':[{'type':'chest','pos':{'x':-16,'y':128}}],'areas':[{'origin':{'x':0,"
      "'y':0},'size':{'w':4,'h':4},'entities':[{'id':'leaves','pos':{'x':112,'y':9}},{'id':'stays',"
      "'pos':{'x':16,'y':9}}]}]}");
  KeepHandle area = get_handle (room, KEEP_KIND_AREAS, 0);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepSelection) moved = keep_selection_new ();
  g_autoptr (KeepSelection) settled = NULL;

  keep_selection_add (moved, get_handle (room, KEEP_KIND_ENTITIES, 0), "");
  keep_selection_add (moved, area, "/entities/0");
  keep_selection_add (moved, area, "/entities/1");
  assert_ok (keep_transaction_move_selection (transaction, moved, 1, 0, &error));
  assert_ok (settled = keep_transaction_settle_residents (transaction, moved, 1, 0, &error));

  /* The chest's feet are below the area, and its picture is in it. */
  assert_taken (dup_value (room, "/areas/0/entities/1/type"), "\"chest\"");
  assert_taken (dup_value (room, "/entities/0/id"), "\"leaves\"");
  g_assert_cmpuint (keep_selection_count (settled), ==, 3);
  g_assert_true (keep_selection_contains (settled, area, "/entities/0"));
  g_assert_true (keep_selection_contains (settled, area, "/entities/1"));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/drawn/moves", test_what_is_drawn_inside_is_what_moves);
  add_test ("/drawn/chest", test_a_chest_goes_with_the_cell_above_its_feet);
  add_test ("/drawn/blueprint", test_an_unknown_sprite_gives_way_to_the_blueprints);
  add_test ("/drawn/turns", test_children_and_residents_turn_with_their_build);
  add_test ("/drawn/turn-in-place", test_a_selection_turns_in_place_as_a_build_does);
  add_test ("/drawn/turn-only-selected", test_a_turn_takes_only_what_is_on_the_selection);
  add_test ("/drawn/borders", test_those_that_cross_a_border_stay_selected);
  return g_test_run ();
}
