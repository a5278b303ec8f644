#pragma once

#include "formats/tiled/keep-tiled-private.h"

char *keep_path_dup_relative (const char *path, const char *folder);
char *keep_path_dup_moved (const char *name, const char *from, const char *to);
void keep_tiled_move_path (JsonObject *object, const char *name, const char *from, const char *to);
void keep_tiled_move_paths (JsonObject *object, const char *role, const char *from, const char *to);
GBytes *keep_tiled_dup_embedded_image (const char *name);
gboolean keep_tiled_measure_image (JsonObject *owner, const char *folder);
