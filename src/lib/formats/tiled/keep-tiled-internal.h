#pragma once

#include "formats/tiled/keep-tiled.h"

gboolean keep_path_names_map (const char *path);
