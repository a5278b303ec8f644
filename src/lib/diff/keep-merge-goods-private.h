/* What a merge makes of each record, and whether the goods in all of them add up. */

#pragma once

#include "diff/keep-counterparts-private.h"
#include "diff/keep-merge-private.h"

/* What becomes of one record. */
typedef struct
{
  const KeepCounterpart *counterpart;
  GArray *stacks[3];
  char *text;           /* NULL if it is gone */
  GPtrArray *conflicts; /* with pointers within it */
  KeepHandle handle;    /* in the merged room; 0 if it is not there */
} KeepMergedRecord;

static inline KeepKind
keep_merged_record_get_kind (const KeepMergedRecord *self)
{
  return keep_handle_get_kind (self->counterpart->handle);
}

static inline const KeepRecord *
keep_merged_record_get_any (const KeepMergedRecord *self)
{
  KeepRecord *const *records = self->counterpart->records;

  if (records[KEEP_OURS] != NULL)
    return records[KEEP_OURS];
  return records[records[KEEP_THEIRS] != NULL ? KEEP_THEIRS : KEEP_BASE];
}

GArray *
keep_merger_list_movables (const KeepMerger *self, const KeepMergedRecord *outcome, KeepJson json);
gboolean keep_merger_pin_purchases (KeepMerger *self,
                                    GArray *outcomes,
                                    GHashTable *pins,
                                    GPtrArray *holders);
gboolean keep_merger_pin_unbalanced (
    KeepMerger *self, GArray *outcomes, gboolean by_variant, GHashTable *pins, GPtrArray *holders);
gboolean keep_totals_add_up (double ours, double theirs, double merged, gboolean is_disputed);
