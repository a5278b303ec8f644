#include "config.h"

#include "diff/keep-cell-extras-private.h"
#include "layout/keep-game-text-private.h"
#include "layout/keep-room-text-private.h"
#include "layout/keep-walk-cells-private.h"
#include "profile/keep-profile-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "storage/journal/keep-game-saves-private.h"

/* Whether one item of the save may stand for many cells, as a run or a rectangle does. A change
 * splits such an item, and each piece gets its extras. */
gboolean
keep_snapshot_has_runs (KeepSnapshot *self)
{
  const GPtrArray *layouts = self->game_text->layout->cells;

  for (guint i = 0; i < layouts->len; i++)
    {
      char *const *pointers = ((const KeepCellLayout *) layouts->pdata[i])->pointers;

      if (pointers[KEEP_PICK_COUNT] != NULL || pointers[KEEP_PICK_WIDTH] != NULL ||
          pointers[KEEP_PICK_HEIGHT] != NULL)
        return TRUE;
    }
  return FALSE;
}

static gboolean
needs_new_chunk (const KeepJournalEntry *entry, const KeepGameText *game)
{
  const KeepLayerLayout *layer = keep_layout_find_layer (game->layout, entry->layer);
  KeepCellAddress address;

  for (guint32 i = 0; layer != NULL && layer->cells->chunks != NULL && i < entry->width; i++)
    {
      keep_layout_address_cell (game->layout, layer->cells, 0, (gint64) entry->x + i, entry->y,
                                &address);
      if (!g_hash_table_contains (
              game->cells[layer->cells->number].chunks,
              &(KeepChunkKey){ (gint32) address.captured[KEEP_CAPTURE_CHUNK_X],
                               (gint32) address.captured[KEEP_CAPTURE_CHUNK_Y] }))
        return TRUE;
    }
  return FALSE;
}

/* Whether writing the entry's cells into @room may also change its remainder. */
gboolean
keep_journal_entry_may_change_extras (const KeepJournalEntry *self, KeepSnapshot *room)
{
  const KeepGameText *game = room->game_text;

  if (game == NULL || self->type != KEEP_JOURNAL_CELLS)
    return FALSE;
  if (game->has_cell_extras &&
      (self->tiles[KEEP_AFTER] == KEEP_TILE_NONE || !keep_snapshot_has_runs (room)))
    return TRUE;
  return self->tiles[KEEP_BEFORE] == KEEP_TILE_NONE && needs_new_chunk (self, game);
}

static gboolean
have_same_cells (const KeepGameText *a, const KeepGameText *b)
{
  GHashTableIter iter;
  gpointer chunk;

  for (g_hash_table_iter_init (&iter, a->chunks); g_hash_table_iter_next (&iter, &chunk, NULL);)
    {
      KeepChunk *other = g_hash_table_lookup (b->chunks, &((KeepChunk *) chunk)->summary.key);

      if (other == NULL || !keep_chunk_equal (chunk, other))
        return FALSE;
    }
  return g_hash_table_size (a->chunks) == g_hash_table_size (b->chunks);
}

static gboolean
has_kinds_of (KeepSnapshot *self, KeepSnapshot *other)
{
  for (KeepKind kind = 0, found; kind < other->n_kinds; kind++)
    if (keep_snapshot_get_source_info (other)->n_records[kind] > 0 &&
        !keep_profile_find_kind (self->profile, keep_profile_get_kind_name (other->profile, kind),
                                 &found))
      return FALSE;
  return TRUE;
}

/* @self is @bytes as read by the guess from a later save. Returns whether their own guess finds the
 * same cells and kinds in them, and leaves the same remainder. TRUE if the layout is no guess. */
gboolean
keep_snapshot_agrees_with_guess (KeepSnapshot *self, GBytes *bytes, const char *path)
{
  KeepReading reading = { keep_profile_get_whole (self->profile),
                          keep_profile_get_room (self->profile), TRUE };
  KeepLayoutOrigin origin = keep_profile_get_layout_origin (self->profile);
  g_autoptr (KeepSnapshot) own = NULL;
  g_autofree char *remainder = NULL;
  g_autofree char *own_remainder = NULL;

  if (origin != KEEP_LAYOUT_GUESSED && origin != KEEP_LAYOUT_NONE)
    return TRUE;
  own = keep_decode_snapshot (bytes, path, &reading);
  if (own == NULL || own->game_text == NULL)
    return FALSE;
  if (g_str_equal (own->profile->layout->text, self->profile->layout->text))
    return TRUE;
  remainder = keep_snapshot_dup_remainder (self, NULL);
  own_remainder = keep_snapshot_dup_remainder (own, NULL);
  return g_strcmp0 (remainder, own_remainder) == 0 &&
         have_same_cells (own->game_text, self->game_text) && has_kinds_of (self, own);
}

static gboolean
lies_in (const char *pointer, const char *parent)
{
  gsize length = strlen (parent);

  return strncmp (pointer, parent, length) == 0 &&
         (pointer[length] == '/' || pointer[length] == '\0');
}

/* Whether an extra is a whole item of a list that the rooms share. */
static gboolean
is_others_item (const char *name, const KeepLayout *layout)
{
  for (guint i = 0; i < layout->kinds->len + layout->cells->len; i++)
    {
      const KeepStep *step =
          i < layout->kinds->len
              ? ((const KeepKindLayout *) layout->kinds->pdata[i])->step
              : ((const KeepCellLayout *) layout->cells->pdata[i - layout->kinds->len])->step;

      if (step != NULL && keep_step_passes (step, name))
        return TRUE;
    }
  return FALSE;
}

/* Whether a pointer into a room's remainder leads into another room of its file. */
gboolean
keep_pointer_is_in_other_room (const char *pointer, KeepProfile *profile)
{
  const KeepLayout *layout = profile->layout;
  g_autofree char *key = layout->room_pointer != NULL ? keep_dup_extra_key (pointer) : NULL;
  g_autofree char *name = key != NULL ? keep_json_dup_string (keep_json_wrap (key)) : NULL;
  g_autofree char *rooms = NULL;
  const char *place = name != NULL ? name : pointer;

  if (layout->room_pointer == NULL || lies_in (place, layout->room_pointer))
    return FALSE;
  rooms =
      g_strndup (layout->room_pointer, strrchr (layout->room_pointer, '/') - layout->room_pointer);
  return (lies_in (place, rooms) && (name != NULL || !lies_in (pointer, "/" KEEP_WITHIN))) ||
         (name != NULL && is_others_item (name, layout));
}
