#pragma once

#include "diff/keep-diff-private.h"

gboolean keep_transaction_take_from (KeepTransaction *self,
                                     KeepDiff *diff,
                                     KeepSnapshot *source,
                                     GPtrArray *differences,
                                     GError **error);
gboolean keep_transaction_take_cells (KeepTransaction *self,
                                      KeepDiff *diff,
                                      const KeepRegion *region,
                                      GError **error);
gboolean keep_transaction_take_record (
    KeepTransaction *self, KeepKind kind, KeepRecord *present, const char *text, GError **error);
