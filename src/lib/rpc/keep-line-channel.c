#include "config.h"

#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>

#include "base/keep-error-private.h"
#include "rpc/keep-line-channel-private.h"
#include "rpc/keep-rpc-error-private.h"

#define BLOCK_SIZE 65536

struct _KeepLineChannel
{
  GIOStream *stream;
  GSocket *socket; /* the stream's; NULL for a pair of descriptors */
  GString *buffer;
  gsize start; /* where the bytes of the buffer begin that no line has taken yet */
};

static KeepLineChannel *
make_channel (GIOStream *stream, GSocket *socket)
{
  KeepLineChannel *self = g_new (KeepLineChannel, 1);

  *self = (KeepLineChannel){ stream, socket, g_string_new (NULL) };
  return self;
}

/* The channel closes @socket when it is freed. Cancelling a read ends all reading, and cancelling a
 * write ends the connection: GIO's own way to cancel takes a descriptor, and aborts if none is
 * left. */
KeepLineChannel *
keep_line_channel_new_for_socket (GSocket *socket)
{
  return make_channel (G_IO_STREAM (g_socket_connection_factory_create_connection (socket)),
                       socket);
}

/* The descriptors stay open, and in their mode. The thread that writes must block SIGPIPE. */
KeepLineChannel *
keep_line_channel_new_for_fds (int in, int out)
{
  g_autoptr (GInputStream) input = g_unix_input_stream_new (in, FALSE);
  g_autoptr (GOutputStream) output = g_unix_output_stream_new (out, FALSE);

  return make_channel (g_simple_io_stream_new (input, output), NULL);
}

void
keep_line_channel_free (KeepLineChannel *self)
{
  g_object_unref (self->stream);
  g_string_free (self->buffer, TRUE);
  g_free (self);
}

static void
stop_reading (GCancellable *cancellable, gpointer socket)
{
  g_socket_shutdown (socket, TRUE, FALSE, NULL);
}

/* Only a shutdown of both directions wakes a writer that waits for room in the socket. */
static void
stop_writing (GCancellable *cancellable, gpointer socket)
{
  g_socket_shutdown (socket, TRUE, TRUE, NULL);
}

static gssize
read_some (KeepLineChannel *self, char *buffer, GCancellable *cancellable)
{
  GInputStream *input = g_io_stream_get_input_stream (self->stream);
  gulong handler;
  gssize count;

  if (self->socket == NULL || cancellable == NULL)
    return g_input_stream_read (input, buffer, BLOCK_SIZE, cancellable, NULL);
  handler = g_cancellable_connect (cancellable, G_CALLBACK (stop_reading), self->socket, NULL);
  count = g_input_stream_read (input, buffer, BLOCK_SIZE, NULL, NULL);
  g_cancellable_disconnect (cancellable, handler);
  return count;
}

static gssize
write_some (KeepLineChannel *self, const char *text, gsize length, GCancellable *cancellable)
{
  GOutputStream *output = g_io_stream_get_output_stream (self->stream);
  gulong handler = 0;
  gssize count;

  /* A larger write to a pipe could block where no cancellation reaches it. */
  if (self->socket == NULL)
    return g_output_stream_write (output, text, MIN (length, PIPE_BUF), cancellable, NULL);
  if (cancellable != NULL)
    handler = g_cancellable_connect (cancellable, G_CALLBACK (stop_writing), self->socket, NULL);
  count = g_output_stream_write (output, text, length, NULL, NULL);
  g_cancellable_disconnect (cancellable, handler);
  return count;
}

/* Sets the error for a read or a write that has failed. */
static gboolean
fail_transfer (GCancellable *cancellable, GError **error)
{
  if (!g_cancellable_set_error_if_cancelled (cancellable, error))
    keep_set_server_gone (error);
  return FALSE;
}

static gboolean
fill_buffer (KeepLineChannel *self, GCancellable *cancellable, GError **error)
{
  gsize length;
  gssize count;

  g_string_erase (self->buffer, 0, (gssize) self->start);
  self->start = 0;
  length = self->buffer->len;
  g_string_set_size (self->buffer, length + BLOCK_SIZE);
  count = read_some (self, self->buffer->str + length, cancellable);
  g_string_truncate (self->buffer, length + MAX (count, 0));
  if (count > 0)
    return TRUE;
  if (count < 0 || length == 0 || g_cancellable_is_cancelled (cancellable))
    return fail_transfer (cancellable, error);
  /* The last line of the input may lack its newline. */
  g_string_append_c (self->buffer, '\n');
  return TRUE;
}

gboolean
keep_require_message_size (gsize size, gsize limit, GError **error)
{
  return size <= limit ||
         keep_fail (error, KEEP_ERROR_LIMIT, _ ("The message is larger than the limit of %zu MiB"),
                    limit >> 20);
}

/* The line has no newline. One of more than @limit bytes is skipped without being kept in memory,
 * and is a %KEEP_ERROR_LIMIT; the next line can be read after it. */
GString *
keep_line_channel_read_line (KeepLineChannel *self,
                             gsize limit,
                             GCancellable *cancellable,
                             GError **error)
{
  gsize n_skipped = 0;
  gsize n_searched = 0;

  for (;;)
    {
      const char *line = self->buffer->str + self->start;
      gsize n_buffered = self->buffer->len - self->start;
      const char *end = memchr (line + n_searched, '\n', n_buffered - n_searched);

      if (end != NULL)
        {
          self->start += end - line + 1;
          if (!keep_require_message_size (n_skipped + (end - line), limit, error))
            return NULL;
          return g_string_new_len (line, end - line);
        }
      n_searched = n_buffered;
      /* One byte stays, so that the end of the input still ends this line. */
      if (n_skipped + n_buffered > limit && n_buffered > 0)
        {
          n_skipped += n_buffered - 1;
          n_searched = 1;
          self->start = self->buffer->len - 1;
        }
      if (!fill_buffer (self, cancellable, error))
        return NULL;
    }
}

gboolean
keep_line_channel_write (KeepLineChannel *self,
                         const char *text,
                         gsize length,
                         GCancellable *cancellable,
                         GError **error)
{
  for (gsize done = 0; done < length;)
    {
      gssize count = write_some (self, text + done, length - done, cancellable);

      if (count < 0)
        return fail_transfer (cancellable, error);
      done += count;
    }
  return TRUE;
}
