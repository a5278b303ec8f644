#pragma once

#include "base/keep-rect.h"

gboolean keep_rect_require_valid (KeepRect rect, GError **error);
KeepRect keep_rect_union (KeepRect a, KeepRect b);
KeepRect keep_rect_intersection (KeepRect a, KeepRect b);
KeepRect keep_rect_grow (KeepRect rect, gint64 margin);

/* Divides by a positive number, rounding towards minus infinity. */
static inline gint64
keep_floor_div (gint64 dividend, gint64 divisor)
{
  return dividend / divisor - (dividend % divisor < 0);
}
gboolean keep_require_cell_limit (gint64 n_cells, GError **error);

/* Whether all cells of @inner, which is not empty, are in @outer. */
static inline gboolean
keep_rect_covers (KeepRect outer, KeepRect inner)
{
  return keep_rect_contains (outer, inner.x, inner.y) &&
         keep_rect_contains (outer, inner.x + inner.width - 1, inner.y + inner.height - 1);
}
