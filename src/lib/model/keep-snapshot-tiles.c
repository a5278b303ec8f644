/* Reading a snapshot's terrain: the overlay, the base, and both together. */

#include "config.h"

#include "model/keep-snapshot-private.h"

static gboolean
visit_edits (KeepSnapshot *self,
             KeepLayer layer,
             KeepRect cells,
             gint32 stride,
             KeepEditFunc func,
             gpointer user_data,
             GError **error)
{
  g_autoptr (GArray) summaries = keep_snapshot_list_chunks (self, layer, cells, error);

  for (guint i = 0; summaries != NULL && i < summaries->len; i++)
    {
      KeepChunkKey key = g_array_index (summaries, KeepChunkSummary, i).key;
      g_autoptr (KeepChunk) chunk = stride < KEEP_SKETCH_STRIDE
                                        ? keep_snapshot_dup_chunk (self, key, error)
                                        : keep_snapshot_dup_sketch (self, key, error);

      if (chunk == NULL)
        return FALSE;
      for (guint j = 0; j < chunk->summary.n_edits; j++)
        if (keep_rect_contains (cells, keep_chunk_get_x (chunk, j), keep_chunk_get_y (chunk, j)))
          func (keep_chunk_get_x (chunk, j), keep_chunk_get_y (chunk, j),
                keep_entry_get_tile (chunk->entries[j]), user_data);
    }
  return summaries != NULL;
}

/**
 * keep_snapshot_foreach_edit:
 * @layer: one layer, or %KEEP_ALL_LAYERS
 * @func: (scope call):
 *
 * Visits the edits in @cells, chunk by chunk.
 *
 * Returns: whether all could be read
 */
gboolean
keep_snapshot_foreach_edit (KeepSnapshot *self,
                            KeepLayer layer,
                            KeepRect cells,
                            KeepEditFunc func,
                            gpointer user_data,
                            GError **error)
{
  return visit_edits (self, layer, cells, 1, func, user_data, error);
}

typedef struct
{
  const KeepGrid *grid;
  KeepTile *tiles;
} Samples;

static KeepTile *
get_sample (const Samples *samples, gint64 x, gint64 y)
{
  const KeepGrid *grid = samples->grid;

  return &samples
              ->tiles[(y - grid->y) / grid->stride * grid->columns + (x - grid->x) / grid->stride];
}

static void
set_sample (gint32 x, gint32 y, KeepTile tile, gpointer user_data)
{
  *get_sample (user_data, x, y) = tile;
}

static void
clear_samples (const KeepGrid *grid, KeepTile *tiles)
{
  for (gsize i = 0; i < keep_grid_get_size (grid); i++)
    tiles[i] = KEEP_TILE_NONE;
}

/**
 * keep_snapshot_read_edits: (skip)
 * @tiles: gets a tile per sample, or %KEEP_TILE_NONE where there is no edit
 *
 * With a stride, a sample stands for its whole square and takes any edit in it, so
 * that nothing built vanishes from a zoomed-out view. From a stride of 8, one edit stands
 * for all in its 8 × 8 cells, and a database answers from its summaries.
 *
 * Returns: whether @tiles was filled
 */
gboolean
keep_snapshot_read_edits (KeepSnapshot *self, const KeepGrid *grid, KeepTile *tiles, GError **error)
{
  clear_samples (grid, tiles);
  return visit_edits (self, grid->layer, keep_grid_get_rect (grid), grid->stride, set_sample,
                      &(Samples){ grid, tiles }, error);
}

static gint64
first_sample_from (gint64 place, gint64 origin, gint64 stride)
{
  return origin + (place - origin + stride - 1) / stride * stride;
}

