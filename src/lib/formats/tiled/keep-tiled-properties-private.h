#pragma once

#include "formats/tiled/keep-tiled-private.h"

const char *keep_tiled_guess_type (JsonNode *value);
JsonNode *keep_tiled_convert_color (JsonNode *value, gboolean is_export);
void keep_tiled_import_rest (JsonObject *theirs, JsonObject *ours, GHashTable *record_ids);
JsonObject *keep_tiled_export_rest (JsonObject *ours, GHashTable *object_ids);
void keep_tiled_flatten_class (JsonObject *property, const char *role, gpointer user_data);
