#include "config.h"

#include "base/keep-error-private.h"
#include "server/keep-rpc-private.h"

#define PARSE_ERROR (-32700)
#define INVALID_REQUEST (-32600)
#define METHOD_NOT_FOUND (-32601)
/* What a message costs to keep, beyond its text. */
#define OVERHEAD ((gsize) 1024)
/* In a batch from the socket, whose answers must wait in memory. */
#define MOST_OUTSIDE_CALLS 16
/* What a message counts for until its bulky answers are known, so that few are made at once. */
#define RESERVE ((gssize) KEEP_MAX_MESSAGE_SIZE / 3)

struct _KeepMessage
{
  KeepPeer *peer;
  GString *line;
  GArray *calls;
  gboolean is_batch;
  guint n_open;
  guint n_bulky;   /* of those */
  gssize held;     /* the bytes of their answers, once all are known */
  gssize answered; /* atomic: the bytes of its results so far */
  GString *answers;
};

static KeepJson
find (const KeepEntries *entries, const char *name)
{
  char key[32];

  g_snprintf (key, sizeof key, "\"%s\"", name);
  return keep_entries_find (entries, keep_json_wrap (key));
}

/* One of its params. */
KeepJson
keep_call_get (const KeepCall *self, const char *name)
{
  return find (&self->params, name);
}

static void
clear_call (gpointer data)
{
  keep_entries_clear (&((KeepCall *) data)->members);
  keep_entries_clear (&((KeepCall *) data)->params);
  g_clear_error (&((KeepCall *) data)->error);
}

static gboolean
has_trait (const KeepCall *self, KeepMethodTraits trait)
{
  return self->method != NULL && (self->method->traits & trait) != 0;
}

static void
add_call (KeepMessage *self, KeepJson json)
{
  KeepCall call = { self, self->peer };
  g_autofree char *name = NULL;

  call.members =
      keep_entries_read (keep_json_get_kind (json) == KEEP_JSON_OBJECT ? json : KEEP_JSON_NONE);
  call.params = keep_entries_read (find (&call.members, "params"));
  name = keep_json_dup_string (find (&call.members, "method"));
  call.method = name != NULL ? keep_find_method (name) : NULL;
  if (call.method != NULL)
    keep_call_check_params (&call, find (&call.members, "params"), &call.error);
  self->n_bulky += has_trait (&call, KEEP_METHOD_IS_BULKY);
  g_array_append_val (self->calls, call);
}

static void
append_failure (KeepMessage *self, KeepJson id, int code, const char *text)
{
  keep_json_append (self->answers, "~{'jsonrpc':'2.0','id':%j,'error':{'code':%d,'message':%s}}",
                    id, code, text);
}

/* On the peer's thread. Takes @line, which is NULL after @failure. */
KeepMessage *
keep_message_new (KeepPeer *peer, GString *line, const GError *failure)
{
  KeepMessage *self = g_new0 (KeepMessage, 1);
  g_autoptr (GError) error = NULL;
  KeepJson json;

  *self =
      (KeepMessage){ peer, line != NULL ? line : g_string_new (NULL),
                     g_array_new (FALSE, FALSE, sizeof (KeepCall)), .answers = g_string_new ("[") };
  g_array_set_clear_func (self->calls, clear_call);
  if (line == NULL)
    append_failure (self, KEEP_JSON_NONE, INVALID_REQUEST, failure->message);
  else if (strspn (line->str, " \t\r") == line->len)
    return self;
  else if (!keep_json_parse (line->str, (gssize) line->len, &json, &error))
    append_failure (self, KEEP_JSON_NONE, PARSE_ERROR, error->message);
  else if (keep_json_get_kind (json) != KEEP_JSON_ARRAY)
    add_call (self, json);
  else if (keep_json_count (json) == 0 ||
           (!peer->is_game && keep_json_count (json) > MOST_OUTSIDE_CALLS))
    append_failure (self, KEEP_JSON_NONE, INVALID_REQUEST, _ ("The batch is empty, or too long"));
  else
    {
      self->is_batch = TRUE;
      for (KeepJsonIter iter = keep_json_iter (json); keep_json_iter_next (&iter);)
        add_call (self, iter.value);
    }
  return self;
}

static gssize
get_cost (const KeepMessage *self)
{
  return (gssize) (self->line->len + (self->calls->len + 1) * OVERHEAD);
}

static void
release (KeepMessage *self)
{
  if (--self->n_open > 0)
    return;
  if (self->answers->len == 1)
    g_string_free (self->answers, TRUE);
  else
    keep_peer_send (self->peer, self->is_batch ? g_string_append_c (self->answers, ']')
                                               : g_string_erase (self->answers, 0, 1));
  keep_peer_add_debt (self->peer, -get_cost (self) - self->held);
  g_array_unref (self->calls);
  g_string_free (self->line, TRUE);
  g_free (self);
}

/* The answers so far count as unread while their message waits for its other calls. */
static void
close_call (KeepCall *self)
{
  KeepMessage *message = self->message;

  if (has_trait (self, KEEP_METHOD_IS_BULKY) && --message->n_bulky == 0)
    {
      message->held = (gssize) message->answers->len;
      keep_peer_add_debt (self->peer, message->held - RESERVE);
    }
  release (message);
}

/* A call without an id gets no answer, so its failure is logged. */
static void
fail (KeepCall *self, int code, const char *text)
{
  if (find (&self->members, "id").text != NULL || code == INVALID_REQUEST)
    append_failure (self->message, find (&self->members, "id"), code, text);
  else
    keep_host_warn (self->peer->host, text);
  close_call (self);
}

