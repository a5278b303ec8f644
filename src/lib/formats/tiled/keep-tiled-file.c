/* One of Tiled's files, a map, a tileset or a template, as a tree. XML gives all values as texts.
 */

#include "config.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "formats/tiled/keep-tiled-file-private.h"
#include "formats/tiled/keep-tiled-private.h"
#include "formats/tiled/keep-tiled-values-private.h"
#include "storage/keep-store.h"
#include "json/keep-scanner-private.h"

#define MOST_BYTES ((gsize) 1 << 30)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlParserCtxt, xmlFreeParserCtxt)

/* Elements of which there can be many, and the list that they go in. */
static const struct
{
  const char *element;
  const char *list;
  const char *type;
} lists[] = {
  { "tileset", "tilesets" },
  { "layer", "layers", "tilelayer" },
  { "objectgroup", "layers", "objectgroup" },
  { "group", "layers", "group" },
  { "object", "objects" },
  { "property", "properties" },
  { "tile", "tiles" },
  { "frame", "animation" },
  { "chunk", "chunks" },
};

static gboolean
is_named (const xmlNode *node, const char *name)
{
  return node->type == XML_ELEMENT_NODE && xmlStrEqual (node->name, (const xmlChar *) name);
}

/* Takes @text. */
static void
set_text (JsonObject *object, const char *name, xmlChar *text)
{
  json_object_set_string_member (object, name, text != NULL ? (const char *) text : "");
  xmlFree (text);
}

static void
read_attributes (JsonObject *object, const xmlNode *node, const char *prefix)
{
  for (const xmlAttr *attribute = node->properties; attribute != NULL; attribute = attribute->next)
    {
      const char *name = (const char *) attribute->name;
      g_autofree char *member = g_strconcat (prefix, name, NULL);

      set_text (object,
                g_str_equal (member, "imagesource")  ? "image"
                : g_str_equal (member, "imagetrans") ? "transparentcolor"
                                                     : member,
                xmlNodeGetContent ((const xmlNode *) attribute));
    }
}

/* Cells that are an element each become a list like CSV's. */
static void
read_cells (JsonObject *object, const xmlNode *node)
{
  g_autoptr (GString) cells = g_string_new (NULL);

  for (const xmlNode *child = node->children; child != NULL; child = child->next)
    {
      xmlChar *gid = is_named (child, "tile") ? xmlGetProp (child, (const xmlChar *) "gid") : NULL;

      if (is_named (child, "tile"))
        g_string_append_c (g_string_append (cells, gid != NULL ? (const char *) gid : "0"), ',');
      else if (child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE)
        g_string_append (cells, (const char *) child->content);
      xmlFree (gid);
    }
  json_object_set_string_member (object, "data", cells->str);
}

static gboolean read_children (JsonObject *object, const xmlNode *node, guint depth);

static gboolean
read_element (JsonObject *parent, const xmlNode *node, guint depth)
{
  JsonObject *object = json_object_new ();
  gsize i = 0;

  while (i < G_N_ELEMENTS (lists) && !is_named (node, lists[i].element))
    i++;
  read_attributes (object, node, "");
  if (i == G_N_ELEMENTS (lists) || is_named (node->parent, "template"))
    json_object_set_object_member (parent, (const char *) node->name, object);
  else
    {
      if (keep_tiled_get_list (parent, lists[i].list) == NULL)
        json_object_set_array_member (parent, lists[i].list, json_array_new ());
      json_array_add_object_element (keep_tiled_get_list (parent, lists[i].list), object);
      if (lists[i].type != NULL)
        json_object_set_string_member (object, "type", lists[i].type);
    }
  if (is_named (node, "text") ||
      (is_named (node, "property") && !json_object_has_member (object, "value") &&
       xmlFirstElementChild ((xmlNode *) node) == NULL))
    set_text (object, is_named (node, "text") ? "text" : "value", xmlNodeGetContent (node));
  if (is_named (node, "chunk"))
    read_cells (object, node);
  return is_named (node, "chunk") || read_children (object, node, depth + 1);
}

/* FALSE if they are nested too deep. */
static gboolean
read_children (JsonObject *object, const xmlNode *node, guint depth)
{
  gboolean is_sound = depth < KEEP_JSON_MAX_DEPTH / 4;

  for (const xmlNode *child = node->children; is_sound && child != NULL; child = child->next)
    if (is_named (child, "image"))
      read_attributes (object, child, "image");
    else if (is_named (child, "data"))
      {
        read_attributes (object, child, "");
        read_cells (object, child);
        is_sound = read_children (object, child, depth + 1);
      }
    else if (is_named (child, "properties") || is_named (child, "animation"))
      is_sound = read_children (object, child, depth + 1);
    else if (child->type == XML_ELEMENT_NODE &&
             !(is_named (node, "data") && is_named (child, "tile")))
      is_sound = read_element (object, child, depth);
  return is_sound;
}

