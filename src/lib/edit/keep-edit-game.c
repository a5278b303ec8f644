/* Changes to a save in a game's own layout: what its form cannot hold is refused, and what it needs
 * beside a change is added. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-transaction-private.h"
#include "layout/keep-game-text-private.h"
#include "layout/keep-room-text-private.h"
#include "model/keep-record-private.h"

typedef struct
{
  KeepSnapshot *snapshot; /* with the change made */
  const KeepGameText *game;
  const KeepLayerLayout *layer;
  KeepEditBatch *additions;
  GHashTable *filled; /* the game's chunks that are in the additions */
  KeepTile *fillings; /* by layer, once asked for */
  GError **error;
  gboolean has_failed;
} Admission;

static KeepTile
read_tile (const Admission *self, const KeepLayerLayout *layer, gint64 x, gint64 y)
{
  g_autoptr (KeepChunk) chunk =
      keep_snapshot_dup_chunk (self->snapshot, keep_chunk_key_in (layer->layer, x, y), NULL);

  return keep_chunk_get_tile (chunk, x, y);
}

static void
fill (Admission *self, const KeepLayerLayout *layer, gint64 x, gint64 y)
{
  if (self->fillings == NULL)
    {
      GPtrArray *layers = self->game->layout->layers;

      self->fillings = g_new (KeepTile, layers->len);
      for (guint i = 0; i < layers->len; i++)
        self->fillings[i] = keep_game_text_get_filling (self->game, layers->pdata[i]);
    }
  if (self->fillings[layer->number] != KEEP_TILE_NONE &&
      read_tile (self, layer, x, y) == KEEP_TILE_NONE)
    keep_edit_batch_add (self->additions, layer->layer, (gint32) x, (gint32) y,
                         self->fillings[layer->number]);
}

static gboolean
has_slot (const Admission *self, gint64 x, gint64 y)
{
  KeepLayer first = ((const KeepLayerLayout *) self->layer->cells->layers->pdata[0])->layer;
  KeepChunkKey key = keep_chunk_key_in (first, x, y);

  return keep_game_text_get_tile (self->game, first, x, y) != KEEP_TILE_NONE ||
         keep_chunk_get_tile (g_hash_table_lookup (self->game->vacant, &key), x, y) !=
             KEEP_TILE_NONE;
}

static gboolean
check_sort (const Admission *self, KeepTile tile)
{
  KeepSeen seen = self->game->seen[self->layer->number];
  KeepSeen sort = keep_tile_get_sort (keep_tile_get_text_json (tile), tile);
  KeepSeen sorts = seen & (KEEP_SEEN_TEXT | KEEP_SEEN_NUMBER | KEEP_SEEN_BOOLEAN);
  g_autofree char *text = NULL;

  if (sorts == 0 || ((seen & sort) == sort && (seen & KEEP_SEEN_CHARACTER) == 0))
    return TRUE;
  text = keep_tile_dup_text (tile);
  if ((seen & KEEP_SEEN_CHARACTER) != 0)
    return (g_utf8_strlen (text, -1) == 1 && (sort == KEEP_SEEN_TEXT) != g_ascii_isdigit (*text)) ||
           keep_fail (self->error, KEEP_ERROR_INVALID,
                      _ ("Each tile of this layer is one character, which “%s” is not"), text);
  if (sort == KEEP_SEEN_TEXT && sorts == KEEP_SEEN_NUMBER)
    return keep_fail (self->error, KEEP_ERROR_INVALID,
                      _ ("The tiles of this layer are numbers, and “%s” is a text"), text);
  if (sort == KEEP_SEEN_NUMBER && sorts == KEEP_SEEN_TEXT)
    return keep_fail (self->error, KEEP_ERROR_INVALID,
                      _ ("The tiles of this layer are texts, and %s is a number"), text);
  return keep_fail (self->error, KEEP_ERROR_INVALID,
                    _ ("No tile of this layer is a value of the same type as %s"), text);
}

