#pragma once

#include "document/keep-document.h"
#include "widgets/keep-marks.h"

#define KEEP_TYPE_HEAT_MAP (keep_heat_map_get_type ())
G_DECLARE_FINAL_TYPE (KeepHeatMap, keep_heat_map, KEEP, HEAT_MAP, GObject)

KeepHeatMap *keep_heat_map_new (KeepDocument *document);
void keep_heat_map_draw (KeepHeatMap *self, const KeepMarks *marks, PangoContext *fonts);
