#pragma once

#include "formats/tiled/keep-tiled-private.h"

void keep_tiled_upgrade (JsonObject *root, const char *role);
