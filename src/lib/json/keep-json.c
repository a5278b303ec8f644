#include "config.h"

#include "json/keep-json-private.h"
#include "json/keep-scanner-private.h"

/**
 * keep_json_parse:
 * @length: the length of @text, or -1 if it ends with a NUL
 * @value: (out): the value, without the space and comments around it; it points into @text
 *
 * Returns: whether @text is one JSON value
 */
gboolean
keep_json_parse (const char *text, gssize length, KeepJson *value, GError **error)
{
  KeepScanner scanner;

  keep_scanner_init (&scanner, text, length < 0 ? strlen (text) : (gsize) length);
  keep_scanner_skip_space (&scanner);
  keep_scanner_read_value (&scanner, value);
  return keep_scanner_finish (&scanner, error);
}

KeepJsonType
keep_json_get_kind (KeepJson value)
{
  if (value.text == NULL)
    return KEEP_JSON_ABSENT;

  switch (value.text[0])
    {
    case '{':
      return KEEP_JSON_OBJECT;
    case '[':
      return KEEP_JSON_ARRAY;
    case '"':
      return KEEP_JSON_STRING;
    case 't':
    case 'f':
      return KEEP_JSON_BOOLEAN;
    case 'n':
      return KEEP_JSON_NULL;
    default:
      return KEEP_JSON_NUMBER;
    }
}

/**
 * keep_json_same_text:
 *
 * Returns: whether both are spelled alike to the byte, or both are absent
 */
gboolean
keep_json_same_text (KeepJson a, KeepJson b)
{
  if (a.text == NULL || b.text == NULL)
    return a.text == b.text;
  return a.length == b.length && memcmp (a.text, b.text, a.length) == 0;
}

gboolean
keep_json_is_true (KeepJson value)
{
  return value.text != NULL && value.text[0] == 't';
}

/**
 * keep_json_iter:
 * @container: an object or array; any other value has no items
 *
 * Returns: an iterator that stands before the first item
 */
KeepJsonIter
keep_json_iter (KeepJson container)
{
  return (KeepJsonIter){ .index = -1, .container = container };
}

/**
 * keep_json_iter_next:
 *
 * Visits every member, a repeated one each time.
 *
 * Returns: %FALSE at the end, with @iter left on the last item
 */
gboolean
keep_json_iter_next (KeepJsonIter *iter)
{
  KeepJsonType type = keep_json_get_kind (iter->container);
  gboolean first = iter->index < 0;
  KeepScanner scanner;

  if (type != KEEP_JSON_OBJECT && type != KEEP_JSON_ARRAY)
    return FALSE;

  keep_scanner_init (&scanner, iter->container.text, iter->container.length);
  scanner.at = first ? iter->container.text + 1 : keep_json_end (iter->value);
  scanner.depth = 1;
  if (type == KEEP_JSON_OBJECT ? !keep_scanner_next_member (&scanner, first, &iter->key)
                               : !keep_scanner_next_element (&scanner, first))
    return FALSE;

  iter->index++;
  return keep_scanner_read_value (&scanner, &iter->value);
}

gsize
keep_json_count (KeepJson container)
{
  gsize count = 0;

  for (KeepJsonIter iter = keep_json_iter (container); keep_json_iter_next (&iter);)
    count++;
  return count;
}

/**
 * keep_json_member:
 *
 * Returns: the member called @name; of a repeated one the last, as in JSON.parse
 */
KeepJson
keep_json_member (KeepJson object, const char *name)
{
  KeepJson found = KEEP_JSON_NONE;

  /* Most look-ups are for a member that is absent. Where the text has no escapes, a plain search
   * for the name proves that. */
  if (object.text == NULL || (memmem (object.text, object.length, name, strlen (name)) == NULL &&
                              memchr (object.text, '\\', object.length) == NULL))
    return found;
  for (KeepJsonIter iter = keep_json_iter (object); keep_json_iter_next (&iter);)
    if (keep_json_is_string (iter.key, name))
      found = iter.value;
  return found;
}

KeepJson
keep_json_element (KeepJson array, gsize index)
{
  if (keep_json_get_kind (array) != KEEP_JSON_ARRAY)
    return KEEP_JSON_NONE;

  for (KeepJsonIter iter = keep_json_iter (array); keep_json_iter_next (&iter);)
    if ((gsize) iter.index == index)
      return iter.value;
  return KEEP_JSON_NONE;
}

/**
 * keep_json_dup_node: (skip)
 * @value: any value
 *
 * Gives a tree for reading. json-glib rounds numbers and cuts strings at a NUL, so do not write the
 * tree back: set the fields that changed.
 *
 * Returns: (transfer full) (nullable): the tree, or %NULL if there is no value or json-glib refuses
 *   it
 */
JsonNode *
keep_json_dup_node (KeepJson value)
{
  g_autofree char *strict = keep_json_dup_strict (value);

  return strict != NULL ? json_from_string (strict, NULL) : NULL;
}
