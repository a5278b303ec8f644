#pragma once

#include "diff/keep-merge-private.h"

/* One record, as each party has it. */
typedef struct
{
  KeepHandle handle;      /* for its kind and its order */
  KeepRecord *records[3]; /* NULL where a party has none */
  gboolean is_doubtful;
} KeepCounterpart;

static inline KeepJson
keep_counterpart_get_json (const KeepCounterpart *self, KeepParty party)
{
  return self->records[party] != NULL ? keep_record_get_json (self->records[party])
                                      : KEEP_JSON_NONE;
}

gboolean keep_match_is_same_addition (const KeepMatch *match,
                                      const KeepRecord *record,
                                      KeepProfile *profile);
GArray *keep_list_counterparts (KeepMerger *self, KeepKind kind, GError **error);
