#pragma once

#include "json/keep-json.h"

/* What a step finds in something that has no version. */
typedef enum
{
  KEEP_EVIDENCE_OLD = 1 << 0,       /* something to change, which no migration leaves behind */
  KEEP_EVIDENCE_AMBIGUOUS = 1 << 1, /* something to change, which a migration may have left */
} KeepEvidence;

KeepEvidence keep_steps_weigh (const KeepJson *steps, guint n_steps, KeepJson object);
gboolean keep_steps_can_refill (const KeepJson *steps, guint n_steps);
gboolean keep_step_apply (KeepJson step, char **text, GError **error);
char *keep_step_describe (KeepJson step);
