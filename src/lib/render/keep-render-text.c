/* A figure that is a text. */

#include "config.h"

#include <math.h>
#include <pango/pangocairo.h>

#include "render/keep-render-private.h"

#define USUAL_FONT_SIZE 16
/* A text is laid out at this size and then scaled, so that it wraps alike at any zoom. */
#define LAYOUT_FONT_SIZE 64
#define MOST_TEXT_CHARACTERS 4000
/* In the picture's pixels. */
#define LEAST_FONT_SIZE 2
#define MOST_FONT_SIZE 100000

static gboolean
is_on (KeepJson object, const char *name, gboolean usual)
{
  KeepJson value = keep_json_member (object, name);

  return keep_json_get_kind (value) == KEEP_JSON_BOOLEAN ? keep_json_is_true (value) : usual;
}

static void
set_font (PangoLayout *layout, KeepJson json)
{
  g_autofree char *family = keep_json_dup_string (keep_json_member (json, "family"));
  g_autoptr (PangoFontDescription) font =
      pango_font_description_from_string (json.text != NULL ? "Sans" : "Cantarell, Sans Bold");
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  if (family != NULL && g_utf8_validate (family, -1, NULL))
    pango_font_description_set_family (font, family);
  if (is_on (json, "bold", FALSE))
    pango_font_description_set_weight (font, PANGO_WEIGHT_BOLD);
  if (is_on (json, "italic", FALSE))
    pango_font_description_set_style (font, PANGO_STYLE_ITALIC);
  if (is_on (json, "underline", FALSE))
    pango_attr_list_insert (attributes, pango_attr_underline_new (PANGO_UNDERLINE_SINGLE));
  if (is_on (json, "strikeout", FALSE))
    pango_attr_list_insert (attributes, pango_attr_strikethrough_new (TRUE));
  if (!is_on (json, "kerning", TRUE))
    pango_attr_list_insert (attributes, pango_attr_font_features_new ("kern 0"));
  pango_font_description_set_absolute_size (font, LAYOUT_FONT_SIZE * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_attributes (layout, attributes);
}

/* How much of the room to spare lies before the text, from 0 to 1. */
static double
read_alignment (KeepJson figure, const char *name, const char *last)
{
  KeepJson value = keep_json_member (figure, name);

  return keep_json_is_string (value, "center") ? 0.5 : keep_json_is_string (value, last);
}

static PangoLayout *
lay_out (KeepJson figure, const char *text, double width)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  PangoLayout *layout = pango_layout_new (context);
  const char *end =
      g_utf8_offset_to_pointer (valid, MIN (g_utf8_strlen (valid, -1), MOST_TEXT_CHARACTERS));
  double share = read_alignment (figure, "align", "right");

  set_font (layout, keep_json_member (figure, "font"));
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  if (is_on (figure, "wrap", TRUE))
    pango_layout_set_width (layout, (int) fmin (width * PANGO_SCALE, G_MAXINT / 2.0));
  if (share > 0)
    pango_layout_set_alignment (layout, share < 1 ? PANGO_ALIGN_CENTER : PANGO_ALIGN_RIGHT);
  pango_layout_set_justify (layout,
                            keep_json_is_string (keep_json_member (figure, "align"), "justify"));
  pango_layout_set_text (layout, valid, (int) (end - valid));
  g_object_unref (context);
  return layout;
}

/* Where the layout's corner goes in a box of that @size. One that wraps aligns its own lines. */
static KeepVector
align (PangoLayout *layout, KeepJson figure, KeepVector size)
{
  int width;
  int height;

  pango_layout_get_pixel_size (layout, &width, &height);
  return (KeepVector){ pango_layout_get_width (layout) < 0
                           ? (size.x - width) * read_alignment (figure, "align", "right")
                           : 0,
                       (size.y - height) * read_alignment (figure, "verticalAlign", "bottom") };
}

/* Without a colour it is white with a dark edge, which shows on any ground. */
void
keep_draw_text (cairo_t *cr, const KeepFigure *figure, const char *text, const KeepView *view)
{
  KeepBox box = keep_figure_get_own_pixels (figure, view);
  g_autoptr (PangoLayout) layout = NULL;
  guint32 color = 0xffffffff;
  double size = USUAL_FONT_SIZE;
  KeepVector room;
  KeepVector corner;
  double zoom;

  keep_json_get_double (keep_json_member (figure->json, "fontSize"), &size);
  zoom = size / figure->pixels * view->scale / LAYOUT_FONT_SIZE;
  if (zoom * LAYOUT_FONT_SIZE < LEAST_FONT_SIZE || zoom * LAYOUT_FONT_SIZE > MOST_FONT_SIZE)
    return;
  room = (KeepVector){ figure->box.width * figure->pixels * LAYOUT_FONT_SIZE / size,
                       figure->box.height * figure->pixels * LAYOUT_FONT_SIZE / size };
  layout = lay_out (figure->json, text, room.x);
  corner = align (layout, figure->json, room);
  keep_enter_figure (cr, figure, view);
  cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  cairo_clip (cr);
  cairo_scale (cr, zoom, zoom);
  cairo_move_to (cr, corner.x, corner.y);
  pango_cairo_layout_path (cr, layout);
  if (!keep_read_argb (keep_json_member (figure->json, "color"), &color))
    {
      cairo_set_line_width (cr, LAYOUT_FONT_SIZE / 7.0);
      cairo_set_source_rgba (cr, 0.1, 0.1, 0.12, 0.8);
      cairo_stroke_preserve (cr);
    }
  keep_set_source_argb (cr, color, 1);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_WINDING);
  cairo_fill (cr);
  cairo_restore (cr);
}