/* Each layer that the game lists in full gets all the cells of the new chunk. */
static void
fill_chunk (Admission *self, KeepChunkKey chunk)
{
  const KeepChunkLayout *chunks = self->layer->cells->chunks;
  const KeepLayout *layout = self->game->layout;

  chunk.layer = self->layer->layer;
  if (!g_hash_table_add (self->filled, g_memdup2 (&chunk, sizeof chunk)))
    return;
  for (guint i = 0; i < layout->layers->len; i++)
    {
      const KeepLayerLayout *layer = layout->layers->pdata[i];
      const KeepCellsSeen *seen = &self->game->cells[layer->cells->number];

      if (layer->cells->chunks != chunks || !(seen->is_grid || seen->has_full_chunks))
        continue;
      for (gint64 y = chunk.y * chunks->size[1]; y < (chunk.y + 1) * chunks->size[1]; y++)
        for (gint64 x = chunk.x * chunks->size[0]; x < (chunk.x + 1) * chunks->size[0]; x++)
          fill (self, layer, x, layout->is_y_up ? -y - 1 : y);
    }
}

static gboolean
is_in_size (const KeepCellLayout *cells, const KeepCellsSeen *seen, const KeepCellAddress *address)
{
  for (int axis = 0; axis < 2; axis++)
    {
      double place = address->captured[KEEP_CAPTURE_X + axis];

      if (seen->is_grid && cells->chunks != NULL && !cells->chunks->is_absolute &&
          (place < 0 || place >= (double) cells->chunks->size[axis]))
        return FALSE;
      if (seen->size[axis] > 0 && place >= (double) seen->size[axis])
        return FALSE;
    }
  return TRUE;
}

static gboolean
admit_new_cell (Admission *self, gint64 x, gint64 y)
{
  const KeepCellLayout *cells = self->layer->cells;
  const KeepCellsSeen *seen = &self->game->cells[cells->number];
  KeepCellAddress address;
  gboolean fits =
      keep_layout_address_cell (self->game->layout, cells, seen->line_length, x, y, &address) &&
      is_in_size (cells, seen, &address);
  KeepChunkKey chunk = { (gint32) address.captured[KEEP_CAPTURE_CHUNK_X],
                         (gint32) address.captured[KEEP_CAPTURE_CHUNK_Y] };
  gboolean is_new_chunk = cells->chunks != NULL && !g_hash_table_contains (seen->chunks, &chunk);

  if (!fits || (is_new_chunk ? seen->has_fixed_chunks : seen->is_grid))
    return keep_fail (
        self->error, KEEP_ERROR_INVALID,
        _ ("The cell %lld, %lld lies outside the game’s grid, which has a fixed size"),
        (long long) x, (long long) y);
  if (is_new_chunk && !seen->is_grid && cells->step->lone >= 0 &&
      g_hash_table_size (seen->chunks) == 0)
    return keep_fail (self->error, KEEP_ERROR_INVALID,
                      _ ("The save has no chunk yet that a new one could be written like"));
  if (is_new_chunk)
    fill_chunk (self, chunk);
  for (guint i = 0; !seen->is_grid && i < cells->layers->len; i++)
    fill (self, cells->layers->pdata[i], x, y);
  return TRUE;
}

/* A stack has no gaps, and a cell that goes takes the layers that share it along. */
static gboolean
check_shared (Admission *self, gint64 x, gint64 y, KeepTile tile)
{
  const KeepLayerLayout *layer = self->layer;
  gboolean takes_cell =
      tile == KEEP_TILE_NONE && layer->pick == KEEP_N_PLACE_PICKS && layer->stack < 0 &&
      (self->game->seen[layer->number] & (KEEP_SEEN_NULL_TILE | KEEP_SEEN_NO_TILE)) == 0;

  for (guint i = 0; i < layer->cells->layers->len; i++)
    {
      const KeepLayerLayout *other = layer->cells->layers->pdata[i];
      gboolean is_stacked =
          layer->stack >= 0 && other->stack >= 0 && g_strcmp0 (layer->tile, other->tile) == 0;
      gboolean is_empty =
          (is_stacked || takes_cell) && read_tile (self, other, x, y) == KEEP_TILE_NONE;

      if (is_stacked && (tile != KEEP_TILE_NONE ? other->stack < layer->stack && is_empty
                                                : other->stack > layer->stack && !is_empty))
        return keep_fail (self->error, KEEP_ERROR_INVALID,
                          _ ("The cell %lld, %lld is a stack of tiles, which can have no gap"),
                          (long long) x, (long long) y);
      if (takes_cell && !is_empty)
        keep_edit_batch_add (self->additions, other->layer, (gint32) x, (gint32) y, KEEP_TILE_NONE);
    }
  return TRUE;
}

