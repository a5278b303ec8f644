/* The cells of an export that was edited in Tiled, back onto its room. */

#include "config.h"

#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-map-tiles-private.h"
#include "formats/tiled/keep-return-notes-private.h"
#include "formats/tiled/keep-tiled-apply-cells-private.h"
#include "formats/tiled/keep-tiled-cells-private.h"
#include "formats/tiled/keep-tiled-layers-private.h"
#include "formats/tiled/keep-tiled-pair-layers-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "model/keep-room-private.h"

/* Which cells of a chunk of the room the map has, a bit each. */
typedef struct
{
  KeepChunkKey key;
  guint64 rows[KEEP_CHUNK_SIZE];
} Coverage;

typedef struct
{
  KeepReturn *coming;
  KeepSnapshot *baseline;
  KeepRect cells; /* those that were exported */
  KeepEditBatch *batch;
  KeepLayer layer;
  gboolean is_new;
  KeepTile *row;
  KeepTile *known;
  KeepRect window;
  GArray *exported;     /* the tiles of that window */
  GHashTable *coverage; /* where the map leaves out what is empty; else NULL */
} Comparer;

/* The tiles that the export had in the one row @cells, which it covered. */
static const KeepTile *
read_exported (Comparer *self, KeepRect cells, GError **error)
{
  if (!keep_rect_covers (self->window, cells))
    {
      KeepRect first = keep_chunk_key_get_cells (keep_chunk_key_at (cells.x, cells.y));
      KeepRect last =
          keep_chunk_key_get_cells (keep_chunk_key_at (cells.x + cells.width - 1, cells.y));
      KeepRect window = keep_rect_intersection (keep_rect_union (first, last), self->cells);
      KeepGrid grid = { (gint32) window.x,     (gint32) window.y,      1,
                        (gint32) window.width, (gint32) window.height, self->layer };

      self->window = window;
      g_array_set_size (self->exported, keep_grid_get_size (&grid));
      if (!keep_snapshot_read_tiles (self->baseline, &grid,
                                     &g_array_index (self->exported, KeepTile, 0), error))
        return NULL;
    }
  return &g_array_index (self->exported, KeepTile,
                         (cells.y - self->window.y) * self->window.width + cells.x -
                             self->window.x);
}

static void
compare_cell (Comparer *self, gint64 x, gint64 y, KeepTile tile, KeepTile exported)
{
  if (tile == exported || keep_tile_equal (tile, exported != KEEP_TILE_NONE ? exported : 0))
    return;
  keep_edit_batch_add (self->batch, self->layer, (gint32) x, (gint32) y,
                       tile != 0 ? tile
                                 : keep_snapshot_get_empty_tile (self->baseline, self->layer));
  keep_edit_batch_add (self->coming->painted, self->layer, (gint32) x, (gint32) y, tile);
}

static void
cover (Comparer *self, KeepRect cells)
{
  Coverage *chunk = NULL;

  for (gint64 x = cells.x; x < cells.x + cells.width; x++)
    {
      if (chunk == NULL || x % KEEP_CHUNK_SIZE == 0)
        {
          KeepChunkKey key = keep_chunk_key_at (x, cells.y);

          chunk = g_hash_table_lookup (self->coverage, &key);
          if (chunk == NULL)
            g_hash_table_add (self->coverage,
                              chunk = g_memdup2 (&(Coverage){ key }, sizeof *chunk));
        }
      chunk->rows[cells.y & (KEEP_CHUNK_SIZE - 1)] |= G_GUINT64_CONSTANT (1)
                                                      << (x & (KEEP_CHUNK_SIZE - 1));
    }
}

static gboolean
compare_row (KeepRect in_map, const guint32 *gids, gpointer user_data, GError **error)
{
  Comparer *self = user_data;
  KeepRect corner = self->coming->baseline.cells;
  KeepRect cells = { in_map.x + corner.x, in_map.y + corner.y, in_map.width, 1 };
  KeepRect inside = self->is_new ? (KeepRect){ 0 } : keep_rect_intersection (cells, self->cells);
  const KeepTile *exported = NULL;

  if (!keep_map_tiles_convert (&self->coming->tiles, self->known, in_map, gids, self->row, error) ||
      !keep_rect_require_valid (cells, error))
    return FALSE;
  if (!keep_rect_is_empty (inside) && (exported = read_exported (self, inside, error)) == NULL)
    return FALSE;
  if (self->coverage != NULL)
    cover (self, inside);
  for (gint64 x = cells.x; x < cells.x + cells.width; x++)
    compare_cell (self, x, cells.y, self->row[x - cells.x],
                  exported != NULL && x >= inside.x && x < inside.x + inside.width
                      ? exported[x - inside.x]
                      : 0);
  return TRUE;
}

