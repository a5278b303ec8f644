/* JSON that a program has encoded once too often: as base64, or as the text of a JSON string. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-gzip-private.h"
#include "storage/file/keep-wrapping-private.h"
#include "json/keep-json-private.h"

#define LEAST_BASE64 16
#define LONGEST_ESCAPE 12

/* Past a byte-order mark and white space. */
static const char *
find_start (const char *at, const char *end)
{
  at += end - at >= 3 && memcmp (at, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  while (at < end && g_ascii_isspace (*at))
    at++;
  return at;
}

static gboolean
starts_json (const char *at, const char *end)
{
  at = find_start (at, end);
  return at < end && (*at == '{' || *at == '[' || *at == '"');
}

static GBytes *
decode_base64 (KeepJson text)
{
  g_autofree char *copy = NULL;
  g_autoptr (GBytes) decoded = NULL;
  gsize length = 0;
  guchar *data;

  for (gsize i = 0; i < text.length; i++)
    if (!g_ascii_isalnum (text.text[i]) && !g_ascii_isspace (text.text[i]) &&
        (text.text[i] == '\0' || strchr ("+/-_=", text.text[i]) == NULL))
      return NULL;
  if (text.length < LEAST_BASE64)
    return NULL;
  /* Some writers leave the padding out, or use the alphabet for URLs. */
  copy = g_strdup_printf ("%.*s==", (int) text.length, text.text);
  data = g_base64_decode (g_strdelimit (g_strdelimit (copy, "-", '+'), "_", '/'), &length);
  decoded = g_bytes_new_take (data, length);
  return length > 0 &&
                 (keep_is_gzip (decoded) || starts_json ((char *) data, (char *) data + length))
             ? g_steal_pointer (&decoded)
             : NULL;
}

/* The content of a JSON string, even one that is cut short, if that is JSON or base64. */
static GBytes *
decode_string (KeepJson text)
{
  const char *start = find_start (text.text, keep_json_end (text));
  g_autoptr (GString) string = NULL;
  g_autofree char *content = NULL;
  KeepJson value;

  if (start == keep_json_end (text) || *start != '"')
    return NULL;
  string = g_string_new_len (start, (gssize) strnlen (start, keep_json_end (text) - start));
  for (gsize n_cut = 0, length = string->len;
       content == NULL && n_cut <= MIN (LONGEST_ESCAPE, length - 1); n_cut++)
    {
      if (keep_json_parse (string->str, (gssize) string->len, &value, NULL))
        content = keep_json_dup_string (value);
      g_string_append_c (g_string_truncate (string, length - n_cut), '"');
    }
  if (content == NULL)
    return NULL;
  if (!starts_json (content, content + strlen (content)))
    return decode_base64 (keep_json_wrap (content));
  value = keep_json_wrap (content);
  return g_bytes_new_take (g_steal_pointer (&content), value.length);
}

/* What is within one wrapping of @bytes, which @name then names; NULL if it has none. */
GBytes *
keep_unwrap_text (GBytes *bytes, const char **name)
{
  KeepJson text = { g_bytes_get_data (bytes, NULL) ?: "", g_bytes_get_size (bytes) };
  GBytes *inner = decode_base64 (text);

  *name = inner != NULL ? _ ("base64") : _ ("a JSON string");
  return inner ?: decode_string (text);
}
