#include "config.h"

#include <fcntl.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "rpc/keep-line-channel-private.h"
#include "rpc/keep-rpc-client.h"
#include "storage/file/keep-folder-private.h"

struct _KeepRpcClient
{
  KeepLineChannel channel;
};

/**
 * keep_rpc_client_new:
 * @folder: (type filename): a folder of rooms
 *
 * Returns: (transfer full): a link, if a server runs there
 */
KeepRpcClient *
keep_rpc_client_new (const char *folder, GError **error)
{
  g_autofree char *ours = g_build_filename (folder, KEEP_FOLDER_NAME, NULL);
  g_auto (KeepFd) within = open (ours, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  int fd = within >= 0 ? keep_socket_open (within, FALSE) : -1;

  if (fd >= 0)
    return g_memdup2 (&(KeepRpcClient){ { fd, -1 } }, sizeof (KeepRpcClient));
  if (errno == EACCES)
    keep_set_errno (error, _ ("Only the server’s own user can reach it"), folder);
  else
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_CONNECTED,
                           _ ("No server runs in this folder"));
      keep_file_prefix_error (error, folder);
    }
  return NULL;
}

/**
 * keep_rpc_client_locate_socket:
 * @folder: (type filename): a folder of rooms
 *
 * Returns: (transfer full) (type filename): the file to watch for a server's start
 */
char *
keep_rpc_client_locate_socket (const char *folder)
{
  return g_build_filename (folder, KEEP_FOLDER_NAME, KEEP_SOCKET_NAME, NULL);
}

void
keep_rpc_client_free (KeepRpcClient *self)
{
  keep_fd_clear (&self->channel.fd);
  keep_line_channel_clear (&self->channel);
  g_free (self);
}

/**
 * keep_rpc_client_call:
 * @method: one of those in docs/server.md
 * @params: a JSON object, on one line
 * @progress: (nullable): a call that is cancelled may still take effect, and closes the link
 *
 * Returns: (transfer full): the result, as JSON. %G_IO_ERROR_CLOSED means that the server is gone.
 */
char *
keep_rpc_client_call (KeepRpcClient *self,
                      const char *method,
                      const char *params,
                      KeepProgress *progress,
                      GError **error)
{
  g_autofree char *request = g_strconcat ("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"", method,
                                          "\",\"params\":", params, "}\n", NULL);
  g_autoptr (GString) line = NULL;
  KeepJson answer;
  KeepJson result;

  self->channel.progress = progress;
  if (self->channel.fd < 0)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CLOSED, _ ("The server has gone away"));
  else if (keep_line_channel_write (&self->channel, request, strlen (request), error))
    line = keep_line_channel_read_line (&self->channel, G_MAXSIZE, error);
  if (line == NULL || !keep_json_parse (line->str, (gssize) line->len, &answer, error))
    {
      keep_fd_clear (&self->channel.fd);
      return NULL;
    }
  result = keep_json_member (answer, "result");
  if (result.text == NULL)
    keep_set_rpc_error (error, keep_json_member (answer, "error"));
  return g_strndup (result.text, result.length);
}
