/* The cells of rectangles, ellipses and brush strokes. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-region.h"

static gboolean
check_box (KeepRect box, GError **error)
{
  if (box.width > KEEP_MAX_SHAPE_SIDE || box.height > KEEP_MAX_SHAPE_SIDE)
    return keep_fail (error, KEEP_ERROR_LIMIT, _ ("That is more than the limit of %d cells a side"),
                      KEEP_MAX_SHAPE_SIDE);
  return keep_rect_require_valid (box, error);
}

/* How many cells a row of the shape leaves out at each end. An ellipse is drawn a little tight, so
 * that one of three cells a side is a cross and not a square. */
static gint64
get_inset (KeepShape shape, gint64 width, gint64 height, gint64 row)
{
  double down = (double) (2 * row + 1 - height) / ((double) height - 0.25);
  double half = sqrt (1 - down * down) * ((double) width - 0.25) / 2;
  gint64 inset = (gint64) ceil ((double) width / 2 - half - 0.5);

  return shape == KEEP_SHAPE_ELLIPSE ? CLAMP (inset, 0, (width - 1) / 2) : 0;
}

/**
 * keep_region_new_shape:
 *
 * Returns: (transfer full) (nullable): the cells of the shape that fills @box
 */
KeepRegion *
keep_region_new_shape (KeepShape shape, KeepRect box, GError **error)
{
  GArray *runs;

  if (!check_box (box, error))
    return NULL;
  runs = keep_runs_new ();
  for (gint64 row = 0; row < box.height; row++)
    {
      gint64 inset = get_inset (shape, box.width, box.height, row);

      g_array_append_vals (runs,
                           &(KeepRun){ box.y + row, box.x + inset, box.x + box.width - inset }, 1);
    }
  return keep_region_new (runs);
}

/**
 * keep_region_new_rect:
 * @cells: at most 65,536 cells each way
 *
 * Makes a region of a rectangle.
 *
 * Returns: (transfer full): the region
 *
 * Since: 0.2
 */
KeepRegion *
keep_region_new_rect (const KeepRect *cells, GError **error)
{
  g_return_val_if_fail (cells != NULL, NULL);

  return keep_region_new_shape (KEEP_SHAPE_RECTANGLE, *cells, error);
}

/**
 * keep_region_new_stroke:
 * @size: the brush's width in cells, up to %KEEP_MAX_BRUSH_SIZE
 *
 * Returns: (transfer full) (nullable): what a brush covers along an unbroken line, both ends
 * included
 */
KeepRegion *
keep_region_new_stroke (KeepShape shape,
                        int size,
                        gint64 from_x,
                        gint64 from_y,
                        gint64 to_x,
                        gint64 to_y,
                        GError **error)
{
  gint64 reach = (size - 1) / 2;
  KeepRect box = { MIN (from_x, to_x) - reach, MIN (from_y, to_y) - reach,
                   ABS (to_x - from_x) + size, ABS (to_y - from_y) + size };
  gint64 steps = MAX (MAX (box.width, box.height) - size, 1);
  GArray *runs;

  g_return_val_if_fail (size >= 1 && size <= KEEP_MAX_BRUSH_SIZE, NULL);
  if (!check_box (box, error))
    return NULL;

  /* A brush is convex, so each row of its trail is one run. */
  runs = keep_runs_new ();
  for (gint64 y = box.y; y < box.y + box.height; y++)
    g_array_append_vals (runs, &(KeepRun){ y, G_MAXINT64, G_MININT64 }, 1);
  for (gint64 row = 0; row < size; row++)
    for (gint64 i = 0, inset = get_inset (shape, size, size, row); i <= steps; i++)
      {
        gint64 left = from_x - reach + keep_floor_div (2 * i * (to_x - from_x) + steps, 2 * steps);
        gint64 top = from_y - reach + keep_floor_div (2 * i * (to_y - from_y) + steps, 2 * steps);
        KeepRun *run = &g_array_index (runs, KeepRun, top + row - box.y);

        run->start = MIN (run->start, left + inset);
        run->end = MAX (run->end, left + size - inset);
      }
  return keep_region_new (runs);
}
