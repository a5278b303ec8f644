#pragma once

#include "diff/keep-merge-private.h"

gboolean keep_merger_balance_file (KeepMerger *self,
                                   KeepSnapshot *ours,
                                   KeepProgress *progress,
                                   GError **error);
