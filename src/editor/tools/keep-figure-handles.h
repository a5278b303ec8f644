#pragma once

#include "tools/keep-gesture.h"
#include "widgets/keep-marks.h"

gboolean
keep_figure_handles_find (KeepDocument *document, const KeepPoint *point, KeepFigureGrip *grip);
void keep_figure_handles_draw (KeepDocument *document, const KeepMarks *marks);
const char *keep_figure_grip_get_cursor (const KeepFigureGrip *self);
char *keep_figure_grip_dup_caption (const KeepFigureGrip *self, KeepDocument *document);
