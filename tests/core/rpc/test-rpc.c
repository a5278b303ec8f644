/* The line channel, and the client against a server that the test plays by hand. */

#include "config.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>

#include "base/keep-file-private.h"
#include "rpc/keep-line-channel-private.h"
#include "rpc/keep-rpc-client-private.h"
#include "rpc/keep-rpc-error-private.h"
#include "rpc/keep-socket-private.h"
#include "support.h"

typedef struct
{
  GSocket *listening;
  KeepRpcClient *client;
  KeepLineChannel *server;
} Pair;

/* The folder lies deeper than a socket's address can say. */
static Pair
connect_pair (void)
{
  g_autofree char *deep = g_strnfill (150, 'd');
  const char *folder = scratch_path (deep);
  g_autofree char *ours = g_build_filename (folder, ".tilekeep", NULL);
  g_autoptr (GSocket) accepted = NULL;
  g_auto (KeepFd) fd = -1;
  Pair pair;

  g_mkdir_with_parents (ours, 0700);
  fd = open (ours, O_PATH | O_CLOEXEC);
  pair.listening = keep_socket_listen (fd, NULL);
  pair.client = keep_rpc_client_new (folder, NULL);
  g_assert_nonnull (pair.client);
  accepted = g_socket_accept (pair.listening, NULL, NULL);
  pair.server = keep_line_channel_new_for_socket (accepted);
  return pair;
}

static void
clear_pair (Pair *self)
{
  g_clear_pointer (&self->client, keep_rpc_client_unref);
  g_clear_pointer (&self->server, keep_line_channel_free);
  g_object_unref (self->listening);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pair, clear_pair)

static char *
read_line (KeepLineChannel *channel, gsize limit, GError **error)
{
  GString *line = keep_line_channel_read_line (channel, limit, NULL, error);

  return line != NULL ? g_string_free (line, FALSE) : NULL;
}

static void
say (Pair *pair, const char *text)
{
  assert_ok (keep_line_channel_write (pair->server, json (text), strlen (text), NULL, &error));
}

static void
assert_result (KeepRpcCall *call, const char *expected)
{
  KeepJson result;

  assert_ok (keep_rpc_call_wait (call, G_MAXINT64, NULL, &result, &error));
  assert_taken (keep_json_dup_strict (result), expected);
}

static void
assert_wait_fails (KeepRpcCall *call, gint64 end_time, GCancellable *cancellable, int code)
{
  g_autoptr (GError) error = NULL;
  KeepJson result;

  g_assert_false (keep_rpc_call_wait (call, end_time, cancellable, &result, &error));
  g_assert_error (error, G_IO_ERROR, code);
}

/* Lines of random lengths around the limit and the channel's block, of which the last has no end.
 */
static void
test_lines_of_any_length (void)
{
  static const gsize lengths[] = { 0, 1, 999, 1000, 1001, 65535, 65536, 65537, 200000 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 40; round++)
    {
      gsize limit = round % 2 == 0 ? 1000 : 65536;
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (KeepLineChannel) channel = NULL;
      g_auto (KeepFd) fd = -1;
      g_auto (GStrv) lines = NULL;
      g_autoptr (GError) end = NULL;

      for (int i = 0; i < 8; i++)
        {
          gsize length = lengths[g_rand_int_range (random, i == 7, G_N_ELEMENTS (lengths))];
          g_autofree char *line = g_strnfill (length, (char) ('a' + i));

          g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", line);
        }
      fd = open (write_scratch ("lines", text->str), O_RDONLY | O_CLOEXEC);
      channel = keep_line_channel_new_for_fds (fd, fd);
      lines = g_strsplit (text->str, "\n", -1);
      for (char **line = lines; *line != NULL; line++)
        {
          g_autoptr (GError) error = NULL;
          g_autofree char *got = read_line (channel, limit, &error);

          g_assert_cmpstr (got, ==, strlen (*line) <= limit ? *line : NULL);
          g_assert_true (got != NULL || g_error_matches (error, KEEP_ERROR, KEEP_ERROR_LIMIT));
        }
      g_assert_null (read_line (channel, limit, &end));
      g_assert_error (end, G_IO_ERROR, G_IO_ERROR_CLOSED);
    }
}

static gpointer
cancel_soon (gpointer cancellable)
{
  g_usleep (20 * G_TIME_SPAN_MILLISECOND);
  g_cancellable_cancel (cancellable);
  return NULL;
}

