#pragma once

#include "formats/tiled/keep-tiled-private.h"

void keep_baseline_append_chunk (GString *out,
                                 const KeepChunk *chunk,
                                 guint layer_index,
                                 KeepRect cells);
gboolean keep_baseline_read_chunks (GBytes *bytes,
                                    JsonArray *layers,
                                    KeepSnapshot *erased,
                                    KeepEditBatch *batch);
