#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_COLORING_LEGEND (keep_coloring_legend_get_type ())
G_DECLARE_FINAL_TYPE (KeepColoringLegend, keep_coloring_legend, KEEP, COLORING_LEGEND, KeepPanel)
