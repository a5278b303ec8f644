#include "config.h"

#include "edit/keep-change-set-private.h"
#include "host/keep-chunk-states-private.h"
#include "model/keep-part.h"
#include "json/keep-json-private.h"

struct _KeepChunkStates
{
  GMutex lock;
  GHashTable *states; /* of State */
  KeepUndoLog *undo;
};

typedef struct
{
  KeepChunkKey key;
  KeepChunkFlags flags; /* without “dirty” and “saving”, which follow from the two lists */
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

KeepChunkStates *
keep_chunk_states_new (KeepUndoLog *undo)
{
  KeepChunkStates *self = g_new (KeepChunkStates, 1);

  g_mutex_init (&self->lock);
  self->states = keep_chunk_table_new (free_state);
  self->undo = undo;
  return self;
}

void
keep_chunk_states_free (KeepChunkStates *self)
{
  g_hash_table_unref (self->states);
  g_mutex_clear (&self->lock);
  g_free (self);
}

void
keep_chunk_states_reset (KeepChunkStates *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_hash_table_remove_all (self->states);
}

static State *
ensure_state (KeepChunkStates *self, KeepChunkKey key)
{
  State *state = g_hash_table_lookup (self->states, &key);

  if (state == NULL)
    {
      state = g_memdup2 (&(State){ key }, sizeof *state);
      g_hash_table_add (self->states, state);
    }
  return state;
}

static gboolean
is_forgettable (const State *state)
{
  return (state->flags & (KEEP_CHUNK_INITIALISING | KEEP_CHUNK_TICKING)) == 0 &&
         state->dirty == NULL && state->saving == NULL;
}

/* Of a chunk in no window, only “dirty” and “saving” are known. */
KeepChunkFlags
keep_chunk_states_get_flags (KeepChunkStates *self, KeepChunkKey key)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const State *state = g_hash_table_lookup (self->states, &key);

  if (state == NULL)
    return 0;
  return state->flags | (state->dirty != NULL ? KEEP_CHUNK_DIRTY : 0) |
         (state->saving != NULL ? KEEP_CHUNK_SAVING : 0);
}

/* Clears the flags in @mask, and then sets @flags. */
void
keep_chunk_states_set_flags (KeepChunkStates *self,
                             KeepChunkKey key,
                             KeepChunkFlags mask,
                             KeepChunkFlags flags)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  State *state = ensure_state (self, key);

  state->flags = (state->flags & ~mask) | flags;
  /* A window that moves marks all its chunks as initialising, also those that it has already. */
  if ((state->flags & KEEP_CHUNK_TICKING) != 0)
    state->flags &= ~KEEP_CHUNK_INITIALISING;
  if (is_forgettable (state))
    g_hash_table_remove (self->states, &key);
}

/* Appends the members "flags", with the names of @flags, and "dirty". */
void
keep_chunk_states_append (KeepChunkStates *self,
                          GString *out,
                          KeepChunkKey key,
                          KeepChunkFlags flags)
{
  static const char *const names[] = { "initialising", "ready", "newlyGenerated", "onDisk",
                                       "ticking",      "dirty", "saving" };
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const State *state = g_hash_table_lookup (self->states, &key);

  keep_json_append (out, "~'flags':[");
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if ((flags >> i & 1) != 0)
      keep_json_append (out, "~%s", names[i]);
  keep_json_append (out, "],'dirty':[");
  for (guint i = 0; state != NULL && state->dirty != NULL && i < state->dirty->len; i++)
    keep_json_append (out, "~%s", state->dirty->pdata[i]);
  keep_json_append (out, "]");
}

static gboolean
has_name (GPtrArray *names, const char *name)
{
  return names != NULL && g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL);
}

/* Returns whether the component was clean. */
static gboolean
add_dirty_name (State *state, const char *component)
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
  KeepChunkStates *owner;
  KeepChunkKey key;
} Dirtied;

/* Steps are undone in reverse, so the name to take back is the last. */
static void
undo_dirtying (gpointer data)
{
  const Dirtied *dirtied = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&dirtied->owner->lock);
  State *state = ensure_state (dirtied->owner, dirtied->key);

  if (state->dirty != NULL && state->dirty->len > 1)
    g_ptr_array_remove_index (state->dirty, state->dirty->len - 1);
  else
    g_clear_pointer (&state->dirty, g_ptr_array_unref);
  if (is_forgettable (state))
    g_hash_table_remove (dirtied->owner->states, &dirtied->key);
}

