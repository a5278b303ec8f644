/* The steps of a profile's migrations, on the text of one record or component. The profile has
 * checked their shape. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "migrate/keep-steps-private.h"
#include "json/keep-json-private.h"

/* Each is the new text; or NULL, without an error where there is nothing to do. */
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

static char *
map_value (KeepJson step, KeepJson root, const char *at, GError **error)
{
  KeepJson old = keep_json_lookup (root, at);
  g_autofree char *key = NULL;
  g_autofree char *value = NULL;
  gint64 whole;

  if (keep_json_get_kind (old) == KEEP_JSON_STRING)
    key = keep_json_dup_key (old);
  else
    key = keep_json_get_int (old, &whole) ? g_strdup_printf ("%" G_GINT64_FORMAT, whole)
                                          : keep_json_dup_strict (old);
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
