#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-frontend-private.h"
#include "rpc/keep-rpc-error-private.h"
#include "server/keep-message-private.h"
#include "server/keep-methods-private.h"

/* The memory that a message and each of its calls take, beyond their text. */
#define OVERHEAD ((gsize) 1024)
/* The longest batch from the socket. Its answers must all wait in memory. */
#define MOST_OUTSIDE_CALLS 16
/* A message counts for this much until the size of its bulky results is known, so that only a few
 * such results are made at once. */
#define RESERVE ((gssize) KEEP_MAX_MESSAGE_SIZE / 3)

typedef struct
{
  KeepCaller *caller;
  GString *line;
  GArray *requests;
  gboolean is_batch;
  guint n_open;        /* the requests without an answer, and one for the dispatch itself */
  guint n_open_bulky;  /* those of them whose method is bulky */
  gssize n_held;       /* the size of the answers, once the bulky ones are all known */
  gssize result_bytes; /* atomic: the size of the results that workers have made so far */
  GString *answers;
  GError *stray_change; /* why a change was refused that names no room */
} Message;

/* It is parsed on the peer's thread, so that a long message costs the game nothing. */
typedef struct
{
  KeepCall call;
  Message *message;
  KeepEntries members;
  GError *error; /* what is wrong with the names or the form of its params */
} Request;

static KeepJson
get_member (const Request *self, const char *name)
{
  return keep_entries_find_name (&self->members, name);
}

static void
clear_request (gpointer data)
{
  Request *self = data;

  keep_entries_clear (&self->members);
  keep_entries_clear (&self->call.params);
  g_clear_error (&self->error);
}

static gboolean
has_trait (const Request *self, KeepMethodTraits trait)
{
  return self->call.method != NULL && (self->call.method->traits & trait) != 0;
}

static void
add_request (Message *self, KeepJson json)
{
  Request request = { { self->caller }, self };
  g_autofree char *name = NULL;

  request.members =
      keep_entries_read (keep_json_get_kind (json) == KEEP_JSON_OBJECT ? json : KEEP_JSON_NONE);
  request.call.params = keep_entries_read (get_member (&request, "params"));
  name = keep_json_dup_string (get_member (&request, "method"));
  request.call.method = name != NULL ? keep_find_method (name) : NULL;
  if (request.call.method != NULL)
    keep_call_require_known_params (&request.call, get_member (&request, "params"), &request.error);
  if (has_trait (&request, KEEP_METHOD_IS_BULKY))
    self->n_open_bulky++;
  g_array_append_val (self->requests, request);
}

static void
append_failure (Message *self, KeepJson id, int code, const char *text)
{
  keep_json_append (self->answers, "~{'jsonrpc':'2.0','id':%j,'error':{'code':%d,'message':%s}}",
                    id, code, text);
}

static void
parse_line (Message *self)
{
  g_autoptr (GError) error = NULL;
  KeepJson json;

  if (strspn (self->line->str, " \t\r") == self->line->len)
    return;
  if (!keep_json_parse (self->line->str, (gssize) self->line->len, &json, &error))
    append_failure (self, KEEP_JSON_NONE, KEEP_RPC_PARSE_ERROR, error->message);
  else if (keep_json_get_kind (json) != KEEP_JSON_ARRAY)
    add_request (self, json);
  else if (keep_json_count (json) == 0 ||
           (!self->caller->is_game && keep_json_count (json) > MOST_OUTSIDE_CALLS))
    append_failure (self, KEEP_JSON_NONE, KEEP_RPC_INVALID_REQUEST,
                    _ ("The batch is empty, or too long"));
  else
    {
      self->is_batch = TRUE;
      for (KeepJsonIter iter = keep_json_iter (json); keep_json_iter_next (&iter);)
        add_request (self, iter.value);
    }
}

static gssize
get_cost (const Message *self)
{
  return (gssize) (self->line->len + (self->requests->len + 1) * OVERHEAD);
}

/* The last release sends the answers, and frees the message. */
static void
release_message (Message *self)
{
  KeepPeer *peer = self->caller->peer;

  self->n_open--;
  if (self->n_open > 0)
    return;
  if (self->answers->len == 1)
    g_string_free (self->answers, TRUE);
  else if (self->is_batch)
    keep_peer_send (peer, g_string_append_c (self->answers, ']'));
  else
    keep_peer_send (peer, g_string_erase (self->answers, 0, 1));
  keep_peer_add_unanswered (peer, -get_cost (self) - self->n_held);
  g_array_unref (self->requests);
  g_string_free (self->line, TRUE);
  g_free (self);
}

