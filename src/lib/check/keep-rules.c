/* The one table of rules. Programs rely on the codes, so those never change. */

#include "config.h"

#include "base/keep-error-private.h"
#include "check/keep-fixes-private.h"
#include "check/keep-rules-private.h"

#define ERROR KEEP_SEVERITY_ERROR
#define WARNING KEEP_SEVERITY_WARNING
#define NOTE KEEP_SEVERITY_NOTE

const KeepRule keep_rules[] = {
  /* The file */
  { "damaged", ERROR },
  { "not-a-room", ERROR },
  { "unreadable", ERROR },
  { "packed", WARNING },
  { "repeated-room", ERROR },
  { "faulty-profile", WARNING },

  /* Versions */
  { "format-newer", ERROR },
  { "format-older", NOTE, N_ ("Migrate"), keep_fix_by_migrating },
  { "record-newer", WARNING },
  { "record-older", WARNING, N_ ("Migrate"), keep_fix_by_migrating },
  { "unknown-version", WARNING },
  { "base-inexact", NOTE },
  { "rounded-seed", WARNING },
  { "generator-stamp", WARNING },
  { "generator-failed", WARNING },
  { "map-unknown", ERROR },
  { "map-version", WARNING },
  { "map-schema", ERROR },
  { "map-checksum", ERROR },
  { "map-deprecated", WARNING },
  { "other-map", WARNING },

  /* Shape */
  { "malformed-terrain", ERROR, N_ ("Remove"), keep_fix_by_removing },
  { "split-number", ERROR, N_ ("Join the Digits"), keep_fix_split_edit },
  { "malformed-record", ERROR, N_ ("Remove"), keep_fix_by_removing },
  { "malformed-member", WARNING },
  { "repeated-key", WARNING, N_ ("Keep the Last"), keep_fix_repeated_key },
  { "bad-position", ERROR },
  { "bad-number", ERROR },
  { "flattened-value", ERROR },
  { "quoted-number", NOTE, N_ ("Unquote"), keep_fix_by_setting },
  { "bad-time", WARNING },
  { "negative-amount", WARNING, N_ ("Set to 0"), keep_fix_by_setting },
  { "missing-id", ERROR, N_ ("Give It an Id"), keep_fix_by_setting },
  { "repeated-id", ERROR, N_ ("Give It a New Id"), keep_fix_by_setting },
  { "alike-ids", WARNING },
  { "comments", WARNING, N_ ("Remove Them"), keep_fix_comments },
  { "byte-order-mark", WARNING, N_ ("Remove on Saving"), keep_fix_by_rewriting },
  { "trailing-comma", WARNING, N_ ("Remove on Saving"), keep_fix_by_rewriting },
  { "id-differs", NOTE },

  /* Meaning */
  { "unknown-owner", WARNING },
  { "owner-type", NOTE },
  { "record-outside", WARNING },
  { "terrain-outside", NOTE },
  { "uneven-grid", NOTE },
  { "player-stuck", WARNING, N_ ("Move to a Safe Place"), keep_fix_stuck_player },
  { "stat-range", WARNING, N_ ("Clamp"), keep_fix_by_setting },
  { "stack-size", WARNING },
  { "field-value", WARNING, N_ ("Clamp"), keep_fix_by_setting },
  { "dangling-reference", WARNING },
  { "unknown-tile", WARNING },
  { "unknown-item", WARNING },
  { "unknown-plugin", WARNING },
  { "unknown-component", NOTE },
  { "transient-entity", WARNING, N_ ("Remove"), keep_fix_by_removing },
  { "runtime-component", WARNING, N_ ("Remove"), keep_fix_by_removing },

  /* Secrets */
  { "secret", ERROR, N_ ("Remove"), keep_fix_secret },
  { "email-address", WARNING },
  { NULL },
};

/* The table's last, empty entry if there is no such rule. */
const KeepRule *
keep_find_rule (const char *code)
{
  const KeepRule *rule = keep_rules;

  while (rule->code != NULL && !g_str_equal (rule->code, code))
    rule++;
  return rule;
}

gboolean
keep_code_has_fix (const char *code)
{
  return keep_find_rule (code)->fix != NULL;
}

/* "error", "warning" or "note", for programs to read. */
const char *
keep_severity_get_name (KeepSeverity severity)
{
  static const char *const names[] = { "error", "warning", "note" };

  return names[severity];
}
