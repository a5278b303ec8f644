/* The steps of a profile's migrations, on the text of one record or component. The profile has
 * checked their shape. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "migrate/keep-steps-private.h"
#include "json/keep-json-private.h"

/* An operation returns the new text. It returns NULL on failure, and without an error where there
 * is nothing to do. */
typedef char *(*Operation) (KeepJson step, KeepJson root, const char *at, GError **error);

static KeepJson
get_parent (KeepJson root, const char *pointer)
{
  g_autofree char *parent = g_strndup (pointer, strrchr (pointer, '/') - pointer);

  return keep_json_lookup (root, parent);
}

/* A step never overwrites: which of two values is right is not ours to guess. */
static char *
refuse_taken (const char *at, const char *to, GError **error)
{
  keep_set_error (error, KEEP_ERROR_PROFILE, _ ("%s cannot become “%s”, which is there already"),
                  at, to);
  return NULL;
}

static char *
rename_member (KeepJson step, KeepJson root, const char *at, GError **error)
{
  g_autofree char *to = keep_json_dup_string (keep_json_member (step, "to"));
  g_autofree char *key = keep_json_quote (to);
  g_autofree char *single = keep_json_remove_hidden (root, at, NULL);
  KeepJson value;

  if (single == NULL)
    return NULL;
  root = keep_json_wrap (single);
  value = keep_json_lookup (root, at);
  if (keep_json_member (get_parent (root, at), to).text != NULL)
    return refuse_taken (at, to, error);
  for (KeepJsonIter iter = keep_json_iter (get_parent (root, at)); keep_json_iter_next (&iter);)
    if (iter.value.text == value.text && iter.key.text != NULL)
      return keep_json_replace (root, iter.key, key);
  return NULL;
}

/* Each "*" of @pattern stands for what @at has at the same depth. */
static char *
fill_stars (const char *pattern, const char *at)
{
  g_auto (GStrv) steps = g_strsplit (pattern, "/", -1);
  g_auto (GStrv) found = g_strsplit (at, "/", -1);

  for (gsize i = 0; steps[i] != NULL && found[i] != NULL; i++)
    if (g_str_equal (steps[i], "*"))
      {
        g_free (steps[i]);
        steps[i] = g_strdup (found[i]);
      }
  return g_strjoinv ("/", steps);
}

static char *
move_value (KeepJson step, KeepJson root, const char *at, GError **error)
{
  g_autofree char *pattern = keep_json_dup_string (keep_json_member (step, "to"));
  g_autofree char *to = fill_stars (pattern, at);
  KeepJson value = keep_json_lookup (root, at);
  g_autofree char *moved = g_strndup (value.text, value.length);
  g_autofree char *without = keep_json_remove (root, at, NULL);

  if (without == NULL)
    return NULL;
  if (keep_json_lookup (keep_json_wrap (without), to).text != NULL)
    return refuse_taken (at, to, error);
  return keep_json_set_with_parents (keep_json_wrap (without), to, moved, error);
}

static char *
give_default (KeepJson step, KeepJson root, const char *at, GError **error)
{
  g_autofree char *value = keep_json_dup_strict (keep_json_member (step, "value"));

  /* An empty slot of an inventory has no fields to fill. */
  if (keep_json_lookup (root, at).text != NULL ||
      keep_json_get_kind (get_parent (root, at)) == KEEP_JSON_NULL)
    return NULL;
  return keep_json_set_with_parents (root, at, value, error);
}

static char *
remove_value (KeepJson step, KeepJson root, const char *at, GError **error)
{
  return keep_json_remove (root, at, NULL);
}

/* The member of a `map` step's `values` that stands for @value; NULL if @value is absent. */
static char *
dup_map_key (KeepJson value)
{
  gint64 whole;

  if (keep_json_get_kind (value) == KEEP_JSON_STRING)
    return keep_json_dup_key (value);
  return keep_json_get_int (value, &whole) ? g_strdup_printf ("%" G_GINT64_FORMAT, whole)
                                           : keep_json_dup_strict (value);
}

