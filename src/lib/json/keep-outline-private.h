/* Every value in a piece of JSON, found in one pass. A look-up in a span reads its text
 * again, so code that asks many questions of one record asks them here. */

#pragma once

#include "json/keep-json.h"

/* A node is followed by all that lies within it. */
typedef struct
{
  KeepJson key; /* absent in a list, and for the root */
  KeepJson value;
  guint size;  /* in nodes, itself included */
  guint up;    /* how far back its parent is; 0 for the root */
  guint index; /* among its siblings */
} KeepNode;

typedef struct
{
  KeepNode *nodes;
  guint n_nodes;
  guint capacity;
  const char *first_comment;
} KeepOutline;

const KeepNode *keep_outline_read (KeepOutline *self, KeepJson value);
void keep_outline_clear (KeepOutline *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepOutline, keep_outline_clear)

/* These take NULL for an absent node, so that look-ups can be chained. */
const KeepNode *keep_node_member (const KeepNode *self, const char *name);
const KeepNode *keep_node_lookup (const KeepNode *self, const char *pointer);
const KeepNode *keep_node_next (const KeepNode *self, const KeepNode *child);
char *keep_node_dup_pointer (const KeepNode *self);

static inline KeepJson
keep_node_get_json (const KeepNode *self)
{
  return self != NULL ? self->value : KEEP_JSON_NONE;
}

static inline KeepJsonType
keep_node_get_type (const KeepNode *self)
{
  return keep_json_get_kind (keep_node_get_json (self));
}
