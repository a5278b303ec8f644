#pragma once

#include "diff/keep-diff.h"
#include "edit/keep-history.h"

G_BEGIN_DECLS

/**
 * KeepMergeFlags:
 * @KEEP_MERGE_THEIRS: where the sides reason, take theirs; otherwise the room keeps its own
 * @KEEP_MERGE_AGAIN: the room may have these changes already, so what they add is looked for first
 * @KEEP_MERGE_SAME_HANDLES: the changes were made to this very room, so a handle names one record
 * @KEEP_MERGE_WHOLE_BASE: the base is all of the room that the changes were made to, not a piece
 */
typedef enum
{
  KEEP_MERGE_THEIRS = 1 << 0,
  KEEP_MERGE_AGAIN = 1 << 1,
  KEEP_MERGE_SAME_HANDLES = 1 << 2,
  KEEP_MERGE_WHOLE_BASE = 1 << 3,
} KeepMergeFlags;

/**
 * KeepConflict:
 * @pointer: the value, as the merged room has it; for cells, their layer's overlay
 * @cells: where it is, if it has a place
 * @ours: (nullable): JSON, with secrets masked; %NULL where that side has removed the value
 * @theirs: (nullable): likewise
 * @message: a translated, printable line
 * @layer: the one that it is about; else the main one
 */
typedef struct
{
  char *pointer;
  KeepRect cells;
  char *ours;
  char *theirs;
  char *message;
  KeepLayer layer;
} KeepConflict;

KEEP_API GPtrArray *keep_transaction_merge (KeepTransaction *self,
                                            KeepDiff *theirs,
                                            KeepMergeFlags flags,
                                            KeepProgress *progress,
                                            GError **error);
KEEP_API GPtrArray *keep_transaction_merge_changes (KeepTransaction *self,
                                                    const KeepChangeSet *theirs,
                                                    KeepSnapshot *base,
                                                    KeepMergeFlags flags,
                                                    KeepProgress *progress,
                                                    GError **error);
KEEP_API gboolean keep_transaction_repeat (KeepTransaction *self,
                                           KeepSnapshot *saved,
                                           KeepProgress *progress,
                                           GError **error);
KEEP_API gboolean keep_history_step (KeepHistory *self, gboolean is_forward, GError **error);
KEEP_API KeepSelection *
keep_selection_find_again (const KeepSelection *self, KeepSnapshot *before, KeepSnapshot *after);

G_END_DECLS
