#pragma once

#include "formats/tiled/keep-tiled-private.h"

KeepRoom *keep_tiled_map_make_room (const KeepTiledMap *self,
                                    KeepMapProfile *profile,
                                    const KeepImportOptions *options,
                                    KeepProgress *progress,
                                    GError **error);
