/* Shapes, and sprites that are turned or flipped. */

#include "config.h"

#include <math.h>
#include <pango/pangocairo.h>

#include "base/keep-text.h"
#include "render/keep-render-private.h"

#define USUAL_FONT_SIZE 16
#define FILL_OPACITY 0.22
/* A text is laid out at this size and then scaled, so that it wraps alike at any zoom. */
#define LAYOUT_FONT_SIZE 64
#define MOST_TEXT_CHARACTERS 4000
/* In the picture's pixels. */
#define LEAST_FONT_SIZE 2
#define MOST_FONT_SIZE 100000

/* From here on, @cr counts the picture's pixels in the figure's own directions. */
static void
enter (cairo_t *cr, const KeepFigure *figure, const KeepView *view)
{
  KeepBox origin = keep_view_to_pixels (view, (KeepBox){ figure->position.x, figure->position.y });
  KeepVector axis = keep_vector_rotate ((KeepVector){ 1, 0 }, figure->rotation);

  cairo_save (cr);
  cairo_transform (cr, &(cairo_matrix_t){ axis.x, axis.y, -axis.y, axis.x, origin.x, origin.y });
}

static KeepBox
get_own_pixels (const KeepFigure *figure, const KeepView *view)
{
  return keep_view_to_pixels (&(KeepView){ view->scale }, figure->box);
}

/* Adds the figure's outline to the path. */
void
keep_trace_figure (cairo_t *cr, const KeepFigure *figure, const KeepView *view)
{
  g_autoptr (GArray) points = keep_figure_list_points (figure);
  KeepBox box = get_own_pixels (figure, view);

  enter (cr, figure, view);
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
  else if (points->len == 0)
    cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  if (figure->type != KEEP_FIGURE_PATH)
    cairo_close_path (cr);
  cairo_restore (cr);
}

/* Sets @color, which is a text such as "#rrggbbaa", or else that of @kind. */
static void
set_color (cairo_t *cr, const char *color, KeepKind kind, double opacity)
{
  double red;
  double green;
  double blue;
  guint32 rgb;

  if (color == NULL || !keep_color_parse (color, &rgb))
    keep_set_kind_color (cr, kind);
  else
    {
      keep_set_source_color (cr, rgb);
      if (strlen (color) == strlen ("#rrggbbaa"))
        opacity *= (double) g_ascii_strtoull (color + strlen ("#rrggbb"), NULL, 16) / 255;
    }
  cairo_pattern_get_rgba (cairo_get_source (cr), &red, &green, &blue, NULL);
  cairo_set_source_rgba (cr, red, green, blue, opacity);
}

static PangoLayout *
lay_out (const char *text, double width)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoFontDescription) font =
      pango_font_description_from_string ("Cantarell, Sans Bold");
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  PangoLayout *layout = pango_layout_new (context);
  const char *end =
      g_utf8_offset_to_pointer (valid, MIN (g_utf8_strlen (valid, -1), MOST_TEXT_CHARACTERS));

  pango_font_description_set_absolute_size (font, LAYOUT_FONT_SIZE * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_width (layout, (int) fmin (width * PANGO_SCALE, G_MAXINT / 2.0));
  pango_layout_set_text (layout, valid, (int) (end - valid));
  g_object_unref (context);
  return layout;
}

/* Without a colour it is white with a dark edge, which shows on any ground. */
static void
draw_text (cairo_t *cr,
           const KeepFigure *figure,
           const char *text,
           const char *color,
           const KeepView *view)
{
  KeepBox box = get_own_pixels (figure, view);
  g_autoptr (PangoLayout) layout = NULL;
  double size = USUAL_FONT_SIZE;
  double zoom;

  keep_json_get_double (keep_json_member (figure->json, "fontSize"), &size);
  zoom = size / figure->pixels * view->scale / LAYOUT_FONT_SIZE;
  if (zoom * LAYOUT_FONT_SIZE < LEAST_FONT_SIZE || zoom * LAYOUT_FONT_SIZE > MOST_FONT_SIZE)
    return;
  layout = lay_out (text, figure->box.width * figure->pixels * LAYOUT_FONT_SIZE / size);
  enter (cr, figure, view);
  cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  cairo_clip (cr);
  cairo_scale (cr, zoom, zoom);
  cairo_move_to (cr, 0, 0);
  pango_cairo_layout_path (cr, layout);
  if (color == NULL)
    {
      cairo_set_line_width (cr, LAYOUT_FONT_SIZE / 7.0);
      cairo_set_source_rgba (cr, 0.1, 0.1, 0.12, 0.8);
      cairo_stroke_preserve (cr);
    }
  set_color (cr, color != NULL ? color : "#fff", KEEP_KIND_ENTITIES, 1);
  cairo_fill (cr);
  cairo_restore (cr);
}

void
keep_draw_shape (cairo_t *cr, const KeepFigure *figure, KeepKind kind, const KeepView *view)
{
  g_autofree char *color = keep_json_dup_string (keep_json_member (figure->json, "color"));
  g_autofree char *text = keep_json_dup_string (keep_json_member (figure->json, "text"));

  cairo_save (cr);
  cairo_new_path (cr);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  /* An empty text is drawn as its box, so that it can be found. */
  if (figure->type == KEEP_FIGURE_TEXT && text != NULL && *text != '\0')
    draw_text (cr, figure, text, color, view);
  else
    {
      keep_trace_figure (cr, figure, view);
      cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
      set_color (cr, color, kind, FILL_OPACITY);
      if (figure->type != KEEP_FIGURE_PATH)
        cairo_fill_preserve (cr);
      cairo_set_line_width (cr, 4 * view->density);
      cairo_set_source_rgba (cr, 0.1, 0.1, 0.12, 0.7);
      cairo_stroke_preserve (cr);
      cairo_set_line_width (cr, 2 * view->density);
      set_color (cr, color, kind, 1);
      cairo_stroke (cr);
    }
  cairo_restore (cr);
}

void
keep_draw_turned_sprite (cairo_t *cr,
                         const KeepFigure *figure,
                         const KeepSprite *sprite,
                         const KeepView *view)
{
  KeepBox box = get_own_pixels (figure, view);

  enter (cr, figure, view);
  cairo_translate (cr, box.x + (figure->flips_x ? box.width : 0),
                   box.y + (figure->flips_y ? box.height : 0));
  cairo_scale (cr, figure->flips_x ? -1 : 1, figure->flips_y ? -1 : 1);
  keep_draw_sprite (cr, sprite, (KeepBox){ 0, 0, box.width, box.height });
  cairo_restore (cr);
}
