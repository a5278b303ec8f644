/* The game's calls on chunks. */

#include "config.h"

#include "host/keep-chunk-json-private.h"
#include "host/keep-chunk-records-private.h"
#include "host/keep-hosted-room-private.h"

static KeepChunkKey
get_key (KeepTask *task)
{
  return *(KeepChunkKey *) keep_task_get_args (task);
}

static gboolean
freeze_base (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  return keep_chunk_record_freeze_base (task->room->content, transaction, get_key (task), error);
}

static gboolean
load_chunk (KeepTask *task, GError **error)
{
  return keep_append_chunk (keep_task_get_result (task), task->room->content, task->room->codecs,
                            get_key (task), error);
}

/**
 * keep_hosted_room_load_chunk:
 * @self: a hosted room
 * @x: the chunk's column
 * @y: the chunk's row
 * @reply: (scope async) (closure user_data) (nullable): as for `chunks.load`
 * @user_data: passed to @reply
 *
 * Reads a chunk's tiles, components and flags.
 */
void
keep_hosted_room_load_chunk (
    KeepHostedRoom *self, gint32 x, gint32 y, KeepReplyFunc reply, gpointer user_data)
{
  static const KeepTaskType load_task = { .edit = freeze_base,
                                          .cause = KEEP_GENERATOR_AUTHOR,
                                          .work = load_chunk,
                                          .args_size = sizeof (KeepChunkKey),
                                          .role = KEEP_TASK_INCIDENTAL };

  g_return_if_fail (keep_hosted_room_has_host (self));

  keep_hosted_room_call (self, &load_task, &(KeepChunkKey){ x, y },
                         (KeepReply){ reply, user_data });
}

/**
 * keep_hosted_room_get_chunk_flags:
 * @self: a hosted room
 * @x: the chunk's column
 * @y: the chunk's row
 *
 * Gives a chunk's flags at once, as of the calls that have taken effect. Of a chunk in no window,
 * only “dirty” and “saving” are known here; [method@Keep.HostedRoom.describe_chunk] looks the
 * others up.
 *
 * Returns: the flags
 */
KeepChunkFlags
keep_hosted_room_get_chunk_flags (KeepHostedRoom *self, gint32 x, gint32 y)
{
  g_return_val_if_fail (keep_hosted_room_has_host (self), 0);

  return keep_chunk_states_get_flags (self->content->chunk_states, (KeepChunkKey){ x, y });
}

static gboolean
describe_chunk (KeepTask *task, GError **error)
{
  GString *out = g_string_append_c (keep_task_get_result (task), '{');
  gboolean is_known = keep_append_chunk_flags (out, task->room->content, get_key (task), error);

  g_string_append_c (out, '}');
  return is_known;
}

/**
 * keep_hosted_room_describe_chunk:
 * @self: a hosted room
 * @x: the chunk's column
 * @y: the chunk's row
 * @reply: (scope async) (closure user_data) (nullable): as for `chunks.get`
 * @user_data: passed to @reply
 *
 * Reads all of a chunk's flags and its dirty components, after the calls so far.
 */
void
keep_hosted_room_describe_chunk (
    KeepHostedRoom *self, gint32 x, gint32 y, KeepReplyFunc reply, gpointer user_data)
{
  static const KeepTaskType describe_task = { .work = describe_chunk,
                                              .args_size = sizeof (KeepChunkKey) };

  g_return_if_fail (keep_hosted_room_has_host (self));

  keep_hosted_room_call (self, &describe_task, &(KeepChunkKey){ x, y },
                         (KeepReply){ reply, user_data });
}

typedef struct
{
  KeepChunkKey key;
  char *component;
  char *json;
} SetComponent;

static void
clear_set_component (gpointer data)
{
  SetComponent *args = data;

  g_free (args->component);
  g_free (args->json);
}

static gboolean
set_component (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  const SetComponent *args = keep_task_get_args (task);

  return keep_chunk_record_set_component (task->room->content, transaction, args->key,
                                          args->component, args->json, keep_task_get_result (task),
                                          error);
}

/**
 * keep_hosted_room_set_component:
 * @self: a hosted room
 * @x: the chunk's column
 * @y: the chunk's row
 * @component: its name in the chunk's `components`
 * @json: (nullable): its value, or %NULL to remove it
 * @reply: (scope async) (closure user_data) (nullable): as for `chunks.set`
 * @user_data: passed to @reply
 *
 * Stores a value of the game's with a chunk.
 */
void
keep_hosted_room_set_component (KeepHostedRoom *self,
                                gint32 x,
                                gint32 y,
                                const char *component,
                                const char *json,
                                KeepReplyFunc reply,
                                gpointer user_data)
{
  static const KeepTaskType set_task = { .edit = set_component,
                                         .clear_args = clear_set_component,
                                         .args_size = sizeof (SetComponent) };

  g_return_if_fail (keep_hosted_room_has_host (self));
  g_return_if_fail (component != NULL);

  keep_hosted_room_call (self, &set_task,
                         &(SetComponent){ { x, y }, g_strdup (component), g_strdup (json) },
                         (KeepReply){ reply, user_data });
}

typedef struct
{
  KeepChunkKey key;
  char *component; /* NULL for the tiles and the records */
} MarkChunk;

static void
clear_mark_chunk (gpointer args)
{
  g_free (((MarkChunk *) args)->component);
}

/* This changes nothing, but as an edit it makes the room count as dirty from the call on. */
static gboolean
require_chunk (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  return keep_require_chunk (((MarkChunk *) keep_task_get_args (task))->key, error);
}

static gboolean
mark_chunk (KeepTask *task, GError **error)
{
  const MarkChunk *args = keep_task_get_args (task);
  KeepRoomContent *content = task->room->content;

  if (!keep_room_content_is_written (content))
    return TRUE;
  keep_chunk_states_mark_dirty (content->chunk_states, args->key,
                                args->component != NULL ? args->component : "tiles");
  if (args->component == NULL)
    keep_chunk_states_mark_dirty (content->chunk_states, args->key, "records");
  keep_room_content_mark_modified (content);
  return TRUE;
}

/**
 * keep_hosted_room_mark:
 * @self: a hosted room
 * @x: the chunk's column
 * @y: the chunk's row
 * @component: (nullable): `tiles`, `records` or one with a codec; %NULL for the first two
 * @reply: (scope async) (closure user_data) (nullable): as for `chunks.mark`
 * @user_data: passed to @reply
 *
 * Makes a chunk dirty by hand. A component's codec is then asked for it before the next save.
 */
void
keep_hosted_room_mark (KeepHostedRoom *self,
                       gint32 x,
                       gint32 y,
                       const char *component,
                       KeepReplyFunc reply,
                       gpointer user_data)
{
  static const KeepTaskType mark_task = { .edit = require_chunk,
                                          .work = mark_chunk,
                                          .clear_args = clear_mark_chunk,
                                          .args_size = sizeof (MarkChunk),
                                          .role = KEEP_TASK_INCIDENTAL };

  g_return_if_fail (keep_hosted_room_has_host (self));

  keep_room_codecs_mark (self->codecs, (KeepChunkKey){ x, y }, component);
  keep_hosted_room_call (self, &mark_task, &(MarkChunk){ { x, y }, g_strdup (component) },
                         (KeepReply){ reply, user_data });
}
