#pragma once

#include "diff/keep-diff-private.h"
#include "diff/keep-restore.h"

GPtrArray *keep_transaction_restore_records (
    KeepTransaction *self, KeepDiff *diff, GHashTable *chosen, gboolean is_exact, GError **error);
