#include "config.h"

#include "host/keep-chunk-records-private.h"
#include "host/keep-room-codecs-private.h"
#include "model/keep-part.h"
#include "json/keep-json-private.h"

struct _KeepRoomCodecs
{
  KeepRoomContent *content;
  GHashTable *marks; /* from name_mark() to a Mark */
};

/* A component of a chunk that its codec has yet to encode. */
typedef struct
{
  KeepChunkKey key;
  const char *component; /* the context's copy of the name */
} Mark;

/* A component on its way between the game and the room. */
typedef struct
{
  KeepRoomCodecs *owner;
  Mark mark;
  char *json;
} Value;

KeepRoomCodecs *
keep_room_codecs_new (KeepRoomContent *content)
{
  KeepRoomCodecs *self = g_new (KeepRoomCodecs, 1);

  self->content = content;
  self->marks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
keep_room_codecs_free (KeepRoomCodecs *self)
{
  g_hash_table_unref (self->marks);
  g_free (self);
}

/* Returns the context's copy of @component, or NULL if that is NULL or has no codec. */
static const char *
find_name (KeepRoomCodecs *self, const char *component)
{
  gpointer name = NULL;

  if (component != NULL)
    g_hash_table_lookup_extended (self->content->context->codecs, component, &name, NULL);
  return name;
}

static const KeepCodec *
get_codec (KeepRoomCodecs *self, Mark mark)
{
  return g_hash_table_lookup (self->content->context->codecs, mark.component);
}

static char *
name_mark (Mark mark)
{
  return g_strdup_printf ("%d,%d,%s", mark.key.x, mark.key.y, mark.component);
}

/* Does nothing for a @component that is NULL or has no codec. */
void
keep_room_codecs_mark (KeepRoomCodecs *self, KeepChunkKey key, const char *component)
{
  Mark mark = { key, find_name (self, component) };

  if (mark.component != NULL)
    g_hash_table_insert (self->marks, name_mark (mark), g_memdup2 (&mark, sizeof mark));
}

void
keep_room_codecs_unmark_all (KeepRoomCodecs *self)
{
  g_hash_table_remove_all (self->marks);
}

static void
clear_value (gpointer value)
{
  g_free (((Value *) value)->json);
}

static gboolean
store_value (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  const Value *value = keep_task_get_args (task);

  return keep_chunk_record_set_component (value->owner->content, transaction, value->mark.key,
                                          value->mark.component, value->json,
                                          keep_task_get_result (task), error);
}

/* Asks the game for each marked component, and sends it to the room. A value that is refused is
 * logged, and keeps no other from being stored. Pass @joins_batch before a call of the game, which
 * could otherwise overtake the values with its batch. */
void
keep_room_codecs_encode (KeepRoomCodecs *self, gboolean joins_batch)
{
  static const KeepTaskType store_task = { .edit = store_value,
                                           .clear_args = clear_value,
                                           .args_size = sizeof (Value),
                                           .role = KEEP_TASK_INCIDENTAL };
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  KeepTaskQueue *queue = self->content->queue;
  GHashTableIter iter;
  gpointer item;

  /* A codec may mark further chunks, so the table is not walked while it runs. */
  for (g_hash_table_iter_init (&iter, self->marks); g_hash_table_iter_next (&iter, NULL, &item);)
    g_array_append_vals (marks, item, 1);
  keep_room_codecs_unmark_all (self);
  for (guint i = 0; i < marks->len; i++)
    {
      Mark mark = g_array_index (marks, Mark, i);
      const KeepCodec *codec = get_codec (self, mark);
      char *json = codec->encode (keep_task_queue_get_room (queue), mark.key.x, mark.key.y,
                                  codec->user_data);

      if (joins_batch)
        keep_task_queue_call (queue, &store_task, &(Value){ self, mark, json }, KEEP_NO_REPLY);
      else
        keep_task_queue_send (queue, &store_task, &(Value){ self, mark, json }, KEEP_NO_REPLY);
    }
}

/* A component that the game has marked since is newer than the stored one, and stays. */
static void
decode_value (KeepTask *task)
{
  const Value *value = keep_task_get_args (task);
  const KeepCodec *codec = get_codec (value->owner, value->mark);
  g_autofree char *name = name_mark (value->mark);

  if (!g_hash_table_contains (value->owner->marks, name))
    codec->decode (task->room, value->mark.key.x, value->mark.key.y, keep_json_wrap (value->json),
                   codec->user_data);
}

/* Hands the components of a chunk's @record, which may be NULL, to the game's codecs. */
void
keep_room_codecs_decode (KeepRoomCodecs *self, const KeepRecord *record)
{
  static const KeepTaskType decode_task = { .complete = decode_value,
                                            .clear_args = clear_value,
                                            .args_size = sizeof (Value) };
  KeepRect cells = record != NULL
                       ? keep_record_get_bounds (record, self->content->room->snapshot->profile)
                       : (KeepRect){ 0 };

  if (keep_rect_is_empty (cells))
    return;
  for (KeepJsonIter iter =
           keep_json_iter (keep_json_member (keep_record_get_json (record), "components"));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);
      Mark mark = { keep_chunk_key_at (cells.x, cells.y), find_name (self, name) };

      if (mark.component != NULL)
        keep_task_queue_post (self->content->queue, &decode_task,
                              &(Value){ self, mark, keep_json_dup_strict (iter.value) });
    }
}
