#pragma once

#include "build/keep-build.h"
#include "profile/keep-tileset.h"

GArray *
keep_search_tiles (KeepProfile *profile, const GArray *tiles, const char *query, guint most);
gboolean keep_profile_lays_out_tile (KeepProfile *profile, KeepTile tile);
gboolean keep_tileset_has_tiles (const KeepTileset *tileset);
KeepBuild *keep_build_new_for_block (KeepSnapshot *snapshot,
                                     KeepLayer layer,
                                     const KeepTileset *tileset,
                                     KeepRect block);
KeepBuild *keep_build_dup_on_layer (const KeepBuild *self, KeepLayer layer);
