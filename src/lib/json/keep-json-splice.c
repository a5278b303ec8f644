/* Edits that copy the text around the change, so that nothing else is respelled.
 * Each returns the new text of the root. */

#include "config.h"

#include "base/keep-error-private.h"
#include "json/keep-json-private.h"
#include "json/keep-splices-private.h"

#define MOST_TUPLE_LENGTH 16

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

static char *
append_item (KeepJson root, KeepJson container, const char *name, const char *value)
{
  g_autoptr (KeepSplices) splices = keep_splices_new (root);
  g_autofree char *key = name != NULL ? keep_json_quote (name) : NULL;

  keep_splices_insert (splices, container.text, NULL, keep_json_wrap (key), value);
  return keep_splices_apply (splices, root);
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
  g_autofree char *spaced = keep_json_get_kind (old_value) >= KEEP_JSON_ARRAY && *pointer != '\0'
                                ? keep_json_dup_spaced_like (value, old_value)
                                : NULL;
  g_autofree char *step = NULL;
  KeepJson parent;

  if (old_value.text != NULL)
    return keep_json_replace (root, old_value, spaced != NULL ? spaced : value);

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

/* Like keep_json_set(), but makes what is missing on the way: objects, and short lists such as
 * [x, y]. */
char *
keep_json_set_with_parents (KeepJson root, const char *pointer, const char *value, GError **error)
{
  g_autofree char *step = NULL;
  g_autofree char *parent = NULL;
  g_autofree char *grown = NULL;
  KeepJson container;
  gsize index;

  if (*pointer == '\0' || keep_json_lookup (root, pointer).text != NULL)
    return keep_json_set (root, pointer, value, error);
  container = find_parent (root, pointer, &step);
  parent = g_strndup (pointer, strrchr (pointer, '/') - pointer);
  if (container.text == NULL)
    grown = keep_json_set_with_parents (
        root, parent, g_str_equal (step, "0") || g_str_equal (step, "1") ? "[]" : "{}", error);
  else if (*container.text == '[' && keep_json_parse_index (step, &index) &&
           index < MOST_TUPLE_LENGTH)
    grown = append_item (root, container, NULL, "0");
  else
    return keep_json_set (root, pointer, value, error);
  return grown != NULL ? keep_json_set_with_parents (keep_json_wrap (grown), pointer, value, error)
                       : NULL;
}

/* Removes items from a container, and keeps the comments beside them. */
static char *
remove_items (KeepJson root, const char *pointer, gboolean spare_last, GError **error)
{
  KeepJson doomed = keep_json_lookup (root, pointer);
  g_autofree char *step = NULL;
  g_autoptr (KeepSplices) splices = keep_splices_new (root);
  KeepJson parent;

  if (doomed.text == NULL || *pointer == '\0')
    {
      keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("There is no such value"));
      return NULL;
    }

  parent = find_parent (root, pointer, &step);
  for (KeepJsonIter iter = keep_json_iter (parent); keep_json_iter_next (&iter);)
    if (iter.value.text == doomed.text ? !spare_last : keep_json_is_string (iter.key, step))
      keep_splices_remove (splices, parent.text, iter.value.text);
  return keep_splices_apply (splices, root);
}

/* Removes the value at @pointer. Every copy of a repeated member goes, or an older value would come
 * back. */
char *
keep_json_remove (KeepJson root, const char *pointer, GError **error)
{
  return remove_items (root, pointer, FALSE, error);
}

/* Removes all copies of a repeated member but the last, which is the one that counts. */
char *
keep_json_remove_hidden (KeepJson root, const char *pointer, GError **error)
{
  return remove_items (root, pointer, TRUE, error);
}