static void
lay_frozen_chunk (const Samples *samples, const KeepPlaced *placed)
{
  const KeepGrid *grid = samples->grid;
  KeepJson json = keep_record_get_json (placed->record);
  KeepTile frozen[KEEP_CHUNK_CELLS];
  gint64 left;
  gint64 top;
  KeepRect cells;

  if (!keep_json_get_int (keep_json_member (json, "x"), &left) ||
      !keep_json_get_int (keep_json_member (json, "y"), &top) ||
      !keep_read_frozen_base (keep_json_member (json, "base"), frozen))
    return;

  left *= KEEP_CHUNK_SIZE;
  top *= KEEP_CHUNK_SIZE;
  cells = keep_rect_intersection ((KeepRect){ left, top, KEEP_CHUNK_SIZE, KEEP_CHUNK_SIZE },
                                  keep_grid_get_rect (grid));
  for (gint64 y = first_sample_from (cells.y, grid->y, grid->stride); y < cells.y + cells.height;
       y += grid->stride)
    for (gint64 x = first_sample_from (cells.x, grid->x, grid->stride); x < cells.x + cells.width;
         x += grid->stride)
      *get_sample (samples, x, y) = frozen[(y - top) * KEEP_CHUNK_SIZE + x - left];
}

static void
generate (KeepSnapshot *self, const KeepGrid *grid, KeepTile *tiles)
{
  KeepGenerator *generator = keep_base_get_generator (self->base);
  g_autofree guint32 *made = generator != NULL && keep_base_has_layer (self->base, grid->layer)
                                 ? g_new (guint32, keep_grid_get_size (grid))
                                 : NULL;

  if (made == NULL ||
      !keep_generator_fill (generator, keep_base_get_world (self->base), grid, made, NULL))
    clear_samples (grid, tiles);
  else
    for (gsize i = 0; i < keep_grid_get_size (grid); i++)
      tiles[i] = made[i];
}

/**
 * keep_snapshot_read_base: (skip)
 * @tiles: gets a tile per sample, or %KEEP_TILE_NONE where the base is unknown, or the layer has
 * none
 *
 * Reads the terrain without the overlay. A chunk's frozen copy stands in for the generator.
 *
 * Returns: whether @tiles was filled
 */
gboolean
keep_snapshot_read_base (KeepSnapshot *self, const KeepGrid *grid, KeepTile *tiles, GError **error)
{
  g_autoptr (GArray) chunks = keep_snapshot_find_records (
      self, grid->layer == KEEP_MAIN_LAYER ? KEEP_KIND_BIT (KEEP_KIND_CHUNKS) : 0,
      keep_grid_get_rect (grid), error);

  if (chunks == NULL)
    return FALSE;

  generate (self, grid, tiles);
  for (guint i = 0; i < chunks->len; i++)
    lay_frozen_chunk (&(Samples){ grid, tiles }, &g_array_index (chunks, KeepPlaced, i));
  return TRUE;
}

/**
 * keep_snapshot_read_tiles: (skip)
 * @self: a snapshot
 * @grid: which cells
 * @tiles: gets a tile per sample, or %KEEP_TILE_NONE where an unknown base shows
 *
 * Reads the base with the overlay on it, into the caller's memory, and perhaps at a stride. Other
 * languages use keep_snapshot_read_rect().
 *
 * Returns: whether @tiles was filled
 */
gboolean
keep_snapshot_read_tiles (KeepSnapshot *self, const KeepGrid *grid, KeepTile *tiles, GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (grid != NULL, FALSE);
  g_return_val_if_fail (tiles != NULL, FALSE);
  g_return_val_if_fail (grid->stride > 0 && grid->columns >= 0 && grid->rows >= 0, FALSE);

  return keep_snapshot_read_base (self, grid, tiles, error) &&
         visit_edits (self, grid->layer, keep_grid_get_rect (grid), grid->stride, set_sample,
                      &(Samples){ grid, tiles }, error);
}

/**
 * keep_snapshot_read_tile:
 * @self: a snapshot
 * @x: the column
 * @y: the row
 * @tile: (out): the tile, or %KEEP_TILE_NONE where an unknown base shows
 *
 * Reads one cell of the main layer. For many, keep_snapshot_read_rect() is much quicker.
 *
 * Returns: whether it could be read
 */
