/* Pictures of layers, of games' own tiles, and of their records. */

#include "config.h"

#include <math.h>

#include "profile/keep-profile-private.h"
#include "support.h"
#include "terrain/keep-tiles-private.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

#define COLORS                                                                                     \
  "'tiles':[{'id':1,'color':'#ff0000'},{'id':2,'color':'#00ff00'},{'id':3,'color':'#0000ff'}]"
#define ROW_LAYOUT "'layout':{'layers':[{'at':'/map/{y}/{x}'}]}"

static KeepRoom *
open_room (const char *profile_text, const char *text)
{
  g_autoptr (KeepProfile) profile = load_profile (profile_text);
  KeepRoom *room = NULL;

  g_assert_null (keep_profile_get_problems (profile)[0]);
  assert_ok (room = try_room (json (text), profile, &error));
  return room;
}

/* The pixel in the middle of a cell. */
static guint32
look_at (KeepRoom *room, gint64 x, gint64 y, KeepView view)
{
  g_autoptr (cairo_surface_t) surface = NULL;

  view.scale = view.scale > 0 ? view.scale : 1;
  view.x = (gint64) floor (((double) x + 0.5) * view.scale);
  view.y = (gint64) floor (((double) y + 0.5) * view.scale);
  view.width = view.height = 1;
  view.density = 1;
  assert_ok (surface = keep_render (keep_room_get_snapshot (room), &view, NULL, &error));
  return *(guint32 *) cairo_image_surface_get_data (surface);
}

static guint32
get_color (KeepRoom *room, gint64 x, gint64 y)
{
  return look_at (room, x, y, (KeepView){ 1 });
}

static int
get_distance (guint32 a, guint32 b)
{
  int most = 0;

  for (int shift = 0; shift < 32; shift += 8)
    most = MAX (most, abs ((int) (a >> shift & 255) - (int) (b >> shift & 255)));
  return most;
}

/* The model paints back to front, in floating point. */
static void
test_layers_blend_as_a_painter_would (void)
{
  static const double scales[] = { 32, 1, 1 / 3.0, 1 / 48.0 };
  g_autoptr (GRand) random = g_rand_new_with_seed (13);

  for (int round = 0; round < 100; round++)
    {
      g_autoptr (GString) text = g_string_new ("{'terrain':[[0,0,1]],'layers':[");
      g_autoptr (KeepRoom) room = NULL;
      int main_place = g_rand_int_range (random, 0, 4);
      double channels[3] = { 0 };
      guint32 expected = 0xff;

      for (int i = 0; i < 4; i++)
        {
          int tile = i == main_place ? 1 : g_rand_int_range (random, 0, 4);
          int percent = i == main_place ? 100 : g_rand_int_range (random, 0, 101);
          gboolean is_visible = i == main_place || g_rand_int_range (random, 0, 4) > 0;

          if (i == main_place)
            g_string_append (text, "{'id':'terrain'},");
          else
            g_string_append_printf (
                text, "{'id':'l%d','opacity':%de-2,'visible':%s,'terrain':[[0,0,%d]]},", i, percent,
                is_visible ? "true" : "false", tile);
          for (int c = 0; c < 3 && tile != 0 && is_visible; c++)
            channels[c] += (255 * (c + 1 == tile) - channels[c]) * percent / 100;
        }
      for (int c = 0; c < 3; c++)
        expected = expected << 8 | (guint32) lround (channels[c]);
      room = open_room ("{" COLORS "}", g_string_append (text, "]}")->str);
      g_assert_cmpint (
          get_distance (look_at (room, 0, 0, (KeepView){ scales[round % 4] }), expected), <=, 5);
    }
}

static void
test_one_layer_alone_or_with_the_others_dimmed (void)
{
  g_autoptr (KeepRoom) room = open_room (
      "{" COLORS "}", "{'terrain':[[0,0,1],[1,0,1]],'layers':[{'id':'roofs','terrain':[[0,0,2]]},"
                      "{'id':'notes','visible':false,'opacity':0.5,'terrain':[[0,0,3]]}]}");
  KeepView notes = { .flags = KEEP_SHOW_ONE_LAYER, .layer = keep_layer_from_id ("notes") };

  g_assert_cmphex (get_color (room, 0, 0), ==, 0xff00ff00);
  g_assert_cmphex (look_at (room, 0, 0, (KeepView){ .flags = KEEP_SHOW_ONE_LAYER }), ==,
                   0xffff0000);
  g_assert_cmphex (look_at (room, 0, 0, notes), ==, 0xff0000ff);
  g_assert_cmphex (look_at (room, 1, 0, notes), ==, get_color (room, 9, 9));
  g_assert_cmpint (
      get_distance (look_at (room, 0, 0, (KeepView){ .flags = KEEP_SHOW_DIM_OTHERS }), 0xffb24c00),
      <=, 2);
}

