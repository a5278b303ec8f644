/* A thread of the client's own reads all that the server sends. It hands each answer to the call
 * with that id, so several threads can wait at once, and a slow call holds up no other. */

#include "config.h"

#include <fcntl.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "rpc/keep-line-channel-private.h"
#include "rpc/keep-rpc-client-private.h"
#include "rpc/keep-rpc-error-private.h"
#include "rpc/keep-socket-private.h"
#include "storage/file/keep-folder-private.h"

struct _KeepRpcClient
{
  gatomicrefcount references; /* the reader holds none */
  GSocket *socket;
  KeepLineChannel *channel;
  GThread *reader;
  gboolean is_freed_by_reader; /* the last reference went in a notification's callback */
  GMutex write_lock;

  GMutex lock; /* for the rest */
  GCond changed;
  GHashTable *calls; /* the KeepRpcCall without an answer, by id */
  gint64 last_id;
  gboolean is_closed;
  KeepRpcNotifyFunc notify;
  gpointer notify_data;
  GDestroyNotify notify_destroy;
};

struct _KeepRpcCall
{
  gint64 id;
  KeepRpcClient *client;
  GString *line;   /* NULL until the answer has come */
  KeepJson answer; /* in the line */
};

static int n_clients; /* atomic */

G_DEFINE_BOXED_TYPE (KeepRpcClient, keep_rpc_client, keep_rpc_client_ref, keep_rpc_client_unref)

static void
destroy_client (KeepRpcClient *self)
{
  if (self->notify_destroy != NULL)
    self->notify_destroy (self->notify_data);
  keep_line_channel_free (self->channel);
  g_object_unref (self->socket);
  g_hash_table_unref (self->calls);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
  g_mutex_clear (&self->write_lock);
  g_free (self);
  g_atomic_int_add (&n_clients, -1);
}

static void
emit_notification (KeepRpcClient *self, const char *method)
{
  KeepRpcNotifyFunc notify;

  g_mutex_lock (&self->lock);
  notify = self->notify;
  g_mutex_unlock (&self->lock);
  if (notify != NULL)
    notify (method, self->notify_data);
}

/* Takes @line. The answer to a call that has been given up is dropped. */
static void
deliver_answer (KeepRpcClient *self, gint64 id, GString *line, KeepJson answer)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  KeepRpcCall *call = g_hash_table_lookup (self->calls, &id);

  if (call == NULL)
    {
      g_string_free (line, TRUE);
      return;
    }
  g_hash_table_remove (self->calls, &id);
  call->line = line;
  call->answer = answer;
  g_cond_broadcast (&self->changed);
}

/* Returns FALSE at the end of the connection. What is neither an answer nor a notification ends it
 * too, since some call would otherwise wait for ever. */
static gboolean
read_message (KeepRpcClient *self)
{
  g_autoptr (GString) line = keep_line_channel_read_line (self->channel, G_MAXSIZE, NULL, NULL);
  g_autofree char *method = NULL;
  KeepJson message;
  gint64 id;

  if (line == NULL || !keep_json_parse (line->str, (gssize) line->len, &message, NULL))
    return FALSE;
  if (keep_json_get_int (keep_json_member (message, "id"), &id))
    {
      deliver_answer (self, id, g_steal_pointer (&line), message);
      return TRUE;
    }
  method = keep_json_dup_string (keep_json_member (message, "method"));
  if (method != NULL)
    emit_notification (self, method);
  return method != NULL;
}

/* Wakes the reader and any writer, and lets the server know. */
static void
shut_down (KeepRpcClient *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!self->is_closed)
    g_socket_shutdown (self->socket, TRUE, TRUE, NULL);
  self->is_closed = TRUE;
  g_cond_broadcast (&self->changed);
}

static gpointer
read_messages (gpointer data)
{
  KeepRpcClient *self = data;

  while (read_message (self))
    continue;
  shut_down (self);
  emit_notification (self, NULL);
  if (self->is_freed_by_reader)
    destroy_client (self);
  return NULL;
}

