#pragma once

#include "formats/tiled/keep-tiled-private.h"

gboolean keep_tiled_upgrade (JsonObject *root, const char *role, GError **error);
