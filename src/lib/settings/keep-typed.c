/* A setting's value as people type it, and as the profile has it. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "edit/keep-options.h"
#include "settings/keep-typed.h"
#include "json/keep-json-private.h"

static char *
dup_plain (KeepJson value)
{
  return keep_json_get_kind (value) == KEEP_JSON_STRING ? keep_json_dup_string (value)
                                                        : keep_json_dup_strict (value);
}

/* An absent value is an empty text. */
char *
keep_typed_dup_text (KeepTyped type, KeepJson value)
{
  GString *text;

  if (value.text == NULL)
    return g_strdup ("");
  if (type == KEEP_TYPED_JSON)
    return keep_json_dup_strict (value);
  if (type != KEEP_TYPED_WORDS || keep_json_get_kind (value) != KEEP_JSON_ARRAY)
    return dup_plain (value);

  text = g_string_new (NULL);
  for (KeepJsonIter iter = keep_json_iter (value); keep_json_iter_next (&iter);)
    {
      g_autofree char *word = dup_plain (iter.value);

      g_string_append_printf (text, "%s%s", iter.index > 0 ? ", " : "", word != NULL ? word : "");
    }
  return g_string_free (text, FALSE);
}

static char *
parse_words (const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, ",", -1);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) list = g_string_new ("[");

  for (gsize i = 0; words[i] != NULL; i++)
    if (*g_strstrip (words[i]) != '\0' && g_hash_table_add (seen, words[i]))
      keep_json_append (list, "~%s", words[i]);
  return list->len > 1 ? g_strconcat (list->str, "]", NULL) : NULL;
}

static gboolean
require_number (const char *text, gboolean is_whole, GError **error)
{
  KeepJson value = KEEP_JSON_NONE;
  double number;
  gint64 whole;

  if (!keep_json_parse (text, -1, &value, NULL) || value.length != strlen (text))
    value = KEEP_JSON_NONE;
  if (is_whole)
    return keep_json_get_int (value, &whole) ||
           keep_fail (error, KEEP_ERROR_INVALID, _ ("“%s” is not a whole number"), text);
  return (keep_json_get_double (value, &number) && isfinite (number)) ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("“%s” is not a number such as 12 or 0.5"), text);
}

/* A blank text gives NULL for @json, which leaves the setting out. */
gboolean
keep_typed_parse (KeepTyped type, const char *text, char **json, GError **error)
{
  g_autofree char *bare = g_strstrip (g_strdup (text));
  KeepJson value;
  guint32 rgb;

  *json = NULL;
  if (*bare == '\0')
    return TRUE;
  if (type == KEEP_TYPED_WORDS)
    {
      *json = parse_words (bare);
      return TRUE;
    }
  if (type == KEEP_TYPED_COLOR && (strlen (bare) != 7 || !keep_color_parse (bare, &rgb)))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("A colour is written as “#rrggbb”"));
  if (type == KEEP_TYPED_TEXT || type == KEEP_TYPED_COLOR)
    *json = keep_json_quote (bare);
  else if (type == KEEP_TYPED_JSON ? keep_json_parse (bare, -1, &value, error)
                                   : require_number (bare, type == KEEP_TYPED_WHOLE, error))
    *json = g_steal_pointer (&bare);
  return *json != NULL;
}
