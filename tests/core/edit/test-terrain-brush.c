/* The model is a table of each tile's eight terrains, which the tests make or read for themselves.
 */

#include "config.h"

#include <libxml/parser.h>
#include <libxml/xpath.h>

#include "support.h"

#define SIDE 28
/* The strokes stay so far within the cells that are checked. */
#define MARGIN 7
#define MOST_TILES 512
#define FLIPS "'tileFields':{'flipX':{'shift':31},'flipY':{'shift':30},'flipDiagonal':{'shift':29}}"

typedef struct
{
  const char *type;
  guint n_terrains;
  gboolean has_blanks;
  guint8 spots[MOST_TILES][8]; /* by tile */
  gboolean is_listed[MOST_TILES];
  GString *tiles;
} Model;

static void
add_tile (Model *model, guint id, const guint8 *spots, double weight)
{
  if (model->tiles == NULL)
    model->tiles = g_string_new (NULL);
  g_assert_cmpuint (id, <, MOST_TILES);
  memcpy (model->spots[id], spots, 8);
  model->is_listed[id] = TRUE;
  g_string_append_printf (model->tiles, "{'id':%u,'weight':%g,'terrains':[", id, weight);
  for (int i = 0; i < 8; i++)
    g_string_append_printf (model->tiles, "%u,", spots[i]);
  g_string_append (model->tiles, "]},");
}

static gboolean
uses (const Model *model, guint spot)
{
  return !g_str_equal (model->type, spot % 2 == 0 ? "corner" : "edge");
}

static gboolean
any_shape (guint bits)
{
  return TRUE;
}

static gboolean
no_diagonals (guint bits)
{
  return bits != 0x22 && bits != 0x88;
}

/* The 47 tiles: a corner only between its two edges. */
static gboolean
blob (guint bits)
{
  return (bits & 0xaa & ~((bits << 1) & (bits >> 1 | bits << 7))) == 0;
}

/* Adds the tiles between two terrains. @has_shape gets the spots that have @inner. */
static void
add_transition (Model *model, guint8 outer, guint8 inner, gboolean (*has_shape) (guint bits))
{
  guint id = 1;

  model->n_terrains = MAX (model->n_terrains, inner);
  model->has_blanks |= outer == 0;
  for (guint bits = outer == 0; bits < 256; bits++)
    {
      guint8 spots[8] = { 0 };
      gboolean is_wanted = has_shape (bits);

      for (guint i = 0; i < 8; i++)
        if (uses (model, i))
          spots[i] = (bits >> i & 1) != 0 ? inner : outer;
        else if ((bits >> i & 1) != 0)
          is_wanted = FALSE;
      while (model->is_listed[id])
        id++;
      if (is_wanted)
        add_tile (model, id, spots, 1);
    }
}

static KeepProfile *
new_profile (Model *model)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) tiles = g_steal_pointer (&model->tiles);
  KeepProfile *profile;

  g_string_printf (text, "{'terrainSets':{'Land':{'type':'%s','terrains':[", model->type);
  for (guint i = 0; i < model->n_terrains; i++)
    g_string_append (text, "{},");
  g_string_append_printf (text, "],'tiles':[%s]}}}", tiles->str);
  profile = load_profile (text->str);
  g_assert_cmpstr (keep_profile_get_problems (profile)[0], ==, NULL);
  return profile;
}

static KeepRoom *
new_room (KeepProfile *profile)
{
  return try_room (json ("{'v':1,'terrain':[]}"), profile, NULL);
}

static KeepInk
get_ink (guint terrain, guint32 seed)
{
  return (KeepInk){ .seed = seed, .terrain_set = g_quark_from_string ("Land"), terrain };
}

static gboolean
try_region (KeepRoom *room, const KeepRegion *region, KeepInk ink, GError **error)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);

  if (!keep_transaction_paint_region (transaction, region, &ink, NULL, error))
    return FALSE;
  keep_change_set_free (keep_transaction_commit (transaction));
  return TRUE;
}

static gboolean
try_rect (KeepRoom *room, KeepRect cells, guint terrain, GError **error)
{
  g_autoptr (KeepRegion) region = keep_region_new_rect (&cells, NULL);

  return try_region (room, region, get_ink (terrain, 1), error);
}

static KeepTile
get_tile (KeepRoom *room, gint32 x, gint32 y)
{
  return MAX (get_edit (room, x, y), 0);
}

