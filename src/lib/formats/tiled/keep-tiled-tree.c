/* Reading and building the tree of a Tiled file. Each function that only reads takes NULL for an
 * object, and a value of the wrong type counts as absent. */

#include "config.h"

#include <math.h>

#include "formats/tiled/keep-tiled-tree-private.h"

static JsonNode *
get_typed (JsonObject *object, const char *name, JsonNodeType type)
{
  JsonNode *node = keep_tiled_get (object, name);

  return node != NULL && JSON_NODE_TYPE (node) == type ? node : NULL;
}

JsonNode *
keep_tiled_get (JsonObject *object, const char *name)
{
  return object != NULL ? json_object_get_member (object, name) : NULL;
}

gboolean
keep_tiled_has (JsonObject *object, const char *name)
{
  return keep_tiled_get (object, name) != NULL;
}

JsonObject *
keep_tiled_as_object (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

JsonObject *
keep_tiled_get_object (JsonObject *object, const char *name)
{
  return keep_tiled_as_object (keep_tiled_get (object, name));
}

JsonArray *
keep_tiled_get_list (JsonObject *object, const char *name)
{
  JsonNode *node = get_typed (object, name, JSON_NODE_ARRAY);

  return node != NULL ? json_node_get_array (node) : NULL;
}

guint
keep_tiled_count (JsonObject *object, const char *name)
{
  JsonArray *list = keep_tiled_get_list (object, name);

  return list != NULL ? json_array_get_length (list) : 0;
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

/* For KEEP_TILED_FOREACH_MEMBER. */
KeepNames
keep_tiled_list_names (JsonObject *object)
{
  GList *all = object != NULL ? json_object_get_members (object) : NULL;

  return (KeepNames){ all, all };
}

const char *
keep_names_next (KeepNames *self)
{
  const char *name = self->next != NULL ? self->next->data : NULL;

  self->next = g_list_next (self->next);
  return name;
}

void
keep_names_clear (KeepNames *self)
{
  g_list_free (self->all);
}

gboolean
keep_tiled_is_empty (JsonObject *object)
{
  return object == NULL || json_object_get_size (object) == 0;
}

/* G_TYPE_INVALID for no node. */
GType
keep_tiled_get_value_type (JsonNode *node)
{
  return node != NULL ? json_node_get_value_type (node) : G_TYPE_INVALID;
}

gboolean
keep_tiled_is_number (JsonNode *node)
{
  return keep_tiled_get_value_type (node) == G_TYPE_INT64 ||
         keep_tiled_get_value_type (node) == G_TYPE_DOUBLE;
}

const char *
keep_tiled_get_text (JsonObject *object, const char *name, const char *usual)
{
  JsonNode *node = keep_tiled_get (object, name);

  return keep_tiled_get_value_type (node) == G_TYPE_STRING ? json_node_get_string (node) : usual;
}

gboolean
keep_tiled_is_text (JsonObject *object, const char *name, const char *text)
{
  return g_str_equal (keep_tiled_get_text (object, name, ""), text);
}

/* Also for true and false, and for a number that is written as a text. */
double
keep_tiled_get_number (JsonObject *object, const char *name, double usual)
{
  JsonNode *node = get_typed (object, name, JSON_NODE_VALUE);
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

gboolean
keep_tiled_is_on (JsonObject *object, const char *name)
{
  return keep_tiled_get_number (object, name, 0) != 0;
}

/* The last object of the list @list whose member @member is @text. */
JsonObject *
keep_tiled_find (JsonObject *object, const char *list, const char *member, const char *text)
{
  JsonObject *found = NULL;

  KEEP_TILED_FOREACH (item, object, list)
    if (keep_tiled_is_text (item, member, text))
      found = item;
  return found;
}

/* The property of that name, whose member "value" has it. */
JsonObject *
keep_tiled_find_property (JsonObject *object, const char *name)
{
  return keep_tiled_find (object, "properties", "name", name);
}

/* NULL unless it has that property, as a text. */
const char *
keep_tiled_get_property (JsonObject *object, const char *name)
{
  return keep_tiled_get_text (keep_tiled_find_property (object, name), "value", NULL);
}

void
keep_tiled_add_property (JsonObject *object, const char *name, const char *text)
{
  JsonObject *property = keep_tiled_append (object, "properties");

  json_object_set_string_member (property, "name", name);
  json_object_set_string_member (property, "type", "string");
  json_object_set_string_member (property, "value", text);
}

/* A whole number becomes an integer, so that it has one form however it was written. */
JsonNode *
keep_tiled_new_number (double number)
{
  if (number == floor (number) && fabs (number) < 0x1p53)
    return json_node_init_int (json_node_alloc (), (gint64) number);
  return json_node_init_double (json_node_alloc (), isfinite (number) ? number : 0);
}

void
keep_tiled_set_number (JsonObject *object, const char *name, double number)
{
  json_object_set_member (object, name, keep_tiled_new_number (number));
}

/* Sets the member to an object of two numbers, whose names are the two letters of @axes. */
void
keep_tiled_set_pair (
    JsonObject *object, const char *name, const char *axes, double first, double second)
{
  JsonObject *pair = keep_tiled_ensure_object (object, name);

  keep_tiled_set_number (pair, (const char[]){ axes[0], '\0' }, first);
  keep_tiled_set_number (pair, (const char[]){ axes[1], '\0' }, second);
}

/* Takes @node, and does nothing without one. */
void
keep_tiled_put (JsonObject *object, const char *name, JsonNode *node)
{
  if (node != NULL)
    json_object_set_member (object, name, node);
}

/* Takes @value, which is left out if it is empty. */
void
keep_tiled_put_object (JsonObject *object, const char *name, JsonObject *value)
{
  if (!keep_tiled_is_empty (value))
    json_object_set_object_member (object, name, json_object_ref (value));
  g_clear_pointer (&value, json_object_unref);
}

/* Removes the member, and returns it; NULL if there is none. */
JsonNode *
keep_tiled_take (JsonObject *object, const char *name)
{
  JsonNode *node = keep_tiled_get (object, name);

  if (node == NULL)
    return NULL;
  node = json_node_copy (node);
  json_object_remove_member (object, name);
  return node;
}

/* @names are separated by spaces. */
void
keep_tiled_remove (JsonObject *object, const char *names)
{
  for (const char *at = names; object != NULL && *at != '\0'; at += strspn (at, " "))
    {
      g_autofree char *name = g_strndup (at, strcspn (at, " "));

      json_object_remove_member (object, name);
      at += strlen (name);
    }
}

/* Whether @name is one of @names, which are separated by spaces. */
gboolean
keep_is_one_of (const char *name, const char *names)
{
  gsize length = strlen (name);

  for (const char *at = names; length > 0 && (at = strstr (at, name)) != NULL; at++)
    if ((at == names || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
      return strchr (name, ' ') == NULL;
  return FALSE;
}

JsonObject *
keep_tiled_ensure_object (JsonObject *object, const char *name)
{
  if (keep_tiled_get_object (object, name) == NULL)
    json_object_set_object_member (object, name, json_object_new ());
  return keep_tiled_get_object (object, name);
}

JsonArray *
keep_tiled_ensure_list (JsonObject *object, const char *name)
{
  if (keep_tiled_get_list (object, name) == NULL)
    json_object_set_array_member (object, name, json_array_new ());
  return keep_tiled_get_list (object, name);
}

/* Takes @item, and adds it to the list @name. */
void
keep_tiled_add (JsonObject *object, const char *name, JsonObject *item)
{
  json_array_add_object_element (keep_tiled_ensure_list (object, name), item);
}

/* A new, empty object at the end of the list @name. */
JsonObject *
keep_tiled_append (JsonObject *object, const char *name)
{
  JsonObject *item = json_object_new ();

  keep_tiled_add (object, name, item);
  return item;
}

/* With all that is in it, unlike json_node_copy(). NULL for NULL. */
JsonNode *
keep_tiled_copy_node (JsonNode *node)
{
  JsonNode *copy;

  if (node == NULL || JSON_NODE_HOLDS_VALUE (node) || JSON_NODE_HOLDS_NULL (node))
    return node != NULL ? json_node_copy (node) : NULL;
  copy = json_node_new (JSON_NODE_TYPE (node));
  if (JSON_NODE_HOLDS_OBJECT (node))
    {
      json_node_take_object (copy, keep_tiled_copy (json_node_get_object (node), ""));
      return copy;
    }
  json_node_take_array (copy, json_array_new ());
  for (guint i = 0; i < json_array_get_length (json_node_get_array (node)); i++)
    json_array_add_element (
        json_node_get_array (copy),
        keep_tiled_copy_node (json_array_get_element (json_node_get_array (node), i)));
  return copy;
}

/* Likewise, without the members @left_out, whose names are separated by spaces. Empty for NULL. */
JsonObject *
keep_tiled_copy (JsonObject *object, const char *left_out)
{
  JsonObject *copy = json_object_new ();

  KEEP_TILED_FOREACH_MEMBER (name, object)
    if (!keep_is_one_of (name, left_out))
      keep_tiled_copy_member (copy, name, object, name);
  return copy;
}

/* Does nothing if @from lacks the member. */
void
keep_tiled_copy_member (JsonObject *to, const char *name, JsonObject *from, const char *member)
{
  keep_tiled_put (to, name, keep_tiled_copy_node (keep_tiled_get (from, member)));
}

gboolean
keep_tiled_equal_objects (JsonObject *a, JsonObject *b)
{
  KEEP_TILED_FOREACH_MEMBER (name, a)
    if (!keep_tiled_equal (keep_tiled_get (a, name), keep_tiled_get (b, name)))
      return FALSE;
  return json_object_get_size (a) == json_object_get_size (b);
}

static gboolean
have_equal_items (JsonArray *a, JsonArray *b)
{
  if (json_array_get_length (a) != json_array_get_length (b))
    return FALSE;
  for (guint i = 0; i < json_array_get_length (a); i++)
    if (!keep_tiled_equal (json_array_get_element (a, i), json_array_get_element (b, i)))
      return FALSE;
  return TRUE;
}

/* Either may be NULL. json_node_equal() takes false and true for numbers, and is slow. */
gboolean
keep_tiled_equal (JsonNode *a, JsonNode *b)
{
  if (a == NULL || b == NULL)
    return a == b;
  if (keep_tiled_is_number (a) && keep_tiled_is_number (b))
    return json_node_get_double (a) == json_node_get_double (b);
  if (json_node_get_value_type (a) != json_node_get_value_type (b))
    return FALSE;
  if (JSON_NODE_HOLDS_OBJECT (a))
    return keep_tiled_equal_objects (json_node_get_object (a), json_node_get_object (b));
  if (JSON_NODE_HOLDS_ARRAY (a))
    return have_equal_items (json_node_get_array (a), json_node_get_array (b));
  return json_node_equal (a, b);
}

/* Calls @func for @object, which is a @role, and then for all of Tiled's own within it. A role is
 * the name of the member that holds such objects. */
void
keep_tiled_walk (JsonObject *object, const char *role, KeepTiledFunc func, gpointer user_data)
{
  static const char *const lists[] = { "tilesets", "layers", "tiles",      "objects",
                                       "wangsets", "colors", "properties", "value" };
  static const char *const singles[] = { "objectgroup", "object", "tileset", KEEP_TILED_INHERITED };

  if (object == NULL)
    return;
  func (object, role, user_data);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    KEEP_TILED_FOREACH (item, object, lists[i])
      keep_tiled_walk (item, g_str_equal (lists[i], "value") ? "properties" : lists[i], func,
                       user_data);
  for (gsize i = 0; i < G_N_ELEMENTS (singles); i++)
    keep_tiled_walk (keep_tiled_get_object (object, singles[i]), singles[i], func, user_data);
}
