#pragma once

#include <cairo.h>

#include "diff/keep-diff.h"
#include "model/keep-part.h"
#include "model/keep-snapshot.h"

G_BEGIN_DECLS

#define KEEP_MAX_PICTURE_SIDE 16384

typedef enum
{
  KEEP_SHOW_GRID = 1 << 0,
  KEEP_SHOW_CHUNK_BORDERS = 1 << 1,
  KEEP_SHOW_BASE_ONLY = 1 << 2,
  KEEP_SHOW_EDITS = 1 << 3,
  KEEP_SHOW_DARK = 1 << 4,
  KEEP_SHOW_NO_GROUND = 1 << 5, /* transparent but for edits and records */
  KEEP_SHOW_NO_RECORDS = 1 << 6,
  KEEP_SHOW_ONE_LAYER = 1 << 7,  /* only the view's layer, whole, even if it is hidden */
  KEEP_SHOW_DIM_OTHERS = 1 << 8, /* all but the view's layer are faint */
} KeepShowFlags;

/**
 * KeepView: (skip)
 * @scale: pixels per tile
 * @x: the picture's left edge, in pixels from the left of column 0
 * @y: its top edge, in pixels from the top of row 0
 * @width: in pixels
 * @height: in pixels
 * @density: how many pixels make one of the interface's, for labels and markers
 * @layer: for %KEEP_SHOW_ONE_LAYER and %KEEP_SHOW_DIM_OTHERS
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
} KeepView;

/**
 * KeepBox: (skip)
 *
 * A rectangle in tiles that need not lie on the grid.
 */
typedef struct
{
  double x;
  double y;
  double width;
  double height;
} KeepBox;

KEEP_API KeepView keep_view_fit (KeepRect cells, int longer_side);
KEEP_API KeepView keep_view_around (KeepRect cells, int width, int height);
KEEP_API KeepRect keep_view_get_cells (const KeepView *self);
KEEP_API KeepRect keep_view_get_sources (const KeepView *self);
KEEP_API KeepRect keep_view_get_reach (const KeepView *self, KeepProfile *profile);

KEEP_API cairo_surface_t *
keep_render (KeepSnapshot *snapshot, const KeepView *view, KeepProgress *progress, GError **error);
KEEP_API gboolean keep_save_picture (cairo_surface_t *surface, const char *path, GError **error);
KEEP_API guint32 keep_verb_get_color (KeepDiffAction verb);
KEEP_API cairo_surface_t *keep_render_changes (KeepDiff *diff, const KeepView *view);
KEEP_API cairo_surface_t *
keep_render_diff (KeepDiff *diff, const KeepView *view, KeepProgress *progress, GError **error);
KEEP_API cairo_surface_t *keep_render_tile (KeepProfile *profile, KeepTile tile, int size);
KEEP_API cairo_surface_t *keep_render_icon (KeepProfile *profile, const KeepPart *part, int size);

KEEP_API KeepBox keep_part_get_box (const KeepPart *self,
                                    KeepProfile *profile,
                                    const KeepView *view);
KEEP_API KeepHandle
keep_pick (KeepSnapshot *snapshot, const KeepView *view, double x, double y, char **part);

G_END_DECLS
