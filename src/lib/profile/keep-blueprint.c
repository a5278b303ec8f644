/* A profile's blueprints with their typed fields, and which one a record belongs to. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "profile/keep-blueprint.h"
#include "profile/keep-former-names-private.h"
#include "profile/keep-profile-private.h"
#include "profile/keep-record-type.h"
#include "json/keep-json-private.h"

static const char *const type_names[] = { "number", "text", "switch", "choice",   "color",
                                          "point",  "tile", "item",   "reference" };

static void
free_field (gpointer data)
{
  KeepTypedField *field = data;

  g_free (field->pointer);
  g_free (field->label);
  g_strfreev (field->choices);
  g_free (field->name);
  g_free (field->to);
  g_free (field);
}

static void
free_blueprint (gpointer data)
{
  KeepBlueprint *blueprint = data;

  g_free (blueprint->name);
  g_ptr_array_unref (blueprint->fields);
  g_free (blueprint);
}

static gboolean
is_number (KeepJson value, double *number)
{
  return keep_json_get_kind (value) == KEEP_JSON_NUMBER && keep_json_get_double (value, number);
}

static gboolean
accepts_number (const KeepTypedField *self, KeepJson value, GError **error)
{
  double number;

  if (!is_number (value, &number))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("This must be a number"));
  if (number < self->least)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("This must be at least %g"), self->least);
  if (number > self->most)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("This must be at most %g"), self->most);
  return !self->is_whole || number == floor (number) ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("This must be a whole number"));
}

/* Whether @value suits the field or, if that is a list, one of its entries. What a tile, an item or
 * a reference names is not looked up. */
gboolean
keep_typed_field_accepts (const KeepTypedField *self, KeepJson value, GError **error)
{
  KeepJsonType type = keep_json_get_kind (value);
  g_autofree char *text = type == KEEP_JSON_STRING ? keep_json_dup_string (value) : NULL;
  double coordinate;
  gint64 whole;
  guint32 rgb;

  switch (self->type)
    {
    case KEEP_FIELD_NUMBER:
      return accepts_number (self, value, error);
    case KEEP_FIELD_TEXT:
      return type == KEEP_JSON_STRING ||
             keep_fail (error, KEEP_ERROR_INVALID, _ ("This must be a text"));
    case KEEP_FIELD_SWITCH:
      return type == KEEP_JSON_BOOLEAN ||
             keep_fail (error, KEEP_ERROR_INVALID, _ ("This must be true or false"));
    case KEEP_FIELD_CHOICE:
      return (text != NULL && g_strv_contains ((const char *const *) self->choices, text)) ||
             keep_fail (error, KEEP_ERROR_INVALID, _ ("This must be one of the field’s choices"));
    case KEEP_FIELD_COLOR:
      return (text != NULL && keep_color_parse (text, &rgb)) ||
             keep_fail (error, KEEP_ERROR_INVALID, _ ("A colour is written as “#rrggbb”"));
    case KEEP_FIELD_POINT:
      return (is_number (keep_json_member (value, "x"), &coordinate) &&
              is_number (keep_json_member (value, "y"), &coordinate)) ||
             keep_fail (error, KEEP_ERROR_INVALID, _ ("A point needs the numbers “x” and “y”"));
    default:
      return type == KEEP_JSON_STRING ||
             (type == KEEP_JSON_NUMBER &&
              (self->type == KEEP_FIELD_REFERENCE || keep_json_get_int (value, &whole))) ||
             keep_fail (error, KEEP_ERROR_INVALID, _ ("This must be a text or a whole number"));
    }
}

/* The KeepJson of the field's value in @record, or of each entry of its list. */
GArray *
keep_typed_field_list_values (const KeepTypedField *self, KeepJson record)
{
  KeepJson value = keep_json_lookup (record, self->pointer);
  GArray *values = g_array_new (FALSE, FALSE, sizeof (KeepJson));

  if (!self->is_list && keep_json_get_kind (value) > KEEP_JSON_NULL)
    g_array_append_val (values, value);
  else if (self->is_list && keep_json_get_kind (value) == KEEP_JSON_ARRAY)
    for (KeepJsonIter iter = keep_json_iter (value); keep_json_iter_next (&iter);)
      g_array_append_val (values, iter.value);
  return values;
}

