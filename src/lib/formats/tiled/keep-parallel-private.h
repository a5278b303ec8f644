#pragma once

#include "formats/tiled/keep-tiled-private.h"

guint keep_count_parallel_threads (void);
gboolean keep_run_parallel (guint n_pieces, KeepPieceFunc func, gpointer user_data, GError **error);
