/* The flags and dirty components of the chunks that are in a window, dirty or being saved. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-change-set-private.h"
#include "host/keep-host-private.h"
#include "model/keep-part.h"

typedef struct
{
  KeepChunkKey key;
  KeepChunkFlags flags; /* but for dirty and saving, which follow from these two: */
  GPtrArray *dirty;     /* names of components; NULL for none */
  GPtrArray *saving;
} State;

static void
free_state (gpointer data)
{
  State *state = data;

  g_clear_pointer (&state->dirty, g_ptr_array_unref);
  g_clear_pointer (&state->saving, g_ptr_array_unref);
  g_free (state);
}

GHashTable *
keep_chunk_states_new (void)
{
  return keep_chunk_table_new (free_state);
}

gboolean
keep_require_chunk (KeepChunkKey key, GError **error)
{
  return keep_rect_check (keep_chunk_key_get_cells (key), error);
}

static State *
get_state (KeepRoomIndex *index, KeepChunkKey key)
{
  State *state = g_hash_table_lookup (index->chunks, &key);

  if (state == NULL)
    g_hash_table_add (index->chunks, state = g_memdup2 (&(State){ key }, sizeof *state));
  return state;
}

static gboolean
is_forgettable (const State *state)
{
  return (state->flags & (KEEP_CHUNK_INITIALISING | KEEP_CHUNK_TICKING)) == 0 &&
         state->dirty == NULL && state->saving == NULL;
}

void
keep_room_index_set_chunk_flags (KeepRoomIndex *self,
                                 KeepChunkKey key,
                                 KeepChunkFlags mask,
                                 KeepChunkFlags flags)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  State *state = get_state (self, key);

  state->flags = (state->flags & ~mask) | flags;
  /* A move of the window asks again for those that it keeps. */
  if ((state->flags & KEEP_CHUNK_TICKING) != 0)
    state->flags &= ~KEEP_CHUNK_INITIALISING;
  if (is_forgettable (state))
    g_hash_table_remove (self->chunks, &key);
}

static gboolean
has_name (GPtrArray *names, const char *name)
{
  return names != NULL && g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL);
}

/* Returns whether the component was clean. */
static gboolean
add_dirt (State *state, const char *component)
{
  if (has_name (state->dirty, component))
    return FALSE;
  if (state->dirty == NULL)
    state->dirty = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (state->dirty, g_strdup (component));
  return TRUE;
}

typedef struct
{
  KeepRoomIndex *index;
  KeepChunkKey key;
} Dirtied;

/* Steps are undone in reverse, so the name to take back is the last. */
static void
undo_dirtying (gpointer data)
{
  const Dirtied *dirtied = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&dirtied->index->lock);
  State *state = get_state (dirtied->index, dirtied->key);

  if (state->dirty != NULL && state->dirty->len > 1)
    g_ptr_array_remove_index (state->dirty, state->dirty->len - 1);
  else
    g_clear_pointer (&state->dirty, g_ptr_array_unref);
  if (is_forgettable (state))
    g_hash_table_remove (dirtied->index->chunks, &dirtied->key);
}

/* To the game, a chunk is all the layers at its place. */
static void
dirty (KeepRoomIndex *index, KeepChunkKey key, const char *component)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&index->lock);

  key.layer = KEEP_MAIN_LAYER;
  if (add_dirt (get_state (index, key), component))
    keep_undo_log_add (index->undo, undo_dirtying,
                       g_memdup2 (&(Dirtied){ index, key }, sizeof (Dirtied)), g_free);
}

static void
dirty_part (const KeepPart *part, gpointer index)
{
  KeepRect cells = keep_part_get_cells (part);

  if (part->is_placed)
    dirty (index, keep_chunk_key_at (cells.x, cells.y), "records");
}

