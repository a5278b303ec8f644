#pragma once

#include "formats/tiled/keep-tiled-private.h"

gboolean keep_export_content_write_baseline (const KeepExportContent *self,
                                             KeepExportStream *map,
                                             KeepProgress *progress,
                                             GError **error);
KeepRoom *keep_tiled_map_load_baseline (const KeepTiledMap *self,
                                        KeepSnapshot *target,
                                        KeepRect *cells,
                                        GError **error);
