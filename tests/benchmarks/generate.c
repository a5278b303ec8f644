/* Prints the seconds that each generator with noise takes on the plain path and on the widest. */

#include "config.h"

#include "terrain/keep-land-private.h"

#define ROUNDS 9

static double
time_path (const KeepLandscape *landscape, KeepPath path)
{
  KeepWorld world = { 88213, NULL, landscape->info.floor, 1024, landscape->info.height };
  KeepGrid grid = { 0, 0, 1, world.width, MIN (world.height, 512) };
  g_autofree guint32 *tiles = g_new (guint32, keep_grid_get_size (&grid));
  g_autoptr (GTimer) timer = g_timer_new ();

  keep_landscape_fill (landscape, path, &world, &grid, tiles);
  return g_timer_elapsed (timer, NULL);
}

int
main (void)
{
  static const KeepLandscape *const all[] = { &keep_caves, &keep_overworld, &keep_islands,
                                              &keep_one_ground };

  for (gsize i = 0; i < ROUNDS * G_N_ELEMENTS (all); i++)
    {
      const KeepLandscape *landscape = all[i % G_N_ELEMENTS (all)];

      g_print ("%s\t%f\t%f\n", landscape->info.name, time_path (landscape, KEEP_PATH_PLAIN),
               time_path (landscape, keep_find_widest_path ()));
    }
  return 0;
}
