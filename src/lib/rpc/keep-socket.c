#include "config.h"

#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include "rpc/keep-socket-private.h"

/* The first use of GSocket makes the whole process ignore SIGPIPE. Sockets do not need that on
 * Linux, and a command whose output is piped into `head` relies on the signal to end. */
static gpointer
load_socket_class (gpointer unused)
{
  struct sigaction action;
  gpointer socket_class;

  sigaction (SIGPIPE, NULL, &action);
  socket_class = g_type_class_ref (G_TYPE_SOCKET);
  sigaction (SIGPIPE, &action, NULL);
  return socket_class;
}

static GSocket *
make_socket (GError **error)
{
  static GOnce once = G_ONCE_INIT;

  g_once (&once, load_socket_class, NULL);
  return g_socket_new (G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT,
                       error);
}

/* A socket's path holds only 107 bytes, so this one leads through the folder's descriptor. */
static GSocketAddress *
make_address (int folder)
{
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d/" KEEP_SOCKET_NAME, folder);

  return g_unix_socket_address_new (path);
}

/* @folder is a descriptor of `.tilekeep`. Only this user can connect to the socket. */
GSocket *
keep_socket_listen (int folder, GError **error)
{
  g_autoptr (GSocketAddress) address = make_address (folder);
  g_autoptr (GSocket) socket = make_socket (error);

  if (socket == NULL)
    return NULL;
  /* The file that binding makes takes the socket's mode. */
  if (fchmod (g_socket_get_fd (socket), 0600) != 0)
    {
      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (errno), g_strerror (errno));
      return NULL;
    }
  g_socket_set_listen_backlog (socket, SOMAXCONN);
  if (!g_socket_bind (socket, address, FALSE, error) || !g_socket_listen (socket, error))
    return NULL;
  return g_steal_pointer (&socket);
}

/* This does not wait for the server to accept: the first call does. */
GSocket *
keep_socket_connect (int folder, GError **error)
{
  g_autoptr (GSocketAddress) address = make_address (folder);
  g_autoptr (GSocket) socket = make_socket (error);

  if (socket == NULL || !g_socket_connect (socket, address, NULL, error))
    return NULL;
  return g_steal_pointer (&socket);
}
