#pragma once

#include "diff/keep-diff-private.h"

gboolean keep_snapshots_share_layout (KeepSnapshot *a, KeepSnapshot *b);
KeepSnapshot *keep_snapshot_dup_plain (KeepSnapshot *self, KeepProgress *progress, GError **error);
KeepSnapshot *keep_snapshot_dup_read_like (KeepSnapshot *self,
                                           KeepSnapshot *model,
                                           KeepProgress *progress,
                                           GError **error);
