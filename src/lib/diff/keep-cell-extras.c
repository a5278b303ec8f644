#include "config.h"

#include "diff/keep-cell-extras-private.h"
#include "layout/keep-game-text-private.h"
#include "layout/keep-remainder-private.h"

/* In plain JSON there are no cells, so a member called KEEP_WITHIN is the file's own data. */
static KeepJson
find_extras (const KeepCellExtras *self)
{
  const KeepGameText *game = self->snapshot->game_text;

  return game != NULL && game->layout->root->children->len > 0
             ? keep_json_member (keep_json_wrap (self->remainder), KEEP_WITHIN)
             : KEEP_JSON_NONE;
}

/* @remainder is the snapshot's, or NULL if that has yet to be taken. */
gboolean
keep_cell_extras_read (KeepCellExtras *self,
                       KeepSnapshot *snapshot,
                       const char *remainder,
                       GError **error)
{
  self->snapshot = keep_snapshot_ref (snapshot);
  self->remainder =
      remainder != NULL ? g_strdup (remainder) : keep_snapshot_dup_remainder (snapshot, error);
  self->entries = keep_entries_read (find_extras (self));
  return self->remainder != NULL;
}

void
keep_cell_extras_clear (KeepCellExtras *self)
{
  if (self->snapshot == NULL)
    return;
  keep_entries_clear (&self->entries);
  g_clear_pointer (&self->places, g_hash_table_unref);
  g_clear_pointer (&self->remainder, g_free);
  g_clear_pointer (&self->snapshot, keep_snapshot_unref);
}

/* The cell, in tiles, that has the extra with this key; NULL if none has. */
const KeepChunkKey *
keep_cell_extras_find_cell (KeepCellExtras *self, KeepJson key)
{
  g_autofree char *name = NULL;

  if (key.text == NULL || keep_entries_find (&self->entries, key).text == NULL)
    return NULL;
  /* The same walk has given the remainder, so it cannot fail now. */
  if (self->places == NULL)
    self->places = keep_place_game_extras (self->snapshot, NULL);
  name = keep_json_dup_string (key);
  return g_hash_table_lookup (self->places, name);
}

/* @extras is an object, to take the place of its own. */
char *
keep_cell_extras_dup_remainder_with (const KeepCellExtras *self, const char *extras)
{
  KeepJson own = find_extras (self);

  return own.text != NULL ? keep_json_replace (keep_json_wrap (self->remainder), own, extras)
                          : g_strdup (self->remainder);
}

/* The key, with its quotes, of the extra that a pointer into a remainder leads into; else NULL. */
char *
keep_dup_extra_key (const char *pointer)
{
  g_autofree char *name = NULL;

  if (!g_str_has_prefix (pointer, "/" KEEP_WITHIN "/"))
    return NULL;
  pointer += strlen ("/" KEEP_WITHIN);
  name = keep_json_pointer_next (&pointer);
  return keep_json_quote (name);
}

/* For a game's save, which is all in memory. */
KeepTile
keep_snapshot_get_cell (KeepSnapshot *self, const KeepChunkKey *cell)
{
  g_autoptr (KeepChunk) chunk =
      keep_snapshot_dup_chunk (self, keep_chunk_key_in (cell->layer, cell->x, cell->y), NULL);

  return keep_chunk_get_tile (chunk, cell->x, cell->y);
}
