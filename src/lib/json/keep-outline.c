#include "config.h"

#include "json/keep-json-private.h"
#include "json/keep-outline-private.h"
#include "json/keep-scanner-private.h"

static void
read_node (KeepOutline *self, KeepScanner *scanner, KeepNode node)
{
  guint place = self->n_nodes++;
  char first = keep_scanner_peek (scanner);
  KeepJson key = KEEP_JSON_NONE;

  if (self->n_nodes > self->capacity)
    {
      self->capacity = self->n_nodes + self->n_nodes / 2 + 32;
      self->nodes = g_renew (KeepNode, self->nodes, self->capacity);
    }
  node.value.text = scanner->at;
  if (first != '{' && first != '[')
    keep_scanner_read_value (scanner, &node.value);
  else if (keep_scanner_enter (scanner))
    for (guint index = 0; first == '{' ? keep_scanner_next_member (scanner, index == 0, &key)
                                       : keep_scanner_next_element (scanner, index == 0);
         index++)
      read_node (self, scanner, (KeepNode){ key, .up = self->n_nodes - place, .index = index });
  node.value.length = scanner->at - node.value.text;
  node.size = self->n_nodes - place;
  self->nodes[place] = node;
}

/* Returns the root, which lasts until the next call; NULL for an absent value. */
const KeepNode *
keep_outline_read (KeepOutline *self, KeepJson value)
{
  KeepScanner scanner;

  self->n_nodes = 0;
  self->first_comment = NULL;
  if (value.text == NULL)
    return NULL;
  keep_scanner_init (&scanner, value.text, value.length);
  read_node (self, &scanner, (KeepNode){ 0 });
  self->first_comment = scanner.first_quirk[KEEP_QUIRK_COMMENT];
  return self->nodes;
}

void
keep_outline_clear (KeepOutline *self)
{
  g_clear_pointer (&self->nodes, g_free);
}

/* The child after @child; the first child if @child is NULL. */
const KeepNode *
keep_node_next (const KeepNode *self, const KeepNode *child)
{
  if (self == NULL)
    return NULL;
  child = child != NULL ? child + child->size : self + 1;
  return child < self + self->size ? child : NULL;
}

/* The member called @name; the last one if it is repeated. */
const KeepNode *
keep_node_member (const KeepNode *self, const char *name)
{
  const KeepNode *found = NULL;

  if (self == NULL || self->value.text[0] != '{')
    return NULL;
  for (const KeepNode *child = self + 1; child < self + self->size; child += child->size)
    if ((child->key.text[1] == name[0] || child->key.text[1] == '\\' || name[0] == '\0') &&
        keep_json_is_string (child->key, name))
      found = child;
  return found;
}

/* Follows members only, not indexes. */
const KeepNode *
keep_node_lookup (const KeepNode *self, const char *pointer)
{
  if (*pointer == '/' && strpbrk (pointer + 1, "/~") == NULL)
    return keep_node_member (self, pointer + 1);
  while (*pointer == '/' && self != NULL)
    {
      g_autofree char *step = keep_json_pointer_next (&pointer);

      self = keep_node_member (self, step);
    }
  return self;
}

/* The JSON Pointer to the node, from the outline's root. */
char *
keep_node_dup_pointer (const KeepNode *self)
{
  g_autofree char *parent = self->up != 0 ? keep_node_dup_pointer (self - self->up) : NULL;

  return parent != NULL ? keep_json_iter_dup_pointer (
                              &(KeepJsonIter){ self->key, .index = self->index }, parent)
                        : g_strdup ("");
}