static void
dirty_components (KeepRoomIndex *index, const KeepRecordChange *change, KeepSide side)
{
  KeepJson ours = keep_record_change_get_json (change, side);
  KeepJson other = keep_record_change_get_json (change, !side);
  KeepRect cells = keep_record_get_bounds (change->side[side], index->profile);

  if (keep_rect_is_empty (cells))
    return;
  if (!keep_json_same_text (keep_json_member (ours, "base"), keep_json_member (other, "base")))
    dirty (index, keep_chunk_key_at (cells.x, cells.y), "tiles");
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (ours, "components"));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (name != NULL &&
          !keep_json_same_text (iter.value,
                                keep_json_member (keep_json_member (other, "components"), name)))
        dirty (index, keep_chunk_key_at (cells.x, cells.y), name);
    }
}

/* A record dirties the chunk that it was in, and the one that it is in. */
void
keep_room_index_dirty_changes (KeepRoomIndex *self, const KeepChangeSet *changes)
{
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, changes->chunks);
       g_hash_table_iter_next (&iter, &item, NULL);)
    dirty (self, ((KeepChunkChange *) item)->key, "tiles");
  for (g_hash_table_iter_init (&iter, changes->records);
       g_hash_table_iter_next (&iter, &item, NULL);)
    for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
      {
        const KeepRecordChange *change = item;

        if (change->side[side] != NULL && keep_handle_get_kind (change->handle) == KEEP_KIND_CHUNKS)
          dirty_components (self, change, side);
        else if (change->side[side] != NULL)
          keep_record_foreach_part (change->side[side], self->profile, dirty_part, self);
      }
}

static void
end_saving (State *state, gboolean is_saved)
{
  g_autoptr (GPtrArray) names = g_steal_pointer (&state->saving);

  for (guint i = 0; i < names->len; i++)
    if (!is_saved)
      add_dirt (state, names->pdata[i]);
    else if (!g_str_equal (names->pdata[i], "records"))
      state->flags = (state->flags & ~KEEP_CHUNK_NEWLY_GENERATED) | KEEP_CHUNK_ON_DISK;
}

/* Makes the dirty chunks saving ones; or those, by @to, stored or dirty again. Returns their keys.
 */
GArray *
keep_room_index_turn_chunks (KeepRoomIndex *self, KeepChunkFlags to)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (KeepChunkKey));
  GHashTableIter iter;
  gpointer item;

  g_mutex_lock (&self->lock);
  for (g_hash_table_iter_init (&iter, self->chunks); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      State *state = item;

      if (to == KEEP_CHUNK_SAVING)
        state->saving = g_steal_pointer (&state->dirty);
      if (state->saving != NULL)
        g_array_append_val (keys, state->key);
      if (state->saving != NULL && to != KEEP_CHUNK_SAVING)
        end_saving (state, to == KEEP_CHUNK_ON_DISK);
      if (is_forgettable (state))
        g_hash_table_iter_remove (&iter);
    }
  g_mutex_unlock (&self->lock);
  g_array_sort (keys, keep_chunk_key_compare);
  return keys;
}

/**
 * keep_hosted_room_get_chunk_flags:
 * @x: the chunk
 * @y: likewise
 *
 * Returns: its flags, as of the calls that have taken effect. Of a chunk in no window, only dirty
 *   and saving are known here; keep_hosted_room_describe_chunk() looks the others up.
 */
KeepChunkFlags
keep_hosted_room_get_chunk_flags (KeepHostedRoom *self, gint32 x, gint32 y)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->index.lock);
  const State *state = g_hash_table_lookup (self->index.chunks, &(KeepChunkKey){ x, y });

  return state != NULL ? state->flags | (state->dirty != NULL ? KEEP_CHUNK_DIRTY : 0) |
                             (state->saving != NULL ? KEEP_CHUNK_SAVING : 0)
                       : 0;
}