static GStrv
dup_choices (KeepJson list)
{
  g_autoptr (GStrvBuilder) choices = g_strv_builder_new ();

  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    {
      g_autofree char *choice = keep_json_dup_string (iter.value);

      if (choice != NULL)
        g_strv_builder_add (choices, choice);
    }
  return g_strv_builder_end (choices);
}

static gboolean
is_usable (const KeepTypedField *field, GError **error)
{
  if (*field->pointer == '\0')
    return keep_fail (error, KEEP_ERROR_PROFILE, _ ("A field cannot be the whole record"));
  if (field->least > field->most)
    return keep_fail (error, KEEP_ERROR_PROFILE, _ ("The minimum is above the maximum"));
  if (field->choices != NULL && field->choices[0] == NULL)
    return keep_fail (error, KEEP_ERROR_PROFILE, _ ("A choice needs a list of “choices”"));
  return keep_json_pointer_require_valid (field->pointer, error);
}

static gboolean
accepts_default (const KeepTypedField *field, GError **error)
{
  if (keep_json_get_kind (field->default_value) <= KEEP_JSON_NULL)
    return TRUE;
  if (!field->is_list)
    return keep_typed_field_accepts (field, field->default_value, error);
  if (keep_json_get_kind (field->default_value) != KEEP_JSON_ARRAY)
    return keep_fail (error, KEEP_ERROR_PROFILE, _ ("This must be a list, in square brackets"));
  for (KeepJsonIter iter = keep_json_iter (field->default_value); keep_json_iter_next (&iter);)
    if (!keep_typed_field_accepts (field, iter.value, error))
      return FALSE;
  return TRUE;
}

static gboolean
borrows_ours (KeepProfile *profile)
{
  return profile->fallback != NULL && keep_names_built_in (profile->json, "blueprints");
}

/* A faulty field is left out, and so is a faulty default. The schema has named a faulty type. */
static void
read_field (KeepProfile *profile, KeepBlueprint *blueprint, const char *name, KeepJson json)
{
  g_autoptr (GError) error = NULL;
  KeepFieldType type = 0;
  KeepTypedField *field;

  while (!keep_json_is_string (keep_json_member (json, "type"), type_names[type]))
    if (++type == G_N_ELEMENTS (type_names))
      return;
  field = g_new (KeepTypedField, 1);
  *field = (KeepTypedField){
    .type = type,
    .pointer = keep_json_dup_string (keep_json_member (json, "at")),
    .label = keep_json_dup_string (keep_json_member (json, "label")),
    .least = -INFINITY,
    .most = INFINITY,
    .default_value = keep_json_member (json, "default"),
    .choices = type == KEEP_FIELD_CHOICE ? dup_choices (keep_json_member (json, "choices")) : NULL,
    .name = g_strdup (name),
    .to = keep_json_dup_string (keep_json_member (json, "to")),
    .is_list = keep_json_is_true (keep_json_member (json, "list")),
    .is_whole = keep_json_is_true (keep_json_member (json, "whole")),
    .is_absolute = keep_json_is_true (keep_json_member (json, "absolute")),
  };
  if (field->pointer == NULL)
    field->pointer = keep_json_pointer_append ("", name);
  keep_json_get_double (keep_json_member (json, "min"), &field->least);
  keep_json_get_double (keep_json_member (json, "max"), &field->most);
  if (!is_usable (field, &error))
    {
      keep_profile_complain (profile, json, "%s", error->message);
      free_field (field);
      return;
    }
  if (!accepts_default (field, &error))
    {
      keep_profile_complain (profile, field->default_value, "%s", error->message);
      field->default_value = KEEP_JSON_NONE;
    }
  if (field->to != NULL &&
      keep_profile_look_up (profile, KEEP_SECTION_BLUEPRINTS, field->to).text == NULL &&
      !(borrows_ours (profile) &&
        keep_profile_get_blueprint (profile->fallback, field->to) != NULL))
    {
      keep_profile_complain (profile, json, _ ("There is no blueprint called “%s”"), field->to);
      g_clear_pointer (&field->to, g_free);
    }
  g_ptr_array_add (blueprint->fields, field);
  profile->has_typed_fields = TRUE;
  profile->has_own_typed_fields |= !blueprint->is_built_in;
}

