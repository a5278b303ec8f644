/* Which part of a room a picture shows. */

#include "config.h"

#include <math.h>

#include "model/keep-chunk-private.h"
#include "render/keep-render-private.h"

/* In the interface's pixels. From this scale on, every label has room above its record. */
#define LEAST_NEAR_SCALE 12

static KeepView
fit (KeepRect cells, double aspect, int longer_side)
{
  double scale = longer_side / fmax ((double) cells.width, (double) cells.height * aspect);

  return (KeepView){
    .scale = scale,
    .x = llround ((double) cells.x * scale),
    .y = llround ((double) cells.y * scale * aspect),
    .width = MAX (1, (int) lround ((double) cells.width * scale)),
    .height = MAX (1, (int) lround ((double) cells.height * scale * aspect)),
    .density = 1,
    .aspect = aspect,
  };
}

/**
 * keep_view_fit: (skip)
 * @cells: which cells
 * @longer_side: in pixels
 *
 * As keep_view_new(), on the stack.
 *
 * Returns: the view of exactly @cells whose longer side has that many pixels
 */
KeepView
keep_view_fit (KeepRect cells, int longer_side)
{
  return fit (cells, 1, longer_side);
}

/* As keep_view_fit(), with cells of the profile's shape. */
KeepView
keep_view_fit_for_profile (KeepProfile *profile, KeepRect cells, int longer_side)
{
  return fit (cells, keep_profile_get_aspect (profile), longer_side);
}

/**
 * keep_view_around:
 *
 * Returns: a view of that many pixels with all of @cells in its middle
 */
KeepView
keep_view_around (KeepProfile *profile, KeepRect cells, int width, int height)
{
  double aspect = keep_profile_get_aspect (profile);
  double scale = fmin (width / (double) cells.width, height / aspect / (double) cells.height);

  return (KeepView){
    .scale = scale,
    .x = llround (((double) cells.x + (double) cells.width / 2) * scale - width / 2.0),
    .y = llround (((double) cells.y + (double) cells.height / 2) * scale * aspect - height / 2.0),
    .width = width,
    .height = height,
    .density = 1,
    .aspect = aspect,
  };
}

static KeepView *
copy_view (const KeepView *self)
{
  return g_memdup2 (self, sizeof *self);
}

G_DEFINE_BOXED_TYPE (KeepView, keep_view, copy_view, g_free)

/**
 * keep_view_new:
 * @cells: which cells
 * @longer_side: in pixels, from 1 to %KEEP_MAX_PICTURE_SIDE
 *
 * Makes the view of exactly @cells. Set its flags and its layer afterwards.
 *
 * Returns: (transfer full): the view, for g_free()
 *
 * Since: 0.2
 */
KeepView *
keep_view_new (const KeepRect *cells, int longer_side)
{
  g_return_val_if_fail (cells != NULL, NULL);
  g_return_val_if_fail (keep_rect_require_valid (*cells, NULL), NULL);
  g_return_val_if_fail (longer_side > 0 && longer_side <= KEEP_MAX_PICTURE_SIDE, NULL);

  KeepView view = keep_view_fit (*cells, longer_side);

  return copy_view (&view);
}

/**
 * keep_view_new_for_profile:
 * @profile: a profile
 * @cells: which cells
 * @longer_side: in pixels, from 1 to %KEEP_MAX_PICTURE_SIDE
 *
 * As keep_view_new(), for a game whose cells may not be square.
 *
 * Returns: (transfer full): the view, for g_free()
 *
 * Since: 0.2
 */
KeepView *
keep_view_new_for_profile (KeepProfile *profile, const KeepRect *cells, int longer_side)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (profile), NULL);
  g_return_val_if_fail (cells != NULL, NULL);

  KeepView *view = keep_view_new (cells, longer_side);

  if (view != NULL)
    *view = keep_view_fit_for_profile (profile, *cells, longer_side);
  return view;
}

/**
 * keep_view_get_cells:
 *
 * Returns: the cells that the view shows, wholly or in part
 */
