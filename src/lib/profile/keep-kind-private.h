/* The seven kinds of our own format. For a room's kinds, ask its profile. */

#pragma once

#include "profile/keep-kind.h"

const char *keep_kind_get_name (KeepKind kind);
const char *keep_kind_get_title (KeepKind kind);
const char *keep_kind_get_noun (KeepKind kind);
gboolean keep_kind_needs_id (KeepKind kind);
