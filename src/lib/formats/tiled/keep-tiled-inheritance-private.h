#pragma once

#include "formats/tiled/keep-tiled-private.h"

gboolean keep_tiled_map_inherit (KeepTiledMap *self, GError **error);
void keep_tiled_drop_inherited (JsonObject *object, const KeepExportContent *room);
void keep_tiled_renumber_object (JsonObject *object, KeepRenumberFunc func, gpointer user_data);
