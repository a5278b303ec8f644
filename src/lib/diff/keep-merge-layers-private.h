#pragma once

#include "diff/keep-merge-private.h"

gboolean keep_merger_merge_layers (KeepMerger *self, GError **error);
gboolean keep_merger_merge_layer_ids (KeepMerger *self, GError **error);
