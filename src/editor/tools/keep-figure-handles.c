/* The handles by which the selected record is resized and turned, and its points are moved. */

#include "config.h"

#include <math.h>

#include "tools/keep-figure-handles.h"

/* In the interface's pixels. */
#define HANDLE_SIDE 8
#define POINT_RADIUS 5
#define NEW_POINT_RADIUS 3.5
#define HANDLE_REACH 8

/* The only selected record; NULL unless it can be changed. */
static KeepRecord *
find_subject (KeepDocument *document, KeepPart *part)
{
  const KeepSelection *selection = keep_document_get_selection (document);

  if (keep_selection_count (selection) != 1 || keep_document_is_read_only (document))
    return NULL;
  return keep_part_ref_resolve (keep_selection_get (selection, 0),
                                keep_document_get_snapshot (document), part);
}

/* Whether @point is on a handle. */
gboolean
keep_figure_handles_find (KeepDocument *document, const KeepPoint *point, KeepFigureGrip *grip)
{
  KeepPart part;
  g_autoptr (KeepRecord) record = point->is_cell_cursor ? NULL : find_subject (document, &part);
  g_autoptr (GArray) grips =
      record != NULL ? keep_part_list_grips (&part, point->view.scale) : NULL;
  double nearest = HANDLE_REACH;

  for (guint i = 0; grips != NULL && i < grips->len; i++)
    {
      const KeepFigureGrip *each = &g_array_index (grips, KeepFigureGrip, i);
      double distance = hypot ((each->place.x - point->x) * point->view.scale,
                               (each->place.y - point->y) * keep_view_get_row_scale (&point->view));

      if (distance >= nearest)
        continue;
      nearest = distance;
      *grip = *each;
    }
  return nearest < HANDLE_REACH;
}

static void
draw_grip (cairo_t *cr, const KeepFigureGrip *grip, const KeepView *view)
{
  double x = round (grip->place.x * view->scale) - (double) view->x;
  double y = round (grip->place.y * keep_view_get_row_scale (view)) - (double) view->y;

  if (x < -HANDLE_SIDE || y < -HANDLE_SIDE || x > view->width + HANDLE_SIDE ||
      y > view->height + HANDLE_SIDE)
    return;
  if (grip->role == KEEP_GRIP_SIZE)
    cairo_rectangle (cr, x - HANDLE_SIDE / 2.0, y - HANDLE_SIDE / 2.0, HANDLE_SIDE, HANDLE_SIDE);
  else
    cairo_arc (cr, x, y, grip->role == KEEP_GRIP_NEW_POINT ? NEW_POINT_RADIUS : POINT_RADIUS, 0,
               2 * G_PI);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.85);
  cairo_stroke_preserve (cr);
  gdk_cairo_set_source_rgba (cr, grip->role == KEEP_GRIP_NEW_POINT ? &keep_selection_color
                                                                   : &keep_cursor_color);
  cairo_fill (cr);
  if (grip->role != KEEP_GRIP_ROTATION)
    return;
  cairo_arc (cr, x, y, POINT_RADIUS / 2.0, 0, 1.5 * G_PI);
  gdk_cairo_set_source_rgba (cr, &keep_cell_cursor_color);
  cairo_stroke (cr);
}

void
keep_figure_handles_draw (KeepDocument *document, const KeepMarks *marks)
{
  KeepPart part;
  g_autoptr (KeepRecord) record = find_subject (document, &part);
  g_autoptr (GArray) grips =
      record != NULL ? keep_part_list_grips (&part, marks->view.scale) : NULL;
  cairo_t *cr;

  if (grips == NULL || grips->len == 0)
    return;
  cr = keep_marks_begin_cairo (marks);
  for (guint i = 0; i < grips->len; i++)
    draw_grip (cr, &g_array_index (grips, KeepFigureGrip, i), &marks->view);
  cairo_destroy (cr);
}

const char *
keep_figure_grip_get_cursor (const KeepFigureGrip *self)
{
  static const char *const arrows[] = { "ew-resize", "nwse-resize", "ns-resize", "nesw-resize" };

  if (self->role == KEEP_GRIP_SIZE)
    return arrows[(lround (self->direction / 45) % 4 + 4) % 4];
  return self->role == KEEP_GRIP_NEW_POINT ? "copy"
         : self->role == KEEP_GRIP_POINT   ? "move"
                                           : "grab";
}

/* The size or the angle that a drag has reached; NULL for a point. */
char *
keep_figure_grip_dup_caption (const KeepFigureGrip *self, KeepDocument *document)
{
  KeepPart part;
  g_autoptr (KeepRecord) record =
      self->role >= KEEP_GRIP_SIZE ? find_subject (document, &part) : NULL;
  KeepFigure figure;

  if (record == NULL)
    return NULL;
  figure = keep_part_get_figure (&part);
  if (self->role == KEEP_GRIP_ROTATION)
    return g_strdup_printf ("%.0f°", figure.rotation);
  return g_strdup_printf (_ ("%.0f × %.0f px"), figure.box.width * figure.pixels,
                          figure.box.height * figure.pixels);
}