static void
assert_neighbours_agree (const Model *model, KeepRoom *room)
{
  KeepTile tiles[SIDE][SIDE];

  assert_ok (keep_snapshot_read_tiles (keep_room_get_snapshot (room),
                                       &(KeepGrid){ 0, 0, 1, SIDE, SIDE }, (KeepTile *) tiles,
                                       &error));
  for (int i = 0; i < SIDE * SIDE; i++)
    {
      KeepTile tile = tiles[i / SIDE][i % SIDE] = MAX (tiles[i / SIDE][i % SIDE], 0);

      g_assert_true (model->is_listed[tile] || (tile == 0 && model->has_blanks));
    }
  for (int y = 0; y < SIDE - 1; y++)
    for (int x = 0; x < SIDE - 1; x++)
      for (int i = 0; i < 3; i++)
        {
          const guint8 *here = model->spots[tiles[y][x]];

          g_assert_cmpuint (here[1 + i], ==, model->spots[tiles[y][x + 1]][7 - i]);
          g_assert_cmpuint (here[3 + i], ==, model->spots[tiles[y + 1][x]][(9 - i) % 8]);
        }
}

/* Each corner of the stroke has the terrain, and each edge between two of its cells. */
static void
assert_painted (const Model *model, KeepRoom *room, const KeepRegion *region, guint terrain)
{
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      {
        const guint8 *spots;

        if (!keep_region_contains (region, x, y))
          continue;
        spots = model->spots[get_tile (room, x, y)];
        for (int i = 1; !uses (model, 0) && i < 8; i += 2)
          g_assert_cmpuint (spots[i], ==, terrain);
        if (uses (model, 2) && keep_region_contains (region, x + 1, y))
          g_assert_cmpuint (spots[2], ==, terrain);
        if (uses (model, 4) && keep_region_contains (region, x, y + 1))
          g_assert_cmpuint (spots[4], ==, terrain);
      }
}

static KeepRegion *
new_random_stroke (GRand *random)
{
  KeepShape shape = g_rand_boolean (random) ? KEEP_SHAPE_ELLIPSE : KEEP_SHAPE_RECTANGLE;
  int kind = g_rand_int_range (random, 0, 4);
  GArray *runs;
  gint64 at[4];

  for (int i = 0; i < 4; i++)
    at[i] = g_rand_int_range (random, MARGIN, SIDE - MARGIN);
  if (kind == 0)
    return keep_region_new_stroke (shape, g_rand_int_range (random, 1, 4), at[0], at[1], at[2],
                                   at[3], NULL);
  if (kind == 1)
    return keep_region_new_shape (
        shape, keep_rect_union ((KeepRect){ at[0], at[1], 1, 1 }, (KeepRect){ at[2], at[3], 1, 1 }),
        NULL);
  runs = keep_runs_new ();
  for (int i = 0; i < (kind == 2 ? 1 : 12); i++)
    {
      gint64 x = g_rand_int_range (random, MARGIN, SIDE - MARGIN);

      g_array_append_vals (
          runs, &(KeepRun){ g_rand_int_range (random, MARGIN, SIDE - MARGIN), x, x + 1 }, 1);
    }
  return keep_region_new (runs);
}

static void
try_random_strokes (Model *model)
{
  g_autoptr (KeepProfile) profile = new_profile (model);
  g_autoptr (KeepRoom) room = new_room (profile);
  g_autoptr (GRand) random = g_rand_new_with_seed (17);

  if (!model->has_blanks)
    assert_ok (try_rect (room, (KeepRect){ 0, 0, SIDE, SIDE }, 1, &error));
  for (int i = 0; i < 150; i++)
    {
      g_autoptr (KeepRegion) region = new_random_stroke (random);
      guint terrain = g_rand_int_range (random, !model->has_blanks, (int) model->n_terrains + 1);

      assert_ok (try_region (room, region, get_ink (terrain, g_rand_int (random)), &error));
      assert_neighbours_agree (model, room);
      assert_painted (model, room, region, terrain);
    }
}

static void
test_chain_of_corners (void)
{
  Model model = { "corner" };

  for (guint8 terrain = 1; terrain < 5; terrain++)
    add_transition (&model, terrain, terrain + 1, terrain % 2 == 0 ? any_shape : no_diagonals);
  try_random_strokes (&model);
}

