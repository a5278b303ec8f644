/* The outlines of shapes. */

#include "config.h"

#include <math.h>

#include "render/keep-render-private.h"

#define FILL_OPACITY 0.22
/* The shapes of an object layer look as they do in Tiled. */
#define LAYER_COLOR 0xffa0a0a4
#define LAYER_FILL_OPACITY (50 / 255.0)

/* From here on, @cr counts the picture's pixels in the figure's own directions. */
void
keep_enter_figure (cairo_t *cr, const KeepFigure *figure, const KeepView *view)
{
  KeepBox origin = keep_view_to_pixels (view, (KeepBox){ figure->position.x, figure->position.y });
  KeepVector axis = keep_vector_rotate ((KeepVector){ 1, 0 }, figure->rotation);

  cairo_save (cr);
  cairo_transform (cr, &(cairo_matrix_t){ axis.x, axis.y, -axis.y, axis.x, origin.x, origin.y });
}

KeepBox
keep_figure_get_own_pixels (const KeepFigure *figure, const KeepView *view)
{
  return keep_view_to_pixels (&(KeepView){ view->scale }, figure->box);
}

/* Adds the figure's outline to the path. */
void
keep_trace_figure (cairo_t *cr, const KeepFigure *figure, const KeepView *view)
{
  g_autoptr (GArray) points = keep_figure_list_points (figure);
  KeepBox box = keep_figure_get_own_pixels (figure, view);

  keep_enter_figure (cr, figure, view);
  cairo_new_sub_path (cr);
  for (guint i = 0; i < points->len; i++)
    cairo_line_to (cr, g_array_index (points, KeepVector, i).x * view->scale,
                   g_array_index (points, KeepVector, i).y * view->scale);
  if (figure->type == KEEP_FIGURE_ELLIPSE)
    {
      cairo_translate (cr, box.x + box.width / 2, box.y + box.height / 2);
      cairo_scale (cr, box.width / 2, box.height / 2);
      cairo_arc (cr, 0, 0, 1, 0, 2 * G_PI);
    }
  else if (figure->type == KEEP_FIGURE_CAPSULE)
    keep_trace_rounded (cr, box, fmin (box.width, box.height) / 2);
  else if (points->len == 0)
    cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  if (figure->type != KEEP_FIGURE_PATH)
    cairo_close_path (cr);
  cairo_restore (cr);
}

/* @color is not premultiplied. */
void
keep_set_source_argb (cairo_t *cr, guint32 color, double opacity)
{
  cairo_set_source_rgba (cr, (color >> 16 & 255) / 255.0, (color >> 8 & 255) / 255.0,
                         (color & 255) / 255.0, (color >> 24) / 255.0 * opacity);
}

static void
draw_rimmed (cairo_t *cr, const KeepFigure *figure, guint32 color, const KeepView *view)
{
  keep_trace_figure (cr, figure, view);
  keep_set_source_argb (cr, color, FILL_OPACITY);
  if (figure->type != KEEP_FIGURE_PATH)
    cairo_fill_preserve (cr);
  cairo_set_line_width (cr, 4 * view->density);
  cairo_set_source_rgba (cr, 0.1, 0.1, 0.12, 0.7);
  cairo_stroke_preserve (cr);
  cairo_set_line_width (cr, 2 * view->density);
  keep_set_source_argb (cr, color, 1);
  cairo_stroke (cr);
}

/* From afar the lines are thinner, or they would hide a level that is full of shapes. */
static void
draw_shadowed (cairo_t *cr, const KeepFigure *figure, guint32 color, const KeepView *view)
{
  double width = view->density * (keep_view_shows_only_dots (view) ? 1 : 2);

  cairo_set_line_width (cr, width);
  cairo_translate (cr, width / 2, width / 2);
  keep_trace_figure (cr, figure, view);
  cairo_set_source_rgb (cr, 0, 0, 0);
  cairo_stroke (cr);
  cairo_translate (cr, -width / 2, -width / 2);
  keep_trace_figure (cr, figure, view);
  keep_set_source_argb (cr, color, LAYER_FILL_OPACITY);
  if (figure->type != KEEP_FIGURE_PATH)
    cairo_fill_preserve (cr);
  keep_set_source_argb (cr, color, 1);
  cairo_stroke (cr);
}

/* @layer is NULL for a shape that is in none. */
void
keep_draw_shape (cairo_t *cr,
                 const KeepFigure *figure,
                 KeepKind kind,
                 const KeepLayerInfo *layer,
                 const KeepView *view)
{
  g_autofree char *text = keep_json_dup_string (keep_json_member (figure->json, "text"));
  guint32 color = layer != NULL ? LAYER_COLOR : keep_get_kind_color (kind);

  if (layer != NULL)
    keep_read_argb (keep_json_member (layer->json, "color"), &color);
  keep_read_argb (keep_json_member (figure->json, "color"), &color);
  cairo_save (cr);
  cairo_new_path (cr);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  /* An empty text is drawn as its box, so that it can be found. */
  if (figure->type == KEEP_FIGURE_TEXT && text != NULL && *text != '\0')
    keep_draw_text (cr, figure, text, view);
  else
    (layer != NULL ? draw_shadowed : draw_rimmed) (cr, figure, color, view);
  cairo_restore (cr);
}
