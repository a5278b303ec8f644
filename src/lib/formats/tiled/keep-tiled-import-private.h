#pragma once

#include "formats/tiled/keep-tiled-private.h"

gboolean keep_require_folder_for_profile (const char *folder, GError **error);
KeepMapProfile *keep_map_profile_load_imported (const char *folder);
gboolean keep_map_profile_has_cells_of (const KeepMapProfile *self, const KeepTiledMap *map);
KeepMapProfile *keep_map_profile_new_for_map (const KeepTiledMap *map, const char *folder);
gboolean keep_map_profile_save (const KeepMapProfile *self, GError **error);