/* After the last bulky result, the answers' real size takes the place of the reserve. */
static void
close_request (Request *self)
{
  Message *message = self->message;

  if (has_trait (self, KEEP_METHOD_IS_BULKY))
    {
      message->n_open_bulky--;
      if (message->n_open_bulky == 0)
        {
          message->n_held = (gssize) message->answers->len;
          keep_peer_add_unanswered (message->caller->peer, message->n_held - RESERVE);
        }
    }
  release_message (message);
}

/* A call without an id gets no answer, so its failure is logged, if this is the game's thread. */
static void
fail_request (Request *self, int code, const char *text)
{
  if (get_member (self, "id").text != NULL || code == KEEP_RPC_INVALID_REQUEST)
    append_failure (self->message, get_member (self, "id"), code, text);
  else if (!has_trait (self, KEEP_METHOD_IS_DIRECT))
    keep_host_warn (self->call.caller->host, text);
  close_request (self);
}

static void
answer_request (KeepJson result, const GError *error, gpointer data)
{
  Request *self = data;
  GString *answers = self->message->answers;
  KeepJson id = get_member (self, "id");

  if (error != NULL)
    {
      fail_request (self, keep_error_get_rpc_code (error), error->message);
      return;
    }
  if (id.text != NULL)
    {
      keep_json_append (answers, "~{'jsonrpc':'2.0','id':%j,'result':", id);
      g_string_append_len (answers, result.text, (gssize) result.length);
      g_string_append_c (answers, '}');
    }
  close_request (self);
}

/* The game's answer to `chunks.saving`. */
static void
take_games_answer (Request *self)
{
  KeepJson veto = keep_json_member (get_member (self, "result"), "veto");
  gint64 id = 0;

  keep_json_get_int (get_member (self, "id"), &id);
  keep_host_answer_question (self->call.caller->host, id, keep_json_is_true (veto));
  close_request (self);
}

static gboolean
require_allowed (Request *self, GError **error)
{
  const KeepCaller *caller = self->call.caller;
  const char *name = self->call.method->name;
  gboolean is_games = has_trait (self, KEEP_METHOD_IS_GAMES);

  if (has_trait (self, KEEP_METHOD_IS_DIRECT))
    return !self->message->is_batch ||
           keep_fail (error, KEEP_ERROR_INVALID, _ ("“%s” cannot be part of a batch"), name);
  if (!keep_host_is_running (caller->host) || (is_games && keep_host_is_stopping (caller->host)))
    return keep_fail (error, KEEP_ERROR_BUSY, _ ("The server is stopping"));
  if (is_games && !caller->is_game)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("Only the game may call “%s”"), name);
  return TRUE;
}

static gboolean
call_as_author (Request *self, KeepHostedRoom *room, GError **error)
{
  KeepHost *host = self->call.caller->host;
  g_autofree char *by = NULL;
  gboolean is_taken = keep_call_read_text (&self->call, "by", FALSE, &by, error) &&
                      keep_host_set_author (host, by, error) &&
                      self->call.method->handle (&self->call, room, error);

  keep_host_set_author (host, NULL, NULL);
  return is_taken;
}

static gboolean
call_method (Request *self, GError **error)
{
  gssize n_answered = (gssize) self->message->answers->len;
  g_autofree char *id = NULL;
  KeepHostedRoom *room = NULL;

  if (!require_allowed (self, error))
    return FALSE;
  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return FALSE;
    }
  /* A worker checks this again, with the results that are not yet among the answers. */
  if (has_trait (self, KEEP_METHOD_IS_BULKY) && !keep_require_room_for_result (&n_answered, error))
    return FALSE;
  if (has_trait (self, KEEP_METHOD_NAMES_ROOM))
    {
      if (keep_call_read_text (&self->call, "room", TRUE, &id, error))
        room = keep_host_get_room (self->call.caller->host, id, error);
      if (room == NULL)
        return FALSE;
    }
  self->call.reply = (KeepReply){ answer_request, self };
  return has_trait (self, KEEP_METHOD_IS_DIRECT)
             ? self->call.method->handle (&self->call, room, error)
             : call_as_author (self, room, error);
}

