/* Finds the looks of the cells in one rectangle of one layer. */

#pragma once

#include "looks/keep-cell-look-private.h"
#include "model/keep-layers.h"

typedef struct
{
  KeepProfile *profile;
  const KeepLooks *looks; /* NULL if the profile has none */
  KeepGrid grid;          /* the cells, and those within reach of them */
  KeepTile clear_tile;
  gboolean is_our_backdrop; /* whose walls keep their built-in picture under any palette */
  KeepTile *tiles;          /* a tile for each cell of @grid */
  const KeepTileTraits **traits;
  gboolean has_dual_grid;
} KeepLookFinder;

/* All that a cell's look follows from, unless a set has variants for it. It has no padding. */
typedef struct
{
  const KeepTileTraits *around[3][3];
  KeepTile tile;
  const KeepTileRule *rule; /* may be NULL */
  const KeepTilePicture *decoration;
  gint32 flip_x;
  gint32 flip_y;
} KeepLookCause;

void
keep_look_finder_init (KeepLookFinder *self, KeepProfile *profile, KeepLayer layer, KeepRect cells);
void keep_look_finder_init_for_room (KeepLookFinder *self,
                                     KeepSnapshot *snapshot,
                                     KeepLayer layer,
                                     KeepRect cells);
void keep_look_finder_clear (KeepLookFinder *self);
void keep_look_finder_prepare (KeepLookFinder *self);
gboolean keep_look_finder_read (KeepLookFinder *self,
                                KeepSnapshot *snapshot,
                                KeepReadMode mode,
                                GError **error);
void
keep_look_finder_find_cause (const KeepLookFinder *self, gint32 x, gint32 y, KeepLookCause *cause);
gboolean keep_look_finder_follow_cause (const KeepLookFinder *self,
                                        gint32 x,
                                        gint32 y,
                                        const KeepLookCause *cause,
                                        KeepCellLook *look,
                                        gboolean *varies);
gboolean keep_look_finder_find (const KeepLookFinder *self, gint32 x, gint32 y, KeepCellLook *look);
void keep_look_finder_find_any (const KeepLookFinder *self, gint32 x, gint32 y, KeepCellLook *look);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepLookFinder, keep_look_finder_clear)

static inline gsize
keep_look_finder_get_index (const KeepLookFinder *self, gint32 x, gint32 y)
{
  return (gsize) (y - self->grid.y) * self->grid.columns + (x - self->grid.x);
}