/* Sets @flags to what follows from whether the file has anything of the chunk. */
gboolean
keep_hosted_room_survey_chunk (KeepHostedRoom *self,
                               KeepChunkKey key,
                               KeepChunkFlags *flags,
                               GError **error)
{
  g_autoptr (KeepSnapshot) stored =
      keep_snapshot_new (self->room->snapshot->source, self->room->snapshot->profile);
  g_autoptr (GArray) records =
      keep_require_chunk (key, error)
          ? keep_snapshot_find_spots (stored, KEEP_KIND_BIT (KEEP_KIND_CHUNKS),
                                      keep_chunk_key_get_cells (key), error)
          : NULL;
  gboolean is_stored = records != NULL && records->len > 0;

  if (records == NULL)
    return FALSE;
  for (guint i = 0; i < stored->layers->len && !is_stored; i++)
    {
      g_autoptr (GArray) chunks =
          keep_snapshot_list_chunks (stored, g_array_index (stored->layers, KeepLayerInfo, i).layer,
                                     keep_chunk_key_get_cells (key), error);

      if (chunks == NULL)
        return FALSE;
      is_stored = chunks->len > 0;
    }
  *flags = KEEP_CHUNK_READY |
           (self->has_file && is_stored ? KEEP_CHUNK_ON_DISK : KEEP_CHUNK_NEWLY_GENERATED);
  return TRUE;
}

/* Appends the members "flags" and "dirty". */
gboolean
keep_append_chunk_flags (GString *out, KeepHostedRoom *room, KeepChunkKey key, GError **error)
{
  static const char *const names[] = { "initialising", "ready", "newlyGenerated", "onDisk",
                                       "ticking",      "dirty", "saving" };
  const State *state;
  KeepChunkFlags flags;

  if (!keep_hosted_room_survey_chunk (room, key, &flags, error))
    return FALSE;
  flags |= keep_hosted_room_get_chunk_flags (room, key.x, key.y) &
           (KEEP_CHUNK_TICKING | KEEP_CHUNK_DIRTY | KEEP_CHUNK_SAVING);
  keep_json_append (out, "~'flags':[");
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if ((flags >> i & 1) != 0)
      keep_json_append (out, "~%s", names[i]);
  keep_json_append (out, "],'dirty':[");
  g_mutex_lock (&room->index.lock);
  state = g_hash_table_lookup (room->index.chunks, &key);
  for (guint i = 0; state != NULL && state->dirty != NULL && i < state->dirty->len; i++)
    keep_json_append (out, "~%s", state->dirty->pdata[i]);
  g_mutex_unlock (&room->index.lock);
  keep_json_append (out, "]");
  return TRUE;
}

static gboolean
describe (KeepTask *task, GError **error)
{
  GString *out = g_string_append_c (keep_task_get_result (task), '{');
  gboolean is_known = keep_append_chunk_flags (out, task->room, task->key, error);

  g_string_append_c (out, '}');
  return is_known;
}

/**
 * keep_hosted_room_describe_chunk:
 * @reply: (scope async): as for `chunks.get`
 */
void
keep_hosted_room_describe_chunk (
    KeepHostedRoom *self, gint32 x, gint32 y, KeepReplyFunc reply, gpointer user_data)
{
  keep_task_call (self, reply, user_data, (KeepTask){ .run = describe, .key = { x, y } });
}

static gboolean
check_mark (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  return keep_require_chunk (task->key, error);
}

static gboolean
mark (KeepTask *task, GError **error)
{
  KeepHostedRoom *self = task->room;

  if (!keep_hosted_room_is_written (self))
    return TRUE;
  dirty (&self->index, task->key, task->name != NULL ? task->name : "tiles");
  if (task->name == NULL)
    dirty (&self->index, task->key, "records");
  keep_room_get_writable (self->room)->revision = ++self->room->last_revision;
  keep_hosted_room_refresh (self);
  return TRUE;
}

/**
 * keep_hosted_room_mark:
 * @x: the chunk
 * @y: likewise
 * @component: (nullable): `tiles`, `records` or one with a codec; %NULL for the first two
 * @reply: (nullable) (scope async):
 *
 * Makes a chunk dirty by hand. That is how a codec is asked for its component, before the save.
 */
void
keep_hosted_room_mark (KeepHostedRoom *self,
                       gint32 x,
                       gint32 y,
                       const char *component,
                       KeepReplyFunc reply,
                       gpointer user_data)
{
  keep_hosted_room_mark_for_codec (self, (KeepChunkKey){ x, y }, component);
  keep_task_call (self, reply, user_data,
                  (KeepTask){ check_mark, mark, .role = KEEP_TASK_INCIDENTAL, .key = { x, y },
                              .name = g_strdup (component) });
}
