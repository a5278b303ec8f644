/* Lines of text over a socket, or over a pair of descriptors. One thread may read while another
 * writes. The end of the connection is a %G_IO_ERROR_CLOSED. */

#pragma once

#include <gio/gio.h>

/* The longest message that a server reads. Its answers may be as large as a room. */
#define KEEP_MAX_MESSAGE_SIZE ((gsize) 64 << 20)

typedef struct _KeepLineChannel KeepLineChannel;

KeepLineChannel *keep_line_channel_new_for_socket (GSocket *socket);
KeepLineChannel *keep_line_channel_new_for_fds (int in, int out);
void keep_line_channel_free (KeepLineChannel *self);
GString *keep_line_channel_read_line (KeepLineChannel *self,
                                      gsize limit,
                                      GCancellable *cancellable,
                                      GError **error);
gboolean keep_line_channel_write (KeepLineChannel *self,
                                  const char *text,
                                  gsize length,
                                  GCancellable *cancellable,
                                  GError **error);
gboolean keep_require_message_size (gsize size, gsize limit, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepLineChannel, keep_line_channel_free)
