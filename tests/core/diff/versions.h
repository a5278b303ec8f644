/* What the tests of diffs, merges and restores share. */

#pragma once

#include "../support.h"

KeepDiff *compare (KeepRoom *before, KeepRoom *after);
char *dup_titles (KeepDiff *diff);
GPtrArray *merge_into (KeepRoom *ours, KeepRoom *base, KeepRoom *theirs, KeepMergeFlags flags);
void take_from (KeepRoom *room, KeepRoom *other, guint index);
GPtrArray *restore_from (
    KeepRoom *room, KeepRoom *backup, KeepRect cells, const char *player, KeepRestoreFlags flags);
KeepRoom *read_room (KeepProfile *profile, const char *text);
void assert_text (KeepRoom *room, KeepProfile *profile, const char *expected);

/* The texts of the base, ours and theirs; what the result is with our side and with theirs, where
 * that is another; and words from the conflicts. Without those, the other way is the sides swapped.
 */
typedef struct
{
  const char *base;
  const char *ours;
  const char *theirs;
  const char *result;
  const char *their_result;
  const char *conflicts;
} MergeCase;

void assert_merges (KeepProfile *profile, const MergeCase *cases, gsize n_cases);

#define ALL_DIFFERENCES G_MAXUINT
