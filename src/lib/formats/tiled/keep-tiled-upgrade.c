/* Brings a tree from any version of Tiled to one form: that of 1.12, except that a class's members
 * are a list of properties, as in TMX, where they have their types. */

#include "config.h"

#include "base/keep-error-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-properties-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "formats/tiled/keep-tiled-upgrade-private.h"
#include "formats/tiled/keep-tmx-forms-private.h"

/* Before 1.2, JSON had an object of values and one of types. */
static void
list_properties (JsonObject *owner, JsonObject *values, JsonObject *types)
{
  KEEP_TILED_FOREACH_MEMBER (name, values)
    {
      JsonObject *property = keep_tiled_append (owner, "properties");

      json_object_set_string_member (property, "name", name);
      keep_tiled_copy_member (property, "type", types, name);
      keep_tiled_copy_member (property, "value", values, name);
    }
}

/* The first versions wrote every value as a text. */
static void
convert_text (JsonObject *property, const char *type)
{
  double number = keep_tiled_get_number (property, "value", 0);

  if (g_str_equal (type, "bool"))
    json_object_set_boolean_member (property, "value", number != 0);
  else if (keep_is_one_of (type, "int float object") &&
           (number != 0 || keep_tiled_is_text (property, "value", "0")))
    keep_tiled_set_number (property, "value", number);
}

/* An item of a list may be a bare value. */
static void
wrap_items (JsonObject *property)
{
  g_autoptr (JsonNode) list = keep_tiled_take (property, "value");
  JsonArray *items =
      list != NULL && JSON_NODE_HOLDS_ARRAY (list) ? json_node_get_array (list) : NULL;

  keep_tiled_ensure_list (property, "value");
  for (guint i = 0; items != NULL && i < json_array_get_length (items); i++)
    {
      JsonNode *item = json_array_get_element (items, i);
      JsonObject *typed = keep_tiled_as_object (item);

      if (keep_tiled_has (typed, "value") ||
          keep_is_one_of (keep_tiled_get_text (typed, "type", ""), "class list"))
        keep_tiled_add (property, "value", json_object_ref (typed));
      else
        keep_tiled_put (keep_tiled_append (property, "value"), "value", json_node_copy (item));
    }
}

static void
upgrade_property (JsonObject *property)
{
  const char *type;

  if (keep_tiled_is_text (property, "type", ""))
    json_object_set_string_member (property, "type",
                                   keep_tiled_guess_type (keep_tiled_get (property, "value")));
  type = keep_tiled_get_text (property, "type", "");
  if (g_str_equal (type, "list"))
    wrap_items (property);
  else if (g_str_equal (type, "class"))
    {
      list_properties (property, keep_tiled_get_object (property, "value"), NULL);
      keep_tiled_remove (property, "value");
    }
  else if (keep_tiled_get_text (property, "value", NULL) != NULL)
    convert_text (property, type);
}

static JsonObject *
ensure_tile (JsonObject *tileset, GHashTable *by_id, const char *id)
{
  JsonObject *tile = g_hash_table_lookup (by_id, id);

  if (tile == NULL)
    {
      tile = keep_tiled_append (tileset, "tiles");
      keep_tiled_set_number (tile, "id", g_ascii_strtod (id, NULL));
      g_hash_table_insert (by_id, (char *) id, tile);
    }
  return tile;
}

