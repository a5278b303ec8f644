#include "config.h"

#include "base/keep-chore-private.h"
#include "base/keep-error-private.h"
#include "remote/keep-live-encoding-private.h"
#include "remote/keep-remote-snapshot-private.h"
#include "rpc/keep-rpc-client-private.h"
#include "rpc/keep-rpc-error-private.h"

/* How long the thread of the main loop waits for an answer. A game that is stopped in a debugger
 * must not freeze the editor. */
#define MAIN_LOOP_TIMEOUT (5 * G_TIME_SPAN_SECOND)
/* A chore waits for such a gap between other reads, but no longer than LONGEST_WAIT. */
#define GAP (25 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_WAIT (500 * G_TIME_SPAN_MILLISECOND)
/* A window takes about this long to start drawing a new snapshot. */
#define FIRST_GAP (150 * G_TIME_SPAN_MILLISECOND)

struct _KeepRemoteSnapshot
{
  KeepRpcClient *client;
  gint64 number;
  KeepRpcCall *overdue;        /* the main loop's last request, if that timed out */
  _Atomic gint64 urgent_until; /* a monotonic time, before which a chore does not read */
};

KeepRemoteSnapshot *
keep_remote_snapshot_new (KeepRpcClient *client, gint64 number)
{
  KeepRemoteSnapshot *self = g_new (KeepRemoteSnapshot, 1);

  *self = (KeepRemoteSnapshot){ keep_rpc_client_ref (client), number, NULL,
                                g_get_monotonic_time () + FIRST_GAP };
  return self;
}

/* Lets the server drop the snapshot. */
void
keep_remote_snapshot_free (KeepRemoteSnapshot *self)
{
  g_autofree char *params = keep_json_format ("{'snapshot':%l}", self->number);

  keep_rpc_client_notify (self->client, "snapshot.release", params);
  g_clear_pointer (&self->overdue, keep_rpc_call_free);
  keep_rpc_client_unref (self->client);
  g_free (self);
}

/* Until the server has answered the request that timed out, the main loop waits for no other. */
static gboolean
require_no_overdue (KeepRemoteSnapshot *self, GError **error)
{
  g_autoptr (GError) fault = NULL;
  KeepJson result;

  if (self->overdue != NULL)
    keep_rpc_call_wait (self->overdue, 0, NULL, &result, &fault);
  if (g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
  g_clear_pointer (&self->overdue, keep_rpc_call_free);
  return TRUE;
}

static GBytes *
call_server (KeepRemoteSnapshot *self, const char *method, const char *params, GError **error)
{
  gboolean is_main_loop = g_main_context_is_owner (g_main_context_default ());
  gint64 end_time = is_main_loop ? g_get_monotonic_time () + MAIN_LOOP_TIMEOUT : G_MAXINT64;
  g_autoptr (KeepRpcCall) call = NULL;
  KeepJson result;
  GBytes *bytes;

  /* The request is not cancellable, since half of one would end the connection. */
  if (!is_main_loop || require_no_overdue (self, error))
    call = keep_rpc_client_send (self->client, method, params, NULL, error);
  if (call == NULL)
    return NULL;
  if (!keep_rpc_call_wait (call, end_time, g_cancellable_get_current (), &result, error))
    {
      if (g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
        self->overdue = g_steal_pointer (&call);
      return NULL;
    }
  bytes = keep_live_decode (result);
  if (bytes == NULL)
    keep_set_bad_answer (error);
  return bytes;
}

/* The server answers in order, so drawing would wait behind each of a chore's large reads. */
static void
let_urgent_reads_pass (KeepRemoteSnapshot *self)
{
  gint64 end_time = g_get_monotonic_time () + LONGEST_WAIT;

  while (g_get_monotonic_time () < MIN (self->urgent_until, end_time))
    g_usleep (GAP);
}

/* @more_params are members of a JSON object, each with a comma before it. The wait ends when the
 * thread's current GCancellable is cancelled.
 *
 * Once the server is gone, a read is a %KEEP_ERROR_CHANGED, as for a database that another program
 * has saved: the room has to be loaded again. */
GBytes *
keep_remote_snapshot_read (KeepRemoteSnapshot *self,
                           const char *method,
                           const char *more_params,
                           GError **error)
{
  g_autofree char *params =
      g_strdup_printf ("{\"snapshot\":%" G_GINT64_FORMAT "%s}", self->number, more_params);
  g_autoptr (GError) fault = NULL;
  GBytes *bytes;

  if (keep_thread_is_chore ())
    let_urgent_reads_pass (self);
  else
    self->urgent_until = g_get_monotonic_time () + LONGEST_WAIT;
  bytes = call_server (self, method, params, &fault);
  if (!keep_thread_is_chore ())
    self->urgent_until = g_get_monotonic_time () + GAP;
  if (g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_CLOSED))
    keep_set_error (error, KEEP_ERROR_CHANGED, "%s", fault->message);
  else if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));
  return bytes;
}
