#pragma once

#include "model/keep-layers.h"

const KeepLayerInfo *keep_snapshot_get_layers (KeepSnapshot *self, guint *n_layers);
gboolean keep_snapshot_has_text_tiles (KeepSnapshot *self, KeepLayer layer);

void keep_room_set_layer_look (KeepRoom *self, KeepLayer layer, const KeepLayerLook *look);
