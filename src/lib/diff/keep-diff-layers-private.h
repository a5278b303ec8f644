#pragma once

#include "diff/keep-diff-private.h"

void keep_diff_add_layers (KeepDiff *self);
gboolean keep_transaction_take_layer (KeepTransaction *self,
                                      KeepDiff *diff,
                                      KeepLayer layer,
                                      GError **error);
gboolean keep_transaction_take_layer_field (KeepTransaction *self,
                                            KeepDiff *diff,
                                            const KeepDifference *difference,
                                            GError **error);
