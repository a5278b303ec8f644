#pragma once

#include "diff/keep-diff-private.h"

KeepDiffAction keep_get_cell_action (KeepTile before, KeepTile after);
void keep_diff_add_regions (KeepDiff *self);