static void
test_a_large_picture_stays_in_its_layer (void)
{
  g_autoptr (KeepRoom) room = open_room (
      "{'tiles':[{'id':1,'like':4,'size':{'w':64,'h':32}},{'id':2,'color':'#00ff00'}]}",
      "{'terrain':[[0,0,1],[0,1,2],[1,1,2]],'layers':[{'id':'top','terrain':[[1,0,2],[0,1,1]]}]}");

  g_assert_cmphex (look_at (room, 1, 0, (KeepView){ 16 }), ==, 0xff00ff00);
  g_assert_cmphex (look_at (room, 1, 1, (KeepView){ 16 }), !=, 0xff00ff00);
}

static void
test_a_cellar_shows_a_wall_under_any_palette (void)
{
  const char *text = "{'seed':1,'gen':'flat','terrain':[[0,4,0],[0,6,0],[0,20,0],[1,6,0]],"
                     "'layers':[{'id':'backdrop','terrain':[[1,6,0]]},{'id':'terrain'}]}";
  g_autoptr (KeepRoom) ours = load_room (text);
  g_autoptr (KeepRoom) theirs = open_room ("{'tiles':[{'id':34,'color':'#ff00ff'}]}", text);
  guint32 sky = get_color (ours, 0, 0);

  g_assert_cmphex (get_color (ours, 0, 4), ==, sky);
  g_assert_cmphex (get_color (ours, 1, 6), ==, sky);
  g_assert_cmpint (get_distance (get_color (ours, 0, 6), 0xff000000), <, 80);
  g_assert_cmpint (get_distance (get_color (ours, 0, 20), 0xff000000), <, 80);
  g_assert_cmphex (get_color (theirs, 0, 6), ==, get_color (ours, 0, 6));
}

static void
test_a_games_numbers_are_not_ours (void)
{
  g_autoptr (KeepRoom) room = open_room ("{" ROW_LAYOUT "}", "{'map':[[1,2,3,4,5,6,7,8,0]]}");
  KeepProfile *profile = keep_snapshot_get_profile (keep_room_get_snapshot (room));
  g_autoptr (GArray) palette = keep_profile_list_tiles (profile);

  g_assert_cmpuint (palette->len, ==, 0);
  g_assert_false (keep_profile_is_solid (profile, 1));
  assert_taken (keep_profile_dup_tile_label (profile, 1), "Tile 1 (1)");
  for (int a = 0; a < 9; a++)
    for (int b = 0; b < a; b++)
      g_assert_cmpint (get_distance (get_color (room, a, 0), get_color (room, b, 0)), >, 24);
  /* No chequers around a grid, as there are on an unknown base. */
  g_assert_cmphex (look_at (room, 0, 1, (KeepView){ 16 }), ==,
                   look_at (room, 1, 1, (KeepView){ 16 }));
}

