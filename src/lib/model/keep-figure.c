/* Reading what a part is drawn as. A faulty value counts as absent. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/keep-text.h"
#include "model/keep-figure.h"
#include "model/keep-part-box-private.h"
#include "json/keep-json-private.h"

#define N_SHAPES (KEEP_FIGURE_CAPSULE - KEEP_FIGURE_RECTANGLE + 1)

static char *shape_names[N_SHAPES + 1] = { (char *) "rectangle", (char *) "ellipse",
                                           (char *) "polygon",   (char *) "path",
                                           (char *) "text",      (char *) "capsule" };

/* What the member "shape" says. @type must be a shape. */
const char *
keep_figure_type_get_name (KeepFigureType type)
{
  return shape_names[type - KEEP_FIGURE_RECTANGLE];
}

const char *
keep_figure_type_get_label (KeepFigureType type)
{
  static const char *const labels[N_SHAPES] = { N_ ("Rectangle"), N_ ("Ellipse"), N_ ("Polygon"),
                                                N_ ("Path"),      N_ ("Text"),    N_ ("Capsule") };

  return _ (labels[type - KEEP_FIGURE_RECTANGLE]);
}

#define FIELD(sort, at, label)                                                                     \
  .type = (sort), .pointer = (char *) KEEP_FIGURE_POINTER at, (char *) (label)

/* The members of a figure, for forms and checks, up to one without a pointer. Their labels are not
 * yet translated. */
const KeepTypedField *
keep_figure_list_fields (void)
{
  static const KeepTypedField fields[] = {
    { FIELD (KEEP_FIELD_CHOICE, "/shape", N_ ("Shape")), .choices = shape_names },
    { FIELD (KEEP_FIELD_TEXT, "/text", N_ ("Text")) },
    { FIELD (KEEP_FIELD_NUMBER, "/fontSize", N_ ("Font Size")), 1, INFINITY },
    { FIELD (KEEP_FIELD_COLOR, "/color", N_ ("Colour")) },
    { FIELD (KEEP_FIELD_NUMBER, "/size/w", N_ ("Width")), 0, INFINITY },
    { FIELD (KEEP_FIELD_NUMBER, "/size/h", N_ ("Height")), 0, INFINITY },
    { FIELD (KEEP_FIELD_POINT, "/points", N_ ("Points")), .is_list = TRUE },
    { FIELD (KEEP_FIELD_NUMBER, "/rotation", N_ ("Rotation")), -INFINITY, INFINITY },
    { FIELD (KEEP_FIELD_SWITCH, "/flipX", N_ ("Flipped Sideways")) },
    { FIELD (KEEP_FIELD_SWITCH, "/flipY", N_ ("Upside Down")) },
    { FIELD (KEEP_FIELD_NUMBER, "/order", N_ ("Drawing Order")), -INFINITY, INFINITY },
    { FIELD (KEEP_FIELD_SWITCH, "/visible", N_ ("Visible")), .default_value = { "true", 4 } },
    { FIELD (KEEP_FIELD_SWITCH, "/locked", N_ ("Locked in Place")) },
    { 0 },
  };

  return fields;
}

/* Absent in most records, for which the search of the text is far quicker than a look-up. */
KeepJson
keep_part_find_figure_member (const KeepPart *self)
{
  static const char key[] = "\"" KEEP_FIGURE_MEMBER "\"";
  KeepJson member;

  if (self->json.text == NULL ||
      memmem (self->json.text, self->json.length, key, strlen (key)) == NULL ||
      self->profile == NULL || keep_profile_has_games_layout (self->profile))
    return KEEP_JSON_NONE;
  member = keep_json_member (self->json, KEEP_FIGURE_MEMBER);
  return keep_json_get_kind (member) == KEEP_JSON_OBJECT ? member : KEEP_JSON_NONE;
}

gboolean
keep_part_is_hidden (const KeepPart *self)
{
  KeepJson visible = keep_json_member (keep_part_find_figure_member (self), "visible");

  return keep_json_get_kind (visible) == KEEP_JSON_BOOLEAN && !keep_json_is_true (visible);
}

gboolean
keep_part_is_locked (const KeepPart *self)
{
  return keep_json_is_true (keep_json_member (keep_part_find_figure_member (self), "locked"));
}

/* Reads "#rrggbb" or "#rrggbbaa" as ARGB that is not premultiplied. Else leaves @color alone. */
gboolean
keep_read_argb (KeepJson value, guint32 *color)
{
  g_autofree char *text = keep_json_dup_string (value);
  guint32 alpha = 255;
  guint32 rgb;

  if (text == NULL || !keep_color_parse (text, &rgb))
    return FALSE;
  if (strlen (text) == strlen ("#rrggbbaa"))
    alpha = (guint32) g_ascii_strtoull (text + strlen ("#rrggbb"), NULL, 16);
  *color = alpha << 24 | rgb;
  return TRUE;
}

static double
get_number (KeepJson object, const char *name)
{
  double number = 0;

  return keep_json_get_double (keep_json_member (object, name), &number) ? number : 0;
}

