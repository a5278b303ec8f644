/* Writing JSON from a pattern. */

#include "config.h"

#include "json/keep-json-private.h"

static void
append_string (GString *out, const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;
  g_autofree char *quoted = valid != NULL ? keep_json_quote (valid) : NULL;

  g_string_append (out, quoted != NULL ? quoted : "null");
}

/* The analyzer sees va_start only in the first file of a run. */
/* NOLINTBEGIN(clang-analyzer-valist.Uninitialized) */
static void
append_valist (GString *out, const char *pattern, va_list args)
{
  for (const char *at = pattern; *at != '\0'; at++)
    if (*at == '~')
      g_string_append (out, strchr ("[{", out->str[out->len - 1]) == NULL ? "," : "");
    else if (*at != '%')
      g_string_append_c (out, *at == '\'' ? '"' : *at);
    else if (*++at == 's')
      append_string (out, va_arg (args, const char *));
    else if (*at == 'd')
      g_string_append_printf (out, "%d", va_arg (args, int));
    else if (*at == 'l')
      g_string_append_printf (out, "%" G_GINT64_FORMAT, va_arg (args, gint64));
    else if (*at == 'b')
      g_string_append (out, va_arg (args, gboolean) ? "true" : "false");
    else
      {
        KeepJson value = va_arg (args, KeepJson);

        keep_json_print (out, value.text != NULL ? value : keep_json_wrap ("null"), NULL);
      }
}
/* NOLINTEND(clang-analyzer-valist.Uninitialized) */

/* Appends what keep_json_format() gives. */
void
keep_json_append (GString *out, const char *pattern, ...)
{
  va_list args;

  va_start (args, pattern);
  append_valist (out, pattern, args);
  va_end (args);
}

/**
 * keep_json_format: (skip)
 * @pattern: JSON with `'` for `"`, and `~` for a comma unless a list or an object has just begun.
 *   `%s` is a string, `%d` an int, `%l` a `gint64`, `%b` a `gboolean` and `%j` a `KeepJson`. What
 * is absent becomes null.
 * @...: what the pattern takes
 *
 * Makes strict JSON on one line, as `printf()` makes text. Numbers and spans of a save keep their
 * exact spelling, which they would not through json-glib.
 *
 * Returns: (transfer full): the JSON
 */
char *
keep_json_format (const char *pattern, ...)
{
  g_return_val_if_fail (pattern != NULL, NULL);

  GString *out = g_string_new (NULL);
  va_list args;

  va_start (args, pattern);
  append_valist (out, pattern, args);
  va_end (args);
  return g_string_free (out, FALSE);
}
