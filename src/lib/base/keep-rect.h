#pragma once

#include "base/keep-api.h"

G_BEGIN_DECLS

/**
 * KEEP_MAX_COORDINATE:
 *
 * Columns and rows lie within plus and minus this.
 */
#define KEEP_MAX_COORDINATE (G_GINT64_CONSTANT (1) << 30)

/**
 * KEEP_MAX_PAINT_CELLS:
 *
 * One call paints, writes or reads at most this many cells: 4096 × 4096.
 */
#define KEEP_MAX_PAINT_CELLS (1 << 24)

/**
 * KeepRect:
 * @x: the first column
 * @y: the first row
 * @width: in cells
 * @height: in cells
 *
 * A rectangle of cells. It is empty unless both sides are positive.
 */
typedef struct
{
  gint64 x;
  gint64 y;
  gint64 width;
  gint64 height;
} KeepRect;

/* Every cell that a room can hold. */
#define KEEP_RECT_EVERYWHERE                                                                       \
  ((KeepRect){ -KEEP_MAX_COORDINATE, -KEEP_MAX_COORDINATE, 2 * KEEP_MAX_COORDINATE + 1,            \
               2 * KEEP_MAX_COORDINATE + 1 })

#define KEEP_TYPE_RECT (keep_rect_get_type ())
KEEP_API GType keep_rect_get_type (void);
KEEP_API KeepRect *keep_rect_new (gint64 x, gint64 y, gint64 width, gint64 height);
KEEP_API gboolean keep_rect_parse (const char *text, KeepRect *rect, GError **error);

static inline gboolean
keep_rect_is_empty (KeepRect rect)
{
  return rect.width <= 0 || rect.height <= 0;
}

static inline gboolean
keep_rect_contains (KeepRect rect, gint64 x, gint64 y)
{
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

static inline gboolean
keep_rect_overlaps (KeepRect a, KeepRect b)
{
  return MAX (a.x, b.x) < MIN (a.x + a.width, b.x + b.width) &&
         MAX (a.y, b.y) < MIN (a.y + a.height, b.y + b.height);
}

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "base/keep-rect-internal.h"
#endif
