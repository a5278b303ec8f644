/* Trees as Tiled's XML. People edit rooms and profiles, so nothing in a tree is trusted to fit. */

#include "config.h"

#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "formats/tiled/keep-tmx-forms-private.h"
#include "formats/tiled/keep-tmx-reader-private.h"
#include "formats/tiled/keep-tmx-writer-private.h"

/* What is common and needs no escape. A baseline is many megabytes of it. */
#define PLAIN G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_+/=.,:-{}[] "

static gboolean
is_unwritable (gunichar character)
{
  return (character < ' ' && character != '\n' && character != '\t' && character != '\r') ||
         (character | 1) == 0xffff;
}

/* XML can hold neither most control characters nor U+FFFE and U+FFFF. They become JSON's escapes,
 * which in a record's text mean the same. */
char *
keep_dup_xml_safe (const char *text)
{
  GString *out = g_string_new (NULL);

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    if (is_unwritable (g_utf8_get_char (at)))
      g_string_append_printf (out, "\\u%04x", g_utf8_get_char (at));
    else
      g_string_append_len (out, at, g_utf8_next_char (at) - at);
  return g_string_free (out, FALSE);
}

static void
append_escaped (GString *out, const char *text)
{
  static const char *const entities[] = {
    ['"'] = "&quot;", ['&'] = "&amp;", ['<'] = "&lt;",  ['>'] = "&gt;",
    ['\n'] = "&#10;", ['\t'] = "&#9;", ['\r'] = "&#13;"
  };

  while (*text != '\0')
    {
      const char *end = text + strspn (text, PLAIN);
      gunichar character;

      g_string_append_len (out, text, end - text);
      if (*end == '\0')
        return;
      character = g_utf8_get_char_validated (end, -1);
      text = character <= 0x10ffff ? g_utf8_next_char (end) : end + 1;
      if (character < G_N_ELEMENTS (entities) && entities[character] != NULL)
        g_string_append (out, entities[character]);
      else if (is_unwritable (character))
        g_string_append_printf (out, "\\u%04x", character);
      else
        g_string_append_unichar (out, character <= 0x10ffff ? character : 0xfffd);
    }
}

static void
append_attribute (GString *out, const char *name, JsonNode *value)
{
  GType type = keep_tiled_get_value_type (value);

  if (value == NULL || !JSON_NODE_HOLDS_VALUE (value))
    return;
  g_string_append (g_string_append (g_string_append_c (out, ' '), name), "=\"");
  if (type == G_TYPE_STRING)
    append_escaped (out, json_node_get_string (value));
  else if (type == G_TYPE_BOOLEAN && keep_tmx_get_attribute_type (name) == KEEP_JSON_BOOLEAN)
    g_string_append_c (out, json_node_get_boolean (value) ? '1' : '0');
  else
    keep_tiled_print (out, value);
  g_string_append_c (out, '"');
}

static gboolean
is_attribute (const char *name, JsonNode *value)
{
  const char *end = name;

  while (g_ascii_isalnum (*end) || (*end != '\0' && strchr ("_.-:", *end) != NULL))
    end++;
  return JSON_NODE_HOLDS_VALUE (value) && (g_ascii_isalpha (*name) || *name == '_') && *end == '\0';
}

/* Whether an element within @element stands for the member. */
static gboolean
is_written_within (const char *element, JsonObject *object, const char *name)
{
  if (keep_is_one_of (name, KEEP_TILED_ELEMENTS " " KEEP_TILED_INNER))
    return TRUE;
  if (keep_is_one_of (name, "imagewidth imageheight transparentcolor"))
    return keep_is_one_of (element, "tileset tile imagelayer");
  if (g_str_equal (name, "type"))
    return keep_is_one_of (element, "map tileset layer objectgroup imagelayer group");
  if (g_str_equal (name, "value"))
    return keep_tiled_get_list (object, name) != NULL;
  if (g_str_equal (name, element) && g_str_equal (name, "text"))
    return TRUE;
  for (const KeepTmxForm *form = keep_tmx_list_forms (); form->element != NULL; form++)
    if (*name == *form->member && g_str_equal (name, form->member) &&
        keep_is_one_of (element, form->parents))
      return TRUE;
  return FALSE;
}

/* Returns whether they are all its members. */
static gboolean
append_attributes (GString *out, const char *element, JsonObject *object)
{
  gboolean is_all = TRUE;

  KEEP_TILED_FOREACH_MEMBER (name, object)
    {
      JsonNode *value = keep_tiled_get (object, name);

      if (is_attribute (name, value) && !is_written_within (element, object, name))
        append_attribute (out, name, value);
      else
        is_all = FALSE;
    }
  return is_all;
}

