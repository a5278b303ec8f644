/* Every host has a server, through which the editor, the commands and a game in another process
 * reach it. */

#include "config.h"

#include "server/keep-follower-private.h"
#include "server/keep-server-private.h"

#define MOST_PEERS 64

static gboolean
open_socket (gpointer data, KeepFolder *folder, GError **error)
{
  KeepServer *self = data;

  self->listener = keep_listener_new (self, folder, error);
  return self->listener != NULL;
}

static void
listen_to_peers (gpointer data)
{
  KeepServer *self = data;

  for (guint i = 0; i < self->peers->len; i++)
    keep_peer_listen (self->peers->pdata[i]);
}

static void
notify_game (gpointer data, const char *name, const char *params)
{
  KeepServer *self = data;

  if (self->game != NULL)
    keep_rpc_notify (self->game, name, params);
}

static gint64
ask_game_to_save (gpointer data, const char *params)
{
  KeepServer *self = data;

  return self->game != NULL ? keep_rpc_ask_to_save (self->game, params) : 0;
}

static void
close_connections (gpointer data)
{
  KeepServer *self = data;

  g_clear_pointer (&self->listener, keep_listener_free);
  keep_host_settle (self->host);
  for (guint i = 0; i < self->peers->len; i++)
    keep_peer_stop_listening (self->peers->pdata[i]);
  keep_host_settle (self->host);
  while (self->peers->len > 0)
    keep_server_drop_peer (self, self->peers->pdata[0]);
}

static void
free_server (gpointer data)
{
  g_ptr_array_unref (((KeepServer *) data)->peers);
  g_free (data);
}

/**
 * keep_host_new:
 * @folder: (type filename): of the rooms; it is made if need be
 * @profile: (nullable): %NULL for the one that governs the folder
 * @settings: (nullable): %NULL for the defaults
 *
 * Returns: (transfer full): a host that has touched no room yet. Connect to its signals, add the
 *   codecs, and start it.
 */
KeepHost *
keep_host_new (const char *folder, KeepProfile *profile, const KeepHostSettings *settings)
{
  static const KeepFrontend frontend = { open_socket,      listen_to_peers,   notify_game,
                                         ask_game_to_save, close_connections, free_server };
  KeepServer *server = g_new0 (KeepServer, 1);

  server->peers = g_ptr_array_new ();
  /* A peer has three descriptors. */
  server->n_free_places = CLAMP (keep_get_descriptor_limit () / 16, 1, MOST_PEERS);
  server->host = keep_host_new_with_frontend (folder, profile, settings, &frontend, server);
  return server->host;
}

/**
 * keep_host_serve_game:
 * @in: a descriptor to read the game's messages from; the end of it stops the host
 * @out: one for the answers and notifications
 *
 * For a game in another process. Call this before the host starts.
 */
void
keep_host_serve_game (KeepHost *self, int in, int out)
{
  KeepServer *server = keep_host_get_frontend (self);

  server->game = keep_peer_new (self, in, out, TRUE);
  g_ptr_array_add (server->peers, server->game);
}

void
keep_server_drop_peer (KeepServer *self, KeepPeer *peer)
{
  if (peer->followed != NULL)
    keep_hosted_room_unfollow (peer->followed, peer);
  if (peer == self->game)
    self->game = NULL;
  else
    g_atomic_int_inc (&self->n_free_places);
  g_ptr_array_remove (self->peers, peer);
  keep_peer_free (peer);
}
