#pragma once

#include "formats/tiled/keep-tiled-private.h"

gboolean keep_tiled_map_is_infinite (const KeepTiledMap *self);
gboolean keep_tiled_map_read_cells (const KeepTiledMap *self,
                                    JsonObject *layer,
                                    KeepRowFunc func,
                                    gpointer user_data,
                                    KeepProgress *progress,
                                    GError **error);
KeepRect keep_tiled_map_get_cells (const KeepTiledMap *self);
