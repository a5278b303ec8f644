/* Marks that are drawn over the room's picture, in tiles. */

#pragma once

#include "widgets/keep-editor.h"

typedef struct
{
  GtkSnapshot *snapshot;
  KeepView view; /* in the interface's pixels */
} KeepOverlay;

extern const GdkRGBA keep_selection_color;
extern const GdkRGBA keep_cursor_color;

KeepBox keep_box_from_rect (KeepRect cells);
gboolean keep_overlay_locate (const KeepOverlay *self, KeepBox box, graphene_rect_t *bounds);
void keep_overlay_outline (const KeepOverlay *self, KeepBox box, const GdkRGBA *color);
void keep_overlay_badge (const KeepOverlay *self, KeepBox box, gboolean is_error);

/* keep-overlay-regions.c */
cairo_t *keep_overlay_begin_cairo (const KeepOverlay *self);
void keep_overlay_fill_region (const KeepOverlay *self,
                               const KeepRegion *region,
                               cairo_pattern_t *pattern,
                               double opacity);
void keep_overlay_outline_region (const KeepOverlay *self,
                                  const KeepRegion *region,
                                  const GdkRGBA *color);
void keep_overlay_light_up (const KeepOverlay *self, GArray *rects);
