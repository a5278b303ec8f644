#pragma once

#include "check/keep-rules-private.h"

/* Setting takes the finding's fix_value, and is offered only where it has one. */
gboolean
keep_fix_by_setting (KeepTransaction *transaction, const KeepFinding *finding, GError **error);
gboolean
keep_fix_by_removing (KeepTransaction *transaction, const KeepFinding *finding, GError **error);

gboolean
keep_fix_repeated_key (KeepTransaction *transaction, const KeepFinding *finding, GError **error);
gboolean
keep_fix_comments (KeepTransaction *transaction, const KeepFinding *finding, GError **error);
gboolean
keep_fix_by_rewriting (KeepTransaction *transaction, const KeepFinding *finding, GError **error);
gboolean
keep_fix_by_migrating (KeepTransaction *transaction, const KeepFinding *finding, GError **error);
gboolean
keep_fix_stuck_player (KeepTransaction *transaction, const KeepFinding *finding, GError **error);
gboolean
keep_fix_split_edit (KeepTransaction *transaction, const KeepFinding *finding, GError **error);
gboolean keep_fix_secret (KeepTransaction *transaction, const KeepFinding *finding, GError **error);
