/* Outlines, badges and tints that are drawn on top of a room's picture. */

#include "config.h"

#include <math.h>

#include "widgets/keep-marks.h"

/* In the interface's pixels. */
#define OUT_OF_SIGHT 128
#define LEAST_LIGHT 10

#define MOST_LIGHTS 5000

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
keep_marks_locate (const KeepMarks *self, KeepBox box, graphene_rect_t *bounds)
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

/* The outline has a dark rim, so that it shows on any ground. */
void
keep_marks_outline (const KeepMarks *self, KeepBox box, const GdkRGBA *color)
{
  graphene_rect_t bounds;

  if (!keep_marks_locate (self, box, &bounds))
    return;
  append_ring (self->snapshot, bounds, 3, 1, &(GdkRGBA){ 0, 0, 0, 0.6F });
  append_ring (self->snapshot, bounds, 2, 2, color);
}

/* Draws an exclamation mark at the bottom right corner of @box. */
void
keep_marks_badge (const KeepMarks *self, KeepBox box, gboolean is_error)
{
  static const GdkRGBA colors[] = { { 0.9F, 0.42F, 0, 1 }, { 0.85F, 0.1F, 0.14F, 1 } };
  graphene_rect_t bounds;
  float x;
  float y;

  if (!keep_marks_locate (self, box, &bounds))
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

cairo_t *
keep_marks_begin_cairo (const KeepMarks *self)
{
  return gtk_snapshot_append_cairo (
      self->snapshot, &GRAPHENE_RECT_INIT (0, 0, self->view.width, self->view.height));
}

/* Adds the runs that are in sight to the path. Where many rows share a pixel, only one is added. */
static void
trace_region (const KeepMarks *self, const KeepRegion *region, cairo_t *cr)
{
  gint64 stride = (gint64) fmax (1, 1 / self->view.scale);
  guint n_runs;
  const KeepRun *runs = keep_region_get_runs (region, &n_runs);
  graphene_rect_t bounds;

  for (guint i = 0; i < n_runs; i++)
    if ((runs[i].y - runs[0].y) % stride == 0 &&
        keep_marks_locate (self,
                           keep_box_from_rect ((KeepRect){ runs[i].start, runs[i].y,
                                                           runs[i].end - runs[i].start, stride }),
                           &bounds))
      cairo_rectangle (cr, bounds.origin.x, bounds.origin.y, bounds.size.width, bounds.size.height);
}

void
keep_marks_fill_region (const KeepMarks *self,
                        const KeepRegion *region,
                        cairo_pattern_t *pattern,
                        double opacity)
{
  cairo_t *cr = keep_marks_begin_cairo (self);

  trace_region (self, region, cr);
  cairo_clip (cr);
  cairo_set_source (cr, pattern);
  cairo_paint_with_alpha (cr, opacity);
  cairo_destroy (cr);
}

/* The outline is what remains of the shape, spread a little each way, once the shape is cut out. */
void
keep_marks_outline_region (const KeepMarks *self, const KeepRegion *region, const GdkRGBA *color)
{
  cairo_t *cr = keep_marks_begin_cairo (self);
  cairo_path_t *path;

  trace_region (self, region, cr);
  path = cairo_copy_path (cr);
  cairo_new_path (cr);
  for (int spread = 3; spread >= 2; spread--)
    {
      gdk_cairo_set_source_rgba (cr, spread == 3 ? &(GdkRGBA){ 0.15F, 0.15F, 0.15F, 1 } : color);
      for (int corner = 0; corner < 4; corner++)
        {
          cairo_save (cr);
          cairo_translate (cr, corner % 2 == 0 ? spread : -spread, corner < 2 ? spread : -spread);
          cairo_append_path (cr, path);
          cairo_fill (cr);
          cairo_restore (cr);
        }
    }
  cairo_append_path (cr, path);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_set_source_rgba (cr, color->red, color->green, color->blue, 0.12);
  cairo_fill (cr);
  cairo_path_destroy (path);
  cairo_destroy (cr);
}

/* A sprite stands on its position, and so reaches upwards. */
static KeepBox
surround (KeepRect cells)
{
  return keep_box_from_rect (
      (KeepRect){ cells.x - 1, cells.y - 2, cells.width + 2, cells.height + 2 });
}

/* Dims the whole view, except around each KeepRect of @rects. */
void
keep_marks_light_up (const KeepMarks *self, GArray *rects)
{
  cairo_t *cr = keep_marks_begin_cairo (self);
  graphene_rect_t bounds;
  guint n_drawn = 0;

  cairo_set_source_rgba (cr, 0, 0, 0, 0.35);
  cairo_paint (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  for (guint i = 0; i < rects->len && n_drawn < MOST_LIGHTS; i++)
    if (keep_marks_locate (self, surround (g_array_index (rects, KeepRect, i)), &bounds))
      {
        float growth = fmaxf (0, (LEAST_LIGHT - bounds.size.width) / 2);

        graphene_rect_inset (&bounds, -ceilf (growth), -ceilf (growth));
        cairo_rectangle (cr, bounds.origin.x, bounds.origin.y, bounds.size.width,
                         bounds.size.height);
        n_drawn++;
      }
  cairo_set_source_rgb (cr, 0.3, 1, 0.9);
  cairo_set_line_width (cr, 4);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgba (cr, 0, 0, 0, 0);
  cairo_fill (cr);
  cairo_destroy (cr);
}
