#pragma once

#include "formats/tiled/keep-tiled-private.h"

void keep_map_profile_declare_fields (KeepMapProfile *self, JsonObject *object, JsonObject *record);
