#pragma once

#include "diff/keep-merge-private.h"

KeepMergeValues keep_merger_get_headers (const KeepMerger *self);
char *
keep_merge_header_member (KeepMerger *self, const char *pointer, KeepJson key, KeepMergeValues raw);
gboolean keep_merger_merge_header (KeepMerger *self, GError **error);
