/* Tiled's XML as the tree that its JSON would give. */

#include "config.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>

#include "base/keep-error-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "formats/tiled/keep-tmx-forms-private.h"
#include "formats/tiled/keep-tmx-reader-private.h"

/* Cells with at least this much text do not pass through libxml2, which is slow at them. */
#define LEAST_LIFTED 4096
#define LIFTED_MARK "tilekeep-cells"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlParserCtxt, xmlFreeParserCtxt)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlBuffer, xmlBufferFree)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlChar, xmlFree)

typedef struct
{
  GPtrArray *cells;
  guint n_lifted; /* the first of those */
  guint n_placed; /* how many of them a layer has taken */
} Reader;

static void read_children (Reader *self, JsonObject *object, const xmlNode *node);

static const char *
get_name (const xmlNode *node)
{
  return (const char *) node->name;
}

static gboolean
is_named (const xmlNode *node, const char *name)
{
  return node->type == XML_ELEMENT_NODE && g_str_equal (get_name (node), name);
}

/* A text that does not spell a value of @type stays a text. */
static JsonNode *
convert (const char *text, KeepJsonType type)
{
  char *end = NULL;
  double number = type == KEEP_JSON_NUMBER ? g_ascii_strtod (text, &end) : 0;

  if (type == KEEP_JSON_NUMBER && end != text && *end == '\0')
    return keep_tiled_new_number (number);
  if (type == KEEP_JSON_BOOLEAN && keep_is_one_of (text, "0 1 true false"))
    return json_node_init_boolean (json_node_alloc (), keep_is_one_of (text, "1 true"));
  return json_node_init_string (json_node_alloc (), text);
}

static void
read_attributes (JsonObject *object, const xmlNode *node)
{
  for (const xmlAttr *attribute = node->properties; attribute != NULL; attribute = attribute->next)
    {
      g_autoptr (xmlChar) text = xmlNodeGetContent ((const xmlNode *) attribute);
      g_autofree char *name =
          attribute->ns != NULL && attribute->ns->prefix != NULL
              ? g_strconcat ((const char *) attribute->ns->prefix, ":", attribute->name, NULL)
              : g_strdup ((const char *) attribute->name);

      json_object_set_member (
          object, name,
          convert (text != NULL ? (const char *) text : "", keep_tmx_get_attribute_type (name)));
    }
  for (const xmlNs *space = node->nsDef; space != NULL; space = space->next)
    {
      g_autofree char *name = g_strjoin (":", "xmlns", space->prefix, NULL);

      json_object_set_string_member (object, name, (const char *) space->href);
    }
}

static void
keep_unknown (JsonObject *object, const xmlNode *node)
{
  g_autoptr (xmlBuffer) buffer = xmlBufferCreate ();
  g_autoptr (xmlChar) name = xmlGetProp (node, (const xmlChar *) "name");
  g_autoptr (xmlChar) text = is_named (node, KEEP_TMX_JSON) ? xmlNodeGetContent (node) : NULL;
  KeepJson json;

  if (name != NULL && text != NULL && keep_json_parse ((const char *) text, -1, &json, NULL))
    keep_tiled_put (object, (const char *) name, keep_tiled_node_from_json (json));
  else if (xmlNodeDump (buffer, node->doc, (xmlNode *) node, 0, 0) > 0)
    json_array_add_string_element (keep_tiled_ensure_list (object, KEEP_TILED_ELEMENTS),
                                   (const char *) xmlBufferContent (buffer));
}

/* Cells that are an element each become a list like CSV's. */
static void
read_cells (Reader *self, JsonObject *object, const xmlNode *node)
{
  g_autoptr (GString) cells = g_string_new (NULL);

  for (const xmlNode *child = node->children; child != NULL; child = child->next)
    if (child->type == XML_PI_NODE && g_str_equal (get_name (child), LIFTED_MARK) &&
        self->n_placed < self->n_lifted)
      {
        json_object_set_int_member (object, "data", self->n_placed++);
        return;
      }
    else if (is_named (child, "tile"))
      {
        g_autoptr (xmlChar) gid = xmlGetProp (child, (const xmlChar *) "gid");

        g_string_append_c (g_string_append (cells, gid != NULL ? (const char *) gid : "0"), ',');
      }
    else if (child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE)
      g_string_append (cells, (const char *) child->content);
  json_object_set_int_member (object, "data", self->cells->len);
  g_ptr_array_add (self->cells, g_string_free_to_bytes (g_steal_pointer (&cells)));
}

