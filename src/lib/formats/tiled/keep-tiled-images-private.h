#pragma once

#include "formats/tiled/keep-tiled-private.h"

gboolean keep_map_profile_import_image (KeepMapProfile *self, JsonObject *theirs, JsonObject *ours);
void
keep_map_profile_export_image (const KeepMapProfile *self, JsonObject *ours, JsonObject *theirs);
void
keep_map_profile_import_image_layer (KeepMapProfile *self, JsonObject *layer, JsonObject *entry);
void keep_map_profile_export_image_layer (const KeepMapProfile *self,
                                          JsonObject *entry,
                                          JsonObject *layer);
