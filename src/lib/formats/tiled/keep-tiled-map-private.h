#pragma once

#include "formats/tiled/keep-tiled-private.h"

gint64 keep_tiled_measure_tileset (JsonObject *tileset, const char *folder);
gboolean keep_tiled_map_add_tileset (KeepTiledMap *self,
                                     JsonObject *reference,
                                     gint64 first_gid,
                                     GError **error);
const KeepMapTileset *keep_tiled_map_find_tileset (const KeepTiledMap *self, guint32 gid);
gboolean keep_tiled_map_choose_layer (const KeepTiledMap *self,
                                      const char *name,
                                      const KeepMapLayer **layer,
                                      GError **error);
