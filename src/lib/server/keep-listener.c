/* The thread that lets clients in through the folder's socket, and hears the signals. */

#include "config.h"

#include <glib-unix.h>
#include <sys/socket.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "server/keep-server-private.h"

#define FULL_MICROSECONDS 10000

struct _KeepListener
{
  KeepServer *server;
  KeepFolder *folder;
  KeepFd socket;
  GMainContext *context;
  GThread *thread;
  int is_done; /* atomic */
};

typedef struct
{
  KeepServer *server;
  int fd;
} Caller;

static void
welcome (gpointer data)
{
  g_autofree Caller *caller = data;
  KeepServer *server = caller->server;

  if (server->listener == NULL)
    {
      keep_fd_clear (&caller->fd);
      return;
    }
  g_ptr_array_add (server->peers, keep_peer_new (server->host, caller->fd, caller->fd, FALSE));
  if (keep_host_is_running (server->host))
    keep_peer_listen (server->peers->pdata[server->peers->len - 1]);
}

/* The socket's mode keeps others out, where the file system heeds it. A caller for whom there is no
 * place yet waits, since one that was turned away would read the files as they were last saved. */
static gboolean
on_knock (int socket, GIOCondition condition, gpointer data)
{
  KeepListener *self = data;
  int *n_places = &self->server->n_free_places;
  int fd = g_atomic_int_get (n_places) > 0 ? accept4 (socket, NULL, NULL, SOCK_CLOEXEC) : -1;
  struct ucred caller;
  socklen_t size = sizeof caller;

  if (fd < 0)
    g_usleep (FULL_MICROSECONDS);
  else if (getsockopt (fd, SOL_SOCKET, SO_PEERCRED, &caller, &size) == 0 &&
           (caller.uid == geteuid () || caller.uid == 0))
    {
      g_atomic_int_add (n_places, -1);
      keep_host_invoke (self->server->host, welcome,
                        g_memdup2 (&(Caller){ self->server, fd }, sizeof (Caller)));
    }
  else
    keep_fd_clear (&fd);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_signal (gpointer data)
{
  KeepHost *host = ((KeepListener *) data)->server->host;

  keep_host_invoke (host, (KeepHostFunc) keep_host_request_stop, host);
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
keep_listener_new (KeepServer *server, KeepFolder *folder, GError **error)
{
  KeepListener *self;
  int socket;

  unlinkat (folder->fd, KEEP_SOCKET_NAME, 0);
  socket = keep_socket_open (folder->fd, TRUE);
  if (socket < 0)
    {
      keep_set_errno (error, _ ("Cannot make the server’s socket"), folder->path);
      return NULL;
    }
  self = g_memdup2 (&(KeepListener){ server, folder, socket, g_main_context_new () }, sizeof *self);
  attach (self, g_unix_fd_source_new (socket, G_IO_IN), G_SOURCE_FUNC (on_knock));
  if (keep_host_get_settings (server->host)->stops_on_signals)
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
  unlinkat (self->folder->fd, KEEP_SOCKET_NAME, 0);
  g_atomic_int_set (&self->is_done, TRUE);
  g_main_context_wakeup (self->context);
  g_thread_join (self->thread);
  g_main_context_unref (self->context);
  keep_fd_clear (&self->socket);
  g_free (self);
}
