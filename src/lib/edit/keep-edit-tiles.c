/* Painting, erasing and reverting. */

#include "config.h"

#include <xxhash.h>

#include "base/keep-error-private.h"
#include "edit/keep-transaction-private.h"

static void
add_revert (gint32 x, gint32 y, KeepTile tile, gpointer batch)
{
  keep_edit_batch_add (batch, x, y, KEEP_TILE_NONE);
}

/* Costs what the edits in @cells cost, however large that is. */
gboolean
keep_transaction_batch_reverts (KeepTransaction *self,
                                KeepEditBatch *batch,
                                KeepRect cells,
                                GError **error)
{
  return keep_snapshot_foreach_edit (self->room->snapshot, cells, add_revert, batch, error);
}

gboolean
keep_check_cell_count (gint64 n_cells, GError **error)
{
  return n_cells <= KEEP_MAX_PAINT_CELLS ||
         keep_fail (error, KEEP_ERROR_LIMIT, _ ("That is more than the limit of %d cells at once"),
                    KEEP_MAX_PAINT_CELLS);
}

static gboolean
check_paint (KeepTile tile, gint64 n_cells, GError **error)
{
  if (!keep_tile_is_valid (tile))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("A tile must fit in 32 bits"));
  return keep_check_cell_count (n_cells, error);
}

gboolean
keep_transaction_finish_paint (KeepTransaction *self,
                               KeepEditBatch *batch,
                               gboolean adds_edits,
                               KeepRect cells,
                               GError **error)
{
  if (!keep_transaction_put_edits (self, batch, adds_edits, error))
    return FALSE;

  /* Whole chunks were swapped, but only these cells need drawing again. */
  self->unannounced.tiles = keep_rect_intersection (self->unannounced.tiles, cells);
  keep_transaction_announce (self);
  return TRUE;
}

/**
 * keep_transaction_paint:
 * @tile: the tile; 0 for a hole; %KEEP_TILE_NONE to bring the base back
 *
 * Records an edit for each of @cells, even where it equals the base.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_paint (KeepTransaction *self, KeepRect cells, KeepTile tile, GError **error)
{
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();

  if (!keep_rect_check (cells, error))
    return FALSE;
  if (tile == KEEP_TILE_NONE)
    return keep_transaction_batch_reverts (self, batch, cells, error) &&
           keep_transaction_finish_paint (self, batch, FALSE, cells, error);
  if (!check_paint (tile, cells.width * cells.height, error))
    return FALSE;

  for (gint64 y = cells.y; y < cells.y + cells.height; y++)
    for (gint64 x = cells.x; x < cells.x + cells.width; x++)
      keep_edit_batch_add (batch, (gint32) x, (gint32) y, tile);
  return keep_transaction_finish_paint (self, batch, TRUE, cells, error);
}

/* By place, so that going over a cell twice in one stroke gives it the same tile. */
static KeepTile
pick_tile (const KeepInk *ink, gint64 x, gint64 y)
{
  const gint64 cell[] = { x, y };

  return ink->tiles[ink->n_tiles > 1 ? XXH32 (cell, sizeof cell, ink->seed) % ink->n_tiles : 0];
}

typedef struct
{
  KeepEditBatch *batch;
  const KeepRegion *region;
} Revert;

static void
revert_if_inside (gint32 x, gint32 y, KeepTile tile, gpointer user_data)
{
  const Revert *revert = user_data;

  if (keep_region_contains (revert->region, x, y))
    keep_edit_batch_add (revert->batch, x, y, KEEP_TILE_NONE);
}

/**
 * keep_transaction_paint_region:
 * @progress: (nullable):
 *
 * As keep_transaction_paint(), for any cells and a mix of tiles.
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
  if (!keep_rect_check (bounds, error))
    return FALSE;
  if (ink->tiles[0] == KEEP_TILE_NONE)
    return keep_snapshot_foreach_edit (self->room->snapshot, bounds, revert_if_inside,
                                       &(Revert){ batch, region }, error) &&
           keep_transaction_finish_paint (self, batch, FALSE, bounds, error);

  for (guint i = 0; i < ink->n_tiles; i++)
    if (!check_paint (ink->tiles[i], keep_region_count (region), error))
      return FALSE;
  for (guint i = 0; i < n_runs; i++)
    {
      if (!keep_progress_report (progress, (double) i / n_runs, error))
        return FALSE;
      for (gint64 x = runs[i].start; x < runs[i].end; x++)
        keep_edit_batch_add (batch, (gint32) x, (gint32) runs[i].y, pick_tile (ink, x, runs[i].y));
    }
  return keep_transaction_finish_paint (self, batch, TRUE, bounds, error);
}
