#pragma once

#include "repair/salvage/keep-salvage-private.h"

GArray *keep_find_holes (KeepJson text, gboolean allows_legacy_text, guint *n_legacy_spans);
const char *keep_find_resume_point (const char *from, const char *end, char *first_type);