double
keep_part_get_order (const KeepPart *self)
{
  return get_number (keep_part_find_figure_member (self), "order");
}

static double
get_length (const KeepFigure *self, KeepJson object, const char *name)
{
  return fmax (-KEEP_MAX_FIGURE_SIDE,
               fmin (get_number (object, name) / self->pixels, KEEP_MAX_FIGURE_SIDE));
}

static double
get_side (const KeepFigure *self, const char *name, double usual)
{
  double side = get_length (self, keep_json_member (self->json, "size"), name);

  return side > 0 ? side : usual;
}

/* The KeepVector of each point of a polygon or a path, in its own coordinates. */
GArray *
keep_figure_list_points (const KeepFigure *self)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (KeepVector));

  for (KeepJsonIter iter = keep_json_iter (keep_json_member (self->json, "points"));
       keep_figure_type_has_points (self->type) && keep_json_iter_next (&iter) &&
       iter.key.text == NULL;)
    {
      KeepVector point = { get_length (self, iter.value, "x"), get_length (self, iter.value, "y") };

      g_array_append_val (points, point);
    }
  return points;
}

/* A polygon or a path with fewer than two points could not be seen, so it counts as no shape. */
static KeepFigureType
read_shape (KeepJson json)
{
  KeepJson shape = keep_json_member (json, "shape");

  for (KeepFigureType type = KEEP_FIGURE_RECTANGLE;
       shape.text != NULL && type <= KEEP_FIGURE_CAPSULE; type++)
    if (keep_json_is_string (shape, keep_figure_type_get_name (type)) &&
        (!keep_figure_type_has_points (type) || keep_json_lookup (json, "/points/1").text != NULL))
      return type;
  return KEEP_FIGURE_MARKER;
}

static void
measure_shape (KeepFigure *self)
{
  KeepFigure upright = { self->type, self->json, .pixels = self->pixels };

  self->box = keep_figure_type_has_points (self->type)
                  ? keep_figure_get_bounds (&upright)
                  : (KeepBox){ 0, 0, get_side (self, "w", 1), get_side (self, "h", 1) };
}

/* A shape that is no record's: @json also has its `x` and `y`. Its type is that of a marker if it
 * is none. */
KeepFigure
keep_figure_read_shape (KeepJson json, double pixels)
{
  KeepFigure figure = { read_shape (json), json,
                        .rotation = fmod (get_number (json, "rotation"), 360), .pixels = pixels };

  figure.position =
      (KeepVector){ get_length (&figure, json, "x"), get_length (&figure, json, "y") };
  measure_shape (&figure);
  return figure;
}

static void
measure_sprite (KeepFigure *self, const KeepPart *part, const KeepSprite *sprite)
{
  KeepBox usual = keep_part_place_sprite (part, sprite);
  double width = get_side (self, "w", usual.width);
  double height = get_side (self, "h", usual.height * self->aspect);

  self->type = KEEP_FIGURE_SPRITE;
  self->box = (KeepBox){ (usual.x - part->x) * width / usual.width,
                         (usual.y - part->y) * height / usual.height, width, height };
  self->flips_x = keep_json_is_true (keep_json_member (self->json, "flipX"));
  self->flips_y = keep_json_is_true (keep_json_member (self->json, "flipY"));
}

KeepFigure
keep_part_get_figure (const KeepPart *self)
{
  KeepFigure figure = { .json = keep_part_find_figure_member (self),
                        .position = { self->x, self->y },
                        .pixels = self->profile->tile_size,
                        .aspect = keep_profile_get_aspect (self->profile) };
  const KeepSprite *sprite = NULL;

  if (self->kind == KEEP_KIND_AREAS || self->kind == KEEP_KIND_CHUNKS)
    return figure;
  figure.type = read_shape (figure.json);
  if (keep_figure_is_shape (&figure))
    measure_shape (&figure);
  else
    sprite = keep_part_find_sprite (self);
  if (sprite != NULL)
    measure_sprite (&figure, self, sprite);
  if (figure.type != KEEP_FIGURE_MARKER)
    figure.rotation = fmod (get_number (figure.json, "rotation"), 360);
  return figure;
}

/* The cells that a shape or a resized sprite can cover; none for any other part. A database keeps
 * these, so they must not depend on the profile's sprites. */
KeepRect
keep_part_get_figure_reach (const KeepPart *self)
{
  KeepFigure figure;
  KeepBox box;
  double radius;

  if (!self->is_placed || self->width > 0 || keep_part_find_figure_member (self).text == NULL)
    return (KeepRect){ 0 };
  figure = keep_part_get_figure (self);
  radius = hypot (get_side (&figure, "w", 0), get_side (&figure, "h", 0));
  box = keep_figure_is_shape (&figure)
            ? keep_figure_get_bounds (&figure)
            : (KeepBox){ self->x - radius, self->y - radius / figure.aspect, 2 * radius,
                         2 * radius / figure.aspect };
  return keep_rect_intersection (keep_box_get_cells (box), KEEP_RECT_EVERYWHERE);
}
