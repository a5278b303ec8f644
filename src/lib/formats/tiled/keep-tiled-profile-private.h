#pragma once

#include "formats/tiled/keep-tiled-private.h"

char *keep_tiled_map_propose_profile (const KeepTiledMap *map, const char *folder);
