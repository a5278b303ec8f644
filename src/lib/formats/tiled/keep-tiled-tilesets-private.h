#pragma once

#include "formats/tiled/keep-tiled-private.h"

void keep_map_profile_fill_tileset (KeepMapProfile *self,
                                    KeepProfileTileset *tileset,
                                    const KeepMapTileset *source);
KeepProfileTileset *keep_map_profile_add_tileset (KeepMapProfile *self,
                                                  const KeepMapTileset *source);
guint32 keep_map_profile_count_cells (const KeepMapProfile *self, JsonObject *json);
JsonObject *keep_map_profile_export_tileset (const KeepMapProfile *self,
                                             const KeepProfileTileset *tileset);
char *keep_map_profile_dup_digest (const KeepMapProfile *self, const KeepProfileTileset *tileset);
