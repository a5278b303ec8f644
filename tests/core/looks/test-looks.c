/* Animations, the corners of the profile's format, and its faults. */

#include "config.h"

#include "looks-model.h"
#include "terrain/keep-tiles-private.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

#define SHEET "'tileSize':6,'tilesets':{'s':{'image':'sheet.png'}},"
#define TORCH "{'id':1,'tileset':'s','frameDuration':100,'frames':[4,5,{'cell':6,'duration':300}]}"

static KeepRoom *
open_room (const char *profile_text, const char *text)
{
  g_autoptr (KeepProfile) profile = NULL;
  KeepRoom *room = NULL;

  write_sheet ();
  profile = load_profile (profile_text);
  g_assert_cmpstr (keep_profile_get_problems (profile)[0], ==, NULL);
  assert_ok (room = try_room (json (text), profile, &error));
  return room;
}

/* The top left pixel of a view of 4 × 4 cells. */
static guint32
draw (KeepRoom *room, double scale, guint32 time, KeepMotion *motion)
{
  KeepView view = { scale, 0, 0, (int) (4 * scale), (int) (4 * scale), 1, .time = time };
  g_autoptr (cairo_surface_t) picture = keep_render_plane (keep_room_get_snapshot (room), &view,
                                                           &KEEP_WHOLE_PLANE, motion, NULL, NULL);

  return *(guint32 *) cairo_image_surface_get_data (picture);
}

static void
test_frames_take_turns (void)
{
  static const guint32 cases[][3] = {
    { 0, 4, 100 }, { 99, 4, 1 }, { 100, 5, 100 }, { 250, 6, 250 }, { 500, 4, 100 },
  };
  g_autoptr (KeepRoom) room =
      open_room ("{" SHEET "'tiles':[" TORCH "]}", "{'terrain':[[0,0,1],[2,1,1],[9,9,1]]}");
  KeepMotion motion;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *look = g_strdup_printf ("%u; ", cases[i][1]);

      assert_taken (dup_look (room, "terrain", 0, 0, cases[i][0]), look);
      g_assert_cmphex (draw (room, 6, cases[i][0], &motion), ==,
                       get_texel ((int) cases[i][1], 0, 0));
      g_assert_cmpuint (motion.time_left, ==, cases[i][2]);
      g_assert_cmpmem (&motion.cells, sizeof (KeepRect), (&(KeepRect){ 0, 0, 3, 2 }),
                       sizeof (KeepRect));
    }
}

static void
test_what_is_not_seen_does_not_move (void)
{
  g_autoptr (KeepRoom) room =
      open_room ("{" SHEET "'tiles':[" TORCH ",{'id':2,'color':'#123456'}]}",
                 "{'terrain':[[1,1,1],[4,0,1]],'layers':[{'id':'roof','terrain':[[1,1,2]]},"
                 "{'id':'hidden','visible':false,'terrain':[[2,2,1]]}]}");
  KeepMotion motion;

  draw (room, 8, 0, &motion);
  g_assert_true (keep_rect_is_empty (motion.cells));
  paint (room, (KeepRect){ 3, 3, 1, 1 }, 1);
  draw (room, 8, 0, &motion);
  g_assert_false (keep_rect_is_empty (motion.cells));
  draw (room, 1, 0, &motion);
  g_assert_true (keep_rect_is_empty (motion.cells));
}

static void
test_a_large_picture_moves_too (void)
{
  g_autoptr (KeepRoom) room =
      open_room ("{" SHEET "'tiles':[{'id':1,'tileset':'s','frames':[4,5],'size':{'w':6,'h':12}}]}",
                 "{'terrain':[[0,1,1]]}");
  KeepMotion motion;

  g_assert_cmphex (draw (room, 6, 0, &motion), ==, get_texel (4, 0, 0));
  g_assert_cmphex (draw (room, 6, 250, &motion), ==, get_texel (5, 0, 0));
  g_assert_cmpuint (motion.time_left, ==, 150);
}

static void
test_a_sets_pictures_move (void)
{
  g_autoptr (KeepRoom) room = open_room (
      "{" SHEET "'tiles':[{'id':1,'autoTile':'a'}],'autoTiles':{'a':{'type':'edges','tileset':'s',"
      "'frameOffsets':[0,100],'cells':{'4':10,'64':{'frames':[20,21,22]},'85':30}}}}",
      "{'terrain':[[0,0,1],[1,0,1],[5,5,1]]}");

  assert_taken (dup_look (room, "terrain", 0, 0, 0), "10; ");
  assert_taken (dup_look (room, "terrain", 0, 0, 200), "110; ");
  assert_taken (dup_look (room, "terrain", 1, 0, 400), "22; ");
  /* The tile has no look of its own, so that of the fullest mask stands in. */
  assert_taken (dup_look (room, "terrain", 5, 5, 200), "130; ");
}

