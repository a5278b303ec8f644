#include "config.h"

#include <glib-unix.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "rpc/keep-socket-private.h"
#include "server/keep-listener-private.h"

#define RETRY_MICROSECONDS 10000

struct _KeepListener
{
  KeepFolder *folder;
  KeepListenerHandler handler;
  GSocket *socket;
  GMainContext *context;
  GThread *thread;
  int n_places; /* atomic: how many more clients may come */
  int is_done;  /* atomic */
};

/* The socket's mode keeps others out too, but only where the file system heeds it. */
static gboolean
is_own_user (GSocket *socket)
{
  g_autoptr (GCredentials) credentials = g_socket_get_credentials (socket, NULL);
  uid_t user = credentials != NULL ? g_credentials_get_unix_user (credentials, NULL) : (uid_t) -1;

  return user == geteuid () || user == 0;
}

/* A client for whom there is no place yet is left waiting. If it were turned away, it would read
 * the files as they were last saved. */
static gboolean
accept_client (GSocket *listening, GIOCondition condition, gpointer data)
{
  KeepListener *self = data;
  g_autoptr (GSocket) socket = NULL;

  if (g_atomic_int_get (&self->n_places) > 0)
    socket = g_socket_accept (listening, NULL, NULL);
  if (socket == NULL)
    g_usleep (RETRY_MICROSECONDS);
  else if (is_own_user (socket))
    {
      g_atomic_int_add (&self->n_places, -1);
      self->handler.accepted (g_steal_pointer (&socket), self->handler.data);
    }
  return G_SOURCE_CONTINUE;
}

/* From any thread, when a client that was accepted has gone. */
void
keep_listener_return_place (KeepListener *self)
{
  g_atomic_int_inc (&self->n_places);
}

static void
attach_source (KeepListener *self, GSource *source, GSourceFunc func, gpointer data)
{
  g_source_set_callback (source, func, data, NULL);
  g_source_attach (source, self->context);
  g_source_unref (source);
}

static gpointer
run_context (gpointer data)
{
  KeepListener *self = data;

  while (!g_atomic_int_get (&self->is_done))
    g_main_context_iteration (self->context, TRUE);
  return NULL;
}

/* The caller holds the lock of @folder, so a socket that is there already is a dead server's.
 * @n_places is how many clients may be connected at once. */
KeepListener *
keep_listener_new (KeepFolder *folder,
                   int n_places,
                   const KeepListenerHandler *handler,
                   GError **error)
{
  KeepListener *self;
  GSocket *socket;

  unlinkat (folder->fd, KEEP_SOCKET_NAME, 0);
  socket = keep_socket_listen (folder->fd, error);
  if (socket == NULL)
    {
      g_prefix_error (error, "%s: ", _ ("Cannot make the server’s socket"));
      keep_file_prefix_error (error, folder->path);
      return NULL;
    }
  g_socket_set_blocking (socket, FALSE);
  self = g_new (KeepListener, 1);
  *self = (KeepListener){ folder, *handler, socket, g_main_context_new (), .n_places = n_places };
  attach_source (self, g_socket_create_source (socket, G_IO_IN, NULL),
                 G_SOURCE_FUNC (accept_client), self);
  if (handler->signalled != NULL)
    {
      attach_source (self, g_unix_signal_source_new (SIGINT), handler->signalled, handler->data);
      attach_source (self, g_unix_signal_source_new (SIGTERM), handler->signalled, handler->data);
    }
  self->thread = g_thread_new ("keep-listener", run_context, self);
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
  g_object_unref (self->socket);
  g_free (self);
}
