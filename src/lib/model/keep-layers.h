#pragma once

#include "model/keep-room.h"

G_BEGIN_DECLS

/**
 * KeepLayerLook:
 * @opacity: from 0 to 1
 * @is_locked: whether tools, selections and builds leave it alone
 */
typedef struct
{
  double opacity;
  gboolean is_visible;
  gboolean is_locked;
} KeepLayerLook;

/**
 * KeepLayerInfo:
 * @name: what to call it: its name, else its id
 * @is_stored: %FALSE for a layer that only the generator supplies, until it is changed
 * @clear_tile: a tile that is drawn as nothing, besides a hole; else %KEEP_TILE_NONE
 */
typedef struct
{
  KeepLayer layer;
  char *name;
  KeepLayerLook look;
  gboolean is_stored;
  KeepTile clear_tile;
} KeepLayerInfo;

KEEP_API const KeepLayerInfo *keep_snapshot_get_layers (KeepSnapshot *self, guint *n_layers);
KEEP_API const KeepLayerInfo *keep_snapshot_get_layer (KeepSnapshot *self, KeepLayer layer);
KEEP_API gboolean keep_snapshot_find_layer (KeepSnapshot *self,
                                            const char *id,
                                            KeepLayer *layer,
                                            GError **error);
KEEP_API gboolean keep_snapshot_measure_layer (
    KeepSnapshot *self, KeepLayer layer, guint64 *n_edits, KeepRect *bounds, GError **error);
KEEP_API gboolean keep_snapshot_parse_tile (
    KeepSnapshot *self, KeepLayer layer, const char *text, KeepTile *tile, GError **error);
KEEP_API gboolean keep_snapshot_has_text_tiles (KeepSnapshot *self, KeepLayer layer);
KEEP_API KeepTile keep_snapshot_get_empty_tile (KeepSnapshot *self, KeepLayer layer);

KEEP_API void keep_room_set_layer_look (KeepRoom *self, KeepLayer layer, const KeepLayerLook *look);

G_END_DECLS