static void
test_packed_tiles_join_by_their_type (void)
{
  g_autoptr (KeepRoom) room =
      open_room ("{" SHEET "'tileFields':{'type':{'shift':4,'bits':8},'flipX':{'shift':0}},"
                 "'tiles':[{'id':1,'tileset':'s','cell':9,'autoTile':'a','frames':[9]}],"
                 "'autoTiles':{'a':{'type':'edges','tileset':'s','joins':[2],'cells':{'68':10}}}}",
                 "{'terrain':[[0,0,17],[1,0,17],[2,0,33]]}");

  assert_taken (dup_look (room, "terrain", 1, 0, 0), "10; ");
  assert_taken (dup_look (room, "terrain", 0, 0, 0), "9 x; ");
}

static void
test_a_sheets_cell_moves (void)
{
  g_autoptr (KeepRoom) room =
      open_room ("{'tileSize':6,'tilesets':{'s':{'image':'sheet.png','firstId':100}},"
                 "'tiles':[{'id':104,'frames':[4,9]}]}",
                 "{'terrain':[[0,0,104],[1,0,105]]}");

  assert_taken (dup_look (room, "terrain", 0, 0, 200), "9; ");
  assert_taken (dup_look (room, "terrain", 1, 0, 200), "5; ");
}

/* The looks of a small pond of @water in a meadow. */
static char *
dup_pond (const char *profile_text, int water)
{
  g_autoptr (KeepRoom) room = open_room (profile_text, "{'terrain':[]}");
  GString *looks = g_string_new (NULL);

  paint (room, (KeepRect){ 0, 0, 4, 4 }, TILE_MEADOW);
  paint (room, (KeepRect){ 1, 1, 2, 2 }, water);
  for (int i = 0; i < 16; i++)
    {
      g_autofree char *look = dup_look (room, "terrain", i % 4, i / 4, 300);

      g_string_append_printf (looks, "%s\n", look);
    }
  return g_string_free (looks, FALSE);
}

static void
test_built_in_looks_stay_beside_a_games (void)
{
  g_autofree char *ours = dup_pond ("{}", TILE_WATER);
  g_autofree char *taken =
      dup_pond ("{'builtIn':['tiles'],'tiles':[{'id':14,'color':'#123456'}]}", TILE_WATER);

  g_assert_null (strstr (ours, "tile"));
  assert_taken (dup_pond ("{" SHEET "'builtIn':['tiles'],'tiles':[" TORCH "]}", TILE_WATER), ours);
  assert_taken (dup_pond ("{'tiles':[{'id':7,'like':14},{'id':25,'like':25}]}", 7), ours);
  assert_contains (taken, "tile 14");
  g_assert_null (strstr (taken, "tile 25"));
}

static void
test_a_games_texts (void)
{
  g_autoptr (KeepRoom) room = open_room (
      "{" SHEET "'layout':{'layers':[{'at':'/map/{y}/{x}'}]},'tiles':[{'id':'sea','autoTile':'a'}],"
      "'autoTiles':{'a':{'type':'edges','tileset':'s','joins':['pier'],'cells':{'4':10,'68':11}}},"
      "'tileRules':[{'pattern':['?.p'],'key':{'p':['pier']},'tileset':'s','cells':12}]}",
      "{'map':[['sea','sea','pier','air','pier']]}");

  assert_taken (dup_look (room, "terrain", 0, 0, 0), "10; ");
  assert_taken (dup_look (room, "terrain", 1, 0, 0), "11; ");
  assert_taken (dup_look (room, "terrain", 3, 0, 0), "12; ");
}

static void
test_a_rule_keeps_to_its_layers (void)
{
  g_autoptr (KeepRoom) room =
      open_room ("{" SHEET "'tiles':[{'id':1,'color':'#123456'}],"
                 "'tileRules':[{'pattern':['#'],'layers':['top'],'tileset':'s','cells':12}]}",
                 "{'terrain':[[0,0,1]],'layers':[{'id':'top','terrain':[[0,0,1]]}]}");

  assert_taken (dup_look (room, "terrain", 0, 0, 0), "tile 1; ");
  assert_taken (dup_look (room, "top", 0, 0, 0), "tile 1; 12; ");
}