/* A KeepReplyFunc for a KeepCall. */
void
keep_call_answer (KeepJson result, const GError *error, gpointer data)
{
  KeepCall *self = data;
  KeepJson id = find (&self->members, "id");

  if (error != NULL)
    {
      fail (self, keep_error_get_rpc_code (error), error->message);
      return;
    }
  if (id.text != NULL)
    {
      keep_json_append (self->message->answers, "~{'jsonrpc':'2.0','id':%j,'result':", id);
      g_string_append_c (
          g_string_append_len (self->message->answers, result.text, (gssize) result.length), '}');
    }
  close_call (self);
}

static void
take_answer (KeepCall *self)
{
  KeepHost *host = self->peer->host;
  gint64 id = 0;

  keep_json_get_int (find (&self->members, "id"), &id);
  keep_host_answer_question (
      host, id, keep_json_is_true (keep_json_member (find (&self->members, "result"), "veto")));
  close_call (self);
}

static gboolean
run_method (KeepCall *self, GError **error)
{
  const KeepMethod *method = self->method;
  KeepHost *host = self->peer->host;
  g_autofree char *id = keep_json_dup_text (keep_call_get (self, "room"));
  KeepHostedRoom *room = NULL;

  if (!keep_host_is_running (host) ||
      (keep_host_is_stopping (host) && has_trait (self, KEEP_METHOD_IS_GAMES)))
    return keep_fail (error, KEEP_ERROR_BUSY, _ ("The server is stopping"));
  if (has_trait (self, KEEP_METHOD_IS_GAMES) && !self->peer->is_game)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("Only the game may call “%s”"), method->name);
  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return FALSE;
    }
  /* A worker checks again, with the results that are not yet among the answers. */
  if (has_trait (self, KEEP_METHOD_IS_BULKY) &&
      !keep_require_room_for_result (&(gssize){ (gssize) self->message->answers->len }, error))
    return FALSE;
  if (has_trait (self, KEEP_METHOD_NAMES_ROOM) && id == NULL)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("“%s” must be a text"), "room");
  if (has_trait (self, KEEP_METHOD_NAMES_ROOM) &&
      (room = keep_host_get_room (host, id, error)) == NULL)
    return FALSE;
  return method->run (self, room, error);
}

/* A call that was meant to change a room takes the other changes to it along. */
static void
refuse_batch (KeepCall *self, const GError *cause)
{
  KeepJson named = keep_call_get (self, "room");
  g_autofree char *id = keep_json_dup_text (
      keep_json_get_kind (named) == KEEP_JSON_OBJECT ? keep_json_member (named, "id") : named);
  KeepHostedRoom *room = id != NULL ? keep_host_get_room (self->peer->host, id, NULL) : NULL;

  if (room != NULL && self->message->is_batch &&
      (self->method == NULL || has_trait (self, KEEP_METHOD_CHANGES)))
    keep_hosted_room_refuse (room, cause, NULL);
}

static void
dispatch (KeepCall *self)
{
  g_autofree char *name = NULL;
  g_autoptr (GError) error = NULL;
  int code;

  if (self->method != NULL && run_method (self, &error))
    return;
  name = keep_json_dup_string (find (&self->members, "method"));
  if (name == NULL && self->peer->is_game &&
      (find (&self->members, "result").text != NULL || find (&self->members, "error").text != NULL))
    {
      take_answer (self);
      return;
    }
  if (self->method != NULL)
    code = keep_error_get_rpc_code (error);
  else if (name != NULL)
    {
      code = METHOD_NOT_FOUND;
      keep_set_error (&error, KEEP_ERROR_INVALID, _ ("There is no method “%.80s”"), name);
    }
  else
    {
      code = INVALID_REQUEST;
      keep_set_error (&error, KEEP_ERROR_INVALID, _ ("A request is an object with a “method”"));
    }
  refuse_batch (self, error);
  fail (self, code, error->message);
}

/* Its calls are a batch of their own, within the tick of a game in C. */
static void
receive (gpointer data)
{
  KeepMessage *self = data;
  KeepHost *host = self->peer->host;

  keep_host_begin_batch (host, &self->answered);
  self->n_open = self->calls->len + 1;
  for (guint i = 0; i < self->calls->len; i++)
    dispatch (&g_array_index (self->calls, KeepCall, i));
  keep_host_end_batch (host);
  release (self);
}

/* Hands it to the game's thread, which frees it with its answer. */
void
keep_message_post (KeepMessage *self)
{
  keep_peer_add_debt (self->peer, get_cost (self) + (self->n_bulky > 0 ? RESERVE : 0));
  keep_host_invoke (self->peer->host, receive, self);
}

static void
send_call (KeepPeer *peer, gint64 id, const char *method, const char *params)
{
  GString *line = g_string_new (NULL);

  keep_json_append (line, id != 0 ? "{'jsonrpc':'2.0','id':%l," : "{'jsonrpc':'2.0',", id);
  keep_json_append (line, "'method':%s,'params':", method);
  keep_peer_send (peer, g_string_append_c (g_string_append (line, params), '}'));
}

void
keep_rpc_notify (KeepPeer *peer, const char *method, const char *params)
{
  send_call (peer, 0, method, params);
}

/* Returns the request's id, or 0 if the game does not want to be asked. */
gint64
keep_rpc_ask_to_save (KeepPeer *game, const char *params)
{
  if (!game->is_asked)
    return 0;
  send_call (game, ++game->last_question, "chunks.saving", params);
  return game->last_question;
}