static void
read_value (JsonObject *property, const xmlNode *node)
{
  const char *type = keep_tiled_get_text (property, "type", "string");
  const char *given = keep_tiled_get_text (property, "value", "");
  g_autoptr (xmlChar) content = NULL;

  if (keep_is_one_of (type, "class list"))
    return;
  if (*given == '\0' && xmlFirstElementChild ((xmlNode *) node) == NULL)
    content = xmlNodeGetContent (node);
  given = content != NULL ? (const char *) content : given;
  if (keep_is_one_of (type, "int float object bool"))
    keep_tiled_put (property, "value",
                    convert (*given != '\0' ? given : "0",
                             g_str_equal (type, "bool") ? KEEP_JSON_BOOLEAN : KEEP_JSON_NUMBER));
  else
    keep_tiled_put (property, "value", convert (given, KEEP_JSON_STRING));
}

static void
read_points (JsonObject *object, const char *member, const char *text)
{
  keep_tiled_ensure_list (object, member);
  for (char *end; *(text += strspn (text, " \t\r\n")) != '\0'; text = end + strcspn (end, " "))
    {
      JsonObject *point = keep_tiled_append (object, member);

      keep_tiled_set_number (point, "x", g_ascii_strtod (text, &end));
      keep_tiled_set_number (point, "y", *end == ',' ? g_ascii_strtod (end + 1, &end) : 0);
    }
}

/* An image that is embedded gets an address that holds it, as in Tiled's JSON. */
static void
read_image (JsonObject *owner, JsonObject *image, const xmlNode *node)
{
  keep_tiled_put (owner, "image", keep_tiled_take (image, "source"));
  keep_tiled_put (owner, "transparentcolor", keep_tiled_take (image, "trans"));
  keep_tiled_put (owner, "imagewidth", keep_tiled_take (image, "width"));
  keep_tiled_put (owner, "imageheight", keep_tiled_take (image, "height"));
  for (const xmlNode *child = node->children; child != NULL; child = child->next)
    if (is_named (child, "data") && !keep_tiled_has (owner, "image"))
      {
        g_autoptr (xmlChar) content = xmlNodeGetContent (child);
        g_autofree char *address = g_strdup_printf (
            "data:image/%s;base64,%s", keep_tiled_get_text (image, "format", "png"),
            content != NULL ? g_strstrip ((char *) content) : "");

        json_object_set_string_member (owner, "image", address);
        keep_tiled_remove (image, "format");
      }
    else if (child->type == XML_ELEMENT_NODE)
      keep_unknown (image, child);
}

/* An element that JSON has no object for. What is unknown in it is kept under its name. */
static void
read_inner (Reader *self, JsonObject *owner, const KeepTmxForm *form, const xmlNode *node)
{
  JsonObject *inner = json_object_new ();

  read_attributes (inner, node);
  if (form->shape == KEEP_TMX_IMAGE)
    read_image (owner, inner, node);
  else
    read_children (self, inner, node);
  if (form->shape == KEEP_TMX_WRAPPER)
    keep_tiled_put (owner, form->member, keep_tiled_take (inner, form->member));
  else if (form->shape == KEEP_TMX_FLAG)
    json_object_set_boolean_member (owner, form->member, TRUE);
  else if (form->shape == KEEP_TMX_POINTS)
    {
      read_points (owner, form->member, keep_tiled_get_text (inner, "points", ""));
      keep_tiled_remove (inner, "points");
    }
  else if (form->shape == KEEP_TMX_CELLS)
    {
      read_cells (self, owner, node);
      keep_tiled_put (owner, "encoding", keep_tiled_take (inner, "encoding"));
      keep_tiled_put (owner, "compression", keep_tiled_take (inner, "compression"));
      keep_tiled_put (owner, "chunks", keep_tiled_take (inner, "chunks"));
    }
  if (!keep_tiled_is_empty (inner))
    json_object_set_object_member (keep_tiled_ensure_object (owner, KEEP_TILED_INNER),
                                   form->element, json_object_ref (inner));
  json_object_unref (inner);
}

static void
read_object (Reader *self, JsonObject *object, const KeepTmxForm *form, const xmlNode *node)
{
  read_attributes (object, node);
  if (form->type != NULL)
    json_object_set_string_member (object, "type", form->type);
  if (is_named (node, "property") || is_named (node, "item"))
    read_value (object, node);
  else if (is_named (node, "chunk"))
    read_cells (self, object, node);
  else if (is_named (node, "text"))
    {
      g_autoptr (xmlChar) text = xmlNodeGetContent (node);

      json_object_set_string_member (object, "text", text != NULL ? (const char *) text : "");
    }
  read_children (self, object, node);
}

static void
read_element (Reader *self, JsonObject *owner, const xmlNode *node)
{
  const KeepTmxForm *form = keep_tmx_list_forms ();

  while (form->element != NULL && !(is_named (node, form->element) &&
                                    keep_is_one_of (get_name (node->parent), form->parents)))
    form++;
  if (form->element == NULL)
    keep_unknown (owner, node);
  else if (form->shape == KEEP_TMX_ITEM)
    read_object (self, keep_tiled_append (owner, form->member), form, node);
  else if (form->shape == KEEP_TMX_OBJECT)
    read_object (self, keep_tiled_ensure_object (owner, form->member), form, node);
  else
    read_inner (self, owner, form, node);
}

