/* Pieces of Tiled's JSON as its XML. */

#include "config.h"

#include "formats/tiled/keep-tiled-private.h"
#include "formats/tiled/keep-tmx-writer-private.h"

/* Lists, the element of each entry, and the one around them all. */
static const struct
{
  const char *list;
  const char *element;
  gboolean is_wrapped;
} lists[] = { { "tiles", "tile" },
              { "properties", "property", TRUE },
              { "animation", "frame", TRUE } };

/* XML can hold neither control characters nor U+FFFE and U+FFFF. They become JSON's escapes, which
 * in a record's text mean the same. */
char *
keep_dup_xml_safe (const char *text)
{
  GString *out = g_string_new (NULL);

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    if (g_utf8_get_char (at) < ' ' || (g_utf8_get_char (at) | 1) == 0xffff)
      g_string_append_printf (out, "\\u%04x", g_utf8_get_char (at));
    else
      g_string_append_len (out, at, g_utf8_next_char (at) - at);
  return g_string_free (out, FALSE);
}

static void
append_attribute (GString *out, const char *name, KeepJson value)
{
  g_autofree char *text = keep_json_get_kind (value) == KEEP_JSON_BOOLEAN
                              ? g_strdup (keep_json_is_true (value) ? "1" : "0")
                              : keep_json_dup_text (value);
  g_autofree char *safe = text != NULL ? keep_dup_xml_safe (text) : NULL;
  g_autofree char *escaped = safe != NULL ? g_markup_escape_text (safe, -1) : NULL;

  if (escaped != NULL)
    g_string_append_printf (out, " %s=\"%s\"", name, escaped);
}

/* The start tag, without its end. People edit profiles and rooms, so a member's name may be no
 * valid XML name.
 */
void
keep_tmx_open (GString *out, const char *element, KeepJson json)
{
  g_string_append_printf (out, "<%s", element);
  for (KeepJsonIter iter = keep_json_iter (json); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (name != NULL && *name != '\0' && name[strspn (name, G_CSET_a_2_z)] == '\0' &&
          keep_json_member (json, name).text == iter.value.text &&
          !g_str_has_prefix (name, "image") && !g_str_equal (name, "transparentcolor") &&
          !g_str_equal (name, "point"))
        append_attribute (out, name, iter.value);
    }
}

static void
append_image (GString *out, KeepJson owner)
{
  g_string_append (out, "<image");
  append_attribute (out, "source", keep_json_member (owner, "image"));
  append_attribute (out, "trans", keep_json_member (owner, "transparentcolor"));
  append_attribute (out, "width", keep_json_member (owner, "imagewidth"));
  append_attribute (out, "height", keep_json_member (owner, "imageheight"));
  g_string_append (out, "/>\n");
}

/* A tileset, an object, or a part of one. */
void
keep_tmx_append (GString *out, const char *element, KeepJson json)
{
  gsize start;

  keep_tmx_open (out, element, json);
  start = g_string_append (out, ">\n")->len;
  if (keep_json_member (json, "tileoffset").text != NULL)
    keep_tmx_append (out, "tileoffset", keep_json_member (json, "tileoffset"));
  if (keep_json_member (json, "image").text != NULL)
    append_image (out, json);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      KeepJson list = keep_json_member (json, lists[i].list);
      gboolean is_wrapped = lists[i].is_wrapped && keep_json_count (list) > 0;

      if (is_wrapped)
        g_string_append_printf (out, "<%s>\n", lists[i].list);
      for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
        keep_tmx_append (out, lists[i].element, iter.value);
      if (is_wrapped)
        g_string_append_printf (out, "</%s>\n", lists[i].list);
    }
  g_string_append (out, keep_json_is_true (keep_json_member (json, "point")) ? "<point/>\n" : "");
  if (out->len == start)
    g_string_insert_c (out, (gssize) start - 2, '/');
  else
    g_string_append_printf (out, "</%s>\n", element);
}