void
keep_chunk_states_mark_dirty (KeepChunkStates *self, KeepChunkKey key, const char *component)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  /* To the game, a chunk is all the layers at its place. */
  key.layer = KEEP_MAIN_LAYER;
  if (add_dirty_name (ensure_state (self, key), component))
    keep_undo_log_add (self->undo, undo_dirtying,
                       g_memdup2 (&(Dirtied){ self, key }, sizeof (Dirtied)), g_free);
}

static void
mark_part (const KeepPart *part, gpointer self)
{
  KeepRect cells = keep_part_get_cells (part);

  if (part->is_placed)
    keep_chunk_states_mark_dirty (self, keep_chunk_key_at (cells.x, cells.y), "records");
}

static void
mark_components (KeepChunkStates *self,
                 const KeepRecordChange *change,
                 KeepSide side,
                 KeepProfile *profile)
{
  KeepJson ours = keep_record_change_get_json (change, side);
  KeepJson other = keep_record_change_get_json (change, !side);
  KeepRect cells = keep_record_get_bounds (change->side[side], profile);

  if (keep_rect_is_empty (cells))
    return;
  if (!keep_json_same_text (keep_json_member (ours, "base"), keep_json_member (other, "base")))
    keep_chunk_states_mark_dirty (self, keep_chunk_key_at (cells.x, cells.y), "tiles");
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (ours, "components"));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (name != NULL &&
          !keep_json_same_text (iter.value,
                                keep_json_member (keep_json_member (other, "components"), name)))
        keep_chunk_states_mark_dirty (self, keep_chunk_key_at (cells.x, cells.y), name);
    }
}

/* A record dirties the chunk that it was in, and the one that it is in. */
void
keep_chunk_states_mark_changes (KeepChunkStates *self,
                                const KeepChangeSet *changes,
                                KeepProfile *profile)
{
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, changes->chunks);
       g_hash_table_iter_next (&iter, &item, NULL);)
    keep_chunk_states_mark_dirty (self, ((KeepChunkChange *) item)->key, "tiles");
  for (g_hash_table_iter_init (&iter, changes->records);
       g_hash_table_iter_next (&iter, &item, NULL);)
    for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
      {
        const KeepRecordChange *change = item;

        if (change->side[side] != NULL && keep_handle_get_kind (change->handle) == KEEP_KIND_CHUNKS)
          mark_components (self, change, side, profile);
        else if (change->side[side] != NULL)
          keep_record_foreach_part (change->side[side], profile, mark_part, self);
      }
}

/* Makes what is dirty “saving”. Returns the sorted keys of those chunks. */
GArray *
keep_chunk_states_begin_save (KeepChunkStates *self)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (KeepChunkKey));
  GHashTableIter iter;
  gpointer item;

  g_mutex_lock (&self->lock);
  for (g_hash_table_iter_init (&iter, self->states); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      State *state = item;

      state->saving = g_steal_pointer (&state->dirty);
      if (state->saving != NULL)
        g_array_append_val (keys, state->key);
    }
  g_mutex_unlock (&self->lock);
  g_array_sort (keys, keep_chunk_key_compare);
  return keys;
}

static void
end_saving (State *state, gboolean is_saved)
{
  g_autoptr (GPtrArray) names = g_steal_pointer (&state->saving);

  for (guint i = 0; i < names->len; i++)
    if (!is_saved)
      add_dirty_name (state, names->pdata[i]);
    else if (!g_str_equal (names->pdata[i], "records"))
      state->flags = (state->flags & ~KEEP_CHUNK_NEWLY_GENERATED) | KEEP_CHUNK_ON_DISK;
}

/* What was being saved is now on disk or, unless @is_saved, dirty again. */
void
keep_chunk_states_end_save (KeepChunkStates *self, gboolean is_saved)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->states); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      State *state = item;

      if (state->saving != NULL)
        end_saving (state, is_saved);
      if (is_forgettable (state))
        g_hash_table_iter_remove (&iter);
    }
}
