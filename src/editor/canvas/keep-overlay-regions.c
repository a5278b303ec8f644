/* Marks of any shape. */

#include "config.h"

#include <math.h>

#include "canvas/keep-overlay.h"

/* In the interface's pixels. */
#define LEAST_LIGHT 10
#define MOST_LIGHTS 5000

cairo_t *
keep_overlay_begin_cairo (const KeepOverlay *self)
{
  return gtk_snapshot_append_cairo (
      self->snapshot, &GRAPHENE_RECT_INIT (0, 0, self->view.width, self->view.height));
}

/* Only the runs in sight, and of many rows to a pixel only one. */
static void
trace (const KeepOverlay *self, const KeepRegion *region, cairo_t *cr)
{
  gint64 stride = (gint64) fmax (1, 1 / self->view.scale);
  guint n_runs;
  const KeepRun *runs = keep_region_get_runs (region, &n_runs);
  graphene_rect_t bounds;

  for (guint i = 0; i < n_runs; i++)
    if ((runs[i].y - runs[0].y) % stride == 0 &&
        keep_overlay_locate (self,
                             keep_box_from_rect ((KeepRect){ runs[i].start, runs[i].y,
                                                             runs[i].end - runs[i].start, stride }),
                             &bounds))
      cairo_rectangle (cr, bounds.origin.x, bounds.origin.y, bounds.size.width, bounds.size.height);
}

void
keep_overlay_fill_region (const KeepOverlay *self,
                          const KeepRegion *region,
                          cairo_pattern_t *pattern,
                          double opacity)
{
  cairo_t *cr = keep_overlay_begin_cairo (self);

  trace (self, region, cr);
  cairo_clip (cr);
  cairo_set_source (cr, pattern);
  cairo_paint_with_alpha (cr, opacity);
  cairo_destroy (cr);
}

/* The outline is what remains of the shape, spread a little each way, once the shape is cut out. */
void
keep_overlay_outline_region (const KeepOverlay *self,
                             const KeepRegion *region,
                             const GdkRGBA *color)
{
  cairo_t *cr = keep_overlay_begin_cairo (self);
  cairo_path_t *path;

  trace (self, region, cr);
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

/* Dims all but these KeepRects. */
void
keep_overlay_light_up (const KeepOverlay *self, GArray *rects)
{
  cairo_t *cr = keep_overlay_begin_cairo (self);
  graphene_rect_t bounds;
  guint n_drawn = 0;

  cairo_set_source_rgba (cr, 0, 0, 0, 0.35);
  cairo_paint (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  for (guint i = 0; i < rects->len && n_drawn < MOST_LIGHTS; i++)
    if (keep_overlay_locate (self, surround (g_array_index (rects, KeepRect, i)), &bounds))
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