static gboolean
admit_removal (Admission *self, gint64 x, gint64 y)
{
  const KeepLayerLayout *first = self->layer->cells->layers->pdata[0];

  if (keep_game_text_can_remove (self->game, self->layer) ||
      (keep_game_text_can_remove (self->game, first) &&
       read_tile (self, first, x, y) == KEEP_TILE_NONE))
    return TRUE;
  return keep_fail (self->error, KEEP_ERROR_INVALID,
                    _ ("The game has a tile in every cell of this layer, so the one at %lld, %lld "
                       "cannot be removed; paint another over it"),
                    (long long) x, (long long) y);
}

static void
admit_cell (
    KeepLayer layer, gint32 x, gint32 y, KeepTile before, KeepTile after, gpointer user_data)
{
  Admission *self = user_data;

  if (self->has_failed)
    return;
  if (after == KEEP_TILE_NONE)
    self->has_failed = !admit_removal (self, x, y);
  else
    self->has_failed =
        !check_sort (self, after) ||
        (before == KEEP_TILE_NONE &&
         !(self->game->cells[self->layer->cells->number].is_grid && has_slot (self, x, y)) &&
         !admit_new_cell (self, x, y));
  self->has_failed = self->has_failed || !check_shared (self, x, y, after);
}

/* Checks a set of KeepChunkChange that was just made. @additions gets the edits that must go with
 * it. */
gboolean
keep_transaction_admit_cells (KeepTransaction *self,
                              GHashTable *changes,
                              KeepEditBatch *additions,
                              GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  g_autoptr (GHashTable) filled = keep_chunk_table_new (g_free);
  g_autoptr (GList) sorted = g_list_sort (g_hash_table_get_keys (changes), keep_chunk_key_compare);
  Admission admission = { snapshot, snapshot->game_text, NULL, additions, filled, .error = error };

  if (sorted != NULL && keep_profile_get_layout_origin (snapshot->profile) == KEEP_LAYOUT_GUESSED)
    return keep_fail (
        error, KEEP_ERROR_INVALID,
        _ ("The layout of this save is only a guess, so its terrain cannot be changed "
           "yet. Look it over and keep it: in the editor, or with “tilekeep profile init”"));
  for (const GList *link = sorted; link != NULL && !admission.has_failed; link = link->next)
    {
      const KeepChunkChange *change = link->data;

      admission.layer = keep_layout_find_layer (snapshot->game_text->layout, change->key.layer);
      if (admission.layer == NULL)
        admission.has_failed =
            !keep_fail (error, KEEP_ERROR_INVALID, _ ("The layout of this save has no layer “%s”"),
                        keep_layer_get_id (change->key.layer));
      else
        keep_chunk_change_foreach (change, admit_cell, &admission);
    }
  g_free (admission.fillings);
  return !admission.has_failed;
}

static gboolean
meet_conditions (const KeepKindLayout *kind, char **text, GError **error)
{
  for (guint i = 0; i < kind->conditions->len; i++)
    {
      const KeepCondition *condition = &g_array_index (kind->conditions, KeepCondition, i);
      KeepJson value = keep_json_lookup (keep_json_wrap (*text), condition->pointer);
      g_autofree char *before = NULL;

      if (keep_condition_holds (condition, value))
        continue;
      if (value.text != NULL)
        return keep_fail (error, KEEP_ERROR_INVALID, _ ("In each of these records, %s must be %s"),
                          condition->pointer, condition->value);
      before = *text;
      *text = keep_json_set_with_parents (keep_json_wrap (before), condition->pointer,
                                          condition->value, error);
      if (*text == NULL)
        return FALSE;
    }
  return TRUE;
}