/* A layer may be longer than libxml2 usually allows. Lifting that limit lifts those on entities
 * too. */
static void
refuse_entity (void *parser,
               const xmlChar *name,
               int type,
               const xmlChar *public_id,
               const xmlChar *system_id,
               xmlChar *content)
{
  ((xmlParserCtxt *) parser)->wellFormed = FALSE;
  xmlStopParser (parser);
}

static JsonObject *
read_xml (GBytes *bytes, GError **error)
{
  g_autoptr (xmlParserCtxt) parser = xmlNewParserCtxt ();
  g_autoptr (JsonObject) root = json_object_new ();
  g_autoptr (xmlDoc) document = NULL;
  const xmlError *fault;

  parser->sax->entityDecl = refuse_entity;
  document = xmlCtxtReadMemory (
      parser, g_bytes_get_data (bytes, NULL), (int) g_bytes_get_size (bytes), NULL, NULL,
      XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  fault = xmlCtxtGetLastError (parser);
  if (document == NULL || xmlDocGetRootElement (document) == NULL)
    {
      g_autofree char *cause =
          g_strchomp (g_strdup (fault != NULL && fault->message != NULL
                                    ? fault->message
                                    : _ ("The file is empty, or declares XML entities")));

      keep_set_error (error, KEEP_ERROR_SYNTAX, "%d:%d: %s", fault != NULL ? fault->line : 1,
                      fault != NULL ? fault->int2 : 1, cause);
      return NULL;
    }
  read_attributes (root, xmlDocGetRootElement (document), "");
  if (read_children (root, xmlDocGetRootElement (document), 0))
    return g_steal_pointer (&root);
  keep_set_error (error, KEEP_ERROR_LIMIT, _ ("The file is nested too deep"));
  return NULL;
}

/* Strict JSON, with each list of cells as one text: as a tree, a cell would take a hundred bytes.
 */
static void
append_for_parser (GString *out, KeepJson value, gboolean is_layer)
{
  gboolean is_object = keep_json_get_kind (value) == KEEP_JSON_OBJECT;

  if (!is_layer || keep_json_get_kind (value) < KEEP_JSON_ARRAY)
    {
      keep_json_append (out, "%j", value);
      return;
    }
  g_string_append_c (out, is_object ? '{' : '[');
  for (KeepJsonIter iter = keep_json_iter (value); keep_json_iter_next (&iter);)
    {
      g_autofree char *cells = keep_json_is_string (iter.key, "data") &&
                                       keep_json_get_kind (iter.value) == KEEP_JSON_ARRAY
                                   ? keep_json_dup_strict (iter.value)
                                   : NULL;

      keep_json_append (out, is_object ? "~%j:" : "~", iter.key);
      if (cells != NULL)
        keep_json_append (out, "%s", g_strdelimit (cells, "[]", ' '));
      else
        append_for_parser (out, iter.value,
                           !is_object || keep_json_is_string (iter.key, "layers") ||
                               keep_json_is_string (iter.key, "chunks"));
    }
  g_string_append_c (out, is_object ? '}' : ']');
}

static JsonObject *
read_json (GBytes *bytes, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  KeepJson json;

  /* Our scanner's limits come first, since json-glib has none. */
  if (!keep_json_parse_file (bytes, &json, error))
    return NULL;
  append_for_parser (
      text, keep_json_get_kind (json) == KEEP_JSON_OBJECT ? json : keep_json_wrap ("{}"), TRUE);
  return json_parser_load_from_data (parser, text->str, (gssize) text->len, error)
             ? json_node_dup_object (json_parser_get_root (parser))
             : NULL;
}

JsonObject *
keep_tiled_read_file (const char *path, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) bytes = keep_file_read (path, MOST_BYTES, progress, error);
  gboolean is_json = keep_path_has_suffix (path, ".tmj") || keep_path_has_suffix (path, ".tsj") ||
                     keep_path_has_suffix (path, ".tj") || keep_path_has_suffix (path, ".json");
  JsonObject *root = bytes != NULL ? (is_json ? read_json : read_xml) (bytes, error) : NULL;

  if (bytes != NULL && root == NULL)
    keep_file_prefix_error (error, path);
  return root;
}