static void
test_over_nothing (gconstpointer type)
{
  Model model = { type };

  add_transition (&model, 0, 1, g_str_equal (type, "mixed") ? blob : no_diagonals);
  add_transition (&model, 0, 2, g_str_equal (type, "mixed") ? blob : any_shape);
  try_random_strokes (&model);
}

static void
test_on_ground (gconstpointer type)
{
  Model model = { type };

  add_transition (&model, 1, 2, any_shape);
  add_transition (&model, 1, 3, g_str_equal (type, "mixed") ? blob : any_shape);
  try_random_strokes (&model);
}

static xmlXPathObject *
find_nodes (xmlDoc *document, const char *path)
{
  xmlXPathContext *context = xmlXPathNewContext (document);
  xmlXPathObject *found = xmlXPathEval ((const xmlChar *) path, context);

  xmlXPathFreeContext (context);
  return found;
}

static void
read_tiled_set (Model *model, xmlDoc *document)
{
  xmlXPathObject *found = find_nodes (document, "//wangset[1][@type='corner']/wangtile");

  for (int i = 0; i < xmlXPathNodeSetGetLength (found->nodesetval); i++)
    {
      xmlChar *id = xmlGetProp (found->nodesetval->nodeTab[i], (const xmlChar *) "tileid");
      xmlChar *wang = xmlGetProp (found->nodesetval->nodeTab[i], (const xmlChar *) "wangid");
      g_auto (GStrv) numbers = g_strsplit ((const char *) wang, ",", -1);
      guint8 spots[8];

      g_assert_cmpuint (g_strv_length (numbers), ==, 8);
      for (int spot = 0; spot < 8; spot++)
        {
          spots[spot] = g_ascii_strtoull (numbers[spot], NULL, 10);
          model->n_terrains = MAX (model->n_terrains, spots[spot]);
        }
      add_tile (model, g_ascii_strtoull ((const char *) id, NULL, 10) + 1, spots, 1);
      xmlFree (id);
      xmlFree (wang);
    }
  xmlXPathFreeObject (found);
}

static void
test_tileds_example (gconstpointer name)
{
  const char *folder = g_getenv ("TILEKEEP_TILED_EXAMPLES");
  g_autofree char *plain =
      g_build_filename (folder != NULL ? folder : "/usr/share/doc/tiled/examples", name, NULL);
  /* Debian compresses the larger ones. */
  g_autofree char *path =
      g_strconcat (plain, g_file_test (plain, G_FILE_TEST_EXISTS) ? "" : ".gz", NULL);
  Model model = { "corner" };
  xmlDoc *document;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_test_skip ("Install Tiled, or name its examples in TILEKEEP_TILED_EXAMPLES");
      return;
    }
  document = xmlReadFile (path, NULL, XML_PARSE_NONET);
  g_assert_nonnull (document);
  read_tiled_set (&model, document);
  xmlFreeDoc (document);
  g_assert_cmpuint (model.n_terrains, >=, 2);
  try_random_strokes (&model);
}

static void
test_in_between_terrains (void)
{
  static const guint8 row[] = { 1, 1, 2, 3, 4, 4, 3, 2, 1, 1 };
  Model model = { "corner" };
  g_autoptr (KeepProfile) profile = NULL;
  g_autoptr (KeepRoom) room = NULL;

  for (guint8 terrain = 1; terrain < 4; terrain++)
    add_transition (&model, terrain, terrain + 1, any_shape);
  profile = new_profile (&model);
  room = new_room (profile);
  assert_ok (try_rect (room, (KeepRect){ 0, 0, 10, 10 }, 1, &error));
  assert_ok (try_rect (room, (KeepRect){ 4, 4, 1, 1 }, 4, &error));
  for (int x = 0; x < 10; x++)
    g_assert_cmpuint (model.spots[get_tile (room, x, 4)][7], ==, row[x]);
  /* The set leads to no blank, so the empty cells stay empty. */
  g_assert_cmpint (get_edit (room, -1, 4), ==, KEEP_TILE_NONE);
}