static gboolean
erase_uncovered (Comparer *self, KeepChunkKey key, GError **error)
{
  KeepRect cells = keep_rect_intersection (keep_chunk_key_get_cells (key), self->cells);
  const Coverage *chunk = g_hash_table_lookup (self->coverage, &(KeepChunkKey){ key.x, key.y });

  for (gint64 y = cells.y; y < cells.y + cells.height; y++)
    {
      const KeepTile *exported =
          read_exported (self, (KeepRect){ cells.x, y, cells.width, 1 }, error);
      guint64 covered = chunk != NULL ? chunk->rows[y & (KEEP_CHUNK_SIZE - 1)] : 0;

      if (exported == NULL)
        return FALSE;
      for (gint64 x = cells.x; x < cells.x + cells.width; x++)
        if ((covered >> (x & (KEEP_CHUNK_SIZE - 1)) & 1) == 0)
          compare_cell (self, x, y, 0, exported[x - cells.x]);
    }
  return TRUE;
}

/* An infinite export had only the chunks with edits. */
static gboolean
erase_rest (Comparer *self, GError **error)
{
  KeepChunkKey first = keep_chunk_key_at (self->cells.x, self->cells.y);
  KeepChunkKey last = keep_chunk_key_at (self->cells.x + self->cells.width - 1,
                                         self->cells.y + self->cells.height - 1);

  if (self->coming->baseline.is_infinite)
    {
      g_autoptr (GArray) summaries =
          keep_snapshot_list_chunks (self->baseline, self->layer, self->cells, error);

      for (guint i = 0; summaries != NULL && i < summaries->len; i++)
        if (!erase_uncovered (self, g_array_index (summaries, KeepChunkSummary, i).key, error))
          return FALSE;
      return summaries != NULL;
    }
  for (gint32 y = first.y; y <= last.y; y++)
    for (gint32 x = first.x; x <= last.x; x++)
      if (!erase_uncovered (self, (KeepChunkKey){ x, y }, error))
        return FALSE;
  return TRUE;
}

/* @json is NULL for a layer that was deleted. */
static gboolean
compare_layer (
    Comparer self, const char *id, JsonObject *json, KeepProgress *progress, GError **error)
{
  g_autoptr (GHashTable) coverage = json == NULL || keep_tiled_map_is_infinite (self.coming->map)
                                        ? keep_chunk_table_new (g_free)
                                        : NULL;

  self.layer = keep_layer_from_id (id);
  self.is_new = self.layer != KEEP_MAIN_LAYER &&
                keep_tiled_find (self.coming->baseline.facts, "layers", "id", id) == NULL;
  self.coverage = coverage;
  return (json == NULL || keep_tiled_map_read_cells (self.coming->map, json, compare_row, &self,
                                                     progress, error)) &&
         (coverage == NULL || self.is_new || erase_rest (&self, error));
}

/* The layers that were not chosen stay as they last came back. */
static void
recall_other_layers (const KeepReturn *self, KeepSnapshot *erased, KeepEditBatch *batch)
{
  g_autoptr (GArray) keys = NULL;

  keep_return_read_last_cells (self, erased, batch);
  keys = keep_edit_batch_list_keys (batch);
  for (guint i = 0; i < keys->len; i++)
    {
      KeepChunkKey key = g_array_index (keys, KeepChunkKey, i);

      if (keep_return_find_layer (self, keep_layer_get_id (key.layer)) >= 0)
        keep_chunk_unref (keep_edit_batch_take_chunk (batch, key, NULL));
    }
}

/* Paints the baseline, which @edits is of, where the map differs from it. */
gboolean
keep_return_apply_cells (KeepReturn *self,
                         KeepTransaction *edits,
                         KeepProgress *progress,
                         GError **error)
{
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  g_autoptr (GArray) exported = g_array_new (FALSE, FALSE, sizeof (KeepTile));
  g_autofree KeepTile *row = g_new (KeepTile, KEEP_MAX_MAP_SIDE);
  g_autofree KeepTile *known = keep_map_tiles_new_memory (&self->tiles);
  Comparer comparer = { self,
                        edits->room->snapshot,
                        self->baseline.is_infinite ? KEEP_RECT_EVERYWHERE : self->baseline.cells,
                        batch,
                        .row = row,
                        .known = known,
                        .exported = exported };

  if (!self->is_whole && self->last_note != NULL)
    {
      recall_other_layers (self, edits->room->snapshot, batch);
      recall_other_layers (self, NULL, self->painted);
    }
  for (guint i = 0; i < self->map->layers->len; i++)
    if (self->layer_ids[i] != NULL &&
        keep_tiled_map_get_layer (self->map, i)->type == KEEP_LAYER_TILES &&
        !compare_layer (comparer, self->layer_ids[i], keep_tiled_map_get_layer (self->map, i)->json,
                        progress, error))
      return FALSE;
  for (guint i = 0; i < self->deleted->len; i++)
    if (keep_tiled_get_entry_type (self->deleted->pdata[i]) == KEEP_LAYER_TILES &&
        !compare_layer (comparer, keep_tiled_get_text (self->deleted->pdata[i], "id", ""), NULL,
                        progress, error))
      return FALSE;
  return keep_transaction_put_batch (edits, batch, error);
}
