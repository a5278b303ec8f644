#pragma once

#include "model/keep-figure.h"
#include "model/keep-layers.h"
#include "render/keep-render.h"

/* What is animated in a picture. */
typedef struct
{
  KeepRect cells;    /* empty if nothing is */
  guint32 time_left; /* until the first of them has another frame, in milliseconds */
} KeepMotion;

/* Some of a room's layers, which the canvas draws apart from the others, so that it can move them
 * at their own speed without drawing them anew. */
typedef struct
{
  guint first; /* in keep_snapshot_get_layers() */
  guint end;
  gboolean has_ground; /* what lies behind all layers; without it, the picture is transparent */
  gboolean has_top;    /* the records that are in no layer, the labels and the room's edge */
  KeepVector parallax;
  KeepBlend blend; /* with the planes behind it */
} KeepPlane;

#define KEEP_WHOLE_PLANE ((KeepPlane){ 0, G_MAXUINT, TRUE, TRUE, { 1, 1 } })

GArray *keep_snapshot_list_planes (KeepSnapshot *self);
gboolean keep_snapshot_can_show_parallax (KeepSnapshot *self);
cairo_surface_t *keep_render_plane (KeepSnapshot *snapshot,
                                    const KeepView *view,
                                    const KeepPlane *plane,
                                    KeepMotion *motion,
                                    KeepProgress *progress,
                                    GError **error);

KeepView keep_view_fit_for_profile (KeepProfile *profile, KeepRect cells, int longer_side);
KeepView keep_view_around (KeepProfile *profile, KeepRect cells, int width, int height);
KeepRect keep_view_get_cells (const KeepView *self);
KeepRect keep_view_get_sources (const KeepView *self);
KeepRect keep_view_get_reach (const KeepView *self, KeepProfile *profile);

KeepView keep_view_for_parallax (const KeepView *self, KeepSnapshot *snapshot, KeepVector parallax);
KeepView
keep_view_for_layer (const KeepView *self, KeepSnapshot *snapshot, const KeepLayerInfo *layer);
KeepRect keep_view_get_layers_sources (const KeepView *self, KeepSnapshot *snapshot);
gboolean keep_view_is_reached_from (const KeepView *self, KeepSnapshot *snapshot, KeepRect cells);
KeepVector keep_view_find_shift (const KeepView *self,
                                 const KeepView *room_view,
                                 KeepSnapshot *snapshot,
                                 const KeepLayerInfo *layer);

/* Pixels per row. */
static inline double
keep_view_get_row_scale (const KeepView *self)
{
  return self->aspect > 0 ? self->scale * self->aspect : self->scale;
}

/* What a point of the picture shows, in tiles. */
static inline KeepVector
keep_view_locate (const KeepView *self, double x, double y)
{
  return (KeepVector){ ((double) self->x + x) / self->scale,
                       ((double) self->y + y) / keep_view_get_row_scale (self) };
}

/* Where a point in tiles is in the picture. */
static inline KeepVector
keep_view_project (const KeepView *self, double x, double y)
{
  return (KeepVector){ x * self->scale - (double) self->x,
                       y * keep_view_get_row_scale (self) - (double) self->y };
}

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
