/* Lines of JSON-RPC over a pipe or a socket, and the socket of a rooms folder's server. */

#pragma once

#include "base/keep-error.h"
#include "base/keep-progress.h"
#include "json/keep-json.h"

#define KEEP_SOCKET_NAME "server.socket"
/* What a server reads. Its answers may be as large as a room. */
#define KEEP_MAX_MESSAGE_SIZE ((gsize) 64 << 20)

/* Waits end with an error once @stop is readable, or @progress is cancelled. */
typedef struct
{
  int fd;
  int stop;               /* -1 for none */
  KeepProgress *progress; /* may be NULL */
  GString *unread;
  gsize start; /* of what no line has taken from that */
} KeepLineChannel;

void keep_line_channel_clear (KeepLineChannel *self);
GString *keep_line_channel_read_line (KeepLineChannel *self, gsize limit, GError **error);
gboolean
keep_line_channel_write (KeepLineChannel *self, const char *text, gsize length, GError **error);
int keep_socket_open (int folder, gboolean is_server);
int keep_error_get_rpc_code (const GError *error);
void keep_set_rpc_error (GError **error, KeepJson json);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepLineChannel, keep_line_channel_clear)
