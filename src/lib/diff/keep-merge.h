#pragma once

#include "diff/keep-diff.h"

G_BEGIN_DECLS

/**
 * KeepMergeFlags:
 * @KEEP_MERGE_THEIRS: where the sides reason, take theirs; otherwise the room keeps its own
 * @KEEP_MERGE_AGAIN: the room may have these changes already, so what they add is looked for first
 * @KEEP_MERGE_SAME_HANDLES: the changes were made to this very room, so a handle names one record
 * @KEEP_MERGE_WHOLE_BASE: the base is all of the room that the changes were made to, not a piece
 *
 * How to merge. All but the first are for changes that the library merges by itself.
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
 *
 * A place where the two sides of a merge disagree. Only the library makes one, so it may grow.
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

KEEP_API GType keep_conflict_get_type (void);

KEEP_API GPtrArray *keep_transaction_merge (KeepTransaction *self,
                                            KeepDiff *theirs,
                                            KeepMergeFlags flags,
                                            KeepProgress *progress,
                                            GError **error);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "diff/keep-merge-internal.h"
#endif
