#include "config.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "rpc/keep-line-channel-private.h"

#define BLOCK_SIZE 65536
#define CANCEL_MILLISECONDS 100
/* JSON-RPC's own codes. Each KeepError has one too, counted up from the last. */
#define INVALID_PARAMS (-32602)
#define SERVER_ERROR (-32000)
#define FIRST_OWN_CODE 1000

/* The descriptor is not the channel's to close. */
void
keep_line_channel_clear (KeepLineChannel *self)
{
  if (self->unread != NULL)
    g_string_free (g_steal_pointer (&self->unread), TRUE);
}

static gboolean
fail_closed (GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CLOSED, _ ("The server has gone away"));
  return FALSE;
}

static gboolean
wait_for (KeepLineChannel *self, short events, GError **error)
{
  struct pollfd fds[] = { { self->fd, events }, { self->stop, POLLIN } };

  while (poll (fds, G_N_ELEMENTS (fds), self->progress != NULL ? CANCEL_MILLISECONDS : -1) <= 0)
    if (!keep_progress_report (self->progress, 0, error))
      return FALSE;
  return fds[1].revents == 0 || fail_closed (error);
}

static gboolean
read_more (KeepLineChannel *self, GError **error)
{
  gsize length = g_string_erase (self->unread, 0, (gssize) self->start)->len;
  gssize count;

  self->start = 0;
  if (!wait_for (self, POLLIN, error))
    return FALSE;
  g_string_set_size (self->unread, length + BLOCK_SIZE);
  count = read (self->fd, self->unread->str + length, BLOCK_SIZE);
  g_string_truncate (self->unread, length + MAX (count, 0));
  if (count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN)))
    return TRUE;
  /* The last line may lack its end. */
  g_string_append (self->unread, count == 0 && length > 0 ? "\n" : "");
  return self->unread->len > length || fail_closed (error);
}

/* A line of more than @limit bytes is passed over, and is a %KEEP_ERROR_LIMIT. */
GString *
keep_line_channel_read_line (KeepLineChannel *self, gsize limit, GError **error)
{
  gboolean is_too_long = FALSE;
  gsize length = 0;
  const char *end;

  if (self->unread == NULL)
    self->unread = g_string_new (NULL);
  while ((end = memchr (self->unread->str + self->start + length, '\n',
                        self->unread->len - self->start - length)) == NULL)
    {
      is_too_long |= self->unread->len - self->start > limit;
      if (is_too_long)
        self->start = self->unread->len;
      length = self->unread->len - self->start;
      if (!read_more (self, error))
        return NULL;
    }
  length = end - self->unread->str - self->start;
  self->start += length + 1;
  if (!is_too_long && length <= limit)
    return g_string_new_len (end - length, (gssize) length);
  keep_set_error (error, KEEP_ERROR_LIMIT, _ ("The message is larger than the limit of %zu MiB"),
                  limit >> 20);
  return NULL;
}

/* A pipe that can be written takes PIPE_BUF bytes without waiting. Whoever writes to one blocks
 * SIGPIPE. */
gboolean
keep_line_channel_write (KeepLineChannel *self, const char *text, gsize length, GError **error)
{
  while (length > 0)
    {
      gssize count;

      if (!wait_for (self, POLLOUT, error))
        return FALSE;
      count = send (self->fd, text, length, MSG_NOSIGNAL | MSG_DONTWAIT);
      if (count < 0 && errno == ENOTSOCK)
        count = write (self->fd, text, MIN (length, PIPE_BUF));
      if (count < 0 && errno != EINTR && errno != EAGAIN)
        return fail_closed (error);
      text += MAX (count, 0);
      length -= MAX (count, 0);
    }
  return TRUE;
}

/* An address holds 107 bytes, and folders lie deeper, so it leads through @folder's descriptor. */
int
keep_socket_open (int folder, gboolean is_server)
{
  struct sockaddr_un address = { AF_UNIX };
  int fd = socket (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);

  g_snprintf (address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/" KEEP_SOCKET_NAME,
              folder);
  /* The file gets the socket's mode. */
  if (is_server ? fchmod (fd, 0600) != 0 ||
                      bind (fd, (struct sockaddr *) &address, sizeof address) != 0 ||
                      listen (fd, SOMAXCONN) != 0
                : connect (fd, (struct sockaddr *) &address, sizeof address) != 0)
    keep_fd_clear (&fd);
  return fd;
}

int
keep_error_get_rpc_code (const GError *error)
{
  if (error->domain != KEEP_ERROR)
    return SERVER_ERROR;
  return error->code == KEEP_ERROR_INVALID ? INVALID_PARAMS : FIRST_OWN_CODE + error->code;
}

/* Sets @error to what the "error" of an answer says. */
void
keep_set_rpc_error (GError **error, KeepJson json)
{
  g_autofree char *message = keep_json_dup_string (keep_json_member (json, "message"));
  const char *text = message != NULL ? message : _ ("The server’s answer makes no sense");
  gint64 code = SERVER_ERROR;

  keep_json_get_int (keep_json_member (json, "code"), &code);
  if (code == INVALID_PARAMS || code >= FIRST_OWN_CODE)
    keep_set_error (
        error, code == INVALID_PARAMS ? KEEP_ERROR_INVALID : (KeepError) (code - FIRST_OWN_CODE),
        "%s", text);
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, text);
}