/* A layout may have any kinds, and which one applies is known only once a room is read. */
static gboolean
has_kind (KeepProfile *profile, const char *name)
{
  KeepKind kind;

  return keep_profile_find_kind (profile, name, &kind) ||
         keep_json_member (profile->json, "layout").text != NULL;
}

static void
read_blueprint (KeepProfile *profile, const char *name, KeepJson json, gboolean is_built_in)
{
  g_autofree char *kind = keep_json_dup_string (keep_json_member (json, "kind"));
  KeepBlueprint *self = g_new (KeepBlueprint, 1);

  if (kind != NULL && !is_built_in && !has_kind (profile, kind))
    keep_profile_complain (profile, keep_json_member (json, "kind"),
                           _ ("There is no kind of record called “%s”"), kind);
  *self = (KeepBlueprint){ g_strdup (name), json, g_ptr_array_new_with_free_func (free_field),
                           is_built_in };
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (json, "fields"));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *field = keep_json_dup_string (iter.key);

      if (field != NULL)
        read_field (profile, self, field, iter.value);
    }
  g_hash_table_insert (profile->blueprints, g_strdup (name), self);
  g_ptr_array_add (profile->blueprint_list, self);
}

/* Of a repeated name the last counts, and a game's own comes before ours. */
static void
read_blueprints (KeepProfile *self, KeepProfile *owner)
{
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (owner->json, "blueprints"));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (name != NULL && !g_hash_table_contains (self->blueprints, name))
        read_blueprint (self, name, keep_profile_look_up (owner, KEEP_SECTION_BLUEPRINTS, name),
                        owner->path == NULL);
    }
}

/* A present name comes before a former one. */
static void
index_former_names (KeepProfile *self, KeepBlueprint *blueprint)
{
  g_auto (GStrv) names = keep_list_former_names (blueprint->json);

  for (char **name = names; *name != NULL; name++)
    if (!g_hash_table_contains (self->blueprints, *name))
      g_hash_table_insert (self->blueprints, g_strdup (*name), blueprint);
}

/* Call this after keep_profile_load_rules(). */
void
keep_profile_load_blueprints (KeepProfile *self)
{
  self->blueprints = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->blueprint_list = g_ptr_array_new_with_free_func (free_blueprint);
  read_blueprints (self, self);
  for (guint i = 0; i < self->blueprint_list->len; i++)
    index_former_names (self, self->blueprint_list->pdata[i]);
  if (borrows_ours (self))
    read_blueprints (self, self->fallback);
}

/* If not, no record need be asked for its fields. */
gboolean
keep_profile_has_typed_fields (KeepProfile *self)
{
  return keep_profile_has_games_layout (self) ? self->has_own_typed_fields : self->has_typed_fields;
}

/* Each KeepBlueprint, in order. */
GPtrArray *
keep_profile_get_blueprints (KeepProfile *self)
{
  return self->blueprint_list;
}

/* NULL if none has or had that @name, which may be NULL. */
const KeepBlueprint *
keep_profile_get_blueprint (KeepProfile *self, const char *name)
{
  return name != NULL ? g_hash_table_lookup (self->blueprints, name) : NULL;
}

KeepKind
keep_blueprint_get_kind (const KeepBlueprint *self, KeepProfile *profile)
{
  g_autofree char *name = keep_json_dup_string (keep_json_member (self->json, "kind"));
  KeepKind kind = KEEP_KIND_ENTITIES;

  keep_profile_find_kind (profile, name, &kind);
  return kind;
}

/* The blueprint, of any kind, that a record of our format names or implies; else NULL. A plugin's
 * "cooking.campfire" is a campfire, unless the profile has it by its full name. */
