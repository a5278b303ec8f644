#pragma once

#include <cairo.h>

#include "diff/keep-diff.h"
#include "model/keep-snapshot.h"

G_BEGIN_DECLS

/**
 * KEEP_MAX_PICTURE_SIDE:
 *
 * The most pixels that a picture may have each way.
 */
#define KEEP_MAX_PICTURE_SIDE 16384

/**
 * KeepShowFlags:
 * @KEEP_SHOW_GRID: lines between the cells
 * @KEEP_SHOW_CHUNK_BORDERS: lines between the chunks
 * @KEEP_SHOW_BASE_ONLY: no edits and no records
 * @KEEP_SHOW_EDITS: highlight edits and holes
 * @KEEP_SHOW_DARK: the colours of a dark theme
 * @KEEP_SHOW_NO_GROUND: transparent but for edits and records
 * @KEEP_SHOW_NO_RECORDS: only tiles
 * @KEEP_SHOW_ONE_LAYER: only the view's layer, whole, even if it is hidden
 * @KEEP_SHOW_DIM_OTHERS: all but the view's layer are faint
 * @KEEP_SHOW_EDGE: a line around the room, below its records. Since: 0.2
 * @KEEP_SHOW_PARALLAX: layers lie as they do while the middle of the picture is that of the window.
 *   Since: 0.2
 * @KEEP_SHOW_COLLISION: tiles' collision shapes. Since: 0.2
 *
 * What a picture shows.
 */
typedef enum
{
  KEEP_SHOW_GRID = 1 << 0,
  KEEP_SHOW_CHUNK_BORDERS = 1 << 1,
  KEEP_SHOW_BASE_ONLY = 1 << 2,
  KEEP_SHOW_EDITS = 1 << 3,
  KEEP_SHOW_DARK = 1 << 4,
  KEEP_SHOW_NO_GROUND = 1 << 5,
  KEEP_SHOW_NO_RECORDS = 1 << 6,
  KEEP_SHOW_ONE_LAYER = 1 << 7,
  KEEP_SHOW_DIM_OTHERS = 1 << 8,
  KEEP_SHOW_EDGE = 1 << 9,
  KEEP_SHOW_PARALLAX = 1 << 10,
  KEEP_SHOW_COLLISION = 1 << 11,
} KeepShowFlags;

/**
 * KeepView:
 * @scale: pixels per tile
 * @x: the picture's left edge, in pixels from the left of column 0
 * @y: its top edge, in pixels from the top of row 0
 * @width: in pixels
 * @height: in pixels
 * @density: how many pixels make one of the interface's, for labels and markers
 * @flags: what to show
 * @layer: for %KEEP_SHOW_ONE_LAYER and %KEEP_SHOW_DIM_OTHERS
 * @time: in milliseconds, which picks the frames of animated tiles. Since: 0.2
 * @aspect: a row's height over a column's width; 0 counts as 1. Since: 0.2
 *
 * A picture of a room. Two views of one scale that touch fit together without a seam.
 */
typedef struct
{
  double scale;
  gint64 x;
  gint64 y;
  int width;
  int height;
  double density;
  KeepShowFlags flags;
  KeepLayer layer;
  guint32 time;
  double aspect;
  /*< private >*/
  guint32 padding[4];
} KeepView;

#define KEEP_TYPE_VIEW (keep_view_get_type ())
KEEP_API GType keep_view_get_type (void);

KEEP_API KeepView keep_view_fit (KeepRect cells, int longer_side);
KEEP_API KeepView *keep_view_new (const KeepRect *cells, int longer_side);
KEEP_API KeepView *
keep_view_new_for_profile (KeepProfile *profile, const KeepRect *cells, int longer_side);

KEEP_API cairo_surface_t *
keep_render (KeepSnapshot *snapshot, const KeepView *view, KeepProgress *progress, GError **error);
KEEP_API cairo_surface_t *
keep_render_diff (KeepDiff *diff, const KeepView *view, KeepProgress *progress, GError **error);
KEEP_API GBytes *keep_render_png (KeepSnapshot *snapshot,
                                  const KeepView *view,
                                  KeepProgress *progress,
                                  GError **error);
KEEP_API GBytes *
keep_render_diff_png (KeepDiff *diff, const KeepView *view, KeepProgress *progress, GError **error);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "render/keep-render-internal.h"
#endif
