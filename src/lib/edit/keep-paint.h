#pragma once

#include "base/keep-region.h"
#include "edit/keep-transaction.h"

G_BEGIN_DECLS

#define KEEP_MAX_INK_TILES 16

/**
 * KeepInk:
 * @tiles: as for keep_transaction_paint()
 * @seed: of several tiles, each cell gets one by its place and this
 * @layer: where; left out, the main layer
 * @terrain_set: the name of a terrain set, to paint by it; @tiles is then only for a preview
 * @terrain: which of its terrains, from 1; 0 takes them away
 *
 * What a tool lays down.
 */
typedef struct
{
  KeepTile tiles[KEEP_MAX_INK_TILES];
  guint n_tiles;
  guint32 seed;
  KeepLayer layer;
  GQuark terrain_set;
  guint terrain;
} KeepInk;

#define KEEP_INK(tile) ((KeepInk){ { tile }, 1, 0 })

gboolean keep_ink_joins_cells (const KeepInk *ink, KeepProfile *profile);

gboolean keep_transaction_paint_region (KeepTransaction *self,
                                        const KeepRegion *region,
                                        const KeepInk *ink,
                                        KeepProgress *progress,
                                        GError **error);

KeepRegion *keep_snapshot_find_tile (KeepSnapshot *self,
                                     KeepLayer layer,
                                     const KeepRegion *within,
                                     KeepTile tile,
                                     KeepProgress *progress,
                                     GError **error);
KeepRegion *keep_snapshot_find_alike (KeepSnapshot *self,
                                      KeepLayer layer,
                                      const KeepRegion *within,
                                      gint64 x,
                                      gint64 y,
                                      KeepProgress *progress,
                                      GError **error);
KeepRegion *keep_snapshot_find_fillable (KeepSnapshot *self,
                                         const KeepInk *ink,
                                         const KeepRegion *within,
                                         gint64 x,
                                         gint64 y,
                                         KeepProgress *progress,
                                         GError **error);
KeepRegion *keep_region_flood (const KeepRegion *self, gint64 x, gint64 y);
gboolean keep_region_reaches_edge (const KeepRegion *self, const KeepRegion *within);

G_END_DECLS
