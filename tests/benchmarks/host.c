/* host FOLDER STORE SYNC_MILLISECONDS: a game at 60 Hz with 200 rooms and 10,000 edits a second.
 * Prints the 99th percentile of a tick's seconds in our calls, and how many saves ended. */

#define _GNU_SOURCE

#include <dlfcn.h>
#include <tilekeep.h>
#include <unistd.h>

#define N_ROOMS 200
#define TICKS_A_SECOND 60
#define EDITS_A_TICK (10000 / TICKS_A_SECOND + 1)
#define N_TICKS 1200
#define PERCENTILE_99 1188

static int sync_milliseconds;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int
fsync (int fd)
{
  g_usleep (g_atomic_int_get (&sync_milliseconds) * G_TIME_SPAN_MILLISECOND);
  return ((int (*) (int)) dlsym (RTLD_NEXT, "fsync")) (fd);
}

int
fdatasync (int fd)
{
  return fsync (fd);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static void
count (gpointer n_saves)
{
  ++*(int *) n_saves;
}

/* Four of five are tiles, and the fifth moves a player. */
static void
edit (KeepHostedRoom *room, int number, GRand *random)
{
  int x = g_rand_int_range (random, 0, 512);
  int y = g_rand_int_range (random, 0, 512);
  char player[160];

  if (number % 5 != 0)
    {
      keep_hosted_room_set_tiles (room, NULL, &(KeepEdit){ x, y, 3 }, 1, NULL, NULL, NULL);
      return;
    }
  g_snprintf (player, sizeof player,
              "{\"id\":\"p%d\",\"pos\":{\"x\":%d,\"y\":%d},\"survival\":{\"health\":80},"
              "\"inventory\":[{\"item\":\"wood\",\"count\":4}]}",
              x % 8, x * 32, y * 32);
  keep_hosted_room_put (room, &(KeepPut){ KEEP_KIND_PLAYERS, player }, NULL, NULL, NULL);
}

static int
compare (gconstpointer a, gconstpointer b)
{
  return (int) (*(const gint64 *) a - *(const gint64 *) b);
}

int
main (int argc, char **argv)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (KeepHost) host = NULL;
  KeepHostedRoom *rooms[N_ROOMS];
  gint64 costs[N_TICKS];
  KeepHostSettings settings;
  int n_saves = 0;
  gint64 start;

  keep_host_settings_init (&settings);
  settings.uses_sqlite = g_str_equal (argv[2], "sqlite");
  host = keep_host_new (argv[1], NULL, &settings);
  if (!keep_host_start (host, NULL))
    return 2;
  for (int i = 0; i < N_ROOMS; i++)
    {
      g_autofree char *room = g_strdup_printf ("{\"id\":\"r%d\"}", i);

      rooms[i] = keep_host_create_room (host, room, NULL, NULL, NULL);
    }
  keep_host_save_all (host, NULL, NULL);
  keep_host_settle (host);
  g_signal_connect_swapped (host, "event::chunks.saved", G_CALLBACK (count), &n_saves);
  g_atomic_int_set (&sync_milliseconds, (int) g_ascii_strtoll (argv[3], NULL, 10));

  start = g_get_monotonic_time ();
  for (int tick = 0; tick < N_TICKS; tick++)
    {
      gint64 began = g_get_monotonic_time ();

      for (int i = 0; i < EDITS_A_TICK; i++)
        edit (rooms[g_rand_int_range (random, 0, N_ROOMS)], i, random);
      keep_host_tick (host);
      costs[tick] = g_get_monotonic_time () - began;
      g_usleep (MAX (
          start + (gint64) (tick + 1) * G_USEC_PER_SEC / TICKS_A_SECOND - began - costs[tick], 0));
    }
  qsort (costs, G_N_ELEMENTS (costs), sizeof *costs, compare);
  g_print ("%f %d\n", (double) costs[PERCENTILE_99] / G_USEC_PER_SEC, n_saves);
  g_atomic_int_set (&sync_milliseconds, 0);
  return keep_host_stop (host, NULL) ? 0 : 2;
}
