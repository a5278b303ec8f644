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

/* The members of a figure, for forms and checks, up to one without a pointer. Their labels are not
 * yet translated. */
const KeepTypedField *
keep_figure_list_fields (void)
{
  static const KeepTypedField fields[] = {
    { KEEP_OWN_FIELD (KEEP_FIELD_CHOICE, "/shape", N_ ("Shape")), .choices = shape_names },
    { KEEP_OWN_FIELD (KEEP_FIELD_TEXT, "/text", N_ ("Text")) },
    { KEEP_OWN_FIELD (KEEP_FIELD_NUMBER, "/fontSize", N_ ("Font Size")), 1, INFINITY },
    { KEEP_OWN_FIELD (KEEP_FIELD_COLOR, "/color", N_ ("Colour")) },
    { KEEP_OWN_FIELD (KEEP_FIELD_NUMBER, "/size/w", N_ ("Width")), 0, INFINITY },
    { KEEP_OWN_FIELD (KEEP_FIELD_NUMBER, "/size/h", N_ ("Height")), 0, INFINITY },
    { KEEP_OWN_FIELD (KEEP_FIELD_POINT, "/points", N_ ("Points")), .is_list = TRUE },
    { KEEP_OWN_FIELD (KEEP_FIELD_NUMBER, "/rotation", N_ ("Rotation")), -INFINITY, INFINITY },
    { KEEP_OWN_FIELD (KEEP_FIELD_SWITCH, "/flipX", N_ ("Flipped Sideways")) },
    { KEEP_OWN_FIELD (KEEP_FIELD_SWITCH, "/flipY", N_ ("Upside Down")) },
    { KEEP_OWN_FIELD (KEEP_FIELD_NUMBER, "/order", N_ ("Drawing Order")), -INFINITY, INFINITY },
    { KEEP_OWN_FIELD (KEEP_FIELD_SWITCH, "/visible", N_ ("Visible")),
      .default_value = { "true", 4 } },
    { KEEP_OWN_FIELD (KEEP_FIELD_SWITCH, "/locked", N_ ("Locked in Place")) },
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

/* If not, it is drawn as its sprite or marker, just as that is. */
gboolean
keep_part_has_figure (const KeepPart *self)
{
  if (self->profile != NULL && keep_profile_has_games_layout (self->profile))
    return !keep_figure_layout_is_empty (
        keep_profile_get_figure_layout (self->profile, self->kind));
  return keep_part_find_figure_member (self).text != NULL;
}

/* How many of the units of its position make a tile, each way. */
KeepVector
keep_part_get_units (const KeepPart *self)
{
  double down = keep_profile_get_units_per_row (self->profile, self->kind);

  return (KeepVector){ keep_profile_get_units_per_tile (self->profile, self->kind),
                       self->profile->layout->is_y_up ? -down : down };
}

KeepJson
keep_figure_find_value (const KeepFigure *self, KeepFigureValue value)
{
  const char *pointer = self->layout->pointers[value];

  if (!self->layout->is_games)
    return keep_json_lookup (self->json, pointer + strlen (KEEP_FIGURE_POINTER));
  return pointer != NULL ? keep_json_lookup (self->record, pointer) : KEEP_JSON_NONE;
}

/* Just enough of a figure to find its values. */
static KeepFigure
open_figure (const KeepPart *part)
{
  return (KeepFigure){ .json = keep_part_find_figure_member (part),
                       .record = part->json,
                       .layout = keep_profile_get_figure_layout (part->profile, part->kind) };
}

static double
get_number (KeepJson value)
{
  double number = 0;

  return keep_json_get_double (value, &number) ? number : 0;
}

/* A game may write 0 and 1. */
static gboolean
get_switch (const KeepFigure *self, KeepFigureValue value, gboolean usual)
{
  KeepJson json = keep_figure_find_value (self, value);

  if (self->layout->is_games && keep_json_get_kind (json) == KEEP_JSON_NUMBER)
    return get_number (json) != 0;
  return keep_json_get_kind (json) == KEEP_JSON_BOOLEAN ? keep_json_is_true (json) : usual;
}

static gboolean
get_parts_switch (const KeepPart *part, KeepFigureValue value, gboolean usual)
{
  KeepFigure figure;

  if (part->profile == NULL)
    return usual;
  figure = open_figure (part);
  return get_switch (&figure, value, usual);
}

gboolean
keep_part_is_hidden (const KeepPart *self)
{
  return !get_parts_switch (self, KEEP_FIGURE_VISIBLE, TRUE);
}

gboolean
keep_part_is_locked (const KeepPart *self)
{
  return get_parts_switch (self, KEEP_FIGURE_LOCKED, FALSE);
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

double
keep_part_get_order (const KeepPart *self)
{
  KeepFigure figure = open_figure (self);

  return get_number (keep_figure_find_value (&figure, KEEP_FIGURE_ORDER));
}

/* A higher rank is drawn over a lower one. A game's own kinds rank as entities. */
static int
get_rank (KeepHandle handle)
{
  static const int ranks[KEEP_N_OWN_KINDS] = {
    [KEEP_KIND_STRUCTURES] = 1, [KEEP_KIND_RESOURCES] = 2, [KEEP_KIND_CONTAINERS] = 3,
    [KEEP_KIND_AREAS] = 4,      [KEEP_KIND_ENTITIES] = 5,  [KEEP_KIND_PLAYERS] = 6,
  };
  KeepKind kind = keep_handle_get_kind (handle);

  return ranks[kind < KEEP_N_OWN_KINDS ? kind : KEEP_KIND_ENTITIES];
}

/* Of two records with the same order, the greater is drawn over the other. */
int
keep_handle_compare_stacking (KeepHandle a, KeepHandle b)
{
  int difference = get_rank (a) - get_rank (b);

  return difference != 0 ? difference : (a > b) - (a < b);
}

static double
get_length (KeepJson value, double units)
{
  return fmax (-KEEP_MAX_FIGURE_SIDE, fmin (get_number (value) / units, KEEP_MAX_FIGURE_SIDE));
}

static double
get_side (const KeepFigure *self, KeepFigureValue value, double usual)
{
  double side = get_length (keep_figure_find_value (self, value),
                            value == KEEP_FIGURE_WIDTH ? self->units.x : fabs (self->units.y));

  return side > 0 ? side : usual;
}

/* A point is an object or a pair. */
static KeepJson
get_coordinate (KeepJson point, int axis)
{
  return keep_json_get_kind (point) == KEEP_JSON_ARRAY
             ? keep_json_element (point, axis)
             : keep_json_member (point, axis == 0 ? "x" : "y");
}

/* The KeepVector of each point of a polygon or a path, in its own coordinates. */
GArray *
keep_figure_list_points (const KeepFigure *self)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (KeepVector));

  for (KeepJsonIter iter = keep_json_iter (keep_figure_find_value (self, KEEP_FIGURE_POINTS));
       keep_figure_type_has_points (self->type) && keep_json_iter_next (&iter) &&
       iter.key.text == NULL;)
    {
      KeepVector point = { get_length (get_coordinate (iter.value, 0), self->units.x),
                           get_length (get_coordinate (iter.value, 1), self->units.y) };

      g_array_append_val (points, point);
    }
  return points;
}

static gboolean
names_shape (const KeepFigure *self, KeepJson shape, KeepFigureType type)
{
  const char *name = keep_figure_type_get_name (type);

  return self->layout->shape != NULL ? g_str_equal (self->layout->shape, name)
                                     : keep_json_is_string (shape, name);
}

static gboolean
has_two_points (const KeepFigure *self)
{
  return get_coordinate (keep_json_lookup (keep_figure_find_value (self, KEEP_FIGURE_POINTS), "/1"),
                         0)
             .text != NULL;
}

/* A polygon or a path with fewer than two points could not be seen, so it counts as no shape. */
static KeepFigureType
read_shape (const KeepFigure *self)
{
  KeepJson shape = keep_json_member (self->json, "shape");

  if (shape.text == NULL && self->layout->shape == NULL)
    return KEEP_FIGURE_MARKER;
  for (KeepFigureType type = KEEP_FIGURE_RECTANGLE; type <= KEEP_FIGURE_CAPSULE; type++)
    if (names_shape (self, shape, type) &&
        (!keep_figure_type_has_points (type) || has_two_points (self)))
      return type;
  return KEEP_FIGURE_MARKER;
}

/* A box reaches from its position the way that x and y grow. */
static void
measure_shape (KeepFigure *self)
{
  double width = get_side (self, KEEP_FIGURE_WIDTH, 1);
  double height = get_side (self, KEEP_FIGURE_HEIGHT, 1);
  KeepFigure at_origin = *self;

  at_origin.position = (KeepVector){ 0 };
  at_origin.rotation = 0;
  at_origin.aspect = 1;
  if (keep_figure_type_has_points (self->type))
    self->box = keep_figure_get_bounds (&at_origin);
  else if (self->layout->is_centred)
    self->box = (KeepBox){ -width / 2, -height / 2, width, height };
  else
    self->box = (KeepBox){ 0, self->units.y < 0 ? -height : 0, width, height };
}

/* An angle in radians is never exact, but a quarter turn should be. */
static double
read_rotation (const KeepFigure *self)
{
  double angle = get_number (keep_figure_find_value (self, KEEP_FIGURE_ROTATION));
  double turn = self->layout->units_per_turn;

  return turn == 360 ? fmod (angle, 360) : round (fmod (angle, turn) / turn * 360 * 100) / 100;
}

/* A shape that is no record's: @json also has its `x` and `y`. Its type is that of a marker if it
 * is none. */
KeepFigure
keep_figure_read_shape (KeepJson json, double pixels)
{
  KeepFigure figure = { .json = json,
                        .pixels = pixels,
                        .layout = keep_get_own_figure_layout (),
                        .units = { pixels, pixels } };

  figure.type = read_shape (&figure);
  figure.rotation = read_rotation (&figure);
  figure.position = (KeepVector){ get_length (get_coordinate (json, 0), pixels),
                                  get_length (get_coordinate (json, 1), pixels) };
  measure_shape (&figure);
  return figure;
}

static void
measure_sprite (KeepFigure *self, const KeepPart *part, const KeepSprite *sprite)
{
  KeepBox usual = keep_part_place_sprite (part, sprite);
  double width = get_side (self, KEEP_FIGURE_WIDTH, usual.width);
  double height = get_side (self, KEEP_FIGURE_HEIGHT, usual.height * self->aspect);

  self->type = KEEP_FIGURE_SPRITE;
  self->box = (KeepBox){ (usual.x - part->x) * width / usual.width,
                         (usual.y - part->y) * height / usual.height, width, height };
  self->flips_x = get_switch (self, KEEP_FIGURE_FLIP_X, FALSE);
  self->flips_y = get_switch (self, KEEP_FIGURE_FLIP_Y, FALSE);
}

KeepFigure
keep_part_get_figure (const KeepPart *self)
{
  KeepFigure figure = open_figure (self);
  const KeepSprite *sprite = NULL;

  figure.position = (KeepVector){ self->x, self->y };
  figure.pixels = self->profile->tile_size;
  figure.aspect = keep_profile_get_aspect (self->profile);
  figure.units = (KeepVector){ figure.pixels, figure.pixels };
  if (figure.layout->is_games)
    figure.units =
        (KeepVector){ keep_part_get_units (self).x, keep_part_get_units (self).y / figure.aspect };
  if (self->kind == KEEP_KIND_AREAS || self->kind == KEEP_KIND_CHUNKS)
    return figure;
  figure.type = read_shape (&figure);
  if (keep_figure_is_shape (&figure))
    measure_shape (&figure);
  else
    sprite = keep_part_find_sprite (self);
  if (sprite != NULL)
    measure_sprite (&figure, self, sprite);
  if (figure.type != KEEP_FIGURE_MARKER)
    figure.rotation = read_rotation (&figure);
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

  if (!self->is_placed || self->width > 0 || !keep_part_has_figure (self))
    return (KeepRect){ 0 };
  figure = keep_part_get_figure (self);
  radius =
      hypot (get_side (&figure, KEEP_FIGURE_WIDTH, 0), get_side (&figure, KEEP_FIGURE_HEIGHT, 0));
  box = keep_figure_is_shape (&figure)
            ? keep_figure_get_bounds (&figure)
            : (KeepBox){ self->x - radius, self->y - radius / figure.aspect, 2 * radius,
                         2 * radius / figure.aspect };
  return keep_rect_intersection (keep_box_get_cells (box), KEEP_RECT_EVERYWHERE);
}
