#pragma once

#include "check/keep-checker-private.h"

void keep_prepare_tile_check (KeepChecker *self);
KeepFinding *keep_check_tile (KeepChecker *self,
                              const KeepNode *list,
                              KeepLayer layer,
                              KeepRect cells,
                              KeepTile tile,
                              guint64 count);
void keep_check_grids (KeepChecker *self);
gboolean keep_check_terrain (KeepChecker *self, const KeepNode *header, GError **error);
