#pragma once

#include "document/keep-document.h"
#include "widgets/keep-marks.h"

#define KEEP_TYPE_COLORING_PAINTER (keep_coloring_painter_get_type ())
G_DECLARE_FINAL_TYPE (KeepColoringPainter, keep_coloring_painter, KEEP, COLORING_PAINTER, GObject)

KeepColoringPainter *keep_coloring_painter_new (KeepDocument *document, KeepColorBy by);
const KeepColoring *keep_coloring_painter_get_coloring (KeepColoringPainter *self);
void keep_coloring_painter_draw (KeepColoringPainter *self, const KeepMarks *marks);
guint32 keep_get_group_color (KeepColorBy by, guint group);
