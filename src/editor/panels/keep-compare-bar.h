#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_COMPARE_BAR (keep_compare_bar_get_type ())

G_DECLARE_FINAL_TYPE (KeepCompareBar, keep_compare_bar, KEEP, COMPARE_BAR, KeepPanel)
