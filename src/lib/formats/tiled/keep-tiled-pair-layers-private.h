#pragma once

#include "formats/tiled/keep-tiled-private.h"

gint64 keep_return_find_layer (const KeepReturn *self, const char *id);
gboolean keep_return_pair_layers (KeepReturn *self, KeepSnapshot *room, GError **error);
const char *keep_entry_get_exported_id (JsonObject *entry);
gboolean keep_has_exported_layer (JsonObject *owner, const char *id);
JsonObject *keep_return_find_known (const KeepReturn *self, const char *id);
gboolean keep_return_compare_order (KeepReturn *self, KeepSnapshot *room);
void keep_return_reserve_ids (KeepReturn *self, KeepSnapshot *room);