static char *
dup_room_id (Request *self)
{
  KeepJson named = keep_call_get (&self->call, "room");

  return keep_json_dup_text (
      keep_json_get_kind (named) == KEEP_JSON_OBJECT ? keep_json_member (named, "id") : named);
}

static void
refuse_room_of (Request *self, const GError *cause)
{
  g_autofree char *id = dup_room_id (self);
  KeepHostedRoom *room = id != NULL ? keep_host_get_room (self->call.caller->host, id, NULL) : NULL;

  if (room != NULL)
    keep_hosted_room_refuse (room, cause, NULL);
}

/* If a call that may have been meant to change a room is refused, so are the batch's other changes
 * to that room. A change that names no room may have been meant for any. */
static void
refuse_batch (Request *self, const GError *cause)
{
  Message *message = self->message;
  g_autofree char *id = dup_room_id (self);

  if (id != NULL && (self->call.method == NULL || has_trait (self, KEEP_METHOD_CHANGES)))
    refuse_room_of (self, cause);
  else if (has_trait (self, KEEP_METHOD_CHANGES) && message->stray_change == NULL)
    message->stray_change = g_error_copy (cause);
}

static void
dispatch_request (Request *self)
{
  g_autofree char *name = NULL;
  g_autoptr (GError) error = NULL;
  int code;

  if (self->call.method != NULL && call_method (self, &error))
    return;
  name = keep_json_dup_string (get_member (self, "method"));
  if (name == NULL && self->call.caller->is_game &&
      (get_member (self, "result").text != NULL || get_member (self, "error").text != NULL))
    {
      take_games_answer (self);
      return;
    }
  if (self->call.method != NULL)
    code = keep_error_get_rpc_code (error);
  else if (name != NULL)
    {
      code = KEEP_RPC_METHOD_NOT_FOUND;
      keep_set_error (&error, KEEP_ERROR_INVALID, _ ("There is no method “%.80s”"), name);
    }
  else
    {
      code = KEEP_RPC_INVALID_REQUEST;
      keep_set_error (&error, KEEP_ERROR_INVALID, _ ("A request is an object with a “method”"));
    }
  if (self->message->is_batch)
    refuse_batch (self, error);
  fail_request (self, code, error->message);
}

static void
dispatch_requests (Message *self)
{
  self->n_open = self->requests->len + 1;
  for (guint i = 0; i < self->requests->len; i++)
    dispatch_request (&g_array_index (self->requests, Request, i));
  for (guint i = 0; self->stray_change != NULL && i < self->requests->len; i++)
    if (has_trait (&g_array_index (self->requests, Request, i), KEEP_METHOD_CHANGES))
      refuse_room_of (&g_array_index (self->requests, Request, i), self->stray_change);
  g_clear_error (&self->stray_change);
}

/* On the game's thread. The calls are a batch of their own, also within the tick of a game in C. */
static void
dispatch_in_tick (gpointer data)
{
  Message *self = data;
  KeepHost *host = self->caller->host;

  keep_host_begin_batch (host, &self->result_bytes);
  dispatch_requests (self);
  keep_host_end_batch (host);
  release_message (self);
}

static gboolean
is_direct (const Message *self)
{
  return !self->is_batch && self->requests->len == 1 &&
         has_trait (&g_array_index (self->requests, Request, 0), KEEP_METHOD_IS_DIRECT);
}

/* On the peer's thread. Takes @line, which is NULL after @failure, and sees that it is answered. */
void
keep_message_receive (KeepCaller *caller, GString *line, const GError *failure)
{
  Message *self = g_new0 (Message, 1);

  self->caller = caller;
  self->line = line != NULL ? line : g_string_new (NULL);
  self->requests = g_array_new (FALSE, FALSE, sizeof (Request));
  self->answers = g_string_new ("[");
  g_array_set_clear_func (self->requests, clear_request);
  if (failure != NULL)
    append_failure (self, KEEP_JSON_NONE, KEEP_RPC_INVALID_REQUEST, failure->message);
  parse_line (self);
  if (is_direct (self))
    {
      keep_peer_add_unanswered (caller->peer, get_cost (self));
      dispatch_requests (self);
      release_message (self);
      return;
    }
  keep_peer_await_turn (caller->peer);
  keep_peer_add_unanswered (caller->peer, get_cost (self) + (self->n_open_bulky > 0 ? RESERVE : 0));
  keep_host_invoke (caller->host, dispatch_in_tick, self);
}
