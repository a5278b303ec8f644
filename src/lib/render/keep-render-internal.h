#pragma once

#include "model/keep-figure.h"
#include "render/keep-render.h"

/* What is animated in a picture. */
typedef struct
{
  KeepRect cells;    /* empty if nothing is */
  guint32 time_left; /* until the first of them has another frame, in milliseconds */
} KeepMotion;

cairo_surface_t *keep_render_with_motion (KeepSnapshot *snapshot,
                                          const KeepView *view,
                                          KeepMotion *motion,
                                          KeepProgress *progress,
                                          GError **error);

KeepView keep_view_around (KeepRect cells, int width, int height);
KeepRect keep_view_get_cells (const KeepView *self);
KeepRect keep_view_get_sources (const KeepView *self);
KeepRect keep_view_get_reach (const KeepView *self, KeepProfile *profile);

gboolean keep_save_picture (cairo_surface_t *surface, const char *path, GError **error);
guint32 keep_diff_action_get_color (KeepDiffAction action);
void keep_draw_diff_symbol (cairo_t *cr, KeepDiffAction action, double x, double y, double size);
cairo_surface_t *keep_render_changes (KeepDiff *diff, const KeepView *view);
cairo_surface_t *keep_render_tile (KeepProfile *profile, KeepTile tile, int size);
cairo_surface_t *keep_render_icon (KeepProfile *profile, const KeepPart *part, int size);

void keep_draw_part (cairo_t *cr, const KeepPart *part, const KeepView *view);
void keep_trace_figure (cairo_t *cr, const KeepFigure *figure, const KeepView *view);

KeepBox keep_part_get_box (const KeepPart *self, KeepProfile *profile, const KeepView *view);
KeepHandle
keep_pick (KeepSnapshot *snapshot, const KeepView *view, double x, double y, char **part);
KeepHandle keep_pick_near (KeepSnapshot *snapshot,
                           const KeepView *view,
                           double x,
                           double y,
                           double reach,
                           gboolean skips_locked,
                           char **part);
