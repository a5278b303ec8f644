#pragma once

#include "document/keep-document.h"

#define KEEP_TYPE_COMPARISON_PAINTER (keep_comparison_painter_get_type ())
G_DECLARE_FINAL_TYPE (
    KeepComparisonPainter, keep_comparison_painter, KEEP, COMPARISON_PAINTER, GObject)

KeepComparisonPainter *keep_comparison_painter_new (KeepDocument *document);
void keep_comparison_painter_draw (KeepComparisonPainter *self,
                                   GtkSnapshot *snapshot,
                                   const KeepView *view,
                                   double split);
void keep_share_layer_looks (KeepSnapshot *shown, KeepRoom *other);
