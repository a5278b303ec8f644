#pragma once

#include "widgets/keep-editor.h"

/* Where one frame's marks are drawn. The functions take their places in tiles. */
typedef struct
{
  GtkSnapshot *snapshot;
  KeepView view; /* in the interface's pixels */
} KeepMarks;

extern const GdkRGBA keep_selection_color;
extern const GdkRGBA keep_cursor_color;

KeepBox keep_box_from_rect (KeepRect cells);
gboolean keep_marks_locate (const KeepMarks *self, KeepBox box, graphene_rect_t *bounds);
void keep_marks_outline (const KeepMarks *self, KeepBox box, const GdkRGBA *color);
void keep_marks_badge (const KeepMarks *self, KeepBox box, gboolean is_error);
cairo_t *keep_marks_begin_cairo (const KeepMarks *self);
void keep_marks_fill_region (const KeepMarks *self,
                             const KeepRegion *region,
                             cairo_pattern_t *pattern,
                             double opacity);
void
keep_marks_outline_region (const KeepMarks *self, const KeepRegion *region, const GdkRGBA *color);
void keep_marks_light_up (const KeepMarks *self, GArray *rects);
