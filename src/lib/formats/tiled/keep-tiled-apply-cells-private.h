#pragma once

#include "formats/tiled/keep-tiled-private.h"

gboolean keep_return_apply_cells (KeepReturn *self,
                                  KeepTransaction *edits,
                                  KeepProgress *progress,
                                  GError **error);