/* A new record is keyed by its id, and a changed one stays under its key unless it names another.
 */
static char *
dup_key (KeepProfile *profile, KeepKind kind, KeepJson before, KeepJson after)
{
  KeepJson given = keep_json_member (after, KEEP_KEY_MEMBER);
  KeepJson id = keep_profile_find_field (profile, kind, after, KEEP_ROLE_ID);
  g_autofree char *name = NULL;

  if (given.text == NULL)
    given = before.text != NULL ? keep_json_member (before, KEEP_KEY_MEMBER) : id;
  if (given.text == NULL)
    given = keep_json_member (after, "id");
  if (keep_json_get_kind (given) == KEEP_JSON_STRING)
    return keep_json_dup_strict (given);
  name = keep_json_dup_text (given);
  return name != NULL ? keep_json_quote (name) : keep_make_id (profile, kind);
}

static const char *
find_home (KeepSnapshot *snapshot, KeepKind kind, KeepJson json)
{
  g_autoptr (KeepRecord) record =
      keep_record_new_take (keep_handle_new (kind, 1), g_strndup (json.text, json.length));

  return keep_game_text_find_home (snapshot->game_text, kind,
                                   keep_record_get_bounds (record, snapshot->profile));
}

/* Of a kind with several lists. A new record goes to its chunk's, and so does one that was in its
 * chunk's before it moved. */
static char *
dup_list (KeepSnapshot *snapshot, KeepKind kind, KeepJson before, KeepJson after)
{
  g_autofree char *old = keep_json_dup_string (keep_json_member (before, KEEP_LIST_MEMBER));
  g_autofree char *named = keep_json_dup_string (keep_json_member (after, KEEP_LIST_MEMBER));
  const char *home = find_home (snapshot, kind, after);

  if (home != NULL &&
      (before.text == NULL ? named == NULL
                           : (named == NULL || g_strcmp0 (named, old) == 0) &&
                                 g_strcmp0 (old, find_home (snapshot, kind, before)) == 0))
    return g_strdup (home);
  if (named != NULL || old != NULL)
    return named != NULL ? g_steal_pointer (&named) : g_steal_pointer (&old);
  return g_strdup (snapshot->game_text->first_lists[kind]);
}

/* Takes @text, and gives it as the layout needs it for the record under @handle. */
char *
keep_transaction_admit_record (
    KeepTransaction *self, KeepHandle handle, const KeepRecord *before, char *text, GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  const KeepGameText *game = snapshot->game_text;
  const KeepKindLayout *kind = game->layout->kinds->pdata[keep_handle_get_kind (handle)];
  KeepJson old = before != NULL ? keep_record_get_json (before) : KEEP_JSON_NONE;
  gboolean is_keyed = game->is_keyed[kind->kind] ||
                      g_strcmp0 (kind->pointers[KEEP_ROLE_ID], "/" KEEP_KEY_MEMBER) == 0;
  g_autofree char *owned = text;
  g_autofree char *key = NULL;
  g_autofree char *list = NULL;
  g_autofree char *plain = NULL;

  if (before == NULL && !kind->step->is_in_bulk && snapshot->n_records[kind->kind] > 0)
    {
      keep_set_error (error, KEEP_ERROR_INVALID, _ ("The game keeps only one of “%s”"), kind->name);
      return NULL;
    }
  if (!meet_conditions (kind, &owned, error))
    return NULL;
  if (*owned != '{' || (!is_keyed && kind->list != NULL))
    return g_steal_pointer (&owned);

  key = is_keyed ? dup_key (snapshot->profile, kind->kind, old, keep_json_wrap (owned)) : NULL;
  list = kind->list == NULL ? dup_list (snapshot, kind->kind, old, keep_json_wrap (owned)) : NULL;
  if (kind->list == NULL && list == NULL)
    {
      keep_set_error (error, KEEP_ERROR_INVALID, _ ("The save has no list that “%s” could go in"),
                      kind->name);
      return NULL;
    }
  plain = keep_record_dup_unmarked (keep_json_wrap (owned));
  return keep_record_dup_marked (keep_json_wrap (plain), keep_json_wrap (key), list);
}

