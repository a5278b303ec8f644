#pragma once

#include "widgets/keep-editor.h"

/* Where one frame's marks are drawn. The functions take their places in tiles. */
typedef struct
{
  GtkSnapshot *snapshot;
  KeepView view; /* in the interface's pixels, as some layer sees it */
  GtkWidget *widget;
  KeepView room_view;
} KeepMarks;

extern const GdkRGBA keep_selection_color;
extern const GdkRGBA keep_cursor_color;
extern const GdkRGBA keep_cell_cursor_color;

KeepMarks
keep_marks_for_layer (const KeepMarks *self, KeepSnapshot *snapshot, const KeepLayerInfo *layer);
KeepVector keep_marks_find_shift (const KeepMarks *self, KeepSnapshot *snapshot, KeepLayer layer);
gboolean keep_marks_locate (const KeepMarks *self, KeepBox box, graphene_rect_t *bounds);
void keep_marks_outline (const KeepMarks *self, KeepBox box, const GdkRGBA *color);
void keep_marks_outline_each (const KeepMarks *self,
                              KeepSnapshot *snapshot,
                              GArray *places,
                              KeepVector step,
                              const GdkRGBA *color);
void keep_marks_handle (const KeepMarks *self, KeepBox box);
void keep_marks_caption (const KeepMarks *self, double x, double y, const char *text);
void keep_marks_badge (const KeepMarks *self, KeepBox box, gboolean is_error, GArray *taken);
cairo_t *keep_marks_begin_cairo (const KeepMarks *self);
void keep_marks_fill_region (const KeepMarks *self,
                             const KeepRegion *region,
                             cairo_pattern_t *pattern,
                             double opacity);
void
keep_marks_outline_region (const KeepMarks *self, const KeepRegion *region, const GdkRGBA *color);
void keep_marks_light_up (const KeepMarks *self, KeepSnapshot *snapshot, GArray *places);
