#pragma once

#include "document/keep-document.h"
#include "widgets/keep-marks.h"

#define KEEP_TYPE_ARROW_PAINTER (keep_arrow_painter_get_type ())
G_DECLARE_FINAL_TYPE (KeepArrowPainter, keep_arrow_painter, KEEP, ARROW_PAINTER, GObject)

KeepArrowPainter *keep_arrow_painter_new (KeepDocument *document);
void keep_arrow_painter_draw (KeepArrowPainter *self, const KeepMarks *marks);
