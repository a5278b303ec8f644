/* Groups changed cells into regions. */

#include "config.h"

#include "diff/keep-diff-private.h"
#include "diff/keep-diff-regions-private.h"

/* The key comes first, so that a Square is its own key in a chunk table. */
typedef struct
{
  KeepChunkKey key;
  KeepRect cells;
  guint64 n_cells[KEEP_N_DIFF_ACTIONS];
  gboolean is_placed;
} Square;

typedef struct
{
  GHashTable *squares;
  Square *last;
} Survey;

/* For a cell whose edit differs. */
KeepDiffAction
keep_get_cell_action (KeepTile before, KeepTile after)
{
  if (before == KEEP_TILE_NONE)
    return KEEP_DIFF_ADDED;
  return after == KEEP_TILE_NONE ? KEEP_DIFF_REMOVED : KEEP_DIFF_CHANGED;
}

static void
note_cell (KeepLayer layer, gint32 x, gint32 y, KeepTile before, KeepTile after, gpointer user_data)
{
  Survey *self = user_data;
  KeepChunkKey key = { x >> KEEP_SQUARE_BITS, y >> KEEP_SQUARE_BITS, layer };

  if (keep_tile_equal (before, after))
    return;
  if (self->last == NULL || keep_chunk_key_compare (self->last, &key) != 0)
    self->last = g_hash_table_lookup (self->squares, &key);
  if (self->last == NULL)
    g_hash_table_add (self->squares, self->last = g_memdup2 (&(Square){ key }, sizeof (Square)));
  self->last->cells = keep_rect_union (self->last->cells, (KeepRect){ x, y, 1, 1 });
  self->last->n_cells[keep_get_cell_action (before, after)]++;
}

static void
take_square (KeepDifference *region, Square *square)
{
  if (square == NULL || square->is_placed)
    return;
  square->is_placed = TRUE;
  region->cells = keep_rect_union (region->cells, square->cells);
  for (KeepDiffAction action = 0; action < KEEP_N_DIFF_ACTIONS; action++)
    region->n_cells[action] += square->n_cells[action];
  g_array_append_val (region->squares, square->key);
}

static void
spread (KeepDifference *region, GHashTable *squares, Square *first)
{
  region->squares = g_array_new (FALSE, FALSE, sizeof (KeepChunkKey));
  region->layer = first->key.layer;
  take_square (region, first);
  for (guint i = 0; i < region->squares->len; i++)
    for (int around = 0; around < 9; around++)
      {
        KeepChunkKey key = g_array_index (region->squares, KeepChunkKey, i);

        take_square (region, g_hash_table_lookup (squares, &(KeepChunkKey){ key.x + around % 3 - 1,
                                                                            key.y + around / 3 - 1,
                                                                            key.layer }));
      }
  if (region->n_cells[KEEP_DIFF_CHANGED] == 0 &&
      (region->n_cells[KEEP_DIFF_ADDED] == 0 || region->n_cells[KEEP_DIFF_REMOVED] == 0))
    region->action = region->n_cells[KEEP_DIFF_ADDED] > 0 ? KEEP_DIFF_ADDED : KEEP_DIFF_REMOVED;
}

/* Layer by layer, from the top down. */
void
keep_diff_add_regions (KeepDiff *self)
{
  g_autoptr (GHashTable) squares = keep_chunk_table_new (g_free);
  g_autoptr (GList) sorted = NULL;
  Survey survey = { squares };
  GHashTableIter iter;
  gpointer change;

  for (g_hash_table_iter_init (&iter, self->chunks); g_hash_table_iter_next (&iter, &change, NULL);)
    keep_chunk_change_foreach (change, note_cell, &survey);
  sorted = g_list_sort (g_hash_table_get_keys (squares), keep_chunk_key_compare);
  for (const GList *link = sorted; link != NULL; link = link->next)
    if (!((Square *) link->data)->is_placed)
      spread (keep_diff_add (self, KEEP_DIFFERENCE_REGION, KEEP_DIFF_CHANGED), squares, link->data);
}
