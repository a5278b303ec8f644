#pragma once

#include "diff/keep-merge-private.h"

gboolean keep_merge_list (KeepMerger *self,
                          const char *pointer,
                          KeepMergeValues values,
                          const KeepEntries sides[3],
                          KeepSplices *splices);
