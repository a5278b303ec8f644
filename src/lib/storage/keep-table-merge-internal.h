#pragma once

#include "storage/keep-table-merge.h"

gboolean keep_diff_has_other_tables (KeepDiff *diff);
