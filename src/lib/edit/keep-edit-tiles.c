/* Painting, erasing and reverting. */

#include "config.h"

#include <xxhash.h>

#include "base/keep-error-private.h"
#include "edit/keep-terrain-stroke-private.h"
#include "edit/keep-transaction-private.h"

typedef struct
{
  KeepEditBatch *batch;
  KeepLayer layer;
  const KeepRegion *region; /* NULL for all */
} Revert;

static void
revert_if_inside (gint32 x, gint32 y, KeepTile tile, gpointer user_data)
{
  const Revert *self = user_data;

  if (self->region == NULL || keep_region_contains (self->region, x, y))
    keep_edit_batch_add (self->batch, self->layer, x, y, KEEP_TILE_NONE);
}

/* Removes the edits in @cells. The time follows the number of edits, not the size of the
 * rectangle. */
static gboolean
revert (KeepTransaction *self,
        KeepLayer layer,
        KeepRect cells,
        const KeepRegion *region,
        GError **error)
{
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();

  return keep_snapshot_foreach_edit (self->room->snapshot, layer, cells, revert_if_inside,
                                     &(Revert){ batch, layer, region }, error) &&
         keep_transaction_finish_paint (self, batch, cells, error);
}

static gboolean
check_paint (KeepTile tile, gint64 n_cells, GError **error)
{
  if (!keep_tile_is_valid (tile) && keep_tile_get_text_json (tile).text == NULL)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("A tile must fit in 32 bits"));
  return keep_require_cell_limit (n_cells, error);
}

gboolean
keep_transaction_finish_paint (KeepTransaction *self,
                               KeepEditBatch *batch,
                               KeepRect cells,
                               GError **error)
{
  if (!keep_transaction_put_batch (self, batch, error))
    return FALSE;

  /* Whole chunks were swapped, but only these cells need drawing again. A game's layout may have
   * added others. */
  if (self->room->snapshot->game_text == NULL)
    self->unannounced.tiles = keep_rect_intersection (self->unannounced.tiles, cells);
  keep_transaction_announce (self);
  return TRUE;
}

/**
 * keep_transaction_paint: (skip)
 * @self: a transaction
 * @cells: which cells
 * @tile: the tile; 0 for a hole; %KEEP_TILE_NONE to bring the base back
 *
 * Records an edit in the main layer for each of @cells, even where it equals the base. Other
 * languages use keep_transaction_paint_cells().
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_paint (KeepTransaction *self, KeepRect cells, KeepTile tile, GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), FALSE);

  return keep_transaction_paint_layer (self, KEEP_MAIN_LAYER, &cells, tile, error);
}

/**
 * keep_transaction_paint_cells:
 * @self: a transaction
 * @x: the column
 * @y: the row
 * @width: in cells
 * @height: in cells
 * @tile: a tile
 *
 * As keep_transaction_paint(), with the rectangle as four numbers.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_paint_cells (KeepTransaction *self,
                              gint64 x,
                              gint64 y,
                              gint64 width,
                              gint64 height,
                              KeepTile tile,
                              GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), FALSE);

  return keep_transaction_paint (self, (KeepRect){ x, y, width, height }, tile, error);
}

/**
 * keep_transaction_paint_layer:
 * @self: a transaction
 * @layer: a tile layer
 * @cells: which cells
 * @tile: a tile
 *
 * As keep_transaction_paint(), in any layer. One that the room lacks is added in front.
 *
 * Returns: whether it was done
 *
 * Since: 0.2
 */
gboolean
keep_transaction_paint_layer (
    KeepTransaction *self, KeepLayer layer, const KeepRect *cells, KeepTile tile, GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), FALSE);
  g_return_val_if_fail (cells != NULL, FALSE);
  g_return_val_if_fail (keep_layer_get_id (layer) != NULL, FALSE);

  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();

  if (!keep_rect_require_valid (*cells, error))
    return FALSE;
  if (tile == KEEP_TILE_NONE)
    return revert (self, layer, *cells, NULL, error);
  if (!check_paint (tile, cells->width * cells->height, error))
    return FALSE;

  for (gint64 y = cells->y; y < cells->y + cells->height; y++)
    for (gint64 x = cells->x; x < cells->x + cells->width; x++)
      keep_edit_batch_add (batch, layer, (gint32) x, (gint32) y, tile);
  return keep_transaction_finish_paint (self, batch, *cells, error);
}