/* What an import did not understand: elements as they were, and members that are no attributes. */
static void
append_unknown (GString *out, const char *element, JsonObject *object)
{
  for (guint i = 0; i < keep_tiled_count (object, KEEP_TILED_ELEMENTS); i++)
    {
      JsonNode *text =
          json_array_get_element (keep_tiled_get_list (object, KEEP_TILED_ELEMENTS), i);

      if (keep_tiled_get_value_type (text) == G_TYPE_STRING &&
          keep_tmx_is_element (json_node_get_string (text)))
        g_string_append_c (g_string_append (out, json_node_get_string (text)), '\n');
    }
  KEEP_TILED_FOREACH_MEMBER (name, object)
    if (!is_attribute (name, keep_tiled_get (object, name)) &&
        !is_written_within (element, object, name))
      {
        g_autofree char *json = keep_tiled_dup_node_json (keep_tiled_get (object, name));

        append_escaped (g_string_append (out, "<" KEEP_TMX_JSON " name=\""), name);
        append_escaped (g_string_append (out, "\">"), json);
        g_string_append (out, "</" KEEP_TMX_JSON ">\n");
      }
}

/* @start is where the element's content began. */
static void
close_element (GString *out, const char *element, gsize start)
{
  if (out->len == start)
    g_string_insert_c (out, (gssize) start - 2, '/');
  else
    g_string_append_printf (out, "</%s>\n", element);
}

static void
set_points (JsonObject *element, JsonObject *owner, const char *member)
{
  g_autoptr (GString) text = g_string_new (NULL);

  KEEP_TILED_FOREACH (point, owner, member)
    {
      keep_tiled_print (g_string_append (text, text->len > 0 ? " " : ""),
                        keep_tiled_get (point, "x"));
      keep_tiled_print (g_string_append_c (text, ','), keep_tiled_get (point, "y"));
    }
  json_object_set_string_member (element, "points", text->str);
}

static void
set_image (JsonObject *element, JsonObject *owner)
{
  const char *key = keep_tiled_get_text (owner, "transparentcolor", NULL);

  keep_tiled_copy_member (element, "source", owner, "image");
  if (key != NULL)
    json_object_set_string_member (element, "trans", key + (*key == '#'));
  keep_tiled_copy_member (element, "width", owner, "imagewidth");
  keep_tiled_copy_member (element, "height", owner, "imageheight");
}

/* An element that JSON has no object for. */
static void
write_inner (GString *out, const KeepTmxForm *form, JsonObject *owner)
{
  JsonObject *kept =
      keep_tiled_get_object (keep_tiled_get_object (owner, KEEP_TILED_INNER), form->element);
  g_autoptr (JsonObject) element = keep_tiled_copy (kept, "");

  if (form->shape == KEEP_TMX_POINTS)
    set_points (element, owner, form->member);
  else if (form->shape == KEEP_TMX_IMAGE)
    set_image (element, owner);
  else if (form->shape == KEEP_TMX_WRAPPER && keep_tiled_count (owner, form->member) > 0)
    keep_tiled_put (element, form->member, json_node_copy (keep_tiled_get (owner, form->member)));
  if (form->shape == KEEP_TMX_FLAG ? keep_tiled_is_on (owner, form->member)
                                   : !keep_tiled_is_empty (element))
    keep_tmx_write (out, form->element, element);
}

static void
write_form (GString *out, const KeepTmxForm *form, JsonObject *owner)
{
  if (form->shape == KEEP_TMX_ITEM)
    KEEP_TILED_FOREACH (item, owner, form->member)
      keep_tmx_write (out, form->element, item);
  else if (form->shape == KEEP_TMX_OBJECT)
    keep_tmx_write (out, form->element, keep_tiled_get_object (owner, form->member));
  else if (form->shape != KEEP_TMX_CELLS)
    write_inner (out, form, owner);
}

/* All but the end tag, so that a map's layers, and their cells and objects, can follow. Returns
 * where the content began. */
gsize
keep_tmx_open (GString *out, const char *element, JsonObject *object)
{
  gboolean is_empty =
      append_attributes (g_string_append (g_string_append_c (out, '<'), element), element, object);
  gsize start = g_string_append (out, ">\n")->len;

  if (is_empty)
    return start;
  for (const KeepTmxForm *form = keep_tmx_list_forms (); form->element != NULL; form++)
    if (keep_tiled_has (object, form->member) && keep_is_one_of (element, form->parents))
      write_form (out, form, object);
  append_unknown (out, element, object);
  return start;
}

static void
write_text (GString *out, JsonObject *text)
{
  append_attributes (g_string_append (out, "<text"), "text", text);
  append_escaped (g_string_append_c (out, '>'), keep_tiled_get_text (text, "text", ""));
  g_string_append (out, "</text>\n");
}

/* TMX has the eight numbers of a Wang id as one text. */
static JsonObject *
spell_wang_tile (JsonObject *tile)
{
  JsonObject *copy = keep_tiled_copy (tile, "");
  g_autofree char *list = keep_tiled_dup_node_json (keep_tiled_get (tile, "wangid"));

  json_object_set_string_member (copy, "wangid", g_strstrip (g_strdelimit (list, "[]", ' ')));
  return copy;
}

void
keep_tmx_write (GString *out, const char *element, JsonObject *object)
{
  g_autoptr (JsonObject) spelled =
      g_str_equal (element, "wangtile") ? spell_wang_tile (object) : NULL;

  if (g_str_equal (element, "text"))
    write_text (out, object);
  else
    close_element (out, element, keep_tmx_open (out, element, spelled != NULL ? spelled : object));
}
