/* The socket of a rooms folder's server, which lies in the folder's `.tilekeep`. */

#pragma once

#include <gio/gio.h>

#define KEEP_SOCKET_NAME "server.socket"

GSocket *keep_socket_listen (int folder, GError **error);
GSocket *keep_socket_connect (int folder, GError **error);
