#pragma once

#include "diff/keep-diff-private.h"
#include "diff/keep-match-private.h"
#include "diff/keep-merge.h"

/* One value, as it was and as each side has it. Any of them may be absent. */
typedef struct
{
  KeepJson base;
  KeepJson ours;
  KeepJson theirs;
} KeepThree;

/* For a change that the user asks for and sees: a record is taken for one like it nearby. */
#define KEEP_MERGE_TRUSTS_NEARNESS (1 << 8)

typedef struct
{
  KeepTransaction *transaction;
  KeepProfile *profile;
  KeepMergeFlags flags;
  GPtrArray *conflicts;

  /* The record being merged, for its conflicts; NULL in the header. */
  const KeepRecord *record;
} KeepMerger;

/* keep-merge.c */
void keep_merger_note (
    KeepMerger *self, const char *pointer, KeepJson ours, KeepJson theirs, gboolean is_doubtful);

/* keep-merge-values.c */
char *keep_merge_value (
    KeepMerger *self, const char *pointer, KeepJson key, KeepThree values, gboolean is_doubtful);

/* keep-counterparts.c */

/* What has become, on our side, of a record that they changed or added. */
typedef struct
{
  const KeepRecordChange *change;
  KeepRecord *ours; /* NULL if we have none */
  gboolean is_doubtful;
} KeepCounterpart;

gboolean keep_match_is_same_addition (const KeepMatch *match, const KeepRecord *record);
GArray *keep_list_counterparts (
    KeepMerger *self, GHashTable *changes, KeepSnapshot *base, KeepKind kind, GError **error);
