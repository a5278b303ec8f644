/* Every host has a server, through which the editor, the commands and a game in another process
 * reach it. It is the game thread's, but for the handlers that say otherwise. */

#include "config.h"

#include "host/keep-frontend-private.h"
#include "server/keep-listener-private.h"
#include "server/keep-message-private.h"

#define MOST_CLIENTS 64
/* One client is allowed for each so many descriptors. It takes up to three: its socket, and the
 * databases of two snapshots. */
#define DESCRIPTORS_PER_CLIENT 16

typedef struct
{
  KeepHost *host;
  KeepListener *listener;
  GPtrArray *callers;
  KeepCaller *game; /* NULL for one in C */
  gint64 last_question;
} KeepServer;

typedef struct
{
  KeepServer *server;
  GSocket *socket;
} Accepted;

static KeepCaller *
add_caller (KeepServer *self, KeepLineChannel *channel, gboolean is_game)
{
  KeepCaller *caller = g_new0 (KeepCaller, 1);

  caller->host = self->host;
  caller->is_game = is_game;
  caller->peer = keep_peer_new (channel, is_game);
  caller->follower = keep_follower_new (caller->peer);
  g_ptr_array_add (self->callers, caller);
  return caller;
}

static void
drop_caller (KeepServer *self, KeepCaller *caller)
{
  g_ptr_array_remove (self->callers, caller);
  keep_follower_free (caller->follower);
  keep_peer_free (caller->peer);
  if (caller == self->game)
    self->game = NULL;
  else if (self->listener != NULL)
    keep_listener_return_place (self->listener);
  g_free (caller);
}

/* The end of the game's input stops the host cleanly. */
static void
handle_end (gpointer data)
{
  KeepCaller *caller = data;

  caller->is_asked = FALSE;
  if (caller->is_game)
    {
      keep_host_drop_questions (caller->host);
      keep_host_request_stop (caller->host);
    }
  else if (!keep_host_is_stopping (caller->host))
    drop_caller (keep_host_get_frontend (caller->host), caller);
}

/* On the peer's thread, where freeing a large snapshot costs the game nothing. */
static void
on_peer_ended (gpointer data)
{
  KeepCaller *caller = data;

  keep_held_snapshots_release_all (keep_follower_get_snapshots (caller->follower));
  keep_host_invoke (caller->host, handle_end, caller);
}

/* On the peer's thread. */
static void
on_line_received (GString *line, const GError *failure, gpointer caller)
{
  keep_message_receive (caller, line, failure);
}

static void
listen_to_callers (gpointer data)
{
  static const KeepPeerHandler handler = { on_line_received, on_peer_ended };
  KeepServer *self = data;

  for (guint i = 0; i < self->callers->len; i++)
    {
      KeepCaller *caller = self->callers->pdata[i];

      keep_peer_listen (caller->peer, &handler, caller);
    }
}

static void
add_client (gpointer data)
{
  g_autofree Accepted *accepted = data;
  g_autoptr (GSocket) socket = accepted->socket;
  KeepServer *self = accepted->server;

  if (self->listener == NULL)
    return;
  add_caller (self, keep_line_channel_new_for_socket (socket), FALSE);
  if (keep_host_is_running (self->host))
    listen_to_callers (self);
}

/* On the listener's thread. */
static void
on_accepted (GSocket *socket, gpointer data)
{
  Accepted accepted = { data, socket };

  keep_host_invoke (accepted.server->host, add_client, g_memdup2 (&accepted, sizeof accepted));
}

/* On the listener's thread. */
static gboolean
on_stop_signal (gpointer data)
{
  KeepServer *self = data;

  keep_host_invoke (self->host, (KeepHostFunc) keep_host_request_stop, self->host);
  return G_SOURCE_CONTINUE;
}

static gboolean
open_socket (gpointer data, KeepFolder *folder, GError **error)
{
  KeepServer *self = data;
  int n_places = CLAMP (keep_get_descriptor_limit () / DESCRIPTORS_PER_CLIENT, 1, MOST_CLIENTS);
  KeepListenerHandler handler = { .accepted = on_accepted, .data = self };

  if (keep_host_get_settings (self->host)->stops_on_signals)
    handler.signalled = on_stop_signal;
  self->listener = keep_listener_new (folder, n_places, &handler, error);
  return self->listener != NULL;
}

static void
notify_game (gpointer data, const char *name, const char *params)
{
  KeepServer *self = data;

  if (self->game != NULL)
    keep_peer_send_call (self->game->peer, 0, name, params);
}

static gint64
ask_game_to_save (gpointer data, const char *params)
{
  KeepServer *self = data;

  if (self->game == NULL || !self->game->is_asked)
    return 0;
  self->last_question++;
  keep_peer_send_call (self->game->peer, self->last_question, "chunks.saving", params);
  return self->last_question;
}

/* Each step lets the host finish what the threads that it has stopped had handed over. */
static void
close_connections (gpointer data)
{
  KeepServer *self = data;

  g_clear_pointer (&self->listener, keep_listener_free);
  keep_host_settle (self->host);
  for (guint i = 0; i < self->callers->len; i++)
    keep_peer_stop_listening (((KeepCaller *) self->callers->pdata[i])->peer);
  keep_host_settle (self->host);
  while (self->callers->len > 0)
    drop_caller (self, self->callers->pdata[0]);
}

static void
free_server (gpointer data)
{
  g_ptr_array_unref (((KeepServer *) data)->callers);
  g_free (data);
}

/**
 * keep_host_new:
 * @folder: (type filename): of the rooms; it is made if need be
 * @profile: (nullable): %NULL for the one that governs the folder
 * @settings: (nullable): %NULL for the defaults
 *
 * Makes a host that has touched no room yet. Connect to its signals, add the codecs, and start it.
 *
 * Returns: (transfer full): the host
 */
KeepHost *
keep_host_new (const char *folder, KeepProfile *profile, const KeepHostSettings *settings)
{
  static const KeepFrontend frontend = { open_socket,      listen_to_callers, notify_game,
                                         ask_game_to_save, close_connections, free_server };
  KeepServer *server;

  g_return_val_if_fail (folder != NULL, NULL);
  g_return_val_if_fail (profile == NULL || KEEP_IS_PROFILE (profile), NULL);

  server = g_new0 (KeepServer, 1);
  server->callers = g_ptr_array_new ();
  server->host = keep_host_new_with_frontend (folder, profile, settings, &frontend, server);
  return server->host;
}

/**
 * keep_host_serve_game:
 * @self: a host
 * @in: a descriptor to read the game's messages from; the end of it stops the host
 * @out: one for the answers and notifications
 *
 * Serves a game in another process. Call this before the host starts.
 */
void
keep_host_serve_game (KeepHost *self, int in, int out)
{
  KeepServer *server;

  g_return_if_fail (KEEP_IS_HOST (self));
  g_return_if_fail (!keep_host_is_running (self));

  server = keep_host_get_frontend (self);
  g_return_if_fail (server->game == NULL);
  server->game = add_caller (server, keep_line_channel_new_for_fds (in, out), TRUE);
}
