#pragma once

#include "formats/tiled/keep-tiled-private.h"

gboolean keep_transaction_import_cells (KeepTransaction *self,
                                        KeepMapTiles *tiles,
                                        const char *const *ids,
                                        KeepProgress *progress,
                                        GError **error);