KeepRect
keep_view_get_cells (const KeepView *self)
{
  gint64 left = (gint64) floor ((double) self->x / self->scale);
  gint64 top = (gint64) floor ((double) self->y / keep_view_get_row_scale (self));

  return (KeepRect){
    left, top, (gint64) ceil ((double) (self->x + self->width) / self->scale) - left,
    (gint64) ceil ((double) (self->y + self->height) / keep_view_get_row_scale (self)) - top
  };
}

/**
 * keep_view_get_sources:
 *
 * Returns: the cells in which an edit can change the view
 */
KeepRect
keep_view_get_sources (const KeepView *self)
{
  /* A sample stands for the edits around it, and a highlight has a halo. */
  double scale = keep_view_get_least_scale (self);
  gint64 sampled = scale < 1 ? KEEP_SKETCH_STRIDE + (gint64) ((2 + 3 * self->density) / scale) : 3;

  return keep_rect_grow (keep_view_get_cells (self), sampled);
}

/* Whether it shows sets, rules and animations. From afar, each tile has its own look. */
gboolean
keep_view_follows_neighbours (const KeepView *self, KeepProfile *profile)
{
  return self->scale >= KEEP_LEAST_SCALE_FOR_NEIGHBOURS && keep_profile_get_looks (profile) != NULL;
}

/* Whether the view is from so far that its labels are laid out in squares. */
gboolean
keep_view_has_squares (const KeepView *self)
{
  return self->scale < LEAST_NEAR_SCALE * self->density;
}

/* Where a column or a row of squares begins, in the interface's pixels. Their edges lie between
 * those of the editor's pieces, each of which then touches fewer squares. */
double
keep_square_get_start (gint64 index)
{
  return ((double) index - 0.5) * KEEP_SQUARE_SIDE;
}

/* The column or the row of the square that has a @pixel, counted from the corner of cell 0, 0. */
gint64
keep_view_find_square (const KeepView *self, double pixel)
{
  return (gint64) floor (pixel / (KEEP_SQUARE_SIDE * self->density) + 0.5);
}

/* The columns and rows of the squares within @margin pixels of the view. */
KeepRect
keep_view_get_squares (const KeepView *self, double margin)
{
  gint64 left = keep_view_find_square (self, (double) self->x - margin);
  gint64 top = keep_view_find_square (self, (double) self->y - margin);
  gint64 right = keep_view_find_square (self, (double) self->x + self->width + margin);
  gint64 bottom = keep_view_find_square (self, (double) self->y + self->height + margin);

  return (KeepRect){ left, top, right - left + 1, bottom - top + 1 };
}

/**
 * keep_view_get_reach:
 *
 * Returns: the cells from which a record's sprite or label can reach into the view
 */
KeepRect
keep_view_get_reach (const KeepView *self, KeepProfile *profile)
{
  KeepVector tiles_a_pixel = { self->density / self->scale,
                               self->density / keep_view_get_row_scale (self) };
  double sprites = keep_view_shows_only_dots (self) ? 0 : profile->sprite_reach * self->scale;
  KeepRect squares;

  if (!keep_view_has_squares (self))
    return keep_rect_grow (
        keep_view_get_cells (self),
        1 + (gint64) (profile->sprite_reach +
                      KEEP_LABEL_REACH * fmax (tiles_a_pixel.x, tiles_a_pixel.y)));
  squares = keep_view_get_squares (self, KEEP_DOT_REACH * self->density + sprites);
  return (KeepRect){ (gint64) floor (keep_square_get_start (squares.x) * tiles_a_pixel.x),
                     (gint64) floor (keep_square_get_start (squares.y) * tiles_a_pixel.y),
                     (gint64) ((double) squares.width * KEEP_SQUARE_SIDE * tiles_a_pixel.x) + 2,
                     (gint64) ((double) squares.height * KEEP_SQUARE_SIDE * tiles_a_pixel.y) + 2 };
}

/* Converts a box from tiles to whole pixels. Every piece of one view rounds it in the same way. */
KeepBox
keep_view_to_pixels (const KeepView *view, KeepBox box)
{
  double row_scale = keep_view_get_row_scale (view);

  return (KeepBox){
    floor (box.x * view->scale + 0.5) - (double) view->x,
    floor (box.y * row_scale + 0.5) - (double) view->y,
    fmax (1, round (box.width * view->scale)),
    fmax (1, round (box.height * row_scale)),
  };
}
