/* Finds the nearest place where a player can stand. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-transaction-private.h"
#include "model/keep-part.h"
#include "profile/keep-profile-private.h"
#include "terrain/keep-tiles-private.h"

#define LEAST_REACH 16
#define MOST_REACH 1024

typedef struct
{
  KeepProfile *profile;
  gboolean is_side_view;
  KeepRect world;
  KeepGrid grid;
  const KeepTile *tiles;
} Search;

/* A game's profile does not say which tiles drown or burn, but we know it of ours. */
static gboolean
is_open (const Search *self, KeepTile tile)
{
  gboolean is_ours = !keep_profile_has_own_palette (self->profile) ||
                     keep_profile_uses_built_in_tiles (self->profile);

  return tile != KEEP_TILE_NONE && keep_profile_knows_tile (self->profile, tile) &&
         !keep_profile_is_solid (self->profile, tile) &&
         !(is_ours && (tile == TILE_LAVA || tile == TILE_WATER || tile == TILE_DEEP_WATER));
}

/* Whether a player can stand at a cell. Seen from the side that takes two open cells over a solid
 * one; from above, open ground. */
static gboolean
is_safe (const Search *self, gint32 column, gint32 row)
{
  const KeepTile *cell = &self->tiles[(gsize) row * self->grid.columns + column];
  gint32 below = self->grid.columns;

  if (!keep_rect_is_empty (self->world) &&
      !keep_rect_contains (self->world, self->grid.x + column, self->grid.y + row))
    return FALSE;
  if (!self->is_side_view)
    return *cell != 0 && is_open (self, *cell);
  return is_open (self, cell[0]) && is_open (self, cell[-below]) && cell[below] != KEEP_TILE_NONE &&
         keep_profile_is_solid (self->profile, cell[below]);
}

static gboolean
find_nearest (const Search *self, gint32 reach, gint64 *x, gint64 *y)
{
  gint64 least = G_MAXINT64;

  for (gint32 row = 1; row + 1 < self->grid.rows; row++)
    for (gint32 column = 0; column < self->grid.columns; column++)
      {
        gint64 distance =
            (gint64) (row - reach) * (row - reach) + (gint64) (column - reach) * (column - reach);

        if (distance < least && is_safe (self, column, row))
          {
            least = distance;
            *x = self->grid.x + column;
            *y = self->grid.y + row;
          }
      }
  return least != G_MAXINT64;
}

/* Moves a record to the middle of a cell, or to its corner if the game counts in whole tiles. */
static gboolean
move_into (KeepTransaction *self,
           KeepHandle handle,
           const KeepPart *part,
           gint64 x,
           gint64 y,
           GError **error)
{
  KeepRect cell = keep_part_get_cells (part);

  if (keep_profile_get_units_per_tile (part->profile, part->kind) < 2)
    return keep_transaction_move (self, handle, "", (double) (x - cell.x), (double) (y - cell.y),
                                  error);
  return keep_transaction_move (self, handle, "", (double) x + 0.5 - part->x,
                                (double) y + 0.5 - part->y, error);
}

/**
 * keep_transaction_move_to_safety:
 * @self: a transaction
 * @handle: a record
 *
 * Moves a record to the nearest place in the world where it is neither in a wall nor in the air.
 * That needs an exact base: any other could put a player into the game's rock.
 *
 * Returns: whether there is such a place within 1024 tiles
 */
gboolean
keep_transaction_move_to_safety (KeepTransaction *self, KeepHandle handle, GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), FALSE);

  KeepSnapshot *snapshot = self->room->snapshot;
  g_autoptr (KeepRecord) record = keep_snapshot_dup_record (snapshot, handle, error);
  Search search = { snapshot->profile, keep_base_get_viewpoint (snapshot->base) == KEEP_VIEW_SIDE,
                    keep_base_get_extent (snapshot->base) };
  KeepRect bounds = keep_rect_is_empty (search.world) ? KEEP_RECT_EVERYWHERE : search.world;
  KeepPart part;

  if (record == NULL)
    return FALSE;
  if (!keep_record_find_part (record, snapshot->profile, "", &part) || !part.is_placed)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("This record has no position to change"));
  if (keep_base_probe (snapshot->base) != KEEP_BASE_EXACT)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("Only on an exact base can a place be known to be safe"));

  for (gint32 reach = LEAST_REACH; reach <= MOST_REACH; reach *= 4)
    {
      gint64 x = CLAMP (keep_part_get_cells (&part).x, bounds.x, bounds.x + bounds.width - 1);
      gint64 y = CLAMP (keep_part_get_cells (&part).y, bounds.y, bounds.y + bounds.height - 1);
      g_autofree KeepTile *tiles = NULL;

      search.grid =
          (KeepGrid){ (gint32) x - reach, (gint32) y - reach, 1, 2 * reach + 1, 2 * reach + 1 };
      search.tiles = tiles = g_new (KeepTile, keep_grid_get_size (&search.grid));
      if (!keep_snapshot_read_tiles (snapshot, &search.grid, tiles, error))
        return FALSE;
      if (find_nearest (&search, reach, &x, &y))
        return move_into (self, handle, &part, x, y, error);
    }
  return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("There is no safe place within %d tiles"),
                    MOST_REACH);
}
