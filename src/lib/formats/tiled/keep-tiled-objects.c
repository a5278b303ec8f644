/* A map's objects as records. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-tiled-map-private.h"
#include "formats/tiled/keep-tiled-objects-private.h"
#include "formats/tiled/keep-tiled-private.h"
#include "formats/tiled/keep-tiled-values-private.h"
#include "model/keep-part.h"
#include "profile/keep-profile-private.h"

/* The name of its sprite in the proposed profile; NULL unless it is a tile. */
char *
keep_map_object_dup_sprite (const KeepMapObject *self, const KeepTiledMap *map)
{
  return keep_tiled_map_find_tileset (map, self->gid) != NULL
             ? g_strdup_printf ("tile-%u-%dx%d", self->gid & KEEP_GID_NUMBER,
                                (int) keep_tiled_get_int (self->json, "width"),
                                (int) keep_tiled_get_int (self->json, "height"))
             : NULL;
}

/* Tiled 1.9 says "class" for what others call "type". */
static const char *
get_type (const KeepMapObject *self)
{
  return keep_tiled_get_text (self->json, "class", keep_tiled_get_text (self->json, "type", ""));
}

/* The JSON that an exported object carries; NULL for any other. */
const char *
keep_map_object_get_carried (const KeepMapObject *self)
{
  return keep_tiled_get_text (keep_tiled_find_property (self->json, KEEP_PROPERTY_JSON), "value",
                              NULL);
}

/* An export says it as the object's type, and has a layer for each. */
KeepKind
keep_map_object_get_kind (const KeepMapObject *self, KeepProfile *profile)
{
  KeepKind kind = KEEP_KIND_ENTITIES;

  if (keep_map_object_get_carried (self) == NULL ||
      !keep_profile_find_kind (profile, get_type (self), &kind))
    keep_profile_find_kind (profile, self->layer, &kind);
  return kind != KEEP_KIND_CHUNKS ? kind : KEEP_KIND_ENTITIES;
}

/* The id in the JSON that it carries, as JSON; NULL if it has none. */
char *
keep_map_object_dup_id (const KeepMapObject *self, KeepProfile *profile)
{
  KeepJson json;

  if (keep_map_object_get_carried (self) == NULL ||
      !keep_json_parse (keep_map_object_get_carried (self), -1, &json, NULL))
    return NULL;
  return keep_json_dup_strict (keep_profile_find_field (
      profile, keep_map_object_get_kind (self, profile), json, KEEP_ROLE_ID));
}

static void
append_points (GString *out, JsonObject *object, const char *shape)
{
  g_auto (GStrv) numbers = g_strsplit_set (
      keep_tiled_get_text (keep_tiled_get_object (object, shape), "points", ""), " ,", -1);
  guint i = 0;

  keep_json_append (out, ",'points':[");
  for (gsize j = 0; numbers[j] != NULL && numbers[j + 1] != NULL; j += 2)
    {
      keep_json_append (out, "~{");
      keep_append_number (out, "x", g_ascii_strtod (numbers[j], NULL));
      keep_append_number (out, "y", g_ascii_strtod (numbers[j + 1], NULL));
      g_string_append_c (out, '}');
    }
  for (JsonObject *point; (point = keep_tiled_next (object, shape, &i)) != NULL;)
    {
      keep_json_append (out, "~{");
      keep_append_number (out, "x", keep_tiled_get_number (point, "x", 0));
      keep_append_number (out, "y", keep_tiled_get_number (point, "y", 0));
      g_string_append_c (out, '}');
    }
  g_string_append_c (out, ']');
}

/* Appends what a record has no member for. The object's id is kept, since other objects' properties
 * may refer to it. */
static void
append_rest (GString *out, const KeepMapObject *self)
{
  static const char *const shapes[] = { "point", "ellipse", "text", "polygon", "polyline" };

  keep_json_append (out, "~'tiled':{'id':%l,'layer':%s", keep_tiled_get_int (self->json, "id"),
                    self->layer);
  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    if (json_object_has_member (self->json, shapes[i]) &&
        keep_tiled_get_number (self->json, shapes[i], 1) != 0)
      {
        keep_json_append (out, ",'shape':%s", shapes[i]);
        if (g_str_has_prefix (shapes[i], "poly"))
          append_points (out, self->json, shapes[i]);
        else if (g_str_equal (shapes[i], "text"))
          keep_json_append (
              out, ",'text':%s",
              keep_tiled_get_text (keep_tiled_get_object (self->json, "text"), "text", ""));
        break;
      }
  if (self->gid != 0)
    keep_json_append (out, ",'gid':%l", (gint64) self->gid);
  keep_json_append (
      out, keep_tiled_get_number (self->json, "visible", 1) != 0 ? "}" : ",'visible':false}");
}

