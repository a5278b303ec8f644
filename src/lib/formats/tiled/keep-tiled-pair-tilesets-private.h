#pragma once

#include "formats/tiled/keep-tiled-private.h"

void keep_map_tiles_pair_tilesets (KeepMapTiles *self, JsonObject *exported);