/* Records that are the same keep their handles, and handles must go on rising. */
static gboolean
take_records (KeepTransaction *self, KeepSnapshot *other, KeepKind kind, GError **error)
{
  g_autoptr (GPtrArray) old = keep_snapshot_list_records (self->room->snapshot, kind, error);
  g_autoptr (GPtrArray) fresh =
      old != NULL ? keep_snapshot_list_records (other, kind, error) : NULL;

  for (guint i = 0, j = 0; fresh != NULL && (i < old->len || j < fresh->len); i++)
    {
      KeepRecord *before = i < old->len ? old->pdata[i] : NULL;
      KeepJson json = j < fresh->len ? keep_record_get_json (fresh->pdata[j]) : KEEP_JSON_NONE;
      KeepHandle handle = before != NULL ? keep_record_get_handle (before)
                                         : keep_handle_new (kind, ++self->room->last_serial);
      gboolean is_same =
          before != NULL && keep_json_same_text (keep_record_get_json (before), json);
      gboolean is_gone = !is_same && before != NULL && old->len - i > fresh->len - j;
      g_autoptr (KeepRecord) after =
          is_same || is_gone ? NULL
                             : keep_record_new_take (handle, g_strndup (json.text, json.length));

      if (!is_same)
        keep_transaction_put_record (self, handle, before, after);
      j += !is_gone;
    }
  return fresh != NULL;
}

/* Makes the room what @text, a whole save, holds. */
gboolean
keep_transaction_put_game_text (KeepTransaction *self, const char *text, GError **error)
{
  KeepProfile *profile = self->room->snapshot->profile;
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (KeepSource) source = keep_read_by_layout (bytes, profile, NULL, NULL, error);
  g_autoptr (KeepSnapshot) other = source != NULL ? keep_snapshot_new (source, profile) : NULL;

  if (other == NULL || !keep_transaction_check_version (other->version, error) ||
      !keep_transaction_take_chunks (self, other, KEEP_ALL_LAYERS, error))
    return FALSE;
  for (KeepKind kind = 0; kind < other->n_kinds; kind++)
    if (!take_records (self, other, kind, error))
      return FALSE;
  keep_transaction_put_header_text (self, other->header_text);
  return TRUE;
}

/* Only the text as it would be saved gives a pointer its meaning, so that is what gets edited. */
gboolean
keep_transaction_set_in_game_text (KeepTransaction *self,
                                   const char *pointer,
                                   const char *json,
                                   GError **error)
{
  g_autoptr (GRefString) before = keep_write_game_text (self->room->snapshot, NULL, error);
  g_autoptr (GBytes) bytes = before != NULL ? g_bytes_new_static (before, strlen (before)) : NULL;
  g_autofree char *changed = NULL;
  g_autofree char *after = NULL;
  KeepJson root;

  if (bytes == NULL || !keep_json_parse_file (bytes, &root, error))
    return FALSE;
  changed = json != NULL ? keep_json_set (root, pointer, json, error)
                         : keep_json_remove (root, pointer, error);
  if (changed == NULL)
    return FALSE;
  after = keep_json_replace (keep_json_wrap (before), root, changed);
  return g_str_equal (before, after) || keep_transaction_put_game_text (self, after, error);
}

/**
 * keep_transaction_set_remainder: (skip)
 * @remainder: as from keep_snapshot_dup_remainder(), with any changes
 *
 * Changes all that is neither a tile nor a record.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_set_remainder (KeepTransaction *self, KeepJson remainder, GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  g_autofree char *plain = g_strndup (remainder.text, remainder.length);
  g_autoptr (GRefString) text = NULL;

  if (snapshot->game_text != NULL)
    text = keep_apply_game_remainder (snapshot, remainder, error);
  if (snapshot->game_text != NULL
          ? text == NULL || !keep_transaction_put_game_text (self, text, error)
          : !keep_transaction_put_header (self, "", plain, error))
    return FALSE;
  keep_transaction_announce (self);
  return TRUE;
}
