#pragma once

#include "repair/tree/keep-partial-node-private.h"

gint64 keep_find_length (const KeepValueShape *list, const KeepPartialNode *parent);
gint64 keep_find_line_length (const KeepValueShape *list, const KeepPartialNode *parent);
gboolean keep_partial_node_is_grid (const KeepPartialNode *self);
gint64 keep_partial_node_settle_gaps (KeepPartialNode *self, KeepJson old, gboolean *is_certain);