static char *
map_value (KeepJson step, KeepJson root, const char *at, GError **error)
{
  KeepJson old = keep_json_lookup (root, at);
  g_autofree char *key = dup_map_key (old);
  g_autofree char *value = NULL;

  if (key != NULL)
    value = keep_json_dup_strict (keep_json_member (keep_json_member (step, "values"), key));
  return value != NULL ? keep_json_replace (root, old, value) : NULL;
}

static Operation
find_operation (KeepJson step)
{
  static const struct
  {
    const char *name;
    Operation operation;
  } operations[] = { { "rename", rename_member },
                     { "move", move_value },
                     { "default", give_default },
                     { "map", map_value } };

  for (gsize i = 0; i < G_N_ELEMENTS (operations); i++)
    if (keep_json_is_string (keep_json_member (step, "op"), operations[i].name))
      return operations[i].operation;
  return remove_value;
}

gboolean
keep_step_apply (KeepJson step, char **text, GError **error)
{
  g_autofree char *pattern = keep_json_dup_string (keep_json_member (step, "at"));
  g_autoptr (GPtrArray) places = keep_json_expand (keep_json_wrap (*text), pattern);
  Operation operation = find_operation (step);

  /* Backwards, so that removing an item does not renumber those still to come. */
  for (guint i = places->len; i-- > 0;)
    {
      GError *failure = NULL;
      char *changed = operation (step, keep_json_wrap (*text), places->pdata[i], &failure);

      if (failure != NULL)
        {
          g_propagate_error (error, failure);
          return FALSE;
        }
      if (changed != NULL)
        {
          g_free (*text);
          *text = changed;
        }
    }
  return TRUE;
}

/* Whether the pointer or pattern @inner can name what @outer does, or something within that. */
static gboolean
lies_within (const char *inner, const char *outer)
{
  g_auto (GStrv) ours = g_strsplit (inner, "/", -1);
  g_auto (GStrv) theirs = g_strsplit (outer, "/", -1);

  for (gsize i = 0; theirs[i] != NULL; i++)
    if (ours[i] == NULL || !(g_str_equal (ours[i], theirs[i]) || g_str_equal (ours[i], "*") ||
                             g_str_equal (theirs[i], "*")))
      return FALSE;
  return TRUE;
}

/* Where a step puts a value that was not there before; NULL if it puts none. */
static char *
dup_destination (KeepJson step)
{
  Operation operation = find_operation (step);
  g_autofree char *at = keep_json_dup_string (keep_json_member (step, "at"));
  g_autofree char *to = keep_json_dup_string (keep_json_member (step, "to"));

  if (operation == give_default)
    return g_steal_pointer (&at);
  if (operation != rename_member)
    return operation == move_value ? g_steal_pointer (&to) : NULL;
  *strrchr (at, '/') = '\0';
  return keep_json_pointer_append (at, to);
}

/* Whether the `map` step @later can put at @at a value that the `map` step @first replaces. Only
 * the value @key counts, unless that is NULL. */
static gboolean
maps_back (KeepJson first, KeepJson later, const char *at, const char *key)
{
  g_autofree char *pattern = keep_json_dup_string (keep_json_member (later, "at"));

  if (find_operation (later) != map_value || !lies_within (at, pattern))
    return FALSE;
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (later, "values"));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *result = dup_map_key (iter.value);

      if (key != NULL ? g_str_equal (result, key)
                      : keep_json_member (keep_json_member (first, "values"), result).text != NULL)
        return TRUE;
    }
  return FALSE;
}

/* Whether @later can put a new value at @at, where @first then finds it. A value that only goes
 * deeper into @at counts if @object has one there. */
