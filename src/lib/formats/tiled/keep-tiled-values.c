/* Values of a Tiled file's tree, whichever format gave it. Each function takes NULL for an object.
 */

#include "config.h"

#include <math.h>

#include "base/keep-text.h"
#include "formats/tiled/keep-tiled-private.h"
#include "formats/tiled/keep-tiled-values-private.h"

static JsonNode *
get_node (JsonObject *object, const char *name, JsonNodeType type)
{
  JsonNode *node = object != NULL ? json_object_get_member (object, name) : NULL;

  return node != NULL && JSON_NODE_TYPE (node) == type ? node : NULL;
}

JsonObject *
keep_tiled_get_object (JsonObject *object, const char *name)
{
  JsonNode *node = get_node (object, name, JSON_NODE_OBJECT);

  return node != NULL ? json_node_get_object (node) : NULL;
}

JsonArray *
keep_tiled_get_list (JsonObject *object, const char *name)
{
  JsonNode *node = get_node (object, name, JSON_NODE_ARRAY);

  return node != NULL ? json_node_get_array (node) : NULL;
}

/* The next object of the list @name from @index on, which it advances; NULL at the end. */
JsonObject *
keep_tiled_next (JsonObject *object, const char *name, guint *index)
{
  JsonArray *list = keep_tiled_get_list (object, name);

  while (list != NULL && *index < json_array_get_length (list))
    if (JSON_NODE_HOLDS_OBJECT (json_array_get_element (list, (*index)++)))
      return json_array_get_object_element (list, *index - 1);
  return NULL;
}

const char *
keep_tiled_get_text (JsonObject *object, const char *name, const char *usual)
{
  JsonNode *node = get_node (object, name, JSON_NODE_VALUE);

  return node != NULL && json_node_get_value_type (node) == G_TYPE_STRING
             ? json_node_get_string (node)
             : usual;
}

/* Also for true and false. */
double
keep_tiled_get_number (JsonObject *object, const char *name, double usual)
{
  JsonNode *node = get_node (object, name, JSON_NODE_VALUE);
  const char *text = keep_tiled_get_text (object, name, NULL);
  double number = usual;

  if (text != NULL)
    number = g_str_equal (text, "true") ? 1 : g_ascii_strtod (text, NULL);
  else if (node != NULL)
    number = json_node_get_double (node);
  return isfinite (number) ? number : usual;
}

/* The result is clamped to the range of cells, sizes and tiles. */
gint64
keep_tiled_get_int (JsonObject *object, const char *name)
{
  return (gint64) fmin (fmax (keep_tiled_get_number (object, name, 0), G_MININT32), G_MAXUINT32);
}

/* The last property of that name, whose member "value" has it. */
JsonObject *
keep_tiled_find_property (JsonObject *object, const char *name)
{
  JsonObject *found = NULL;
  guint i = 0;

  for (JsonObject *property; (property = keep_tiled_next (object, "properties", &i)) != NULL;)
    if (g_str_equal (keep_tiled_get_text (property, "name", ""), name))
      found = property;
  return found;
}

/* One more member of the object that @out ends in. */
void
keep_append_number (GString *out, const char *name, double number)
{
  g_autofree char *text = keep_text_dup_number (isfinite (number) ? number : 0);

  keep_json_append (out, "~%s:%j", name, keep_json_wrap (text));
}

/* Not with json-glib's writer, which makes 36.600000000000001 of 36.6. */
static void
append_member (GString *out, JsonObject *object, const char *member, const char *name)
{
  JsonNode *node = json_object_get_member (object, member);
  g_autoptr (GList) members = node != NULL && JSON_NODE_HOLDS_OBJECT (node)
                                  ? json_object_get_members (json_node_get_object (node))
                                  : NULL;
  g_autofree char *text = node != NULL ? json_to_string (node, FALSE) : NULL;

  if (members != NULL)
    keep_json_append (out, "~%s:{", name);
  for (const GList *link = members; link != NULL; link = link->next)
    append_member (out, json_node_get_object (node), link->data, link->data);
  if (members != NULL)
    g_string_append_c (out, '}');
  else if (keep_tiled_get_text (object, member, NULL) != NULL)
    keep_json_append (out, "~%s:%s", name, keep_tiled_get_text (object, member, NULL));
  else if (node != NULL && json_node_get_value_type (node) == G_TYPE_DOUBLE)
    keep_append_number (out, name, json_node_get_double (node));
  else
    keep_json_append (out, "~%s:%j", name, keep_json_wrap (text));
}

/* Appends an object with the properties of @object by their types, less our own. */
void
keep_tiled_append_properties (GString *out, JsonObject *object)
{
  guint i = 0;

  g_string_append_c (out, '{');
  for (JsonObject *property; (property = keep_tiled_next (object, "properties", &i)) != NULL;)
    {
      const char *name = keep_tiled_get_text (property, "name", "");
      const char *type = keep_tiled_get_text (property, "type", "string");

      if (g_str_has_prefix (name, "tilekeep:"))
        continue;
      if (g_str_equal (type, "bool"))
        keep_json_append (out, "~%s:%b", name, keep_tiled_get_number (property, "value", 0) != 0);
      else if (g_str_equal (type, "int") || g_str_equal (type, "float") ||
               g_str_equal (type, "object"))
        keep_append_number (out, name, keep_tiled_get_number (property, "value", 0));
      else if (g_str_equal (type, "class") && keep_tiled_get_object (property, "value") == NULL)
        {
          keep_json_append (out, "~%s:", name);
          keep_tiled_append_properties (out, property);
        }
      else
        append_member (out, property, "value", name);
    }
  g_string_append_c (out, '}');
}

/* How a file in @folder names @path. Both are absolute. */
char *
keep_path_dup_relative (const char *path, const char *folder)
{
  g_autofree char *common = g_strconcat (folder, "/", NULL);
  g_autoptr (GString) relative = g_string_new (NULL);

  while (strlen (common) > 1 && !g_str_has_prefix (path, common))
    {
      common[strlen (common) - 1] = '\0';
      strrchr (common, '/')[1] = '\0';
      g_string_append (relative, "../");
    }
  /* A file that shares only the root with the folder is unlikely to move with it, so its path stays
   * absolute. */
  return strlen (common) > 1 ? g_strconcat (relative->str, path + strlen (common), NULL)
                             : g_strdup (path);
}
