#pragma once

#include "formats/tiled/keep-tiled-private.h"

JsonObject *keep_tiled_get_object (JsonObject *object, const char *name);
JsonArray *keep_tiled_get_list (JsonObject *object, const char *name);
JsonObject *keep_tiled_next (JsonObject *object, const char *name, guint *index);
const char *keep_tiled_get_text (JsonObject *object, const char *name, const char *usual);
double keep_tiled_get_number (JsonObject *object, const char *name, double usual);
gint64 keep_tiled_get_int (JsonObject *object, const char *name);
JsonObject *keep_tiled_find_property (JsonObject *object, const char *name);
void keep_append_number (GString *out, const char *name, double number);
void keep_tiled_append_properties (GString *out, JsonObject *object);
char *keep_path_dup_relative (const char *path, const char *folder);