static void
read_children (Reader *self, JsonObject *object, const xmlNode *node)
{
  gboolean has_cells = is_named (node, "data") || is_named (node, "chunk");

  for (const xmlNode *child = node->children; child != NULL; child = child->next)
    if (child->type == XML_ELEMENT_NODE && !(has_cells && is_named (child, "tile")))
      read_element (self, object, child);
}

/* A layer may be longer than libxml2 usually allows. Lifting that limit lifts those on entities
 * and on the depth too. */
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

static gboolean
is_too_deep (const xmlNode *node, guint depth)
{
  for (const xmlNode *child = node->children; child != NULL; child = child->next)
    if (child->type == XML_ELEMENT_NODE &&
        (depth >= KEEP_JSON_MAX_DEPTH / 4 || is_too_deep (child, depth + 1)))
      return TRUE;
  return FALSE;
}

static xmlDoc *
parse (const char *text, gsize size, GError **error)
{
  g_autoptr (xmlParserCtxt) parser = xmlNewParserCtxt ();
  g_autoptr (xmlDoc) document = NULL;
  g_autofree char *cause = NULL;
  const xmlError *fault;

  parser->sax->entityDecl = refuse_entity;
  document = xmlCtxtReadMemory (parser, text, (int) size, NULL, NULL,
                                XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOERROR |
                                    XML_PARSE_NOWARNING);
  if (document != NULL && xmlDocGetRootElement (document) != NULL)
    {
      if (!is_too_deep (xmlDocGetRootElement (document), 0))
        return g_steal_pointer (&document);
      keep_set_error (error, KEEP_ERROR_LIMIT, _ ("The file is nested too deep"));
      return NULL;
    }
  fault = xmlCtxtGetLastError (parser);
  cause = g_strchomp (g_strdup (fault != NULL && fault->message != NULL
                                    ? fault->message
                                    : _ ("The file is empty, or declares XML entities")));
  keep_set_error (error, KEEP_ERROR_SYNTAX, "%d:%d: %s", fault != NULL ? fault->line : 1,
                  fault != NULL ? fault->int2 : 1, cause);
  return NULL;
}

/* Whether @text is one element, which can be written into a file as it is. */
gboolean
keep_tmx_is_element (const char *text)
{
  g_autoptr (xmlDoc) document =
      *text == '<' && strchr ("?!", text[1]) == NULL ? parse (text, strlen (text), NULL) : NULL;

  return document != NULL;
}

static JsonObject *
read_document (Reader *self, const char *text, gsize size, GError **error)
{
  g_autoptr (xmlDoc) document = parse (text, size, error);
  JsonObject *root = document != NULL ? json_object_new () : NULL;

  if (root != NULL)
    read_object (self, root, &(KeepTmxForm){ 0 }, xmlDocGetRootElement (document));
  return root;
}

/* The file with a mark in place of each long text of cells, which goes to @cells. */
static GString *
lift_cells (GBytes *bytes, GPtrArray *cells)
{
  const char *start = g_bytes_get_data (bytes, NULL);
  const char *end = start + g_bytes_get_size (bytes);
  const char *copied = start;
  GString *rest = g_string_new (NULL);

  for (const char *at = start; at != NULL && (at = memmem (at, end - at, "<data ", 6)) != NULL;)
    {
      const char *text = memchr (at, '>', end - at);

      at = text != NULL ? memchr (text, '<', end - text) : NULL;
      if (at == NULL || at - ++text < LEAST_LIFTED || end - at < 7 ||
          memcmp (at, "</data>", 7) != 0 || memchr (text, '&', at - text) != NULL)
        continue;
      g_string_append (g_string_append_len (rest, copied, text - copied), "<?" LIFTED_MARK "?>");
      g_ptr_array_add (cells, g_bytes_new_from_bytes (bytes, text - start, at - text));
      copied = at;
    }
  return cells->len > 0 ? g_string_append_len (rest, copied, end - copied) : rest;
}

/* Each layer's or chunk's "data" becomes the index of its text in @cells, which starts empty. */
JsonObject *
keep_tmx_read (GBytes *bytes, GPtrArray *cells, GError **error)
{
  g_autoptr (GString) rest = lift_cells (bytes, cells);
  Reader self = { cells, cells->len };
  g_autoptr (JsonObject) root =
      self.n_lifted > 0 ? read_document (&self, rest->str, rest->len, NULL) : NULL;

  if (root != NULL && self.n_placed == self.n_lifted)
    return g_steal_pointer (&root);
  /* Some of it was no layer's, or there is a fault, whose line only the whole file gives. */
  g_ptr_array_set_size (cells, 0);
  return read_document (&(Reader){ cells }, g_bytes_get_data (bytes, NULL),
                        g_bytes_get_size (bytes), error);
}
