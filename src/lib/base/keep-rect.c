#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-rect.h"

static KeepRect *
copy_rect (const KeepRect *self)
{
  return g_memdup2 (self, sizeof *self);
}

G_DEFINE_BOXED_TYPE (KeepRect, keep_rect, copy_rect, g_free)

/**
 * keep_rect_new:
 * @x: the first column
 * @y: the first row
 * @width: in cells
 * @height: in cells
 *
 * Makes a rectangle on the heap. C programs can use `&(KeepRect){ x, y, width, height }` instead.
 *
 * Returns: (transfer full): the rectangle, for g_free()
 *
 * Since: 0.2
 */
KeepRect *
keep_rect_new (gint64 x, gint64 y, gint64 width, gint64 height)
{
  return copy_rect (&(KeepRect){ x, y, width, height });
}

/**
 * keep_rect_parse:
 * @text: `X,Y,W,H`
 * @rect: (out caller-allocates): the rectangle, which passes keep_rect_require_valid()
 *
 * Reads a rectangle as the command line takes it.
 *
 * Returns: whether @text is a rectangle
 */
gboolean
keep_rect_parse (const char *text, KeepRect *rect, GError **error)
{
  g_return_val_if_fail (text != NULL, FALSE);
  g_return_val_if_fail (rect != NULL, FALSE);

  g_auto (GStrv) parts = g_strsplit (text, ",", -1);
  gint64 numbers[4];
  gboolean sound = g_strv_length (parts) == G_N_ELEMENTS (numbers);

  for (gsize i = 0; sound && i < G_N_ELEMENTS (numbers); i++)
    sound = g_ascii_string_to_signed (g_strstrip (parts[i]), 10, G_MININT64 / 4, G_MAXINT64 / 4,
                                      &numbers[i], NULL);
  if (!sound)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("“%s” is not a rectangle: write four whole numbers, X,Y,W,H"), text);

  *rect = (KeepRect){ numbers[0], numbers[1], numbers[2], numbers[3] };
  return keep_rect_require_valid (*rect, error);
}

/**
 * keep_rect_require_valid:
 *
 * Returns: whether @rect has cells, all of them within the limit on coordinates
 */
gboolean
keep_rect_require_valid (KeepRect rect, GError **error)
{
  if (keep_rect_is_empty (rect))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("The width and height must be at least 1"));
  if (!keep_rect_contains (KEEP_RECT_EVERYWHERE, rect.x, rect.y) ||
      rect.width > KEEP_MAX_COORDINATE + 1 - rect.x ||
      rect.height > KEEP_MAX_COORDINATE + 1 - rect.y)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("Columns and rows must lie within the limit of ±1073741824 (2^30)"));
  return TRUE;
}

gboolean
keep_require_cell_limit (gint64 n_cells, GError **error)
{
  return n_cells <= KEEP_MAX_PAINT_CELLS ||
         keep_fail (error, KEEP_ERROR_LIMIT, _ ("That is more than the limit of %d cells at once"),
                    KEEP_MAX_PAINT_CELLS);
}

/**
 * keep_rect_union:
 *
 * Returns: the smallest rectangle that holds the cells of both
 */
KeepRect
keep_rect_union (KeepRect a, KeepRect b)
{
  gint64 x = MIN (a.x, b.x);
  gint64 y = MIN (a.y, b.y);

  if (keep_rect_is_empty (a))
    return b;
  if (keep_rect_is_empty (b))
    return a;
  return (KeepRect){ x, y, MAX (a.x + a.width, b.x + b.width) - x,
                     MAX (a.y + a.height, b.y + b.height) - y };
}

/**
 * keep_rect_intersection:
 *
 * Returns: the cells that lie in both, which may be none
 */
KeepRect
keep_rect_intersection (KeepRect a, KeepRect b)
{
  gint64 x = MAX (a.x, b.x);
  gint64 y = MAX (a.y, b.y);

  return (KeepRect){ x, y, MIN (a.x + a.width, b.x + b.width) - x,
                     MIN (a.y + a.height, b.y + b.height) - y };
}

/**
 * keep_rect_grow:
 *
 * Returns: @rect with @margin cells more on every side; an empty one stays empty
 */
KeepRect
keep_rect_grow (KeepRect rect, gint64 margin)
{
  if (keep_rect_is_empty (rect))
    return rect;
  return (KeepRect){ rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                     rect.height + 2 * margin };
}