/* The other end neither reads nor writes, but for half a line. */
static void
test_waits_are_cancelled (void)
{
  g_autofree char *much = g_strnfill (8 << 20, 'x');

  for (int way = 0; way < 4; way++)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (KeepLineChannel) channel = NULL;
      g_autoptr (GSocket) socket = NULL;
      g_autoptr (GError) error = NULL;
      GThread *thread;
      int fds[2];

      g_assert_no_errno (socketpair (AF_UNIX, SOCK_STREAM, 0, fds));
      g_assert_cmpint (write (fds[1], "half", 4), ==, 4);
      socket = way < 2 ? g_socket_new_from_fd (dup (fds[0]), NULL) : NULL;
      channel = socket != NULL ? keep_line_channel_new_for_socket (socket)
                               : keep_line_channel_new_for_fds (fds[0], fds[0]);
      thread = g_thread_new ("cancel", cancel_soon, cancellable);
      if (way % 2 == 0)
        g_assert_null (keep_line_channel_read_line (channel, 100, cancellable, &error));
      else
        g_assert_false (keep_line_channel_write (channel, much, 8 << 20, cancellable, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      g_thread_join (thread);
      close (fds[0]);
      close (fds[1]);
    }
}

static void
test_no_server (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (keep_rpc_client_new (scratch_path ("nowhere"), &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_CONNECTED);
}

/* This must be the first test that makes a socket. */
static void
test_sigpipe_is_left_alone (void)
{
  void (*before) (int) = signal (SIGPIPE, SIG_DFL);
  G_GNUC_UNUSED g_auto (Pair) pair = connect_pair ();

  g_assert_true (signal (SIGPIPE, before) == SIG_DFL);
}

static void
test_answers_come_in_any_order (void)
{
  g_auto (Pair) pair = connect_pair ();
  g_autoptr (KeepRpcCall) first = keep_rpc_client_send (pair.client, "a", "{}", NULL, NULL);
  g_autoptr (KeepRpcCall) second = keep_rpc_client_send (pair.client, "b", "[]", NULL, NULL);

  assert_taken (read_line (pair.server, 99, NULL),
                "{'jsonrpc':'2.0','id':1,'method':'a','params':{}}");
  say (&pair, "{'id':77,'result':0}\n{'id':2,'result':'B'}\n");
  assert_result (second, "'B'");
  assert_wait_fails (first, 0, NULL, G_IO_ERROR_TIMED_OUT);
  say (&pair, "{'id':1,'result':null}\n");
  assert_result (first, "null");
}

static void
test_a_cancelled_wait_can_be_resumed (void)
{
  g_auto (Pair) pair = connect_pair ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (KeepRpcCall) call = keep_rpc_client_send (pair.client, "a", "{}", NULL, NULL);
  GThread *thread = g_thread_new ("cancel", cancel_soon, cancellable);

  assert_wait_fails (call, G_MAXINT64, cancellable, G_IO_ERROR_CANCELLED);
  g_thread_join (thread);
  say (&pair, "{'id':1,'result':5}\n");
  assert_result (call, "5");
}

static void
push_method (const char *method, gpointer queue)
{
  g_async_queue_push (queue, g_strdup (method != NULL ? method : "gone"));
}

static void
test_notifications_and_the_end (void)
{
  g_autoptr (GAsyncQueue) heard = g_async_queue_new ();
  g_auto (Pair) pair = connect_pair ();
  g_autoptr (KeepRpcCall) call = NULL;
  g_autoptr (GError) error = NULL;

  keep_rpc_client_set_notify_func (pair.client, push_method, heard, NULL);
  call = keep_rpc_client_send (pair.client, "a", "{}", NULL, NULL);
  say (&pair, "{'method':'news','params':{}}\n");
  assert_taken (g_async_queue_pop (heard), "news");
  g_clear_pointer (&pair.server, keep_line_channel_free);
  assert_wait_fails (call, G_MAXINT64, NULL, G_IO_ERROR_CLOSED);
  assert_taken (g_async_queue_pop (heard), "gone");
  g_assert_null (keep_rpc_client_send (pair.client, "b", "{}", NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CLOSED);
}

static void
test_nonsense_ends_the_connection (void)
{
  g_auto (Pair) pair = connect_pair ();
  g_autoptr (KeepRpcCall) call = keep_rpc_client_send (pair.client, "a", "{}", NULL, NULL);

  say (&pair, "{'id':null,'error':{}}\n");
  assert_wait_fails (call, G_MAXINT64, NULL, G_IO_ERROR_CLOSED);
}

static void
drop_client (const char *method, gpointer data)
{
  g_clear_pointer (&((Pair *) data)->client, keep_rpc_client_unref);
}

static void
test_a_callback_may_drop_the_client (void)
{
  static Pair pair;
  g_autoptr (GError) error = NULL;

  pair = connect_pair ();
  keep_rpc_client_set_notify_func (pair.client, drop_client, &pair, NULL);
  say (&pair, "{'method':'news'}\n");
  g_assert_null (read_line (pair.server, 99, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CLOSED);
  keep_line_channel_free (pair.server);
  g_object_unref (pair.listening);
}

static void
test_errors_keep_their_code (void)
{
  for (int code = 0; code <= KEEP_ERROR_ROLLED_BACK; code++)
    {
      g_autoptr (GError) sent = g_error_new_literal (KEEP_ERROR, code, "Why");
      g_autofree char *text =
          keep_json_format ("{'code':%d,'message':'Why'}", keep_error_get_rpc_code (sent));
      g_autoptr (GError) received = NULL;

      keep_set_rpc_error (&received, span (text));
      g_assert_error (received, KEEP_ERROR, code);
      g_assert_cmpstr (received->message, ==, "Why");
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/rpc/sigpipe-is-left-alone", test_sigpipe_is_left_alone);
  add_test ("/rpc/lines-of-any-length", test_lines_of_any_length);
  add_test ("/rpc/waits-are-cancelled", test_waits_are_cancelled);
  add_test ("/rpc/no-server", test_no_server);
  add_test ("/rpc/answers-come-in-any-order", test_answers_come_in_any_order);
  add_test ("/rpc/a-cancelled-wait-can-be-resumed", test_a_cancelled_wait_can_be_resumed);
  add_test ("/rpc/notifications-and-the-end", test_notifications_and_the_end);
  add_test ("/rpc/nonsense-ends-the-connection", test_nonsense_ends_the_connection);
  add_test ("/rpc/a-callback-may-drop-the-client", test_a_callback_may_drop_the_client);
  add_test ("/rpc/errors-keep-their-code", test_errors_keep_their_code);
  return g_test_run ();
}
