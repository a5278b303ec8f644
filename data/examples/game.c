/* A game loop that keeps its world with libtilekeep. Ana walks east and lays a path; run it again,
 * and she goes on from there.
 *
 *   cc game.c $(pkg-config --cflags --libs tilekeep) -o game && ./game ROOMS_FOLDER */

#include <tilekeep.h>

#define TILE 32
#define PLANKS 3
#define N_STEPS 30

static void
on_joined (KeepJson result, const GError *error, gpointer column)
{
  gint64 x = 0;

  keep_json_get_int (keep_json_lookup (result, "/record/pos/x"), &x);
  *(gint64 *) column = x / TILE;
}

static gboolean
step (KeepHostedRoom *room, gint64 column, GError **error)
{
  g_autofree char *ana = keep_json_format ("{'id':'p-ana','pos':{'x':%l,'y':96}}", column * TILE);

  return keep_hosted_room_put (room, &(KeepPut){ KEEP_KIND_PLAYERS, ana }, NULL, NULL, error) &&
         keep_hosted_room_set_tiles (room, NULL, &(KeepEdit){ column, 4, PLANKS }, 1, NULL, NULL,
                                     error);
}

static gboolean
play (KeepHost *host, GError **error)
{
  KeepHostedRoom *room = keep_host_get_room (host, "path", NULL);
  gint64 column = -1;

  if (room == NULL)
    room = keep_host_create_room (host, "{\"id\":\"path\",\"gen\":\"flat\"}", NULL, NULL, error);
  if (room == NULL)
    return FALSE;
  keep_hosted_room_join (room, "p-ana", on_joined, &column);
  /* The tick turns FALSE on SIGINT and SIGTERM. */
  for (int n_steps = 0; n_steps < N_STEPS && keep_host_tick (host); g_usleep (G_USEC_PER_SEC / 60))
    {
      if (column < 0)
        continue;
      if (!step (room, ++column, error))
        return FALSE;
      n_steps++;
    }
  g_print ("Ana is at column %d\n", (int) column);
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (KeepHost) host = keep_host_new (argc > 1 ? argv[1] : "rooms", NULL, NULL);
  g_autoptr (GError) error = NULL;

  if (keep_host_start (host, &error) && play (host, &error) && keep_host_stop (host, &error))
    return 0;
  g_printerr ("%s\n", error->message);
  return 1;
}
