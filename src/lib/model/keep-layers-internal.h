#pragma once

#include "model/keep-layers.h"

/* A box that counts in the cells of an object layer, and so is seen wherever that lies. */
typedef struct
{
  KeepBox box;
  KeepLayer layer; /* KEEP_MAIN_LAYER for the room's own cells */
} KeepLayeredBox;

const KeepLayerInfo *keep_snapshot_get_layers (KeepSnapshot *self, guint *n_layers);
gboolean keep_snapshot_has_text_tiles (KeepSnapshot *self, KeepLayer layer);

void keep_room_set_layer_look (KeepRoom *self, KeepLayer layer, const KeepLayerLook *look);

const KeepLayerInfo *keep_snapshot_find_parts_layer (KeepSnapshot *self, const KeepPart *part);
gboolean keep_snapshot_has_object_layers (KeepSnapshot *self);
gboolean keep_snapshot_group_holds (KeepSnapshot *self, KeepLayer group, KeepLayer layer);
gboolean keep_layer_info_sorts_by_y (const KeepLayerInfo *self);
gboolean keep_layer_info_require_tiles (const KeepLayerInfo *self, GError **error);

/* keep-layer-offsets.c */
KeepLayeredBox keep_snapshot_locate_part (KeepSnapshot *self, const KeepPart *part);
KeepRect keep_snapshot_get_seen_cells (KeepSnapshot *self, KeepLayeredBox place);
KeepRect keep_snapshot_add_moved_layers (KeepSnapshot *self, KeepRect cells);