static void
test_a_road_has_no_stubs (void)
{
  Model model = { "edge" };
  g_autoptr (KeepProfile) profile = NULL;
  g_autoptr (KeepRoom) room = NULL;
  g_autoptr (KeepRegion) line = keep_region_new_stroke (KEEP_SHAPE_RECTANGLE, 1, 0, 0, 1, 1, NULL);

  add_transition (&model, 0, 1, any_shape);
  profile = new_profile (&model);
  room = new_room (profile);
  assert_ok (try_region (room, line, get_ink (1, 0), &error));
  g_assert_cmpmem (model.spots[get_tile (room, 0, 0)], 8, "\0\0\0\0\1\0\0\0", 8);
  g_assert_cmpmem (model.spots[get_tile (room, 0, 1)], 8, "\1\0\1\0\0\0\0\0", 8);
  g_assert_cmpmem (model.spots[get_tile (room, 1, 1)], 8, "\0\0\0\0\0\0\1\0", 8);
  g_assert_cmpint (get_edit (room, 1, 0), ==, KEEP_TILE_NONE);
}

#define VARIANTS                                                                                   \
  "{'terrainSets':{'Land':{'terrains':[{'name':'Sand'},{'name':'Ice'}],'tiles':["                  \
  "{'id':1,'terrains':[0,1,0,1,0,1,0,1],'weight':3},{'id':2,'terrains':[0,1,0,1,0,1,0,1]},"        \
  "{'id':3,'terrains':[0,1,0,1,0,1,0,1],'weight':0},{'id':4,'terrains':[0,2,0,2,0,2,0,2]}]}}}"

static void
test_weights_and_fill (void)
{
  g_autoptr (KeepProfile) profile = load_profile (VARIANTS);
  g_autoptr (KeepRoom) room = new_room (profile);
  g_autoptr (KeepRegion) fence = keep_region_new_rect (&(KeepRect){ -5, -5, 70, 70 }, NULL);
  g_autoptr (KeepRegion) found = NULL;
  KeepInk ink = get_ink (2, 0);
  int counts[5] = { 0 };

  assert_ok (try_rect (room, (KeepRect){ 0, 0, 60, 60 }, 1, &error));
  for (int i = 0; i < 3600; i++)
    counts[get_tile (room, i % 60, i / 60)]++;
  g_assert_cmpint (counts[1] + counts[2], ==, 3600);
  g_assert_cmpfloat_with_epsilon (counts[2], 900, 100);

  paint (room, (KeepRect){ 5, 5, 1, 1 }, 3);
  paint (room, (KeepRect){ 6, 6, 1, 1 }, 4);
  found =
      keep_snapshot_find_fillable (keep_room_get_snapshot (room), &ink, fence, 0, 0, NULL, NULL);
  g_assert_cmpint (keep_region_count (found), ==, 3599);
}

static void
test_what_cannot_fit (void)
{
  g_autoptr (KeepProfile) profile = load_profile (VARIANTS);
  g_autoptr (KeepRoom) room = new_room (profile);
  g_autofree char *before = NULL;

  assert_ok (try_rect (room, (KeepRect){ 0, 0, 40, 40 }, 1, &error));
  before = dup_room_text (room);
  assert_fails (try_rect (room, (KeepRect){ 20, 20, 1, 1 }, 2, &error), KEEP_ERROR_INVALID,
                "“Land” has no tiles that would fit");
  assert_fails (try_rect (room, (KeepRect){ 20, 20, 1, 1 }, 3, &error), KEEP_ERROR_INVALID,
                "no such terrain");
  assert_taken (dup_room_text (room), before);
}

static void
test_turned_tiles (void)
{
  static const guint32 around[9] = { 0xc0000001, 0xc0000002, 0x60000001, 0xa0000002, 3,
                                     0x60000002, 0xa0000001, 2,          1 };
  g_autoptr (KeepProfile) profile = load_profile (
      "{" FLIPS ",'terrainSets':{'Land':{'transform':{'turn':true,'preferPlain':true},"
      "'terrains':[{}],'tiles':[{'id':1,'terrains':[0,0,0,0,0,0,0,1]},"
      "{'id':2,'terrains':[0,1,0,0,0,0,0,1]},{'id':3,'terrains':[0,1,0,1,0,1,0,1]}]}}}");
  g_autoptr (KeepRoom) room = new_room (profile);

  assert_ok (try_rect (room, (KeepRect){ 1, 1, 1, 1 }, 1, &error));
  for (int i = 0; i < 9; i++)
    g_assert_cmphex ((guint32) get_edit (room, i % 3, i / 3), ==, around[i]);
}

