#pragma once

#include "formats/tiled/keep-tiled-private.h"

JsonObject *keep_tiled_read_file (
    const char *path, const char *role, GPtrArray *cells, KeepProgress *progress, GError **error);
