/* Tiled's list of typed properties, as an object of plain values and one of their types. A type is
 * kept only where the value does not tell it. */

#include "config.h"

#include <math.h>

#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-properties-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"

#define TYPES "propertytypes"

static JsonNode *split_value (JsonObject *property, JsonObject *type, GHashTable *record_ids);
static JsonObject *join_value (JsonNode *value, JsonObject *type, GHashTable *object_ids);

/* Tiled's name for the type of a value that has no other. */
const char *
keep_tiled_guess_type (JsonNode *value)
{
  double number = keep_tiled_is_number (value) ? json_node_get_double (value) : 0;
  GType type = keep_tiled_get_value_type (value);

  if (keep_tiled_is_number (value))
    return number == floor (number) && number >= G_MININT32 && number <= G_MAXINT32 ? "int"
                                                                                    : "float";
  if (type == JSON_TYPE_OBJECT || type == JSON_TYPE_ARRAY)
    return type == JSON_TYPE_OBJECT ? "class" : "list";
  return type == G_TYPE_BOOLEAN ? "bool" : "string";
}

/* Tiled has a colour's alpha first, and we have it last. NULL if @value is no colour. */
JsonNode *
keep_tiled_convert_color (JsonNode *value, gboolean is_export)
{
  const char *text =
      keep_tiled_get_value_type (value) == G_TYPE_STRING ? json_node_get_string (value) : "";
  const char *digits = *text == '#' ? text + 1 : "";
  gsize length = strlen (digits);
  int cut = length == 6 ? 0 : is_export ? 6 : 2;
  g_autofree char *converted = NULL;

  if ((length != 6 && length != 8) || strspn (digits, G_CSET_DIGITS "abcdefABCDEF") != length)
    return NULL;
  converted = g_strdup_printf ("#%s%.*s", digits + cut, cut, digits);
  return json_node_init_string (json_node_alloc (), converted);
}

/* The values of all properties but our own. @types gets theirs. */
static JsonObject *
split_members (JsonObject *owner, JsonObject *types, GHashTable *record_ids)
{
  JsonObject *values = json_object_new ();

  KEEP_TILED_FOREACH (property, owner, "properties")
    {
      const char *name = keep_tiled_get_text (property, "name", "");
      JsonObject *type;

      if (g_str_has_prefix (name, KEEP_PROPERTY_PREFIX))
        continue;
      type = keep_tiled_copy (property, "name value properties");
      json_object_set_member (values, name, split_value (property, type, record_ids));
      keep_tiled_put_object (types, name, type);
    }
  return values;
}

static JsonNode *
split_items (JsonObject *property, JsonObject *type, GHashTable *record_ids)
{
  g_autoptr (JsonArray) values = json_array_new ();
  gboolean has_types = FALSE;

  KEEP_TILED_FOREACH (item, property, "value")
    {
      JsonObject *item_type = keep_tiled_copy (item, "value properties");

      json_array_add_element (values, split_value (item, item_type, record_ids));
      has_types |= !keep_tiled_is_empty (item_type);
      keep_tiled_add (type, "value", item_type);
    }
  if (!has_types)
    keep_tiled_remove (type, "value");
  return json_node_init_array (json_node_alloc (), values);
}

/* @type has the property's other members, and loses what the value tells. */
static JsonNode *
split_value (JsonObject *property, JsonObject *type, GHashTable *record_ids)
{
  const char *name = keep_tiled_get_text (property, "type", "");
  const char *record_id =
      record_ids != NULL && g_str_equal (name, "object")
          ? g_hash_table_lookup (record_ids,
                                 GUINT_TO_POINTER (keep_tiled_get_int (property, "value")))
          : NULL;
  JsonNode *value = NULL;

  if (g_str_equal (name, "class"))
    {
      JsonObject *types = json_object_new ();
      g_autoptr (JsonObject) members = split_members (property, types, record_ids);

      value = json_node_init_object (json_node_alloc (), members);
      keep_tiled_put_object (type, "properties", types);
    }
  else if (g_str_equal (name, "list"))
    value = split_items (property, type, record_ids);
  else if (g_str_equal (name, "color"))
    value = keep_tiled_convert_color (keep_tiled_get (property, "value"), FALSE);
  else if (record_id != NULL)
    value = keep_tiled_node_from_json (keep_json_wrap (record_id));
  if (value == NULL && !(g_str_equal (name, "color") && keep_tiled_is_text (property, "value", "")))
    value = keep_tiled_copy_node (keep_tiled_get (property, "value"));
  if (g_str_equal (name, keep_tiled_guess_type (value)))
    keep_tiled_remove (type, "type");
  return value != NULL ? value : json_node_new (JSON_NODE_NULL);
}

/* Ends the import of @theirs, which it changes: @ours gets its "properties", and all else that is
 * left of it as "tiled". @record_ids may be NULL. */
void
keep_tiled_import_rest (JsonObject *theirs, JsonObject *ours, GHashTable *record_ids)
{
  JsonObject *types = json_object_new ();

  keep_tiled_put_object (ours, "properties", split_members (theirs, types, record_ids));
  keep_tiled_remove (theirs, "properties");
  keep_tiled_put_object (theirs, TYPES, types);
  keep_tiled_put_object (ours, "tiled", json_object_ref (theirs));
}

