#include "config.h"

#include "support.h"
#include "terrain/keep-land-private.h"

static guint32 *
generate (const char *name, guint64 seed, const char *floor, KeepGrid grid)
{
  g_autoptr (KeepGenerator) generator = keep_generator_new_builtin (name);
  const KeepGeneratorInfo *info = keep_generator_get_info (generator);
  KeepWorld world = { seed, NULL, floor != NULL ? floor : info->floor, info->width, info->height };
  guint32 *tiles = g_new (guint32, keep_grid_get_size (&grid));

  assert_ok (keep_generator_fill (generator, &world, &grid, tiles, &error));
  return tiles;
}

static guint32
tile_at (const char *name, guint64 seed, const char *floor, gint32 x, gint32 y)
{
  g_autofree guint32 *tiles = generate (name, seed, floor, (KeepGrid){ x, y, 1, 1, 1 });

  return tiles[0];
}

/* People's worlds rest on these. Never update a sum: a changed terrain needs a new stamp. */
static void
assert_golden (const char *name, KeepLayer layer, const char *expected)
{
  static const guint64 seeds[] = { 0, 88213, G_MAXUINT64 - 4 };
  static const KeepGrid grids[] = { { -20, -20, 1, 300, 300 },
                                    { -64, -64, 7, 300, 160 },
                                    { 0, 0, 160, 129, 129 },
                                    { -(1 << 30), -(1 << 30), 1 << 26, 33, 33 } };
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_MD5);

  for (gsize j = 0; j < G_N_ELEMENTS (seeds) * G_N_ELEMENTS (grids); j++)
    {
      KeepGrid grid = grids[j % G_N_ELEMENTS (grids)];
      g_autofree guint32 *tiles = NULL;

      grid.layer = layer;
      tiles = generate (name, seeds[j / G_N_ELEMENTS (grids)], NULL, grid);
      for (gsize k = 0; k < keep_grid_get_size (&grid); k++)
        g_checksum_update (sum, &(guchar){ tiles[k] }, 1);
    }
  g_assert_cmpstr (g_checksum_get_string (sum), ==, expected);
}

static void
test_golden (void)
{
  static const char *const sums[][2] = {
    { "one ground", "cae4c9a2232ab701bb98b9fdca5e3cd7" },
    { "islands", "368797e88fedb4b4bad02f0dbd1a0580" },
    { "caves", "3f9023fc242d8587524768be9356b6d2" },
    { "overworld", "2cedff61f0f0beb9ef85e3284116bdfd" },
    { "flat", "8aae3cc1462854a387b61292627f24a5" },
    { "empty", "ca6751f524d13368b67fedf435977594" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (sums); i++)
    assert_golden (sums[i][0], KEEP_MAIN_LAYER, sums[i][1]);
}

static void
test_golden_backdrops (void)
{
  static const char *const sums[][2] = {
    { "one ground", "140bd58a1e12417414faedbbc09ac282" },
    { "islands", "188f5a5ee06a158a9d39809d7588a7d5" },
    { "caves", "9940d9433bbc21d0aec10199e28988ed" },
    { "flat", "aed4ef45aea2ae9ef13edff8126246aa" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (sums); i++)
    assert_golden (sums[i][0], keep_layer_from_id ("backdrop"), sums[i][1]);
}

static void
test_a_cell_is_the_same_in_any_grid (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (const char *const *name = keep_generator_list_builtin (); *name != NULL; name++)
    {
      KeepGrid grid = { -30, -9, 3, 300, 90 };
      g_autofree guint32 *tiles = generate (*name, 5, NULL, grid);

      for (int i = 0; i < 300; i++)
        {
          gint32 column = g_rand_int_range (random, 0, grid.columns);
          gint32 row = g_rand_int_range (random, 0, grid.rows);

          g_assert_cmpuint (tile_at (*name, 5, NULL, grid.x + column * 3, grid.y + row * 3), ==,
                            tiles[row * grid.columns + column]);
        }
    }
}

static void
test_floors (void)
{
  for (const char *const *name = keep_generator_list_builtin (); *name != NULL; name++)
    {
      g_autoptr (KeepGenerator) generator = keep_generator_new_builtin (*name);
      gint32 bottom = keep_generator_get_info (generator)->height - 1;

      g_assert_cmpuint (tile_at (*name, 1, "lava", 9, bottom), ==, TILE_LAVA);
      g_assert_cmpuint (tile_at (*name, 1, "bedrock", 9, bottom), ==, TILE_BEDROCK);
      g_assert_cmpuint (tile_at (*name, 1, "none", 9, bottom), ==, TILE_AIR);
      g_assert_cmpuint (tile_at (*name, 1, "water", 9, bottom), ==,
                        g_str_equal (*name, "overworld") ? TILE_DEEP_WATER : TILE_WATER);
    }
}

static void
test_a_homestead_has_ground_under_it (void)
{
  for (guint64 seed = 88200; seed < 88230; seed++)
    for (gint32 x = 12; x <= 22; x++)
      {
        g_assert_cmpuint (tile_at ("one ground", seed, NULL, x, 4), ==, TILE_GRASS);
        g_assert_false (
            keep_profile_is_solid (builtin_profile (), tile_at ("one ground", seed, NULL, x, 3)));
      }
}

static void
test_text_seeds (void)
{
  g_autoptr (KeepRoom) room = load_room ("{'seed':'a','gen':'flat'}");

  /* FNV-1a's published value for "a". */
  g_assert_cmphex (
      keep_base_get_world (keep_snapshot_get_base (keep_room_get_snapshot (room)))->seed, ==,
      0xaf63dc4c8601ec8c);
}

static void
test_every_path_gives_the_same_bits (void)
{
  static const KeepLandscape *const all[] = { &keep_one_ground, &keep_islands, &keep_caves,
                                              &keep_overworld, &keep_flat };
  g_autoptr (GRand) random = g_rand_new_with_seed (6);

  for (int round = 0; round < 200; round++)
    {
      const KeepLandscape *landscape = all[round % G_N_ELEMENTS (all)];
      int reach = 1 << g_rand_int_range (random, 5, 30);
      KeepWorld world = { (guint64) g_rand_int (random) << 20, NULL, "lava", reach, reach };
      KeepGrid grid = { g_rand_int_range (random, -reach, reach),
                        g_rand_int_range (random, -20, reach), g_rand_int_range (random, 1, 40),
                        g_rand_int_range (random, 1, 300), 4 };
      guint32 plain[1200];
      guint32 wide[1200];

      keep_landscape_fill (landscape, KEEP_PATH_PLAIN, &world, &grid, plain);
      for (KeepPath path = KEEP_PATH_BASELINE; path <= keep_find_widest_path (); path++)
        {
          keep_landscape_fill (landscape, path, &world, &grid, wide);
          g_assert_cmpmem (plain, 4 * keep_grid_get_size (&grid), wide,
                           4 * keep_grid_get_size (&grid));
        }
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/generators/every-path-gives-the-same-bits", test_every_path_gives_the_same_bits);
  add_test ("/generators/golden", test_golden);
  add_test ("/generators/golden-backdrops", test_golden_backdrops);
  add_test ("/generators/a-cell-is-the-same-in-any-grid", test_a_cell_is_the_same_in_any_grid);
  add_test ("/generators/floors", test_floors);
  add_test ("/generators/a-homestead-has-ground-under-it", test_a_homestead_has_ground_under_it);
  add_test ("/generators/text-seeds", test_text_seeds);
  return g_test_run ();
}