static void
test_chance_and_weights_hold (void)
{
  g_autoptr (KeepRoom) room =
      open_room ("{" SHEET "'tiles':[{'id':1,'color':'#123456'}],'tileRules':["
                 "{'pattern':['#'],'chance':0.4,'tileset':'s','cells':[{'cell':8,'weight':3},9]},"
                 "{'pattern':['#'],'chance':0.5,'tileset':'s','cells':7}]}",
                 "{'terrain':[]}");
  static const int expected[] = { 1200, 1200, 400 };
  int counts[3] = { 0 };

  paint (room, (KeepRect){ 0, 0, 80, 50 }, 1);
  for (int i = 0; i < 4000; i++)
    {
      g_autofree char *look = dup_look (room, "terrain", i % 80, i / 80, 0);
      char cell = look[strlen ("tile 1; ")];

      if (cell != '\0')
        counts[cell - '7']++;
    }
  for (int i = 0; i < 3; i++)
    g_assert_cmpint (abs (counts[i] - expected[i]), <, 100);
}

#define SET(members) "'autoTiles':{'a':{'tileset':'s'," members "}}"
#define RULE(members) "'tileRules':[{'tileset':'s','cells':1," members "}]"

static void
test_faults_are_named (void)
{
  static const char *const cases[][2] = {
    { "'tiles':[{'id':1,'autoTile':'b'}]", "no auto-tile set called “b”" },
    { "'tiles':[{'id':1,'color':'#123456','frames':[1,2]}]", "needs a tileset" },
    { "'tiles':[{'id':1,'tileset':'s','frames':[1,5000]}]", "no such cell" },
    { "'tiles':[{'id':1,'tileset':'s','frames':[{'cell':1,'duration':0},2]}]", "at least 10" },
    { "'tiles':[{'id':1,'tileset':'s','frames':['x']}]", "number of a cell" },
    { SET ("'type':'hex','cells':{}"), "must be one of" },
    { SET ("'type':'blob','cells':{'2':1}"), "has no mask “2”" },
    { SET ("'type':'dualGrid','cells':{'0':1}"), "has no mask “0”" },
    { SET ("'type':'edges','cells':{'n':1}"), "has no mask “n”" },
    { SET ("'type':'edges','cells':{'0':[]}"), "cannot be empty" },
    { SET ("'type':'edges','cells':{'0':{'cell':1,'weight':0}}"), "at least 1" },
    { SET ("'type':'edges','cells':{'0':1},'frameOffsets':[0,-2]"), "no such cell" },
    { SET ("'type':'edges','cells':{'0':1},'joins':['rock']"), "group called “rock”" },
    { SET ("'type':'edges','cells':{'0':1},'joins':[null]"), "a tile’s id" },
    { "'autoTiles':{'a':{'type':'blob','tileset':'t','cells':{}}}", "no tileset called “t”" },
    { RULE ("'pattern':['##']"), "1, 3 or 5" },
    { RULE ("'pattern':['#','#','#','#','#','#','#']"), "1, 3 or 5" },
    { RULE ("'pattern':['#','###','#']"), "1, 3 or 5" },
    { RULE ("'pattern':['ö#']"), "1, 3 or 5" },
    { RULE ("'pattern':[]"), "1, 3 or 5" },
    { RULE ("'pattern':['?g?']"), "symbol “g”" },
    { RULE ("'pattern':['?.n'],'key':{'n':{'not':[1]}}"), "at least one tile" },
    { RULE ("'pattern':['z'],'key':{'z':[0]}"), "at least one tile" },
    { RULE ("'pattern':['#'],'chance':2"), "at most 1" },
    { "'tileRules':[7]", "must be an object" },
  };

  write_sheet ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf ("{" SHEET "%s}", cases[i][0]);
      g_autoptr (KeepProfile) profile = load_profile (text);
      g_autoptr (KeepRoom) room = try_room (json ("{'terrain':[[0,0,1]]}"), profile, NULL);

      g_assert_nonnull (keep_profile_get_problems (profile)[0]);
      assert_contains (keep_profile_get_problems (profile)[0], cases[i][1]);
      g_assert_cmphex (draw (room, 6, 0, NULL), >=, 0xff000000);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/looks/frames-take-turns", test_frames_take_turns);
  add_test ("/looks/what-is-not-seen-does-not-move", test_what_is_not_seen_does_not_move);
  add_test ("/looks/a-large-picture-moves-too", test_a_large_picture_moves_too);
  add_test ("/looks/a-sets-pictures-move", test_a_sets_pictures_move);
  add_test ("/looks/packed-tiles-join-by-their-type", test_packed_tiles_join_by_their_type);
  add_test ("/looks/a-sheets-cell-moves", test_a_sheets_cell_moves);
  add_test ("/looks/built-in-looks-stay-beside-a-games", test_built_in_looks_stay_beside_a_games);
  add_test ("/looks/a-games-texts", test_a_games_texts);
  add_test ("/looks/a-rule-keeps-to-its-layers", test_a_rule_keeps_to_its_layers);
  add_test ("/looks/chance-and-weights-hold", test_chance_and_weights_hold);
  add_test ("/looks/faults-are-named", test_faults_are_named);
  return g_test_run ();
}
