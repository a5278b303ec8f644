#include "config.h"

#include "json/keep-json-private.h"

#define REPLACEMENT_CHARACTER 0xfffd

static gunichar
read_hex (const char *digits)
{
  gunichar unit = 0;

  for (int i = 0; i < 4; i++)
    unit = unit << 4 | g_ascii_xdigit_value (digits[i]);
  return unit;
}

/* Reads the escape at @at, and its second half if it starts a surrogate pair. */
static gunichar
read_escape (const char **at)
{
  static const char letters[] = "\"\\/bfnrt";
  static const char meanings[] = "\"\\/\b\f\n\r\t";
  const char *escape = *at;
  gunichar unit;

  if (escape[1] != 'u')
    {
      *at += 2;
      return meanings[strchr (letters, escape[1]) - letters];
    }

  unit = read_hex (escape + 2);
  *at += 6;
  if ((unit & 0xfc00) != 0xd800 || escape[6] != '\\' || escape[7] != 'u' ||
      (read_hex (escape + 8) & 0xfc00) != 0xdc00)
    return unit;
  *at += 6;
  return 0x10000 + ((unit & 0x3ff) << 10) + (read_hex (escape + 8) & 0x3ff);
}

static char *
decode (KeepJson value, gboolean exact)
{
  GString *out;

  if (keep_json_get_kind (value) != KEEP_JSON_STRING)
    return NULL;

  out = g_string_sized_new (value.length);
  for (const char *at = value.text + 1; at < keep_json_end (value) - 1;)
    {
      gunichar c;

      if (*at != '\\')
        {
          g_string_append_c (out, *at++);
          continue;
        }
      c = read_escape (&at);
      if (c == 0 && exact)
        g_string_append (out, "\xc0\x80");
      else
        g_string_append_unichar (
            out, exact || (c != 0 && g_unichar_validate (c)) ? c : REPLACEMENT_CHARACTER);
    }
  return g_string_free (out, FALSE);
}

/**
 * keep_json_dup_string: (skip)
 * @value: any value
 *
 * Reads a string.
 *
 * Returns: (transfer full) (nullable): the string as UTF-8, with U+FFFD for a NUL or half of a
 *   surrogate pair; %NULL if @value is no string
 */
char *
keep_json_dup_string (KeepJson value)
{
  return decode (value, FALSE);
}

/* Decodes a key without loss, so that different keys stay different. The result may not be
 * UTF-8. */
char *
keep_json_dup_key (KeepJson key)
{
  return decode (key, TRUE);
}

/**
 * keep_json_dup_text:
 *
 * For ids and names, which some games write as numbers.
 *
 * Returns: (transfer full) (nullable): a string's content or a number's spelling, else %NULL
 */
char *
keep_json_dup_text (KeepJson value)
{
  if (keep_json_get_kind (value) == KEEP_JSON_NUMBER)
    return g_strndup (value.text, value.length);
  return keep_json_dup_string (value);
}

/**
 * keep_json_is_string:
 *
 * Returns: whether @value is the string @text, however it is escaped
 */
gboolean
keep_json_is_string (KeepJson value, const char *text)
{
  g_autofree char *decoded = NULL;

  if (keep_json_get_kind (value) != KEEP_JSON_STRING)
    return FALSE;
  if (value.text[1] != text[0] && value.text[1] != '\\' && text[0] != '\0')
    return FALSE;
  if (memchr (value.text, '\\', value.length) == NULL)
    return strlen (text) == value.length - 2 &&
           memcmp (value.text + 1, text, value.length - 2) == 0;

  decoded = keep_json_dup_key (value);
  return g_str_equal (decoded, text);
}

/**
 * keep_json_quote:
 * @text: UTF-8
 *
 * Returns: (transfer full): @text as a JSON string
 */
char *
keep_json_quote (const char *text)
{
  GString *out = g_string_new ("\"");

  /* Not json-glib's writer, which in 1.6 leaves U+001F unescaped. */
  for (const char *at = text; *at != '\0'; at++)
    {
      if (*at == '"' || *at == '\\')
        g_string_append_printf (out, "\\%c", *at);
      else if (*at == '\n')
        g_string_append (out, "\\n");
      else if ((guchar) *at < ' ')
        g_string_append_printf (out, "\\u%04x", *at);
      else
        g_string_append_c (out, *at);
    }
  return g_string_free (g_string_append_c (out, '"'), FALSE);
}
