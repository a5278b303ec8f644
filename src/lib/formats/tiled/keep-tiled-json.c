/* Trees from JSON and as JSON. json-glib's own parser has no limits and would take a hundred bytes
 * for a cell, and its writer makes 36.600000000000001 of 36.6. */

#include "config.h"

#include "base/keep-text.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "json/keep-scanner-private.h"

typedef struct
{
  KeepScanner scanner;
  GBytes *bytes;
  GPtrArray *cells; /* NULL unless it is one of Tiled's files */
} Reader;

static JsonNode *read_node (Reader *self, gboolean has_cells);

static JsonNode *
convert_scalar (KeepJson value)
{
  g_autofree char *text = NULL;
  gint64 whole;
  double number = 0;

  switch (keep_json_get_kind (value))
    {
    case KEEP_JSON_STRING:
      text = keep_json_dup_string (value);
      return json_node_init_string (json_node_alloc (), text);
    case KEEP_JSON_BOOLEAN:
      return json_node_init_boolean (json_node_alloc (), keep_json_is_true (value));
    case KEEP_JSON_NUMBER:
      if (keep_json_get_int (value, &whole))
        return json_node_init_int (json_node_alloc (), whole);
      keep_json_get_double (value, &number);
      return keep_tiled_new_number (number);
    default:
      return json_node_new (JSON_NODE_NULL);
    }
}

/* A list that has no comment is not scanned here, since decoding it checks it anyway. */
static GBytes *
read_cells (Reader *self)
{
  KeepScanner *scanner = &self->scanner;
  const char *start = scanner->at + 1;
  const char *end =
      keep_scanner_peek (scanner) == '[' ? memchr (start, ']', scanner->end - start) : NULL;
  KeepJson value;
  char *text;

  if (end != NULL && memchr (start, '/', end - start) == NULL)
    {
      scanner->at = end + 1;
      return g_bytes_new_from_bytes (
          self->bytes, start - (const char *) g_bytes_get_data (self->bytes, NULL), end - start);
    }
  if (!keep_scanner_read_value (scanner, &value))
    return g_bytes_new (NULL, 0);
  text = keep_json_get_kind (value) == KEEP_JSON_STRING
             ? keep_json_dup_string (value)
             : g_strdelimit (keep_json_dup_strict (value), "[]", ' ');
  return g_bytes_new_take (text, strlen (text));
}

/* @has_cells is for the map, and what leads from there to its tile layers and their chunks. */
static JsonObject *
read_object (Reader *self, gboolean has_cells)
{
  JsonObject *object = json_object_new ();
  KeepJson key;

  for (gboolean first = TRUE; keep_scanner_next_member (&self->scanner, first, &key); first = FALSE)
    {
      g_autofree char *name = keep_json_dup_string (key);

      if (has_cells && self->scanner.depth > 1 && g_str_equal (name, "data"))
        {
          json_object_set_int_member (object, name, self->cells->len);
          g_ptr_array_add (self->cells, read_cells (self));
        }
      else
        json_object_set_member (
            object, name, read_node (self, has_cells && keep_is_one_of (name, "layers chunks")));
    }
  return object;
}

static JsonNode *
read_node (Reader *self, gboolean has_cells)
{
  char first = keep_scanner_peek (&self->scanner);
  KeepJson value = KEEP_JSON_NONE;
  JsonNode *node;

  if ((first != '{' && first != '[') || !keep_scanner_enter (&self->scanner))
    {
      if (self->scanner.fault == NULL)
        keep_scanner_read_value (&self->scanner, &value);
      return convert_scalar (value);
    }
  node = json_node_new (first == '{' ? JSON_NODE_OBJECT : JSON_NODE_ARRAY);
  if (first == '{')
    {
      json_node_take_object (node, read_object (self, has_cells));
      return node;
    }
  json_node_take_array (node, json_array_new ());
  for (guint n = 0; keep_scanner_next_element (&self->scanner, n == 0); n++)
    json_array_add_element (json_node_get_array (node), read_node (self, has_cells));
  return node;
}

