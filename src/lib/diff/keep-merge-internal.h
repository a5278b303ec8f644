#pragma once

#include "diff/keep-merge.h"

GPtrArray *keep_transaction_merge_changes (KeepTransaction *self,
                                           const KeepChangeSet *theirs,
                                           KeepSnapshot *base,
                                           KeepMergeFlags flags,
                                           KeepProgress *progress,
                                           GError **error);
gboolean keep_transaction_repeat (KeepTransaction *self,
                                  KeepSnapshot *saved,
                                  KeepProgress *progress,
                                  GError **error);
KeepSelection *
keep_selection_find_again (const KeepSelection *self, KeepSnapshot *before, KeepSnapshot *after);
