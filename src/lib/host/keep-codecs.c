/* Chunk components that a game in C keeps in its own structures. */

#include "config.h"

#include "host/keep-host-private.h"
#include "model/keep-part.h"

typedef struct
{
  KeepChunkKey key;
  const char *component; /* the codecs' own copy */
} Mark;

/**
 * keep_host_add_codec:
 * @component: its name in a chunk's `components`
 * @encode: (scope forever): called for a chunk that was marked, before it is saved or a window
 * moves
 * @decode: (scope forever): called when a chunk that has the component reaches the game
 *
 * Call this before the host starts.
 */
void
keep_host_add_codec (KeepHost *self,
                     const char *component,
                     KeepEncodeFunc encode,
                     KeepDecodeFunc decode,
                     gpointer user_data)
{
  g_hash_table_insert (self->codecs, g_strdup (component),
                       g_memdup2 (&(KeepCodec){ encode, decode, user_data }, sizeof (KeepCodec)));
}

static char *
name_mark (KeepChunkKey key, const char *component)
{
  return g_strdup_printf ("%d,%d,%s", key.x, key.y, component);
}

void
keep_hosted_room_mark_for_codec (KeepHostedRoom *self, KeepChunkKey key, const char *component)
{
  gpointer name;

  if (component != NULL &&
      g_hash_table_lookup_extended (self->host->codecs, component, &name, NULL))
    g_hash_table_insert (self->marks, name_mark (key, name),
                         g_memdup2 (&(Mark){ key, name }, sizeof (Mark)));
}

/* On the game's thread. A value that is refused is logged, and keeps no other from its save. */
void
keep_hosted_room_encode (KeepHostedRoom *self)
{
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->marks); g_hash_table_iter_next (&iter, NULL, &item);)
    g_array_append_vals (marks, item, 1);
  g_hash_table_remove_all (self->marks);
  for (guint i = 0; i < marks->len; i++)
    {
      Mark mark = g_array_index (marks, Mark, i);
      const KeepCodec *codec = g_hash_table_lookup (self->host->codecs, mark.component);
      g_autofree char *json = codec->encode (self, mark.key.x, mark.key.y, codec->user_data);

      keep_hosted_room_send_component (self, mark.key, mark.component, json, KEEP_TASK_INCIDENTAL,
                                       (KeepReply){ 0 });
    }
}

/* What the game has marked since is newer than what was stored. */
static void
decode (KeepTask *task)
{
  const KeepCodec *codec = g_hash_table_lookup (task->host->codecs, task->name);
  g_autofree char *mark = name_mark (task->key, task->name);

  if (!g_hash_table_contains (task->room->marks, mark))
    codec->decode (task->room, task->key.x, task->key.y, keep_json_wrap (task->text),
                   codec->user_data);
}

/* From a worker. @record is a chunk's, or NULL. */
void
keep_hosted_room_decode (KeepHostedRoom *self, const KeepRecord *record)
{
  KeepRect cells = record != NULL ? keep_record_get_bounds (record, self->room->snapshot->profile)
                                  : (KeepRect){ 0 };

  if (keep_rect_is_empty (cells))
    return;
  for (KeepJsonIter iter =
           keep_json_iter (keep_json_member (keep_record_get_json (record), "components"));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (name != NULL && g_hash_table_contains (self->host->codecs, name))
        keep_hosted_room_post (self, (KeepTask){ .finish = decode,
                                                 .key = keep_chunk_key_at (cells.x, cells.y),
                                                 .name = g_steal_pointer (&name),
                                                 .text = keep_json_dup_strict (iter.value) });
    }
}