gboolean
keep_snapshot_read_tile (KeepSnapshot *self, gint32 x, gint32 y, KeepTile *tile, GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (tile != NULL, FALSE);

  return keep_rect_require_valid ((KeepRect){ x, y, 1, 1 }, error) &&
         keep_snapshot_read_tiles (self, &(KeepGrid){ x, y, 1, 1, 1 }, tile, error);
}

/**
 * keep_snapshot_read_rect:
 * @self: a snapshot
 * @layer: a tile layer
 * @cells: which cells
 * @mode: what to read of the layer
 * @n_tiles: (out): the width of @cells times its height
 *
 * Reads a rectangle of tiles, of at most %KEEP_MAX_PAINT_CELLS cells.
 *
 * Returns: (transfer full) (array length=n_tiles): a tile for each cell, row by row, with
 *   %KEEP_TILE_NONE where there is none
 *
 * Since: 0.2
 */
gint64 *
keep_snapshot_read_rect (KeepSnapshot *self,
                         KeepLayer layer,
                         const KeepRect *cells,
                         KeepReadMode mode,
                         gsize *n_tiles,
                         GError **error)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (cells != NULL, NULL);
  g_return_val_if_fail (n_tiles != NULL, NULL);
  g_return_val_if_fail (mode <= KEEP_READ_EDITS, NULL);
  g_return_val_if_fail (keep_layer_get_id (layer) != NULL, NULL);

  static gboolean (*const readers[]) (KeepSnapshot *, const KeepGrid *, KeepTile *, GError **) = {
    [KEEP_READ_TILES] = keep_snapshot_read_tiles,
    [KEEP_READ_BASE] = keep_snapshot_read_base,
    [KEEP_READ_EDITS] = keep_snapshot_read_edits,
  };
  KeepGrid grid = { (gint32) cells->x,     (gint32) cells->y,      1,
                    (gint32) cells->width, (gint32) cells->height, layer };
  g_autofree KeepTile *tiles = NULL;

  *n_tiles = 0;
  if (!keep_rect_require_valid (*cells, error) ||
      !keep_require_cell_limit (cells->width * cells->height, error))
    return NULL;
  tiles = g_new (KeepTile, keep_grid_get_size (&grid));
  if (!readers[mode](self, &grid, tiles, error))
    return NULL;
  *n_tiles = keep_grid_get_size (&grid);
  return g_steal_pointer (&tiles);
}

/* Visits each edit that @other lacks or has otherwise, with what that has there. */
gboolean
keep_snapshot_foreach_new_edit (KeepSnapshot *self,
                                KeepSnapshot *other,
                                KeepNewEditFunc func,
                                gpointer user_data,
                                GError **error)
{
  g_autoptr (GArray) summaries =
      keep_snapshot_list_chunks (self, KEEP_ALL_LAYERS, KEEP_RECT_EVERYWHERE, error);

  for (guint i = 0; summaries != NULL && i < summaries->len; i++)
    {
      KeepChunkKey key = g_array_index (summaries, KeepChunkSummary, i).key;
      g_autoptr (KeepChunk) ours = keep_snapshot_dup_chunk (self, key, error);
      g_autoptr (KeepChunk) theirs =
          ours != NULL ? keep_snapshot_dup_chunk (other, key, error) : NULL;

      if (theirs == NULL)
        return FALSE;
      for (guint j = 0, k = 0; j < ours->summary.n_edits; j++)
        {
          guint cell = keep_entry_get_cell (ours->entries[j]);
          KeepTile others = KEEP_TILE_NONE;

          for (; k < theirs->summary.n_edits && keep_entry_get_cell (theirs->entries[k]) <= cell;
               k++)
            if (keep_entry_get_cell (theirs->entries[k]) == cell)
              others = keep_entry_get_tile (theirs->entries[k]);
          if (others != keep_entry_get_tile (ours->entries[j]))
            func (key.layer, keep_chunk_get_x (ours, j), keep_chunk_get_y (ours, j),
                  keep_entry_get_tile (ours->entries[j]), others, user_data);
        }
    }
  return summaries != NULL;
}
