#pragma once

#include "diff/keep-diff.h"

const KeepChangeSet *keep_diff_get_changes (KeepDiff *self);
const char *keep_diff_action_get_name (KeepDiffAction action);
