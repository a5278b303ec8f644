#pragma once

#include "formats/tiled/keep-tiled-private.h"

JsonObject *keep_tmj_read (GBytes *bytes, GPtrArray *cells, GError **error);
JsonNode *keep_tiled_node_from_json (KeepJson json);
JsonObject *keep_tiled_from_json (KeepJson json);
void keep_tiled_print_open (GString *out, JsonObject *object);
void keep_tiled_print (GString *out, JsonNode *node);
char *keep_tiled_dup_node_json (JsonNode *node);
char *keep_tiled_dup_json (JsonObject *object);
