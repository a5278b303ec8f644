/* The thread that lets clients in through the folder's socket, and hears the signals. */

#include "config.h"

#include <glib-unix.h>
#include <sys/socket.h>

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"

#define FULL_MICROSECONDS 10000

struct _KeepListener
{
  KeepHost *host;
  KeepFd socket;
  GMainContext *context;
  GThread *thread;
  int is_done; /* atomic */
};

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
  self->game = keep_peer_new (self, in, out, TRUE);
  g_ptr_array_add (self->peers, self->game);
}

void
keep_host_drop_peer (KeepHost *self, KeepPeer *peer)
{
  if (peer->followed != NULL)
    keep_hosted_room_unfollow (peer->followed, peer);
  if (peer == self->game)
    self->game = NULL;
  else
    g_atomic_int_inc (&self->shares.n_peers);
  g_ptr_array_remove (self->peers, peer);
  keep_peer_free (peer);
}

static void
welcome (KeepTask *task)
{
  KeepHost *host = task->host;
  int fd = (int) task->count;

  if (host->listener == NULL)
    {
      keep_fd_clear (&fd);
      return;
    }
  g_ptr_array_add (host->peers, keep_peer_new (host, fd, fd, FALSE));
  if (host->is_running)
    keep_peer_listen (host->peers->pdata[host->peers->len - 1]);
}

/* The socket's mode keeps others out, where the file system heeds it. A caller for whom there is no
 * place yet waits, since one that was turned away would read the files as they were last saved. */
static gboolean
on_knock (int socket, GIOCondition condition, gpointer data)
{
  KeepListener *self = data;
  int *n_places = &self->host->shares.n_peers;
  int fd = g_atomic_int_get (n_places) > 0 ? accept4 (socket, NULL, NULL, SOCK_CLOEXEC) : -1;
  struct ucred caller;
  socklen_t size = sizeof caller;

  if (fd < 0)
    g_usleep (FULL_MICROSECONDS);
  else if (getsockopt (fd, SOL_SOCKET, SO_PEERCRED, &caller, &size) == 0 &&
           (caller.uid == geteuid () || caller.uid == 0))
    {
      g_atomic_int_add (n_places, -1);
      keep_task_post (self->host, NULL, (KeepTask){ .finish = welcome, .count = fd });
    }
  else
    keep_fd_clear (&fd);
  return G_SOURCE_CONTINUE;
}

static void
want_stop (KeepTask *task)
{
  task->host->wants_stop = TRUE;
}

static gboolean
on_signal (gpointer data)
{
  keep_task_post (((KeepListener *) data)->host, NULL, (KeepTask){ .finish = want_stop });
  return G_SOURCE_CONTINUE;
}

static void
attach (KeepListener *self, GSource *source, GSourceFunc func)
{
  g_source_set_callback (source, func, self, NULL);
  g_source_attach (source, self->context);
  g_source_unref (source);
}

static gpointer
run (gpointer data)
{
  KeepListener *self = data;

  while (!g_atomic_int_get (&self->is_done))
    g_main_context_iteration (self->context, TRUE);
  return NULL;
}

/* The host has the folder's lock, so a socket that is there is a dead server's. */
KeepListener *
keep_listener_new (KeepHost *host, GError **error)
{
  KeepListener *self;
  int socket;

  unlinkat (host->ours->fd, KEEP_SOCKET_NAME, 0);
  socket = keep_socket_open (host->ours->fd, TRUE);
  if (socket < 0)
    {
      keep_set_errno (error, _ ("Cannot make the server’s socket"), host->ours->path);
      return NULL;
    }
  self = g_memdup2 (&(KeepListener){ host, socket, g_main_context_new () }, sizeof *self);
  attach (self, g_unix_fd_source_new (socket, G_IO_IN), G_SOURCE_FUNC (on_knock));
  if (host->settings.stops_on_signals)
    {
      attach (self, g_unix_signal_source_new (SIGINT), on_signal);
      attach (self, g_unix_signal_source_new (SIGTERM), on_signal);
    }
  self->thread = g_thread_new ("keep-listener", run, self);
  return self;
}

void
keep_listener_free (KeepListener *self)
{
  unlinkat (self->host->ours->fd, KEEP_SOCKET_NAME, 0);
  g_atomic_int_set (&self->is_done, TRUE);
  g_main_context_wakeup (self->context);
  g_thread_join (self->thread);
  g_main_context_unref (self->context);
  keep_fd_clear (&self->socket);
  g_free (self);
}
