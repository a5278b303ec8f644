/* Edits that copy the text around the change, so that nothing else is respelled.
 * Each returns the new text of the root. */

#include "config.h"

#include "base/keep-error-private.h"
#include "json/keep-json-private.h"

static void
append_range (GString *out, const char *from, const char *to)
{
  g_string_append_len (out, from, to - from);
}

char *
keep_json_replace (KeepJson root, KeepJson old_span, const char *text)
{
  GString *out = g_string_sized_new (root.length + strlen (text));

  append_range (out, root.text, old_span.text);
  g_string_append (out, text);
  append_range (out, keep_json_end (old_span), keep_json_end (root));
  return g_string_free (out, FALSE);
}

/* Adds an item just before the closing bracket, so that comments stay with their neighbours. */
static char *
append_item (KeepJson root, KeepJson container, const char *name, const char *value)
{
  const char *closer = keep_json_end (container) - 1;
  const char *last_end = container.text + 1;
  GString *out = g_string_new (NULL);

  for (KeepJsonIter iter = keep_json_iter (container); keep_json_iter_next (&iter);)
    last_end = keep_json_end (iter.value);

  append_range (out, root.text, last_end);
  if (last_end != container.text + 1 && keep_json_find_comma (last_end, closer) == NULL)
    g_string_append_c (out, ',');
  append_range (out, last_end, closer);
  if (name != NULL)
    {
      g_autofree char *key = keep_json_quote (name);

      g_string_append_printf (out, "%s:", key);
    }
  g_string_append (out, value);
  append_range (out, closer, keep_json_end (root));
  return g_string_free (out, FALSE);
}

/* Adds a member as the first one. */
char *
keep_json_prepend (KeepJson object, const char *name, const char *value)
{
  g_autofree char *key = keep_json_quote (name);
  g_autofree char *member =
      g_strconcat (key, ":", value, keep_json_count (object) > 0 ? "," : "", NULL);

  return keep_json_replace (object, (KeepJson){ object.text + 1, 0 }, member);
}

/* Finds the container of what @pointer names, and that item's name or index. */
static KeepJson
find_parent (KeepJson root, const char *pointer, char **step)
{
  const char *last = strrchr (pointer, '/');
  g_autofree char *parent = g_strndup (pointer, last - pointer);

  *step = keep_json_pointer_next (&last);
  return keep_json_lookup (root, parent);
}

/* Replaces the value at @pointer, adds a member, or appends to a list for "/-". */
char *
keep_json_set (KeepJson root, const char *pointer, const char *value, GError **error)
{
  KeepJson old_value = keep_json_lookup (root, pointer);
  g_autofree char *step = NULL;
  KeepJson parent;

  if (old_value.text != NULL)
    return keep_json_replace (root, old_value, value);

  parent = find_parent (root, pointer, &step);
  switch (keep_json_get_kind (parent))
    {
    case KEEP_JSON_OBJECT:
      if (!g_str_equal (step, "-"))
        return append_item (root, parent, step, value);
      keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("Only a list can be appended to"));
      return NULL;
    case KEEP_JSON_ARRAY:
      if (g_str_equal (step, "-"))
        return append_item (root, parent, NULL, value);
      keep_set_error (error, KEEP_ERROR_NOT_FOUND,
                      _ ("The list has no such item; a pointer that ends in /- appends"));
      return NULL;
    case KEEP_JSON_ABSENT:
      keep_set_error (error, KEEP_ERROR_NOT_FOUND,
                      _ ("The object or list that would hold it does not exist; set that first"));
      return NULL;
    default:
      keep_set_error (error, KEEP_ERROR_NOT_FOUND,
                      _ ("The value that would hold it is neither an object nor a list"));
      return NULL;
    }
}

/* Like keep_json_set(), but makes the objects on the way that are missing. */
char *
keep_json_set_with_parents (KeepJson root, const char *pointer, const char *value, GError **error)
{
  g_autofree char *step = NULL;
  g_autofree char *parent = NULL;
  g_autofree char *wrapped = NULL;

  if (*pointer == '\0' || find_parent (root, pointer, &step).text != NULL)
    return keep_json_set (root, pointer, value, error);

  parent = g_strndup (pointer, strrchr (pointer, '/') - pointer);
  wrapped = keep_json_prepend (keep_json_wrap ("{}"), step, value);
  return keep_json_set_with_parents (root, parent, wrapped, error);
}

/* Copies the space and comments between two items, with or without the comma. */
static void
append_gap (GString *out, const char *from, const char *to, gboolean with_comma)
{
  const char *comma = with_comma ? NULL : keep_json_find_comma (from, to);

  if (comma != NULL)
    {
      append_range (out, from, comma);
      from = comma + 1;
    }
  append_range (out, from, to);
}

/* Comments beside what goes stay. */
static char *
remove_items (KeepJson root, const char *pointer, gboolean spare_last, GError **error)
{
  KeepJson doomed = keep_json_lookup (root, pointer);
  g_autofree char *step = NULL;
  KeepJson parent;
  const char *copied;
  gboolean kept_any = FALSE;
  GString *out;

  if (doomed.text == NULL || *pointer == '\0')
    {
      keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("There is no such value"));
      return NULL;
    }

  parent = find_parent (root, pointer, &step);
  out = g_string_sized_new (root.length);
  append_range (out, root.text, parent.text + 1);
  copied = parent.text + 1;
  for (KeepJsonIter iter = keep_json_iter (parent); keep_json_iter_next (&iter);)
    {
      const char *item = iter.key.text != NULL ? iter.key.text : iter.value.text;
      gboolean keep =
          iter.value.text == doomed.text ? spare_last : !keep_json_is_string (iter.key, step);

      append_gap (out, copied, item, keep && kept_any);
      copied = keep_json_end (iter.value);
      if (keep)
        append_range (out, item, copied);
      kept_any |= keep;
    }
  append_gap (out, copied, keep_json_end (parent) - 1, FALSE);
  append_range (out, keep_json_end (parent) - 1, keep_json_end (root));
  return g_string_free (out, FALSE);
}

/* A repeated member goes each time, or an older value would come back. */
char *
keep_json_remove (KeepJson root, const char *pointer, GError **error)
{
  return remove_items (root, pointer, FALSE, error);
}

/* Removes a repeated member each time but the last, which is the one that counts. */
char *
keep_json_remove_hidden (KeepJson root, const char *pointer, GError **error)
{
  return remove_items (root, pointer, TRUE, error);
}
