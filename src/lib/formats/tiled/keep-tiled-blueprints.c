/* A blueprint for each class of a map's objects, whose fields are their properties. */

#include "config.h"

#include "formats/tiled/keep-tiled-blueprints-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "model/keep-figure.h"

/* For objects that have properties but no class. */
#define PLAIN_BLUEPRINT "object"
/* In the profile's "tiled": the properties that have several types, by class and pointer. */
#define MIXED "mixedProperties"

/* NULL for a type that no field has. */
static JsonObject *
make_field (JsonObject *property)
{
  static const char *const types[][2] = { { "string", "text" },     { "file", "text" },
                                          { "int", "number" },      { "float", "number" },
                                          { "bool", "switch" },     { "color", "color" },
                                          { "object", "reference" } };
  JsonObject *item = keep_tiled_is_text (property, "type", "list")
                         ? keep_tiled_next (property, "value", &(guint){ 0 })
                         : property;
  const char *type = keep_tiled_get_text (item, "type", "");
  JsonObject *field = NULL;

  KEEP_TILED_FOREACH (other, property, "value")
    if (!keep_tiled_is_text (other, "type", type))
      return NULL;
  for (gsize i = 0; field == NULL && i < G_N_ELEMENTS (types); i++)
    if (g_str_equal (type, types[i][0]))
      json_object_set_string_member (field = json_object_new (), "type", types[i][1]);
  if (field != NULL && g_str_equal (type, "int"))
    json_object_set_boolean_member (field, "whole", TRUE);
  if (field != NULL && item != property)
    json_object_set_boolean_member (field, "list", TRUE);
  return field;
}

/* Whether people have made more of it than an import does. */
static gboolean
is_handwritten (JsonObject *field)
{
  KEEP_TILED_FOREACH_MEMBER (name, field)
    if (!keep_is_one_of (name, "type whole list at"))
      return TRUE;
  return field != NULL && !keep_is_one_of (keep_tiled_get_text (field, "type", ""),
                                           "text number switch color reference");
}

/* A choice gains each value that an enum has in a map, so that no room is left with a fault. */
static void
add_choice (JsonObject *field, JsonObject *property)
{
  JsonArray *choices = keep_tiled_get_list (field, "choices");
  const char *text = keep_tiled_get_text (property, "value", NULL);

  if (choices == NULL || text == NULL || !keep_tiled_has (property, "propertytype"))
    return;
  for (guint i = 0; i < json_array_get_length (choices); i++)
    if (keep_tiled_equal (json_array_get_element (choices, i), keep_tiled_get (property, "value")))
      return;
  json_array_add_string_element (choices, text);
}

/* Objects of one class may have a property with several types, which then is no field. */
static void
declare (KeepMapProfile *self,
         const char *class,
         JsonObject *fields,
         const char *name,
         const char *pointer,
         JsonObject *property)
{
  g_autoptr (JsonObject) field = make_field (property);
  g_autofree char *key = g_strconcat (class, pointer, NULL);
  JsonObject *known = keep_tiled_get_object (fields, name);
  const char *enum_name = keep_tiled_get_text (property, "propertytype", "");

  add_choice (known, property);
  if (keep_tiled_has (keep_tiled_get_object (keep_tiled_get_object (self->json, "tiled"), MIXED),
                      key) ||
      is_handwritten (known) || (known != NULL && !keep_tiled_is_text (known, "at", pointer)) ||
      (keep_tiled_is_text (property, "type", "list") && keep_tiled_count (property, "value") == 0))
    return;
  if (field != NULL && known == NULL)
    {
      if (keep_tiled_is_text (property, "type", "string") &&
          keep_tiled_has (self->enums, enum_name))
        {
          json_object_set_string_member (field, "type", "choice");
          keep_tiled_copy_member (field, "choices", self->enums, enum_name);
          add_choice (field, property);
        }
      json_object_set_string_member (field, "at", pointer);
      json_object_set_object_member (fields, name, g_steal_pointer (&field));
    }
  else if (field != NULL && keep_tiled_is_on (field, "list") == keep_tiled_is_on (known, "list") &&
           keep_tiled_is_text (known, "type", keep_tiled_get_text (field, "type", "")))
    {
      if (!keep_tiled_has (field, "whole"))
        keep_tiled_remove (known, "whole");
    }
  else
    {
      json_object_remove_member (fields, name);
      json_object_set_boolean_member (
          keep_tiled_ensure_object (keep_tiled_ensure_object (self->json, "tiled"), MIXED), key,
          TRUE);
    }
}

/* The members of a class are fields each, whose names begin with its own. */
static void
declare_all (KeepMapProfile *self,
             const char *class,
             JsonObject *fields,
             const char *prefix,
             const char *parent,
             JsonObject *owner)
{
  KEEP_TILED_FOREACH (property, owner, "properties")
    {
      const char *own = keep_tiled_get_text (property, "name", "");
      g_autofree char *name = g_strconcat (prefix, own, NULL);
      g_autofree char *inner = g_strconcat (name, ".", NULL);
      g_autofree char *pointer = keep_json_pointer_append (parent, own);

      if (keep_tiled_is_text (property, "type", "class"))
        declare_all (self, class, fields, inner, pointer, property);
      else if (*own != '\0' && !g_str_has_prefix (own, KEEP_PROPERTY_PREFIX))
        declare (self, class, fields, name, pointer, property);
    }
}

/* Gives the profile a blueprint for the new @record of @object, with a field for each property. A
 * record that is placed from it looks like the first of its class. */
void
keep_map_profile_declare_fields (KeepMapProfile *self, JsonObject *object, JsonObject *record)
{
  const char *type = keep_tiled_get_text (record, "type", NULL);
  const char *class = type != NULL ? type : PLAIN_BLUEPRINT;
  JsonObject *blueprint;
  JsonObject *model;

  if (type == NULL && !keep_tiled_has (record, "properties"))
    return;
  if (type == NULL)
    json_object_set_string_member (record, "blueprint", class);
  blueprint = keep_tiled_ensure_object (keep_tiled_ensure_object (self->json, "blueprints"), class);
  if (keep_tiled_is_empty (blueprint))
    {
      model = keep_tiled_ensure_object (blueprint, "record");
      keep_tiled_copy_member (model, "type", record, "type");
      if (type != NULL)
        keep_tiled_put_object (model, KEEP_FIGURE_MEMBER,
                               keep_tiled_copy (keep_tiled_get_object (record, KEEP_FIGURE_MEMBER),
                                                "layer rotation flipX flipY visible opacity"));
    }
  if (keep_tiled_has (record, "properties"))
    declare_all (self, class, keep_tiled_ensure_object (blueprint, "fields"), "", "/properties",
                 object);
}
