#pragma once

#include "profile/keep-terrain-set.h"

KeepTerrainSet *keep_terrain_set_new (const char *name, KeepTerrainSetType type, guint n_terrains);
void keep_terrain_set_free (KeepTerrainSet *self);
gboolean keep_terrain_set_add_tile (KeepTerrainSet *self, KeepTile tile, KeepWangId wang);
void
keep_terrain_set_offer_tile (KeepTerrainSet *self, KeepTile tile, KeepWangId wang, double weight);
void keep_terrain_set_finish (KeepTerrainSet *self);

/* keep-terrain-set-load.c */
KeepTerrainSetType keep_terrain_set_type_from_json (KeepJson json);
void keep_profile_load_terrain_sets (KeepProfile *self);
