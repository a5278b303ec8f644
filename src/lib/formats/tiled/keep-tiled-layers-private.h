#pragma once

#include "formats/tiled/keep-tiled-private.h"

KeepLayerType keep_tiled_get_entry_type (JsonObject *entry);
JsonObject *keep_map_layer_dup_settings (const KeepMapLayer *self, const KeepMapProfile *profile);
JsonObject *keep_tiled_import_layer (
    JsonObject *layer, KeepLayerType type, const char *id, KeepMapProfile *profile, KeepRect cells);
JsonObject *
keep_tiled_export_layer (JsonObject *entry, const KeepMapProfile *profile, KeepRect cells);
gboolean keep_map_layer_find_kind (const KeepMapLayer *self, KeepProfile *profile, KeepKind *kind);
const char *keep_map_layer_take_id (const KeepMapLayer *self, GHashTable *taken);
JsonObject *
keep_tiled_import_header (JsonObject *map, const char *folder, const KeepMapProfile *profile);
JsonObject *keep_tiled_export_header (KeepJson header);
void keep_tiled_map_add_offsets (const KeepTiledMap *self,
                                 const KeepMapLayer *layer,
                                 JsonObject *object);
