#pragma once

#include "formats/tiled/keep-tiled-private.h"

JsonObject *keep_tiled_import_tile (JsonObject *tile);
JsonObject *keep_tiled_export_tile (JsonObject *entry, const double cell_size[2]);