static GSocket *
connect_to_folder (const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (folder, KEEP_FOLDER_NAME, NULL);
  g_auto (KeepFd) ours = open (path, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  g_autoptr (GError) fault = NULL;
  GSocket *socket = NULL;

  if (ours >= 0 && faccessat (ours, KEEP_SOCKET_NAME, F_OK, 0) == 0)
    socket = keep_socket_connect (ours, &fault);
  else
    g_set_error_literal (&fault, G_IO_ERROR, g_io_error_from_errno (errno), g_strerror (errno));
  if (socket != NULL)
    return socket;

  if (g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                         _ ("Only the server’s own user can reach it"));
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_CONNECTED,
                         _ ("No server runs in this folder"));
  keep_file_prefix_error (error, folder);
  return NULL;
}

/**
 * keep_rpc_client_new:
 * @folder: (type filename): a folder of rooms
 *
 * Connects to the server that runs in @folder.
 *
 * Returns: (transfer full): the client; `G_IO_ERROR_NOT_CONNECTED` if no server runs there
 *
 * Since: 0.2
 */
KeepRpcClient *
keep_rpc_client_new (const char *folder, GError **error)
{
  KeepRpcClient *self;
  GSocket *socket;

  g_return_val_if_fail (folder != NULL, NULL);

  socket = connect_to_folder (folder, error);
  if (socket == NULL)
    return NULL;
  self = g_new0 (KeepRpcClient, 1);
  g_atomic_ref_count_init (&self->references);
  self->socket = socket;
  self->channel = keep_line_channel_new_for_socket (socket);
  self->calls = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_mutex_init (&self->write_lock);
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  g_atomic_int_inc (&n_clients);
  self->reader = g_thread_new ("keep-rpc-client", read_messages, self);
  return self;
}

/* How many connections this process has open, to any server. */
int
keep_count_rpc_clients (void)
{
  return g_atomic_int_get (&n_clients);
}

/* The file to watch for the start of a server in @folder. */
char *
keep_rpc_client_locate_socket (const char *folder)
{
  return g_build_filename (folder, KEEP_FOLDER_NAME, KEEP_SOCKET_NAME, NULL);
}

/**
 * keep_rpc_client_ref:
 * @self: a client
 *
 * Takes a reference.
 *
 * Returns: (transfer full): the same client
 *
 * Since: 0.2
 */
KeepRpcClient *
keep_rpc_client_ref (KeepRpcClient *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  g_atomic_ref_count_inc (&self->references);
  return self;
}

/**
 * keep_rpc_client_unref:
 * @self: (transfer full): a client
 *
 * Gives up a reference. The last one closes the connection.
 *
 * Since: 0.2
 */
void
keep_rpc_client_unref (KeepRpcClient *self)
{
  g_return_if_fail (self != NULL);

  if (!g_atomic_ref_count_dec (&self->references))
    return;
  shut_down (self);
  if (g_thread_self () == self->reader)
    {
      self->is_freed_by_reader = TRUE;
      g_thread_unref (self->reader);
      return;
    }
  g_thread_join (self->reader);
  destroy_client (self);
}

/* Call this once, before the first request. */
void
keep_rpc_client_set_notify_func (KeepRpcClient *self,
                                 KeepRpcNotifyFunc func,
                                 gpointer user_data,
                                 GDestroyNotify destroy)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->notify = func;
  self->notify_data = user_data;
  self->notify_destroy = destroy;
}

