#pragma once

#include "formats/tiled/keep-tiled-private.h"

void keep_tiled_undo_rounding (JsonObject *found, JsonObject *exported);
char *keep_tiled_dup_patched (
    KeepJson whole, KeepJson root, JsonObject *before, JsonObject *after, gboolean is_from_tiled);