/**
 * keep_transaction_write_rect:
 * @self: a transaction
 * @layer: a tile layer
 * @cells: which cells
 * @tiles: (array length=n_tiles): a tile for each cell, row by row; %KEEP_TILE_NONE brings the base
 *   back
 * @n_tiles: the width of @cells times its height
 *
 * Writes a rectangle of tiles, as keep_snapshot_read_rect() gives them. If one is faulty, none is
 * written.
 *
 * Returns: whether it was done
 *
 * Since: 0.2
 */
gboolean
keep_transaction_write_rect (KeepTransaction *self,
                             KeepLayer layer,
                             const KeepRect *cells,
                             const KeepTile *tiles,
                             gsize n_tiles,
                             GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), FALSE);
  g_return_val_if_fail (cells != NULL, FALSE);
  g_return_val_if_fail (keep_layer_get_id (layer) != NULL, FALSE);
  g_return_val_if_fail (tiles != NULL || n_tiles == 0, FALSE);

  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();

  if (!keep_rect_require_valid (*cells, error) ||
      !keep_require_cell_limit (cells->width * cells->height, error))
    return FALSE;
  if (n_tiles != (gsize) (cells->width * cells->height))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("Give exactly one tile for each cell"));
  for (gint64 y = cells->y; y < cells->y + cells->height; y++)
    for (gint64 x = cells->x; x < cells->x + cells->width; x++, tiles++)
      {
        if (*tiles != KEEP_TILE_NONE && !check_paint (*tiles, 1, error))
          return FALSE;
        keep_edit_batch_add (batch, layer, (gint32) x, (gint32) y, *tiles);
      }
  return keep_transaction_finish_paint (self, batch, *cells, error);
}

/* Picks one of the ink's tiles by the cell's place, so that going over a cell twice in one stroke
 * gives it the same tile. */
static KeepTile
pick_tile (const KeepInk *ink, gint64 x, gint64 y)
{
  const gint64 cell[] = { x, y };

  return ink->tiles[ink->n_tiles > 1 ? XXH32 (cell, sizeof cell, ink->seed) % ink->n_tiles : 0];
}

/**
 * keep_transaction_paint_region:
 * @progress: (nullable):
 *
 * As keep_transaction_paint(), for any cells, and a mix of tiles or a terrain.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_paint_region (KeepTransaction *self,
                               const KeepRegion *region,
                               const KeepInk *ink,
                               KeepProgress *progress,
                               GError **error)
{
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  KeepRect bounds = keep_region_get_bounds (region);
  guint n_runs;
  const KeepRun *runs = keep_region_get_runs (region, &n_runs);

  if (n_runs == 0)
    return TRUE;
  if (!keep_rect_require_valid (bounds, error))
    return FALSE;
  if (ink->terrain_set != 0)
    return keep_transaction_paint_terrain (self, region, ink, progress, NULL, error);
  if (ink->tiles[0] == KEEP_TILE_NONE)
    return revert (self, ink->layer, bounds, region, error);

  for (guint i = 0; i < ink->n_tiles; i++)
    if (!check_paint (ink->tiles[i], keep_region_count (region), error))
      return FALSE;
  for (guint i = 0; i < n_runs; i++)
    {
      if (!keep_progress_report (progress, (double) i / n_runs, error))
        return FALSE;
      for (gint64 x = runs[i].start; x < runs[i].end; x++)
        keep_edit_batch_add (batch, ink->layer, (gint32) x, (gint32) runs[i].y,
                             pick_tile (ink, x, runs[i].y));
    }
  return keep_transaction_finish_paint (self, batch, bounds, error);
}