static gboolean
puts_back (KeepJson first, KeepJson later, const char *at, KeepJson object)
{
  g_autofree char *destination = dup_destination (later);
  g_autofree char *key = dup_map_key (keep_json_lookup (object, at));
  g_autofree char *given = dup_map_key (keep_json_member (later, "value"));
  g_autofree char *place = NULL;

  if (destination == NULL)
    return find_operation (first) == map_value && maps_back (first, later, at, key);
  if (key != NULL && given != NULL && find_operation (first) == map_value &&
      lies_within (destination, at))
    return g_str_equal (key, given);
  if (lies_within (at, destination))
    return TRUE;
  place = fill_stars (destination, at);
  return lies_within (destination, at) && (object.text == NULL || strchr (place, '*') != NULL ||
                                           keep_json_lookup (object, place).text != NULL);
}

/* Whether @steps can leave at @at what @object has there, which the first of them would change
 * again. Without an object, whether they can leave anything of that sort. */
static gboolean
refills (const KeepJson *steps, guint n_steps, const char *at, KeepJson object)
{
  Operation operation = find_operation (steps[0]);
  g_autofree char *pattern = keep_json_dup_string (keep_json_member (steps[0], "at"));
  const char *last_name = strrchr (pattern, '/') + 1;

  /* A missing value says nothing: a game may drop what it does not know. */
  if (operation == give_default)
    return FALSE;
  /* When an item leaves a list, the next one takes its number. */
  if (operation != map_value && *last_name != '\0' &&
      last_name[strspn (last_name, "0123456789")] == '\0')
    return TRUE;
  for (guint i = 0; i < n_steps; i++)
    if (puts_back (steps[0], steps[i], at, object))
      return TRUE;
  return FALSE;
}

/* Whether a second run of @steps can change any record at all. */
gboolean
keep_steps_can_refill (const KeepJson *steps, guint n_steps)
{
  for (guint i = 0; i < n_steps; i++)
    {
      g_autofree char *at = keep_json_dup_string (keep_json_member (steps[i], "at"));

      if (at != NULL && refills (steps + i, n_steps - i, at, KEEP_JSON_NONE))
        return TRUE;
    }
  return FALSE;
}

/* What the first of @steps finds in @object, given that the others run after it. */
KeepEvidence
keep_steps_weigh (const KeepJson *steps, guint n_steps, KeepJson object)
{
  g_autofree char *pattern = keep_json_dup_string (keep_json_member (steps[0], "at"));
  g_autoptr (GPtrArray) places = keep_json_expand (object, pattern);
  Operation operation = find_operation (steps[0]);
  KeepEvidence evidence = 0;

  for (guint i = 0; operation != give_default && i < places->len; i++)
    {
      g_autofree char *key = dup_map_key (keep_json_lookup (object, places->pdata[i]));
      g_autofree char *result =
          key != NULL && operation == map_value
              ? dup_map_key (keep_json_member (keep_json_member (steps[0], "values"), key))
              : NULL;

      if (key == NULL || (operation == map_value && (result == NULL || g_str_equal (result, key))))
        continue;
      evidence |= refills (steps, n_steps, places->pdata[i], object) ? KEEP_EVIDENCE_AMBIGUOUS
                                                                     : KEEP_EVIDENCE_OLD;
    }
  return evidence;
}

/* In the profile's own words, such as: rename /hp health. */
char *
keep_step_describe (KeepJson step)
{
  static const char *const members[] = { "op", "at", "to", "value", "values" };
  g_autofree char *at = keep_json_dup_string (keep_json_member (step, "at"));
  GString *line = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    {
      KeepJson value = keep_json_member (step, members[i]);
      g_autofree char *word = i < 3 ? keep_json_dup_string (value) : keep_json_dup_strict (value);
      gboolean is_secret =
          i >= 3 && at != NULL && keep_is_secret_field (at, strlen (at), value.text, value.length);

      if (word != NULL)
        g_string_append_printf (line, "%s%s", i > 0 ? " " : "", is_secret ? KEEP_MASK : word);
    }
  return g_string_free (line, FALSE);
}
