#include "config.h"

#include <math.h>

#include "canvas/keep-overlay.h"

#define OUT_OF_SIGHT 128

const GdkRGBA keep_selection_color = { 1, 0.85F, 0.2F, 1 };
const GdkRGBA keep_cursor_color = { 1, 1, 1, 1 };

KeepBox
keep_box_from_rect (KeepRect cells)
{
  return (KeepBox){ (double) cells.x, (double) cells.y, (double) cells.width,
                    (double) cells.height };
}

/* Where @box is in the window, on whole pixels; FALSE if it is out of sight.
 * Far edges are brought near, since floats cannot hold them. */
gboolean
keep_overlay_locate (const KeepOverlay *self, KeepBox box, graphene_rect_t *bounds)
{
  const KeepView *view = &self->view;
  double x = floor (box.x * view->scale + 0.5) - (double) view->x;
  double y = floor (box.y * view->scale + 0.5) - (double) view->y;
  double left = fmax (x, -OUT_OF_SIGHT);
  double top = fmax (y, -OUT_OF_SIGHT);
  double right = fmin (x + fmax (1, round (box.width * view->scale)), view->width + OUT_OF_SIGHT);
  double bottom =
      fmin (y + fmax (1, round (box.height * view->scale)), view->height + OUT_OF_SIGHT);

  graphene_rect_init (bounds, (float) left, (float) top, (float) (right - left),
                      (float) (bottom - top));
  return left < right && top < bottom;
}

static void
append_ring (
    GtkSnapshot *snapshot, graphene_rect_t bounds, float outset, float width, const GdkRGBA *color)
{
  GskRoundedRect ring;

  gsk_rounded_rect_init_from_rect (&ring, graphene_rect_inset (&bounds, -outset, -outset), 0);
  gtk_snapshot_append_border (snapshot, &ring, (const float[]){ width, width, width, width },
                              (const GdkRGBA[]){ *color, *color, *color, *color });
}

/* With a dark rim, so that it shows on any ground. */
void
keep_overlay_outline (const KeepOverlay *self, KeepBox box, const GdkRGBA *color)
{
  graphene_rect_t bounds;

  if (!keep_overlay_locate (self, box, &bounds))
    return;
  append_ring (self->snapshot, bounds, 3, 1, &(GdkRGBA){ 0, 0, 0, 0.6F });
  append_ring (self->snapshot, bounds, 2, 2, color);
}

/* An exclamation mark, at the bottom right corner of @box. */
void
keep_overlay_badge (const KeepOverlay *self, KeepBox box, gboolean is_error)
{
  static const GdkRGBA colors[] = { { 0.9F, 0.42F, 0, 1 }, { 0.85F, 0.1F, 0.14F, 1 } };
  graphene_rect_t bounds;
  float x;
  float y;

  if (!keep_overlay_locate (self, box, &bounds))
    return;
  x = bounds.origin.x + bounds.size.width - 6;
  y = bounds.origin.y + bounds.size.height - 6;
  gtk_snapshot_append_color (self->snapshot, &keep_cursor_color,
                             &GRAPHENE_RECT_INIT (x - 1, y - 1, 16, 16));
  gtk_snapshot_append_color (self->snapshot, &colors[is_error], &GRAPHENE_RECT_INIT (x, y, 14, 14));
  gtk_snapshot_append_color (self->snapshot, &keep_cursor_color,
                             &GRAPHENE_RECT_INIT (x + 6, y + 2, 2, 6));
  gtk_snapshot_append_color (self->snapshot, &keep_cursor_color,
                             &GRAPHENE_RECT_INIT (x + 6, y + 10, 2, 2));
}
