#pragma once

#include "formats/tiled/keep-tiled-private.h"

JsonObject *keep_tiled_dup_enums (const char *map_path);
