#pragma once

#include "check/keep-report.h"

typedef gboolean (*KeepFixFunc) (KeepTransaction *transaction,
                                 const KeepFinding *finding,
                                 GError **error);

typedef struct _KeepRule KeepRule;

struct _KeepRule
{
  const char *code;
  KeepSeverity severity;
  const char *fix_label; /* not yet translated; NULL without a fix */
  KeepFixFunc fix;
};

/* NULL-terminated. */
extern const KeepRule keep_rules[];

const KeepRule *keep_find_rule (const char *code);
