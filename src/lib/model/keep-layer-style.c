/* Reading how a layer and a room are drawn. A faulty value counts as absent. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "model/keep-layer-style.h"

/* These keep a layer that is moved within what a view can show. */
#define MOST_OFFSET 1000000
#define MOST_PARALLAX 100

const char *const keep_layer_type_names[] = { "tiles", "group", "image", "objects", NULL };

const char *const keep_blend_names[] = {
  "normal",      "add",        "multiply",   "screen",     "overlay",    "darken",    "lighten",
  "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion", NULL,
};

static const char *const render_orders[] = { "right-down", "right-up", "left-down", "left-up",
                                             NULL };

/* -1 if @value is none of the @names. */
static int
find_name (KeepJson value, const char *const *names)
{
  for (int i = 0; value.text != NULL && names[i] != NULL; i++)
    if (keep_json_is_string (value, names[i]))
      return i;
  return -1;
}

/* An entry with `terrain` has tiles, since a game may have a `type` of its own there. */
KeepLayerType
keep_layer_entry_get_type (KeepJson entry)
{
  int type = find_name (keep_json_member (entry, "type"), keep_layer_type_names);

  return type < 0 || keep_json_member (entry, "terrain").text != NULL ||
                 keep_json_is_string (keep_json_member (entry, "id"), KEEP_MAIN_LAYER_ID)
             ? KEEP_LAYER_TILES
             : (KeepLayerType) type;
}

/* Returns whether both numbers were read. */
static gboolean
read_pair (KeepJson json, double most, KeepVector *pair)
{
  double *const numbers[] = { &pair->x, &pair->y };
  int n_read = 0;

  for (int axis = 0; axis < 2; axis++)
    {
      double number;

      if (!keep_json_get_double (keep_json_member (json, axis == 0 ? "x" : "y"), &number) ||
          !(fabs (number) <= most))
        continue;
      *numbers[axis] = number;
      n_read++;
    }
  return n_read == 2;
}

KeepLayerStyle
keep_layer_style_read (KeepJson entry)
{
  KeepJson visible = keep_json_member (entry, "visible");
  int blend = find_name (keep_json_member (entry, "blend"), keep_blend_names);
  KeepLayerStyle style = {
    .opacity = 1,
    .is_visible = keep_json_get_kind (visible) != KEEP_JSON_BOOLEAN || keep_json_is_true (visible),
    .is_locked = keep_json_is_true (keep_json_member (entry, "locked")),
    .tint = KEEP_NO_TINT,
    .parallax = { 1, 1 },
    .blend = MAX (blend, 0),
  };

  keep_json_get_double (keep_json_member (entry, "opacity"), &style.opacity);
  style.opacity = CLAMP (style.opacity, 0, 1);
  keep_read_argb (keep_json_member (entry, "tint"), &style.tint);
  read_pair (keep_json_member (entry, "offset"), MOST_OFFSET, &style.offset);
  read_pair (keep_json_member (entry, "parallax"), MOST_PARALLAX, &style.parallax);
  return style;
}

static double
multiply_parallax (double a, double b)
{
  return CLAMP (a * b, -MOST_PARALLAX, MOST_PARALLAX);
}

KeepLayerStyle
keep_layer_style_inherit (KeepLayerStyle own, const KeepLayerStyle *group)
{
  return (KeepLayerStyle){
    own.opacity * group->opacity,
    own.is_visible && group->is_visible,
    own.is_locked || group->is_locked,
    keep_multiply_colors (own.tint, group->tint),
    { own.offset.x + group->offset.x, own.offset.y + group->offset.y },
    { multiply_parallax (own.parallax.x, group->parallax.x),
      multiply_parallax (own.parallax.y, group->parallax.y) },
    own.blend,
  };
}

gboolean
keep_layer_style_looks_alike (const KeepLayerStyle *a, const KeepLayerStyle *b)
{
  return a->opacity == b->opacity && a->is_visible == b->is_visible && a->tint == b->tint &&
         keep_vector_equal (a->offset, b->offset) && keep_vector_equal (a->parallax, b->parallax) &&
         a->blend == b->blend;
}

static gboolean
require_name (KeepJson value, const char *member, const char *const *names, GError **error)
{
  g_autofree char *list = g_strjoinv (", ", (char **) names);

  return find_name (value, names) >= 0 ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("A layer’s “%s” is one of %s"), member, list);
}

/* Refuses a value that would count as absent, or that a layer of this @type has no use for. */
gboolean
keep_layer_member_validate (KeepLayerType type, const char *name, KeepJson value, GError **error)
{
  gboolean is_for_images = g_str_equal (name, "image") || g_str_has_prefix (name, "repeat");
  gboolean is_for_objects = g_str_equal (name, "drawOrder") || g_str_equal (name, "color");
  int most = g_str_equal (name, "offset") ? MOST_OFFSET : MOST_PARALLAX;

  if ((is_for_images && type != KEEP_LAYER_IMAGE) || (is_for_objects && type != KEEP_LAYER_OBJECTS))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("A layer of this type has no “%s”"), name);
  if (g_str_equal (name, "tint") || g_str_equal (name, "color"))
    return keep_read_argb (value, &(guint32){ 0 }) ||
           keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("A colour is written as “#rrggbb” or “#rrggbbaa”"));
  if (g_str_equal (name, "offset") || g_str_equal (name, "parallax"))
    return read_pair (value, most, &(KeepVector){ 0 }) ||
           keep_fail (error, KEEP_ERROR_INVALID, _ ("A layer’s “%s” is two numbers within ±%d"),
                      name, most);
  if (g_str_equal (name, "blend"))
    return require_name (value, name, keep_blend_names, error);
  return !g_str_equal (name, "drawOrder") ||
         require_name (value, name, (const char *const[]){ "index", "topdown", NULL }, error);
}

KeepRoomLook
keep_room_look_read (KeepJson header)
{
  KeepJson json = keep_json_member (header, KEEP_FIGURE_MEMBER);
  int order = find_name (keep_json_member (json, "renderOrder"), render_orders);
  KeepRoomLook look = { .has_render_order = order >= 0,
                        .goes_left = order >= 2,
                        .goes_up = order % 2 == 1 };

  keep_read_argb (keep_json_member (json, "background"), &look.background);
  read_pair (keep_json_member (json, "parallaxOrigin"), MOST_OFFSET, &look.parallax_origin);
  return look;
}

gboolean
keep_room_look_equal (const KeepRoomLook *a, const KeepRoomLook *b)
{
  return a->background == b->background && a->has_render_order == b->has_render_order &&
         a->goes_left == b->goes_left && a->goes_up == b->goes_up &&
         keep_vector_equal (a->parallax_origin, b->parallax_origin);
}

/* The members of a room's look, as keep_figure_list_fields() gives those of a figure. */
const KeepTypedField *
keep_room_look_list_fields (void)
{
  static const KeepTypedField fields[] = {
    { KEEP_OWN_FIELD (KEEP_FIELD_COLOR, "/background", N_ ("Background")) },
    { KEEP_OWN_FIELD (KEEP_FIELD_CHOICE, "/renderOrder", N_ ("Tile Order")),
      .choices = (GStrv) render_orders },
    { KEEP_OWN_FIELD (KEEP_FIELD_NUMBER, "/parallaxOrigin/x", N_ ("Parallax Origin X")),
      -MOST_OFFSET, MOST_OFFSET },
    { KEEP_OWN_FIELD (KEEP_FIELD_NUMBER, "/parallaxOrigin/y", N_ ("Parallax Origin Y")),
      -MOST_OFFSET, MOST_OFFSET },
    { 0 },
  };

  return fields;
}
