#pragma once

#include "diff/keep-merge-private.h"

typedef enum
{
  KEEP_CONFLICT_VALUE,
  KEEP_CONFLICT_DOUBT,
  KEEP_CONFLICT_ORDER,
} KeepConflictReason;

GPtrArray *keep_conflict_list_new (void);
KeepConflict *keep_conflict_list_add (GPtrArray *list, KeepConflict conflict);
KeepConflict *keep_merger_add_conflict (KeepMerger *self, KeepConflict conflict);
char *
keep_conflict_describe (const KeepConflict *self, const char *subject, KeepConflictReason reason);
void keep_merger_add_value_conflict (KeepMerger *self,
                                     const char *pointer,
                                     KeepJson ours,
                                     KeepJson theirs,
                                     KeepConflictReason reason);
void keep_merger_say_goods_were_kept (KeepMerger *self);
