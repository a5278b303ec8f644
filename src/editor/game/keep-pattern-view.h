#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_PATTERN_VIEW (keep_pattern_view_get_type ())
G_DECLARE_FINAL_TYPE (KeepPatternView, keep_pattern_view, KEEP, PATTERN_VIEW, GtkGrid)

void keep_pattern_view_show (KeepPatternView *self, KeepProfile *profile, KeepJson rule);
void keep_pattern_view_get_cell (KeepPatternView *self, int *dx, int *dy);
const char *keep_demand_get_label (KeepDemand demand);