static char *
dup_plain (const KeepMapObject *self, const char *sprite)
{
  GString *out = g_string_new ("{");

  if (*keep_tiled_get_text (self->json, "name", "") != '\0')
    keep_json_append (out, "'name':%s", keep_tiled_get_text (self->json, "name", ""));
  if (*get_type (self) != '\0')
    keep_json_append (out, "~'type':%s", get_type (self));
  if (sprite != NULL)
    keep_json_append (out, "~'sprite':%s", sprite);
  if (keep_tiled_get_number (self->json, "width", 0) != 0 ||
      keep_tiled_get_number (self->json, "height", 0) != 0)
    {
      keep_json_append (out, "~'size':{");
      keep_append_number (out, "w", keep_tiled_get_number (self->json, "width", 0));
      keep_append_number (out, "h", keep_tiled_get_number (self->json, "height", 0));
      g_string_append_c (out, '}');
    }
  if (keep_tiled_get_number (self->json, "rotation", 0) != 0)
    keep_append_number (out, "rot", keep_tiled_get_number (self->json, "rotation", 0));
  append_rest (out, self);
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}

/* Sets a value in @text, which becomes NULL if that fails, and may be already. */
void
keep_text_set (char **text, const char *pointer, const char *value, GError **error)
{
  g_autofree char *before = *text;

  *text = before != NULL
              ? keep_json_set_with_parents (keep_json_wrap (before), pointer, value, error)
              : NULL;
}

/* Likewise, the member @name of the object at @pointer. */
void
keep_text_set_number (
    char **text, const char *pointer, const char *name, double number, GError **error)
{
  g_autofree char *member = keep_json_pointer_append (pointer, name);
  g_autofree char *value = keep_text_dup_number (isfinite (number) ? number : 0);

  keep_text_set (text, member, value, error);
}

/* Gives a record's text the properties that the object has of its own. */
void
keep_map_object_add_properties (const KeepMapObject *self, char **text, GError **error)
{
  g_autoptr (GString) properties = g_string_new (NULL);

  keep_tiled_append_properties (properties, self->json);
  for (KeepJsonIter iter = keep_json_iter (keep_json_wrap (properties->str));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, "/properties");
      g_autofree char *value = keep_json_dup_strict (iter.value);

      keep_text_set (text, pointer, value, error);
    }
}

/* The JSON that it carries, checked. */
char *
keep_map_object_dup_carried (const KeepMapObject *self, GError **error)
{
  KeepJson json;

  if (keep_json_parse (keep_map_object_get_carried (self), -1, &json, error) &&
      (keep_json_get_kind (json) == KEEP_JSON_OBJECT ||
       keep_fail (error, KEEP_ERROR_SYNTAX, _ ("A record must be a JSON object"))))
    return keep_json_dup_strict (json);
  g_prefix_error (error, _ ("The property “%s” of object %d: "), KEEP_PROPERTY_JSON,
                  (int) keep_tiled_get_int (self->json, "id"));
  return NULL;
}

/* Moves a record's text to where the object is, in a map whose corner is that of @cells. */
void
keep_map_object_place (const KeepMapObject *self,
                       const KeepTiledMap *map,
                       KeepProfile *profile,
                       KeepRect cells,
                       KeepKind kind,
                       char **text,
                       GError **error)
{
  const char *position = keep_part_get_position_pointer (&(KeepPart){ .kind = kind }, profile);
  const double places[] = { self->x, self->y };
  const double corner[] = { (double) cells.x, (double) cells.y };

  for (int axis = 0; axis < 2 && *text != NULL; axis++)
    {
      double tile_side =
          keep_tiled_get_number (map->json, axis == 0 ? "tilewidth" : "tileheight", 1);
      double side = keep_tiled_get_number (self->json, axis == 0 ? "width" : "height", 0);
      double units = kind == KEEP_KIND_AREAS ? 1 : profile->tile_size;
      double place = corner[axis] * units + places[axis] * (units / tile_side);

      /* Rounding to a thousandth hides floating-point noise. */
      keep_text_set_number (text, position, axis == 0 ? "x" : "y",
                            kind == KEEP_KIND_AREAS ? round (place) : round (place * 1000) / 1000,
                            error);
      if (kind == KEEP_KIND_AREAS)
        keep_text_set_number (text, "/size", axis == 0 ? "w" : "h",
                              fmax (round (side / tile_side), 1), error);
    }
}

/* Adds it as a new record. @id, as JSON, replaces any that it carries, and may be NULL. */
gboolean
keep_transaction_add_object (KeepTransaction *self,
                             const KeepTiledMap *map,
                             const KeepMapObject *object,
                             KeepRect cells,
                             const char *id,
                             GError **error)
{
  KeepProfile *profile = keep_transaction_get_snapshot (self)->profile;
  KeepKind kind = keep_map_object_get_kind (object, profile);
  g_autofree char *sprite = keep_map_object_dup_sprite (object, map);
  g_autofree char *text =
      keep_map_object_get_carried (object) != NULL
          ? keep_map_object_dup_carried (object, error)
          : dup_plain (object, keep_profile_find_sprite (profile, sprite) != NULL ? sprite : NULL);

  if (id != NULL && keep_profile_get_pointer (profile, kind, KEEP_ROLE_ID) != NULL)
    keep_text_set (&text, keep_profile_get_pointer (profile, kind, KEEP_ROLE_ID), id, error);
  keep_map_object_place (object, map, profile, cells, kind, &text, error);
  keep_map_object_add_properties (object, &text, error);
  if (text != NULL && keep_map_object_get_carried (object) == NULL)
    keep_profile_put_versions (profile, kind, &text);
  return text != NULL && keep_transaction_add_record (self, kind, text, error) != 0;
}