static JsonObject *
dup_object (JsonNode *node)
{
  return keep_tiled_as_object (node) != NULL ? json_node_dup_object (node) : json_object_new ();
}

/* One of Tiled's files. Each layer's or chunk's "data" becomes the index of its text in @cells. */
JsonObject *
keep_tmj_read (GBytes *bytes, GPtrArray *cells, GError **error)
{
  Reader self = { .bytes = bytes, .cells = cells };
  g_autoptr (JsonNode) root = NULL;

  keep_scanner_init (&self.scanner, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  if (!keep_scanner_begin_file (&self.scanner, error))
    return NULL;
  root = read_node (&self, TRUE);
  return keep_scanner_finish (&self.scanner, error) ? dup_object (root) : NULL;
}

/* NULL for an absent value. */
JsonNode *
keep_tiled_node_from_json (KeepJson json)
{
  Reader self = { 0 };

  if (json.text == NULL)
    return NULL;
  keep_scanner_init (&self.scanner, json.text, json.length);
  return read_node (&self, FALSE);
}

/* Empty unless @json is an object. */
JsonObject *
keep_tiled_from_json (KeepJson json)
{
  g_autoptr (JsonNode) node = keep_tiled_node_from_json (json);

  return dup_object (node);
}

/* A baseline is a text of many megabytes, and needs no escapes. */
static void
print_text (GString *out, const char *text)
{
  const guchar *end = (const guchar *) text;

  while (*end >= ' ' && *end < 0x7f && *end != '"' && *end != '\\')
    end++;
  if (*end == '\0')
    g_string_append_c (g_string_append (g_string_append_c (out, '"'), text), '"');
  else
    keep_json_append (out, "%s", text);
}

/* Appends the object without its closing brace. */
void
keep_tiled_print_open (GString *out, JsonObject *object)
{
  gsize start = g_string_append_c (out, '{')->len;

  KEEP_TILED_FOREACH_MEMBER (name, object)
    {
      print_text (g_string_append (out, out->len > start ? "," : ""), name);
      keep_tiled_print (g_string_append_c (out, ':'), keep_tiled_get (object, name));
    }
}

void
keep_tiled_print (GString *out, JsonNode *node)
{
  GType type = keep_tiled_get_value_type (node);

  if (type == JSON_TYPE_OBJECT)
    {
      keep_tiled_print_open (out, json_node_get_object (node));
      g_string_append_c (out, '}');
    }
  else if (type == JSON_TYPE_ARRAY)
    {
      g_string_append_c (out, '[');
      for (guint i = 0; i < json_array_get_length (json_node_get_array (node)); i++)
        keep_tiled_print (g_string_append (out, i > 0 ? "," : ""),
                          json_array_get_element (json_node_get_array (node), i));
      g_string_append_c (out, ']');
    }
  else if (type == G_TYPE_STRING)
    print_text (out, json_node_get_string (node));
  else if (type == G_TYPE_DOUBLE)
    {
      g_autofree char *text = keep_text_dup_number (json_node_get_double (node));

      g_string_append (out, text);
    }
  else if (type == G_TYPE_INT64)
    keep_json_append (out, "%l", (gint64) json_node_get_int (node));
  else if (type == G_TYPE_BOOLEAN)
    keep_json_append (out, "%b", json_node_get_boolean (node));
  else
    g_string_append (out, "null");
}

char *
keep_tiled_dup_node_json (JsonNode *node)
{
  GString *out = g_string_new (NULL);

  keep_tiled_print (out, node);
  return g_string_free (out, FALSE);
}

char *
keep_tiled_dup_json (JsonObject *object)
{
  GString *out = g_string_new (NULL);

  keep_tiled_print_open (out, object);
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}
