/* Painting, erasing and reverting. */

#include "config.h"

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

static gboolean
check_paint (KeepTile tile, gint64 n_cells, GError **error)
{
  if (tile != KEEP_TILE_NONE && !keep_tile_is_valid (tile))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("A tile must fit in 32 bits"));
  if (n_cells > KEEP_MAX_PAINT_CELLS)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("That is more than the limit of %d cells painted at once"),
                      KEEP_MAX_PAINT_CELLS);
  return TRUE;
}

static gboolean
finish_paint (
    KeepTransaction *self, KeepEditBatch *batch, KeepTile tile, KeepRect cells, GError **error)
{
  if ((tile != KEEP_TILE_NONE && !keep_transaction_ensure_list (self, "terrain", error)) ||
      !keep_transaction_put_batch (self, batch, error))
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
           finish_paint (self, batch, tile, cells, error);
  if (!check_paint (tile, cells.width * cells.height, error))
    return FALSE;

  for (gint64 y = cells.y; y < cells.y + cells.height; y++)
    for (gint64 x = cells.x; x < cells.x + cells.width; x++)
      keep_edit_batch_add (batch, (gint32) x, (gint32) y, tile);
  return finish_paint (self, batch, tile, cells, error);
}

/**
 * keep_transaction_paint_line:
 * @tile: as for keep_transaction_paint()
 *
 * Paints an unbroken line, both ends included. A brush joins its points with this.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_paint_line (KeepTransaction *self,
                             gint64 from_x,
                             gint64 from_y,
                             gint64 to_x,
                             gint64 to_y,
                             KeepTile tile,
                             GError **error)
{
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  KeepRect from = { from_x, from_y, 1, 1 };
  KeepRect to = { to_x, to_y, 1, 1 };
  KeepRect cells;
  gint64 steps;

  if (!keep_rect_check (from, error) || !keep_rect_check (to, error))
    return FALSE;
  cells = keep_rect_union (from, to);
  steps = MAX (MAX (cells.width, cells.height) - 1, 1);
  if (!check_paint (tile, steps, error))
    return FALSE;

  for (gint64 i = 0; i <= steps; i++)
    keep_edit_batch_add (
        batch, (gint32) (from_x + keep_floor_div (2 * i * (to_x - from_x) + steps, 2 * steps)),
        (gint32) (from_y + keep_floor_div (2 * i * (to_y - from_y) + steps, 2 * steps)), tile);
  return finish_paint (self, batch, tile, cells, error);
}