static void
test_names_suggest_looks (void)
{
  static const struct
  {
    const char *name;
    int tile;
  } cases[] = {
    { "grass", TILE_GRASS },
    { "GrassTile", TILE_GRASS },
    { "WATER", TILE_WATER },
    { "t_dirt", TILE_DIRT },
    { "stone2", TILE_STONE },
    { "minecraft:oak_planks", TILE_PLANKS },
    { "coal_ore", TILE_COAL },
    { "tiles/sand.png", TILE_SAND },
    { "oak_leaves", TILE_LEAVES },
    { "minecraft:air", TILE_AIR },
    { "None", TILE_AIR },
    { "", TILE_AIR },
    { "empty_chest", -1 },
    { "chair", -1 },
    { "t", -1 },
    { "höhle", -1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpint (keep_read_tile_name (cases[i].name).tile, ==, cases[i].tile);
}

static void
test_text_tiles (void)
{
  g_autoptr (KeepRoom) room = open_room (
      "{'tiles':[{'id':'lamp','name':'Lamp','color':'#ffee00','solid':true},{'id':'water'}],"
      "'layout':{'layers':[{'at':'/map/{y}/{x}'},{'id':'top','at':'/top/{y}/{x}','empty':'x'}]}}",
      "{'map':[['lamp','oak_planks','birch_planks','zork','water','#102030']],"
      "'top':[['x','none','air','empty','x','x']]}");
  KeepProfile *profile = keep_snapshot_get_profile (keep_room_get_snapshot (room));

  g_assert_cmphex (get_color (room, 0, 0), ==, 0xffffee00);
  g_assert_cmphex (get_color (room, 1, 0), !=, get_color (room, 2, 0));
  g_assert_cmpint (get_distance (get_color (room, 1, 0), get_color (room, 2, 0)), <, 45);
  /* It must not depend on the order in which this process met its texts. */
  g_assert_cmphex (get_color (room, 3, 0), ==, 0xffaccd6d);
  g_assert_cmpuint (get_color (room, 4, 0) & 255, >, 2UL * (get_color (room, 4, 0) >> 16 & 255));
  g_assert_cmphex (get_color (room, 5, 0), ==, 0xff102030);
  g_assert_true (keep_profile_is_solid (profile, keep_tile_from_text ("lamp")));
  g_assert_false (keep_profile_knows_tile (profile, keep_tile_from_text ("zork")));
  assert_taken (keep_profile_dup_tile_label (profile, keep_tile_from_text ("lamp")), "Lamp (lamp)");
  assert_taken (keep_profile_dup_tile_label (profile, keep_tile_from_text ("zork")), "zork");
}

static void
test_records_stand_in_their_cells_with_y_upwards (void)
{
  g_autoptr (KeepRoom) room =
      open_room ("{'layout':{'yUp':true,'layers':[{'at':'/map/{y}/{x}'}],'records':["
                 "{'kind':'players','at':'/hero','x':'/x','y':'/y','unitsPerTile':1},"
                 "{'kind':'mobs','at':'/mobs/*','x':'/0','y':'/1','unitsPerTile':1}]}}",
                 "{'map':[[1,1,1,1],[1,1,1,1]],'hero':{'x':0,'y':1},'mobs':[[3,0]]}");
  KeepView view = { 32, .density = 1 };
  guint32 ground = get_color (room, 2, -2);

  for (int i = 0; i < 2; i++)
    {
      g_autofree char *part = NULL;
      KeepHandle picked =
          keep_pick (keep_room_get_snapshot (room), &view, 0.5 + 3 * i, -1.5 + i, &part);

      g_assert_cmpuint (picked, ==,
                        get_handle (room, i == 0 ? KEEP_KIND_PLAYERS : KEEP_N_OWN_KINDS, 0));
      g_assert_cmphex (look_at (room, 3L * i, i - 2, view), !=, ground);
    }
}

static void
test_a_diff_marks_every_layer (void)
{
  g_autoptr (KeepRoom) before = load_room ("{'terrain':[[0,0,1]]}");
  g_autoptr (KeepRoom) after =
      load_room ("{'terrain':[],'layers':[{'id':'a','terrain':[[0,0,1],[9,0,1]]}]}");
  g_autoptr (KeepDiff) diff =
      keep_diff_new (keep_room_get_snapshot (before), keep_room_get_snapshot (after), NULL, NULL);
  g_autoptr (cairo_surface_t) marks = keep_render_changes (diff, &(KeepView){ 3, 0, 0, 30, 1, 1 });
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (marks);

  g_assert_cmphex (pixels[1], ==, 0xff000000 | keep_diff_action_get_color (KEEP_DIFF_ADDED));
  g_assert_cmphex (pixels[28], ==, pixels[1]);
  g_assert_cmphex (pixels[15], ==, 0);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/render/layers-blend-as-a-painter-would", test_layers_blend_as_a_painter_would);
  add_test ("/render/one-layer-alone-or-with-the-others-dimmed",
            test_one_layer_alone_or_with_the_others_dimmed);
  add_test ("/render/a-large-picture-stays-in-its-layer", test_a_large_picture_stays_in_its_layer);
  add_test ("/render/a-cellar-shows-a-wall-under-any-palette",
            test_a_cellar_shows_a_wall_under_any_palette);
  add_test ("/render/a-games-numbers-are-not-ours", test_a_games_numbers_are_not_ours);
  add_test ("/render/names-suggest-looks", test_names_suggest_looks);
  add_test ("/render/records-stand-in-their-cells-with-y-upwards",
            test_records_stand_in_their_cells_with_y_upwards);
  add_test ("/render/a-diff-marks-every-layer", test_a_diff_marks_every_layer);
  add_test ("/render/text-tiles", test_text_tiles);
  return g_test_run ();
}
