/* What holds the lines of a grid, and the cells of each. */

#pragma once

#include "guess/keep-candidate-private.h"

gboolean keep_branch_is_sequence (KeepBranch *branch);
KeepBranch *keep_find_line (KeepBranch *lines);