static void
test_edge_of_a_games_grid (void)
{
  Model model = { "corner" };
  g_autoptr (KeepProfile) whole = NULL;
  g_autoptr (KeepProfile) profile = NULL;
  g_autoptr (KeepRoom) room = NULL;

  add_transition (&model, 0, 1, any_shape);
  whole = new_profile (&model);
  profile = keep_profile_new_with_layout (whole, json ("{'layers':[{'at':'/map/{y}/{x}'}]}"),
                                          KEEP_LAYOUT_SAVED, NULL);
  room = try_room (json ("{'map':[[0,0,0],[0,0,0]]}"), profile, NULL);
  assert_ok (try_rect (room, (KeepRect){ 0, 0, 1, 1 }, 1, &error));
  assert_taken (dup_value (room, "/map"), "[[15,12,0],[9,8,0]]");
}

static void
test_edge_of_the_room (void)
{
  Model model = { "corner" };
  g_autoptr (KeepProfile) profile = NULL;
  g_autoptr (KeepRoom) room = NULL;

  add_transition (&model, 0, 1, any_shape);
  profile = new_profile (&model);
  room = try_room (json ("{'v':1,'size':{'w':2,'h':1},'terrain':[]}"), profile, NULL);
  assert_ok (try_rect (room, (KeepRect){ 0, 0, 2, 1 }, 1, &error));
  for (int i = 0; i < 12; i++)
    g_assert_cmpint (get_tile (room, i % 4 - 1, i / 4 - 1), ==, i == 5 || i == 6 ? 15 : 0);
}

static void
test_faults_in_the_profile (void)
{
  g_autoptr (KeepProfile) profile = load_profile (
      "{'terrainSets':{'Land':{'terrains':[{}],'tiles':["
      "{'id':1,'terrains':[0,2,0,1,0,1,0,1]},{'id':2,'terrains':[1,1]},"
      "{'id':3,'terrains':[0,1,0,1,0,1,0,1]},{'id':3,'terrains':[0,1,0,1,0,1,0,0]}]}}}");
  const char *const *problems = keep_profile_get_problems (profile);
  g_autoptr (KeepRoom) room = new_room (profile);

  assert_contains (problems[0], "eight numbers from 0 to 1");
  assert_contains (problems[1], "eight numbers from 0 to 1");
  assert_contains (problems[2], "same id");
  assert_ok (try_rect (room, (KeepRect){ 0, 0, 1, 1 }, 1, &error));
  g_assert_cmpint (get_edit (room, 0, 0), ==, 3);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/terrain-brush/agree/chain-of-corners", test_chain_of_corners);
  add_data_test ("/terrain-brush/agree/corners-over-nothing", "corner", test_over_nothing);
  add_data_test ("/terrain-brush/agree/edges-over-nothing", "edge", test_over_nothing);
  add_data_test ("/terrain-brush/agree/blobs-over-nothing", "mixed", test_over_nothing);
  add_data_test ("/terrain-brush/agree/edges-on-ground", "edge", test_on_ground);
  add_data_test ("/terrain-brush/agree/mixed-on-ground", "mixed", test_on_ground);
  add_data_test ("/terrain-brush/tiled/desert", "desert.tsx", test_tileds_example);
  add_data_test ("/terrain-brush/tiled/outside", "orthogonal-outside.tmx", test_tileds_example);
  add_data_test ("/terrain-brush/tiled/isometric", "isometric_grass_and_water.tmx",
                 test_tileds_example);
  add_data_test ("/terrain-brush/tiled/staggered", "isometric_staggered_grass_and_water.tmx",
                 test_tileds_example);
  add_test ("/terrain-brush/in-between-terrains", test_in_between_terrains);
  add_test ("/terrain-brush/a-road-has-no-stubs", test_a_road_has_no_stubs);
  add_test ("/terrain-brush/weights-and-fill", test_weights_and_fill);
  add_test ("/terrain-brush/what-cannot-fit", test_what_cannot_fit);
  add_test ("/terrain-brush/turned-tiles", test_turned_tiles);
  add_test ("/terrain-brush/edge-of-a-games-grid", test_edge_of_a_games_grid);
  add_test ("/terrain-brush/edge-of-the-room", test_edge_of_the_room);
  add_test ("/terrain-brush/faults-in-the-profile", test_faults_in_the_profile);
  return g_test_run ();
}
