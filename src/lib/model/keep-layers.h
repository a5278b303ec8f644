#pragma once

#include "model/keep-room.h"

#ifdef KEEP_COMPILATION
#include "model/keep-layer-style.h"
#endif

G_BEGIN_DECLS

/**
 * KeepLayerLook:
 * @opacity: from 0 to 1
 * @is_visible: whether it is drawn
 * @is_locked: whether tools, selections and builds leave it alone
 *
 * How a tile layer shows.
 */
typedef struct
{
  double opacity;
  gboolean is_visible;
  gboolean is_locked;
  /*< private >*/
  guint32 padding[4];
} KeepLayerLook;

#define KEEP_TYPE_LAYER_LOOK (keep_layer_look_get_type ())
KEEP_API GType keep_layer_look_get_type (void);

/**
 * KeepLayerInfo:
 * @layer: which layer
 * @look: how it shows
 * @name: what to call it: its name, else its id
 * @is_stored: %FALSE for a layer that only the generator supplies, until it is changed
 * @clear_tile: a tile that is drawn as nothing, besides a hole; else %KEEP_TILE_NONE
 *
 * A layer of one room. A group, an image layer and an object layer have no tiles. Only the library
 * makes one, so it may grow.
 */
typedef struct
{
  KeepLayer layer;
  char *name;
  KeepLayerLook look;
  gboolean is_stored;
  KeepTile clear_tile;
#ifdef KEEP_COMPILATION
  KeepLayerType type;
  KeepLayer group;      /* KEEP_MAIN_LAYER if it is in none */
  KeepJson json;        /* a copy of its entry in `layers`, if it has one */
  KeepLayerStyle style; /* its own */
  KeepLayerStyle shown; /* with that of its groups */
#endif
} KeepLayerInfo;

#define KEEP_TYPE_LAYER_INFO (keep_layer_info_get_type ())
KEEP_API GType keep_layer_info_get_type (void);

KEEP_API const KeepLayerInfo *keep_snapshot_get_layer (KeepSnapshot *self, KeepLayer layer);
KEEP_API gboolean keep_snapshot_find_layer (KeepSnapshot *self,
                                            const char *id,
                                            KeepLayer *layer,
                                            GError **error);
KEEP_API gboolean keep_snapshot_measure_layer (
    KeepSnapshot *self, KeepLayer layer, guint64 *n_edits, KeepRect *bounds, GError **error);
KEEP_API gboolean keep_snapshot_parse_tile (
    KeepSnapshot *self, KeepLayer layer, const char *text, KeepTile *tile, GError **error);
KEEP_API KeepTile keep_snapshot_get_empty_tile (KeepSnapshot *self, KeepLayer layer);
KEEP_API GStrv keep_snapshot_dup_layer_ids (KeepSnapshot *self);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "model/keep-layers-internal.h"
#endif
