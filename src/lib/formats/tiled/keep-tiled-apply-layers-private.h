#pragma once

#include "formats/tiled/keep-tiled-private.h"

GArray *keep_transaction_apply_layers (KeepTransaction *self,
                                       const KeepTiledMap *map,
                                       const char *only,
                                       KeepRoom *baseline,
                                       GError **error);
gboolean keep_transaction_apply_cells (KeepTransaction *self,
                                       const KeepTiledMap *map,
                                       GArray *pairs,
                                       KeepRect cells,
                                       KeepProgress *progress,
                                       GError **error);
