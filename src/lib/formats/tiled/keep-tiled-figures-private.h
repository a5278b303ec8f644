#pragma once

#include "formats/tiled/keep-tiled-private.h"

void keep_tiled_import_figure (JsonObject *object, JsonObject *figure);
void keep_tiled_export_figure (JsonObject *figure, JsonObject *object, KeepVector usual_size);
