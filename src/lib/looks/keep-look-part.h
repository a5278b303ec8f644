#pragma once

#include "model/keep-snapshot.h"

G_BEGIN_DECLS

/**
 * KEEP_NEIGHBOURHOOD_SIDE:
 *
 * A look follows from a square of this many cells each way, with the cell in the middle.
 *
 * Since: 0.2
 */
#define KEEP_NEIGHBOURHOOD_SIDE 5

/**
 * KeepLookPart:
 * @tileset: (nullable): the name of the tileset that has the picture; %NULL if that is the own look
 *   of @tile, and no cell of a tileset
 * @cell: the picture's cell there; else -1
 * @tile: the tile whose own look this is; %KEEP_TILE_NONE for a picture of a set or a rule
 * @x: how far to the right of the cell the picture lies, in cells: 0, or for a dual grid ±0.5. What
 *   reaches beyond the cell is not drawn.
 * @y: likewise, down
 * @flip_x: whether it is mirrored left to right
 * @flip_y: likewise, top to bottom
 * @flip_diagonal: whether its x and y are swapped first
 *
 * One picture of a cell's look. Only the library makes one, so it may grow.
 *
 * Since: 0.2
 */
typedef struct
{
  const char *tileset;
  gint32 cell;
  KeepTile tile;
  double x;
  double y;
  gboolean flip_x;
  gboolean flip_y;
  gboolean flip_diagonal;
} KeepLookPart;

#define KEEP_TYPE_LOOK_PART (keep_look_part_get_type ())
KEEP_API GType keep_look_part_get_type (void);

KEEP_API GList *keep_snapshot_dup_look (
    KeepSnapshot *self, KeepLayer layer, gint32 x, gint32 y, guint32 time, GError **error);
KEEP_API GList *keep_profile_dup_look (KeepProfile *self,
                                       KeepLayer layer,
                                       gint32 x,
                                       gint32 y,
                                       guint32 time,
                                       const gint64 *tiles,
                                       gsize n_tiles);

G_END_DECLS
