/* Holds a value to as much of JSON Schema as the profile's schema uses, so that the
 * schema that we publish is also the one that we enforce. */

#include "config.h"

#include "base/keep-error-private.h"
#include "json/keep-json-private.h"
#include "json/keep-schema-private.h"

typedef struct
{
  KeepJson root;
  KeepComplainFunc complain;
  gpointer user_data;
  GHashTable *rules; /* by the start of their schema's text */
} Validator;

/* One schema, read once, since a long list asks the same of each item. */
typedef struct
{
  KeepJson type;
  KeepJson choices;
  KeepJson least;
  KeepJson most;
  KeepJson required;
  KeepJson others;
  KeepJson item;
  gboolean needs_item;
  GHashTable *properties; /* by name, each one's KeepJson */
} Rule;

static void validate (const Validator *self, KeepJson schema, KeepJson value);

/* Reports @message, frees it, and returns FALSE. */
static gboolean
reject (const Validator *self, KeepJson place, char *message)
{
  self->complain (place, message, self->user_data);
  g_free (message);
  return FALSE;
}

static gboolean
check_type (const Validator *self, KeepJson type, KeepJson value)
{
  static const struct
  {
    const char *name;
    KeepJsonType type;
    const char *complaint;
  } types[] = {
    { "object", KEEP_JSON_OBJECT, N_ ("This must be an object, in braces") },
    { "array", KEEP_JSON_ARRAY, N_ ("This must be a list, in square brackets") },
    { "string", KEEP_JSON_STRING, N_ ("This must be a text, in double quotes") },
    { "boolean", KEEP_JSON_BOOLEAN, N_ ("This must be true or false") },
  };
  gint64 whole;
  double real;

  if (keep_json_is_string (type, "integer") && !keep_json_get_int (value, &whole))
    return reject (self, value, g_strdup (_ ("This must be a whole number")));
  if (keep_json_is_string (type, "number") && !keep_json_get_double (value, &real))
    return reject (self, value, g_strdup (_ ("This must be a number")));
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (keep_json_is_string (type, types[i].name) && keep_json_get_kind (value) != types[i].type)
      return reject (self, value, g_strdup (_ (types[i].complaint)));
  return TRUE;
}

static void
check_range (const Validator *self, const Rule *rule, KeepJson value)
{
  double number;
  double bound;

  if (!keep_json_get_double (value, &number))
    return;
  if (keep_json_get_double (rule->least, &bound) && number < bound)
    reject (self, value, g_strdup_printf (_ ("This must be at least %.15g"), bound));
  if (keep_json_get_double (rule->most, &bound) && number > bound)
    reject (self, value, g_strdup_printf (_ ("This must be at most %.15g"), bound));
}

static void
check_choice (const Validator *self, KeepJson choices, KeepJson value)
{
  g_autofree char *text = keep_json_dup_string (value);

  for (KeepJsonIter iter = keep_json_iter (choices); text != NULL && keep_json_iter_next (&iter);)
    if (keep_json_is_string (iter.value, text))
      return;
  g_free (text);
  text = keep_json_dup_strict (choices);
  reject (self, value, g_strdup_printf (_ ("This must be one of %s"), text));
}

static void
check_members (const Validator *self, const Rule *rule, KeepJson object)
{
  for (KeepJsonIter iter = keep_json_iter (rule->required); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.value);

      if (keep_json_member (object, name).text == NULL)
        reject (self, object, g_strdup_printf (_ ("“%s” is missing here"), name));
    }
  for (KeepJsonIter iter = keep_json_iter (object); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);
      const KeepJson *known = name != NULL ? g_hash_table_lookup (rule->properties, name) : NULL;

      if (known == NULL && keep_json_get_kind (rule->others) == KEEP_JSON_BOOLEAN)
        reject (self, iter.key,
                g_strdup_printf (_ ("“%s” has no meaning here, and is ignored"), name));
      else
        validate (self, known != NULL ? *known : rule->others, iter.value);
    }
}

static void
check_items (const Validator *self, const Rule *rule, KeepJson list)
{
  if (rule->needs_item && keep_json_count (list) == 0)
    reject (self, list, g_strdup (_ ("This list cannot be empty")));
  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    validate (self, rule->item, iter.value);
}

static void
free_rule (gpointer data)
{
  g_hash_table_unref (((Rule *) data)->properties);
  g_free (data);
}

static Rule *
read_rule (const Validator *self, KeepJson schema)
{
  g_autofree char *reference = keep_json_dup_string (keep_json_member (schema, "$ref"));
  Rule *rule;

  if (reference != NULL)
    return read_rule (self, keep_json_lookup (self->root, reference + 1));
  rule = g_new (Rule, 1);
  *rule = (Rule){
    .type = keep_json_member (schema, "type"),
    .choices = keep_json_member (schema, "enum"),
    .least = keep_json_member (schema, "minimum"),
    .most = keep_json_member (schema, "maximum"),
    .required = keep_json_member (schema, "required"),
    .others = keep_json_member (schema, "additionalProperties"),
    .item = keep_json_member (schema, "items"),
    .needs_item = keep_json_member (schema, "minItems").text != NULL,
    .properties = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
  };
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (schema, "properties"));
       keep_json_iter_next (&iter);)
    g_hash_table_insert (rule->properties, keep_json_dup_string (iter.key),
                         g_memdup2 (&iter.value, sizeof iter.value));
  return rule;
}

static void
validate (const Validator *self, KeepJson schema, KeepJson value)
{
  Rule *rule = g_hash_table_lookup (self->rules, schema.text);

  if (schema.text == NULL)
    return;
  if (rule == NULL)
    {
      rule = read_rule (self, schema);
      g_hash_table_insert (self->rules, (gpointer) schema.text, rule);
    }
  if (!check_type (self, rule->type, value))
    return;

  if (rule->choices.text != NULL)
    check_choice (self, rule->choices, value);
  else if (keep_json_get_kind (value) == KEEP_JSON_OBJECT)
    check_members (self, rule, value);
  else if (keep_json_get_kind (value) == KEEP_JSON_ARRAY)
    check_items (self, rule, value);
  else
    check_range (self, rule, value);
}

void
keep_schema_validate (KeepJson schema,
                      KeepJson value,
                      KeepComplainFunc complain,
                      gpointer user_data)
{
  g_autoptr (GHashTable) rules = g_hash_table_new_full (NULL, NULL, NULL, free_rule);

  validate (&(Validator){ schema, complain, user_data, rules }, schema, value);
}