/* Before 1.2, JSON had the tiles, their properties and those's types in an object each. */
static void
list_tiles (JsonObject *tileset)
{
  g_autoptr (JsonNode) old =
      keep_tiled_get_object (tileset, "tiles") != NULL ? keep_tiled_take (tileset, "tiles") : NULL;
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);
  JsonObject *values = keep_tiled_get_object (tileset, "tileproperties");
  JsonObject *types = keep_tiled_get_object (tileset, "tilepropertytypes");

  KEEP_TILED_FOREACH_MEMBER (id, keep_tiled_as_object (old))
    {
      JsonObject *given = keep_tiled_get_object (keep_tiled_as_object (old), id);
      JsonObject *tile = ensure_tile (tileset, by_id, id);

      KEEP_TILED_FOREACH_MEMBER (name, given)
        keep_tiled_copy_member (tile, name, given, name);
    }
  KEEP_TILED_FOREACH_MEMBER (id, values)
    list_properties (ensure_tile (tileset, by_id, id), keep_tiled_get_object (values, id),
                     keep_tiled_get_object (types, id));
  keep_tiled_remove (tileset, "tileproperties tilepropertytypes");
}

/* From a list, or from a text with commas. A number that is left out becomes @absent. */
static void
read_numbers (JsonObject *object, const char *name, gint64 absent, gint64 *numbers, guint n_numbers)
{
  g_autofree char *json = keep_tiled_dup_node_json (keep_tiled_get (object, name));
  g_auto (GStrv) parts = g_strsplit (g_strdelimit (json, "[]\"", ' '), ",", -1);

  for (guint i = 0; i < n_numbers; i++)
    if (i >= g_strv_length (parts) ||
        !g_ascii_string_to_signed (g_strstrip (parts[i]), 10, 0, G_MAXUINT8, &numbers[i], NULL))
      numbers[i] = absent;
}

static void
set_wang_id (JsonObject *tile, const gint64 spots[8])
{
  JsonArray *list = json_array_new ();

  for (int i = 0; i < 8; i++)
    json_array_add_int_element (list, spots[i]);
  json_object_set_array_member (tile, "wangid", list);
}

/* Before 1.5, a tileset had one list of terrains, and each tile named four of them. */
static void
upgrade_terrains (JsonObject *tileset)
{
  g_autoptr (JsonObject) later = NULL;
  JsonObject *set;

  if (keep_tiled_count (tileset, "terrains") == 0)
    return;
  later = json_object_new ();
  keep_tiled_put (later, "wangsets", keep_tiled_take (tileset, "wangsets"));
  set = keep_tiled_append (tileset, "wangsets");
  KEEP_TILED_FOREACH (other, later, "wangsets")
    keep_tiled_add (tileset, "wangsets", json_object_ref (other));
  json_object_set_string_member (set, "name", "Terrains");
  json_object_set_string_member (set, "type", "corner");
  keep_tiled_put (set, "colors", keep_tiled_take (tileset, "terrains"));
  KEEP_TILED_FOREACH (tile, tileset, "tiles")
    if (keep_tiled_has (tile, "terrain"))
      {
        JsonObject *marked = keep_tiled_append (set, "wangtiles");
        gint64 corners[4];

        read_numbers (tile, "terrain", -1, corners, 4);
        keep_tiled_copy_member (marked, "tileid", tile, "id");
        set_wang_id (marked, (const gint64[]){ 0, corners[1] + 1, 0, corners[3] + 1, 0,
                                               corners[2] + 1, 0, corners[0] + 1 });
        keep_tiled_remove (tile, "terrain");
      }
}

/* Before 1.5, edges and corners had a list of colours each, and TMX a digit for each spot. */
static void
upgrade_wang_set (JsonObject *set)
{
  guint n_edges = keep_tiled_count (set, "edgecolors");
  guint n_corners = keep_tiled_count (set, "cornercolors");

  KEEP_TILED_FOREACH (color, set, "edgecolors")
    keep_tiled_add (set, "colors", json_object_ref (color));
  KEEP_TILED_FOREACH (color, set, "cornercolors")
    keep_tiled_add (set, "colors", json_object_ref (color));
  keep_tiled_remove (set, "edgecolors cornercolors");
  if ((n_edges > 0) != (n_corners > 0))
    json_object_set_string_member (set, "type", n_edges > 0 ? "edge" : "corner");
  KEEP_TILED_FOREACH (tile, set, "wangtiles")
    {
      const char *text = keep_tiled_get_text (tile, "wangid", ",");
      gint64 spots[8];

      read_numbers (tile, "wangid", 0, spots, 8);
      for (int i = 0; i < 8; i++)
        {
          if (strchr (text, ',') == NULL)
            spots[i] = (gint64) (g_ascii_strtoull (text, NULL, 16) >> 4 * i & 15);
          spots[i] += i % 2 == 1 && spots[i] > 0 ? n_edges : 0;
        }
      set_wang_id (tile, spots);
      keep_tiled_remove (tile, "hflip vflip dflip");
    }
}

