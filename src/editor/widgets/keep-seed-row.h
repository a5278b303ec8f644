#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_SEED_ROW (keep_seed_row_get_type ())
G_DECLARE_FINAL_TYPE (KeepSeedRow, keep_seed_row, KEEP, SEED_ROW, AdwEntryRow)

void keep_seed_row_shuffle (KeepSeedRow *self);
