#pragma once

#include "diff/keep-merge-private.h"

typedef enum
{
  KEEP_VALUE_MEMBER,
  KEEP_VALUE_ELEMENT,  /* a record, or an element of a list: it may have been replaced by another */
  KEEP_VALUE_DOUBTFUL, /* likewise, and the three may not be the same thing at all */
} KeepValueRole;

char *keep_merge_value (KeepMerger *self,
                        const char *pointer,
                        KeepJson key,
                        KeepMergeValues values,
                        KeepValueRole role);
void keep_splice_merged (KeepSplices *splices, KeepJson container, KeepJson ours, const char *text);
const char *keep_merger_get_item (const KeepMerger *self, KeepJson value);
KeepProfile *keep_merger_get_own_profile (const KeepMerger *self);
