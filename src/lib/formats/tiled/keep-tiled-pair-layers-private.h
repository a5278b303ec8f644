#pragma once

#include "formats/tiled/keep-tiled-private.h"

gint64 keep_return_find_layer (const KeepReturn *self, const char *id);
gboolean keep_return_pair_layers (KeepReturn *self, KeepSnapshot *room, GError **error);