/* Before 0.15, an image layer had a position in place of an offset. */
static void
upgrade_image_layer (JsonObject *layer)
{
  if (!keep_tiled_is_on (layer, "offsetx") && !keep_tiled_is_on (layer, "offsety"))
    {
      keep_tiled_put (layer, "offsetx", keep_tiled_take (layer, "x"));
      keep_tiled_put (layer, "offsety", keep_tiled_take (layer, "y"));
    }
}

/* Tiled takes a number that is written as a text. One such as "1,5" would be misread. */
static void
parse_numbers (JsonObject *object, GError **error)
{
  KEEP_TILED_FOREACH_MEMBER (name, object)
    {
      g_autofree char *text = g_strdup (keep_tiled_get_text (object, name, NULL));
      char *end = NULL;
      double number;

      if (text == NULL || keep_tmx_get_attribute_type (name) != KEEP_JSON_NUMBER ||
          *g_strstrip (text) == '\0')
        continue;
      number = g_ascii_strtod (text, &end);
      if (*end == '\0')
        keep_tiled_set_number (object, name, number);
      else if (*error == NULL && !keep_is_one_of (name, "id tile"))
        keep_set_error (error, KEEP_ERROR_SYNTAX, _ ("“%s” must be a number, and is “%s”"), name,
                        text);
    }
}

static void
upgrade_one (JsonObject *object, const char *role, gpointer user_data)
{
  const char *key = keep_tiled_get_text (object, "transparentcolor", "#");
  g_autofree char *color = *key != '#' ? g_strconcat ("#", key, NULL) : NULL;

  if (!g_str_equal (role, "properties"))
    parse_numbers (object, user_data);
  if (g_str_equal (role, "world"))
    KEEP_TILED_FOREACH (map, object, "maps")
      parse_numbers (map, user_data);
  if (keep_tiled_get_object (object, "properties") != NULL)
    {
      g_autoptr (JsonNode) values = keep_tiled_take (object, "properties");

      list_properties (object, json_node_get_object (values),
                       keep_tiled_get_object (object, "propertytypes"));
    }
  keep_tiled_remove (object, "propertytypes");
  if (color != NULL)
    json_object_set_string_member (object, "transparentcolor", color);
  /* Only 1.9 said "class" here. */
  if (keep_is_one_of (role, "objects object tiles") && !keep_tiled_is_text (object, "class", ""))
    keep_tiled_put (object, "type", keep_tiled_take (object, "class"));
  if (g_str_equal (role, "properties"))
    upgrade_property (object);
  else if (g_str_equal (role, "wangsets"))
    upgrade_wang_set (object);
  else if (g_str_equal (role, "layers") && keep_tiled_is_text (object, "type", "imagelayer"))
    upgrade_image_layer (object);
  else if (keep_is_one_of (role, "tilesets tileset"))
    {
      list_tiles (object);
      upgrade_terrains (object);
    }
}

/* @role is as in keep_tiled_walk(). */
gboolean
keep_tiled_upgrade (JsonObject *root, const char *role, GError **error)
{
  GError *fault = NULL;

  keep_tiled_walk (root, role, upgrade_one, &fault);
  if (fault != NULL)
    g_propagate_error (error, fault);
  return fault == NULL;
}
