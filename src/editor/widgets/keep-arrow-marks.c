/* Arrows on top of a room's picture: solid to a record, and dashed along points. */

#include "config.h"

#include <math.h>

#include "widgets/keep-arrow-marks.h"

/* In the interface's pixels. */
#define HEAD_LENGTH 11
#define HEAD_WIDTH 5
#define LEAST_LENGTH 12
#define CLEARANCE 8
#define OUT_OF_SIGHT 32
/* Two records that refer to each other have their arrows side by side. */
#define SIDESTEP 4

/* More would slow a frame down. */
#define MOST_ARROWS 300

static const GdkRGBA reference_color = { 0.45F, 0.85F, 1, 1 };
static const GdkRGBA path_color = { 1, 0.6F, 0.85F, 1 };

/* Narrows the share of a line that is in sight, along one axis. */
static void
clip_axis (double start, double distance, double side, double share[2])
{
  double near = (-OUT_OF_SIGHT - start) / distance;
  double far = (side + OUT_OF_SIGHT - start) / distance;

  if (distance == 0)
    share[1] = start >= -OUT_OF_SIGHT && start <= side + OUT_OF_SIGHT ? share[1] : 0;
  else
    {
      share[0] = MAX (share[0], MIN (near, far));
      share[1] = MIN (share[1], MAX (near, far));
    }
}

/* Gives the ends of what is in sight, in pixels. FALSE if that is nothing, or too short. */
static gboolean
locate (const KeepView *view, const KeepArrow *arrow, KeepVector ends[2])
{
  KeepVector start = { arrow->from.x * view->scale - (double) view->x,
                       arrow->from.y * keep_view_get_row_scale (view) - (double) view->y };
  KeepVector way = { (arrow->to.x - arrow->from.x) * view->scale,
                     (arrow->to.y - arrow->from.y) * keep_view_get_row_scale (view) };
  double share[2] = { 0, 1 };

  if (way.x * way.x + way.y * way.y < LEAST_LENGTH * LEAST_LENGTH)
    return FALSE;
  clip_axis (start.x, way.x, view->width, share);
  clip_axis (start.y, way.y, view->height, share);
  for (int i = 0; i < 2; i++)
    ends[i] = (KeepVector){ start.x + share[i] * way.x, start.y + share[i] * way.y };
  return share[0] < share[1];
}

static void
stroke_rimmed (cairo_t *cr, const GdkRGBA *color)
{
  cairo_set_source_rgba (cr, 0, 0, 0, 0.6);
  cairo_set_line_width (cr, 4);
  cairo_stroke_preserve (cr);
  gdk_cairo_set_source_rgba (cr, color);
  cairo_set_line_width (cr, 2);
}

static void
draw_arrow (cairo_t *cr, const KeepVector ends[2], gboolean is_reference, const GdkRGBA *color)
{
  double length = hypot (ends[1].x - ends[0].x, ends[1].y - ends[0].y);
  double clearance = is_reference ? fmin (CLEARANCE, length / 4) : 0;
  double tip = length - clearance;

  cairo_save (cr);
  cairo_translate (cr, ends[0].x, ends[0].y);
  cairo_rotate (cr, atan2 (ends[1].y - ends[0].y, ends[1].x - ends[0].x));
  cairo_translate (cr, 0, is_reference ? SIDESTEP : 0);
  cairo_set_dash (cr, (const double[]){ 7, 6 }, is_reference ? 0 : 2, 0);
  cairo_move_to (cr, clearance, 0);
  cairo_line_to (cr, tip - HEAD_LENGTH, 0);
  stroke_rimmed (cr, color);
  cairo_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0);
  cairo_move_to (cr, tip, 0);
  cairo_line_to (cr, tip - HEAD_LENGTH, HEAD_WIDTH);
  cairo_line_to (cr, tip - HEAD_LENGTH, -HEAD_WIDTH);
  cairo_close_path (cr);
  stroke_rimmed (cr, color);
  cairo_fill_preserve (cr);
  cairo_stroke (cr);
  cairo_restore (cr);
}

/* Those of the records in @selection have its colour, and are drawn even where there are too many
 * others. Without a selection, all count as selected. */
void
keep_marks_arrows (const KeepMarks *self,
                   const KeepArrow *arrows,
                   guint n_arrows,
                   const KeepSelection *selection)
{
  guint n_drawn[2] = { 0, 0 };
  cairo_t *cr = NULL;

  for (guint i = 0; i < n_arrows; i++)
    {
      const KeepArrow *arrow = &arrows[i];
      KeepVector ends[2];
      gboolean is_selected;

      if (!locate (&self->view, arrow, ends))
        continue;
      is_selected = selection == NULL || keep_selection_contains (selection, arrow->handle, "");
      if (n_drawn[is_selected]++ >= MOST_ARROWS)
        continue;
      cr = cr != NULL ? cr : keep_marks_begin_cairo (self);
      cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
      cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
      draw_arrow (cr, ends, arrow->is_reference,
                  is_selected           ? &keep_selection_color
                  : arrow->is_reference ? &reference_color
                                        : &path_color);
    }
  g_clear_pointer (&cr, cairo_destroy);
}