const KeepBlueprint *
keep_profile_find_stated_blueprint (KeepProfile *self, KeepJson record)
{
  g_autofree char *name = keep_json_dup_text (keep_json_member (record, "blueprint"));
  const KeepBlueprint *found;

  if (name == NULL)
    name = keep_dup_stated_type (record);
  if (name == NULL)
    name = keep_dup_first_component (record);
  found = keep_profile_get_blueprint (self, name);
  if (found == NULL && name != NULL && strchr (name, '.') != NULL)
    return keep_profile_get_blueprint (self, strrchr (name, '.') + 1);
  return found;
}

/* A game's record may have the sprite or the type of one of our blueprints by chance, so it gets
 * that one's fields only if it names it. */
static gboolean
is_imposed (KeepProfile *self, const KeepBlueprint *blueprint, KeepJson record)
{
  return blueprint->is_built_in && blueprint->fields->len > 0 &&
         (keep_profile_has_games_layout (self) ||
          keep_json_member (record, "blueprint").text == NULL);
}

/* The blueprint that @record belongs to; else NULL. */
const KeepBlueprint *
keep_profile_find_blueprint (KeepProfile *self, KeepKind kind, KeepJson record)
{
  g_autofree char *type = NULL;
  const KeepBlueprint *found;

  if (keep_profile_has_games_layout (self))
    {
      type = keep_json_dup_text (keep_profile_find_field (self, kind, record, KEEP_ROLE_TYPE));
      found = keep_profile_get_blueprint (self, type);
    }
  else
    found = keep_profile_find_stated_blueprint (self, record);
  return found != NULL && keep_blueprint_get_kind (found, self) == kind &&
                 !is_imposed (self, found, record)
             ? found
             : NULL;
}

/* FALSE if neither the record nor any in it has typed fields, which is far quicker than a look-up.
 */
gboolean
keep_profile_may_find_fields (KeepProfile *self, KeepJson record)
{
  static const char key[] = "\"blueprint\"";

  return self->has_own_typed_fields ||
         (self->has_typed_fields && memmem (record.text, record.length, key, strlen (key)) != NULL);
}

/* The blueprint that @record belongs to, if that has fields; else NULL. */
const KeepBlueprint *
keep_profile_find_typed_blueprint (KeepProfile *self, KeepKind kind, KeepJson record)
{
  const KeepBlueprint *found = keep_profile_may_find_fields (self, record)
                                   ? keep_profile_find_blueprint (self, kind, record)
                                   : NULL;

  return found != NULL && found->fields->len > 0 ? found : NULL;
}

/* NULL if it has none of that @name. @self may be NULL. */
const KeepTypedField *
keep_blueprint_find_field (const KeepBlueprint *self, const char *name)
{
  for (guint i = 0; self != NULL && i < self->fields->len; i++)
    if (g_str_equal (((KeepTypedField *) self->fields->pdata[i])->name, name))
      return self->fields->pdata[i];
  return NULL;
}

/* Where the record has no place for the value, it stays as it is. */
static void
put_if_possible (char **text, const char *pointer, const char *json)
{
  char *changed = keep_json_set_with_parents (keep_json_wrap (*text), pointer, json, NULL);

  if (changed == NULL)
    return;
  g_free (*text);
  *text = changed;
}

/* What a new record starts as, with the fields' defaults; NULL if the blueprint has no record. */
char *
keep_blueprint_dup_record (const KeepBlueprint *self, KeepProfile *profile)
{
  KeepJson record = keep_json_member (self->json, "record");
  g_autofree char *name = keep_json_quote (self->name);
  char *text;

  if (keep_json_get_kind (record) != KEEP_JSON_OBJECT)
    return NULL;
  text = keep_json_dup_strict (record);
  if (self->fields->len > 0 && !keep_profile_has_games_layout (profile) &&
      keep_json_member (record, "blueprint").text == NULL &&
      keep_profile_find_blueprint (profile, keep_blueprint_get_kind (self, profile), record) !=
          self)
    put_if_possible (&text, "/blueprint", name);
  for (guint i = 0; i < self->fields->len; i++)
    {
      const KeepTypedField *field = self->fields->pdata[i];
      g_autofree char *value = NULL;

      if (field->default_value.text == NULL ||
          keep_json_lookup (record, field->pointer).text != NULL)
        continue;
      value = keep_json_dup_strict (field->default_value);
      put_if_possible (&text, field->pointer, value);
    }
  return text;
}
