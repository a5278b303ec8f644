#pragma once

#include "formats/tiled/keep-tiled-private.h"

const KeepMapTileset *keep_tiled_map_find_tileset (const KeepTiledMap *self, guint32 gid);
const char *keep_map_layer_get_id (const KeepMapLayer *self);
char *keep_map_layer_dup_new_id (const KeepMapLayer *self, const char *listed, KeepSnapshot *room);
gboolean keep_tiled_map_choose_layer (const KeepTiledMap *self,
                                      const char *name,
                                      const KeepMapLayer **layer,
                                      GError **error);
