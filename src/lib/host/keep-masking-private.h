/* Secrets in what a game sends. A field whose name marks it as a secret is the game's own doing,
 * and is refused. A secret within a text may be one that a player typed, and is masked. */

#pragma once

#include "profile/keep-profile.h"
#include "json/keep-outline-private.h"

/* In place of a kind of record. */
#define KEEP_IN_HEADER (-1)

gboolean keep_json_has_secret_field (KeepJson json, KeepOutline *outline);
gboolean keep_require_no_secret_fields (
    KeepProfile *profile, int kind, const KeepNode *root, KeepJson stored, GError **error);
char *keep_outline_dup_masked (KeepOutline *outline, KeepProfile *profile, int kind, char **where);
