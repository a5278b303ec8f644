#pragma once

#include "diff/keep-merge-private.h"

gboolean keep_merger_merge_records (KeepMerger *self, KeepProgress *progress, GError **error);
