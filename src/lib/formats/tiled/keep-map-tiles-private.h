#pragma once

#include "formats/tiled/keep-tiled-private.h"

void keep_map_tiles_init (KeepMapTiles *self,
                          const KeepTiledMap *map,
                          KeepMapProfile *profile,
                          KeepProfile *rooms,
                          JsonObject *exported);
void keep_map_tiles_clear (KeepMapTiles *self);
gint64 keep_map_tiles_find_id (KeepTile number, gpointer tiles);
JsonObject *keep_map_tiles_dup_object (KeepMapTiles *self, JsonObject *object, GError **error);
KeepTile *keep_map_tiles_new_memory (const KeepMapTiles *self);
gboolean keep_map_tiles_convert (KeepMapTiles *self,
                                 KeepTile *known,
                                 KeepRect cells,
                                 const guint32 *gids,
                                 KeepTile *tiles,
                                 GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepMapTiles, keep_map_tiles_clear)
