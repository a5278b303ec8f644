#pragma once

#include "repair/tree/keep-placer-private.h"

gint64 keep_placer_count_items (const KeepPlacer *self, guint depth);
int keep_placer_get_next_order (const KeepPlacer *self, guint depth, gboolean counts_partial);
KeepRange keep_count_missing (const KeepValueShape *list,
                              const KeepPartialNode *parent,
                              gint64 n_known,
                              gboolean is_all);
KeepSizeFit keep_placer_fit_size (const KeepPlacer *self, guint shared, KeepRange *n_lost);