static void
join_members (JsonObject *owner, JsonObject *values, JsonObject *types, GHashTable *object_ids)
{
  KEEP_TILED_FOREACH_MEMBER (name, values)
    {
      g_autoptr (JsonObject) typed = join_value (keep_tiled_get (values, name),
                                                 keep_tiled_get_object (types, name), object_ids);
      JsonObject *property = typed != NULL ? keep_tiled_append (owner, "properties") : NULL;

      if (property != NULL)
        json_object_set_string_member (property, "name", name);
      KEEP_TILED_FOREACH_MEMBER (member, typed)
        keep_tiled_put (property, member, json_node_copy (keep_tiled_get (typed, member)));
    }
}

static void
join_items (JsonObject *property, JsonArray *values, JsonObject *type, GHashTable *object_ids)
{
  guint next = 0;
  JsonObject *item_type = NULL;

  keep_tiled_ensure_list (property, "value");
  for (guint i = 0; i < json_array_get_length (values); i++)
    {
      JsonObject *listed = keep_tiled_next (type, "value", &next);
      JsonObject *item;

      /* An item that was added is like the last. */
      item_type = listed != NULL ? listed : item_type;
      item = join_value (json_array_get_element (values, i), item_type, object_ids);
      if (item != NULL)
        keep_tiled_add (property, "value", item);
    }
}

static JsonNode *
find_object_id (JsonNode *value, GHashTable *object_ids)
{
  g_autofree char *record_id = keep_tiled_dup_node_json (value);
  guint id =
      object_ids != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (object_ids, record_id)) : 0;

  return id == 0 && keep_tiled_is_number (value) ? json_node_copy (value)
                                                 : keep_tiled_new_number (id);
}

/* The value as Tiled has it under the type @name; NULL if it has changed to one that does not fit.
 */
static JsonNode *
spell_value (JsonNode *value, const char *name, GHashTable *object_ids)
{
  const char *guessed = keep_tiled_guess_type (value);

  if (g_str_equal (name, "object"))
    return find_object_id (value, object_ids);
  if (JSON_NODE_HOLDS_NULL (value))
    return keep_is_one_of (name, "color file") ? json_node_init_string (json_node_alloc (), "")
                                               : NULL;
  if (g_str_equal (name, "color"))
    return keep_tiled_convert_color (value, TRUE);
  if (!JSON_NODE_HOLDS_VALUE (value) ||
      (g_str_equal (name, "file") && !g_str_equal (guessed, "string")) ||
      (g_str_equal (name, "float") && !keep_tiled_is_number (value)))
    return NULL;
  return json_node_copy (value);
}

/* A property without its name; NULL for a null, which Tiled does not have. */
static JsonObject *
join_value (JsonNode *value, JsonObject *type, GHashTable *object_ids)
{
  const char *name = keep_tiled_get_text (type, "type", NULL);
  JsonNode *spelled = name != NULL ? spell_value (value, name, object_ids) : NULL;
  JsonObject *property;

  if (spelled == NULL && JSON_NODE_HOLDS_NULL (value))
    return NULL;
  property = keep_tiled_copy (type, "value properties");
  json_object_set_string_member (property, "type",
                                 spelled != NULL ? name : keep_tiled_guess_type (value));
  if (spelled != NULL || JSON_NODE_HOLDS_VALUE (value))
    json_object_set_member (property, "value", spelled != NULL ? spelled : json_node_copy (value));
  else if (JSON_NODE_HOLDS_OBJECT (value))
    join_members (property, json_node_get_object (value),
                  keep_tiled_get_object (type, "properties"), object_ids);
  else
    join_items (property, json_node_get_array (value), type, object_ids);
  return property;
}

/* Starts the export of @ours with what keep_tiled_import_rest() gave it. @object_ids may be NULL.
 */
JsonObject *
keep_tiled_export_rest (JsonObject *ours, GHashTable *object_ids)
{
  JsonObject *rest = keep_tiled_get_object (ours, "tiled");
  JsonObject *theirs = keep_tiled_copy (rest, TYPES " properties");

  join_members (theirs, keep_tiled_get_object (ours, "properties"),
                keep_tiled_get_object (rest, TYPES), object_ids);
  return theirs;
}

/* Tiled's JSON has the members of a class as plain values. This is a KeepTiledFunc. */
void
keep_tiled_flatten_class (JsonObject *property, const char *role, gpointer user_data)
{
  JsonObject *values;

  if (!g_str_equal (role, "properties") || !keep_tiled_is_text (property, "type", "class") ||
      keep_tiled_has (property, "value"))
    return;
  values = keep_tiled_ensure_object (property, "value");
  KEEP_TILED_FOREACH (member, property, "properties")
    {
      keep_tiled_walk (member, role, keep_tiled_flatten_class, NULL);
      keep_tiled_copy_member (values, keep_tiled_get_text (member, "name", ""), member, "value");
    }
  keep_tiled_remove (property, "properties");
}
