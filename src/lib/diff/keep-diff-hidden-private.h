#pragma once

#include "diff/keep-diff-private.h"

gboolean keep_diff_add_hidden (KeepDiff *self, GError **error);
