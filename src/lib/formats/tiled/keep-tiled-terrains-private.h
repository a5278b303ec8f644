#pragma once

#include "formats/tiled/keep-tiled-private.h"

void keep_map_profile_import_terrains (KeepMapProfile *self,
                                       KeepProfileTileset *tileset,
                                       JsonObject *theirs);
void keep_map_profile_export_terrains (const KeepMapProfile *self,
                                       const char *name,
                                       JsonObject *theirs,
                                       KeepRenumberFunc func,
                                       gpointer user_data);
