/* A cell's look, for a game that draws it. */

#include "config.h"

#include "looks/keep-look-finder-private.h"
#include "looks/keep-look-part.h"
#include "profile/keep-profile-private.h"

G_STATIC_ASSERT (KEEP_NEIGHBOURHOOD_SIDE == 2 * KEEP_MOST_LOOK_REACH + 1);

static KeepLookPart *
copy_part (const KeepLookPart *self)
{
  return g_memdup2 (self, sizeof *self);
}

G_DEFINE_BOXED_TYPE (KeepLookPart, keep_look_part, copy_part, g_free)

static GList *
list_parts (const KeepLookFinder *finder, gint32 x, gint32 y, guint32 time)
{
  GList *parts = NULL;
  KeepCellLook look;

  keep_look_finder_find_any (finder, x, y, &look);
  for (guint i = look.n_parts; i-- > 0;)
    {
      const KeepPlacedPicture *placed = &look.parts[i];
      KeepLookPart part = { NULL,
                            -1,
                            placed->tile,
                            placed->dx / 2.0,
                            placed->dy / 2.0,
                            placed->flip_x,
                            placed->flip_y,
                            placed->flip_diagonal };

      if (placed->picture != NULL)
        {
          part.tileset = placed->picture->tileset;
          part.cell = keep_tile_picture_get_frame (placed->picture, time, NULL)->cell;
        }
      else
        {
          const KeepTileset *tileset =
              keep_profile_find_tile_cell (finder->profile, placed->tile, &part.cell);

          part.tileset = tileset != NULL ? g_intern_string (tileset->name) : NULL;
        }
      parts = g_list_prepend (parts, copy_part (&part));
    }
  return parts;
}

/**
 * keep_snapshot_dup_look:
 * @self: a snapshot
 * @layer: a tile layer
 * @x: the column
 * @y: the row
 * @time: in milliseconds, which picks the frame of an animation
 *
 * Tells how a cell is drawn, by its profile's auto-tile sets, tile rules and animations. An empty
 * cell may have a look too.
 *
 * Returns: (transfer full) (element-type KeepLookPart): its pictures from back to front, each for
 *   g_free(); %NULL if it has none, or with @error set
 *
 * Since: 0.2
 */
GList *
keep_snapshot_dup_look (
    KeepSnapshot *self, KeepLayer layer, gint32 x, gint32 y, guint32 time, GError **error)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (keep_layer_get_id (layer) != NULL, NULL);

  g_auto (KeepLookFinder) finder = { 0 };
  KeepRect cell = { x, y, 1, 1 };

  if (!keep_rect_require_valid (cell, error))
    return NULL;
  keep_look_finder_init_for_room (&finder, self, layer, cell);
  return keep_look_finder_read (&finder, self, KEEP_READ_TILES, error)
             ? list_parts (&finder, x, y, time)
             : NULL;
}

static gboolean
all_exist (const KeepTile *tiles, gsize n_tiles)
{
  for (gsize i = 0; i < n_tiles; i++)
    if (tiles[i] != KEEP_TILE_NONE && !keep_tile_exists (tiles[i]))
      return FALSE;
  return TRUE;
}

/**
 * keep_profile_dup_look:
 * @self: a profile
 * @layer: a tile layer
 * @x: the column
 * @y: the row
 * @time: in milliseconds, which picks the frame of an animation
 * @tiles: (array length=n_tiles): the cell's neighbourhood, row by row, with %KEEP_TILE_NONE where
 *   there is no tile
 * @n_tiles: %KEEP_NEIGHBOURHOOD_SIDE times itself
 *
 * As keep_snapshot_dup_look(), for a game that keeps its tiles itself.
 *
 * Returns: (transfer full) (element-type KeepLookPart): the cell's pictures from back to front,
 *   each for g_free()
 *
 * Since: 0.2
 */
GList *
keep_profile_dup_look (KeepProfile *self,
                       KeepLayer layer,
                       gint32 x,
                       gint32 y,
                       guint32 time,
                       const gint64 *tiles,
                       gsize n_tiles)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (self), NULL);
  g_return_val_if_fail (keep_layer_get_id (layer) != NULL, NULL);
  g_return_val_if_fail (keep_rect_contains (KEEP_RECT_EVERYWHERE, x, y), NULL);
  g_return_val_if_fail (n_tiles == (gsize) KEEP_NEIGHBOURHOOD_SIDE * KEEP_NEIGHBOURHOOD_SIDE, NULL);
  g_return_val_if_fail (tiles != NULL && all_exist (tiles, n_tiles), NULL);

  g_auto (KeepLookFinder) finder = { 0 };
  gsize side;
  gsize margin;

  keep_look_finder_init (&finder, self, layer, (KeepRect){ x, y, 1, 1 });
  side = finder.grid.columns;
  margin = (KEEP_NEIGHBOURHOOD_SIDE - side) / 2;
  for (gsize row = 0; row < side; row++)
    memcpy (finder.tiles + row * side, tiles + (margin + row) * KEEP_NEIGHBOURHOOD_SIDE + margin,
            side * sizeof *tiles);
  keep_look_finder_prepare (&finder);
  return list_parts (&finder, x, y, time);
}