/* An @id of 0 makes the message a notification. */
static gboolean
write_message (KeepRpcClient *self,
               gint64 id,
               const char *method,
               const char *params,
               GCancellable *cancellable,
               GError **error)
{
  g_autoptr (GString) line = g_string_new ("{\"jsonrpc\":\"2.0\",");
  gboolean is_written;

  if (id != 0)
    keep_json_append (line, "'id':%l,", id);
  keep_json_append (line, "'method':%s,'params':", method);
  g_string_append (line, params);
  g_string_append (line, "}\n");
  if (!keep_require_message_size (line->len - 1, KEEP_MAX_MESSAGE_SIZE, error) ||
      g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  g_mutex_lock (&self->write_lock);
  is_written = keep_line_channel_write (self->channel, line->str, line->len, cancellable, error);
  /* Half a message would spoil the next one. */
  if (!is_written)
    shut_down (self);
  g_mutex_unlock (&self->write_lock);
  return is_written;
}

/* Sends a message that has no answer. */
void
keep_rpc_client_notify (KeepRpcClient *self, const char *method, const char *params)
{
  write_message (self, 0, method, params, NULL, NULL);
}

/* @params is JSON on one line. After a failure the server has not received the request. */
KeepRpcCall *
keep_rpc_client_send (KeepRpcClient *self,
                      const char *method,
                      const char *params,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (KeepRpcCall) call = g_new0 (KeepRpcCall, 1);

  call->client = keep_rpc_client_ref (self);
  g_mutex_lock (&self->lock);
  call->id = ++self->last_id;
  g_hash_table_insert (self->calls, &call->id, call);
  g_mutex_unlock (&self->lock);
  if (!write_message (self, call->id, method, params, cancellable, error))
    return NULL;
  return g_steal_pointer (&call);
}

static void
wake_waiters (GCancellable *cancellable, gpointer data)
{
  KeepRpcClient *self = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_cond_broadcast (&self->changed);
}

static gboolean
wait_for_answer (KeepRpcCall *self, gint64 end_time, GCancellable *cancellable, GError **error)
{
  KeepRpcClient *client = self->client;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&client->lock);

  while (self->line == NULL)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (client->is_closed)
        {
          keep_set_server_gone (error);
          return FALSE;
        }
      if (g_get_monotonic_time () >= end_time)
        {
          g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
                               _ ("The server does not answer"));
          return FALSE;
        }
      g_cond_wait_until (&client->changed, &client->lock, end_time);
    }
  return TRUE;
}

/* @end_time is monotonic, or G_MAXINT64 for none. @result lasts as long as the call. A wait that
 * was cancelled or has timed out can be begun again. */
gboolean
keep_rpc_call_wait (
    KeepRpcCall *self, gint64 end_time, GCancellable *cancellable, KeepJson *result, GError **error)
{
  gulong handler = 0;
  gboolean is_answered;

  if (cancellable != NULL)
    handler = g_cancellable_connect (cancellable, G_CALLBACK (wake_waiters), self->client, NULL);
  is_answered = wait_for_answer (self, end_time, cancellable, error);
  g_cancellable_disconnect (cancellable, handler);
  if (!is_answered)
    return FALSE;
  *result = keep_json_member (self->answer, "result");
  if (result->text == NULL)
    keep_set_rpc_error (error, keep_json_member (self->answer, "error"));
  return result->text != NULL;
}

void
keep_rpc_call_free (KeepRpcCall *self)
{
  g_mutex_lock (&self->client->lock);
  g_hash_table_remove (self->client->calls, &self->id);
  g_mutex_unlock (&self->client->lock);
  if (self->line != NULL)
    g_string_free (self->line, TRUE);
  keep_rpc_client_unref (self->client);
  g_free (self);
}

/**
 * keep_rpc_client_call:
 * @self: a client
 * @method: one of those in docs/server.md that are not the game's alone
 * @params: (nullable): a JSON object
 * @cancellable: (nullable): a call that is cancelled may still take effect
 *
 * Calls a method of the server, and waits for its answer.
 *
 * Returns: (transfer full): the result, as JSON. `G_IO_ERROR_CLOSED` means that the server is gone.
 *
 * Since: 0.2
 */
char *
keep_rpc_client_call (KeepRpcClient *self,
                      const char *method,
                      const char *params,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (KeepRpcCall) call = NULL;
  g_autofree char *line = NULL;
  KeepJson parsed;
  KeepJson result;

  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (method != NULL, NULL);

  if (!keep_json_parse (params != NULL ? params : "{}", -1, &parsed, error))
    return NULL;
  line = keep_json_format ("%j", parsed);
  call = keep_rpc_client_send (self, method, line, cancellable, error);
  if (call == NULL || !keep_rpc_call_wait (call, G_MAXINT64, cancellable, &result, error))
    return NULL;
  return g_strndup (result.text, result.length);
}
