/* A list, an object or a text of cells of which only some items survive. */

#include "config.h"

#include "repair/tree/keep-partial-node-private.h"

/* A chunk that is a list has its place among its first items. */
#define MOST_NAMED_ITEMS 8

static void
clear_segment (gpointer data)
{
  g_clear_pointer (&((KeepSegment *) data)->partial, keep_partial_node_free);
}

/* It becomes the last item of @parent, if there is one. */
KeepPartialNode *
keep_partial_node_new (KeepPartialNode *parent, KeepValueShape *shape, char type)
{
  KeepPartialNode *self = g_new (KeepPartialNode, 1);

  *self =
      (KeepPartialNode){ parent,
                         shape,
                         type,
                         .segments = g_array_new (FALSE, FALSE, sizeof (KeepSegment)),
                         .members = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                         .row_length = -1,
                         .last_order = -1 };
  g_array_set_clear_func (self->segments, clear_segment);
  if (parent == NULL)
    return self;
  g_array_append_vals (parent->segments, &(KeepSegment){ NULL, self, { 1, 1 } }, 1);
  parent->n_known++;
  parent->last_order = shape->order >= 0 ? shape->order : G_MININT;
  return self;
}

void
keep_partial_node_free (KeepPartialNode *self)
{
  g_array_unref (self->segments);
  g_hash_table_unref (self->members);
  g_free (self);
}

static void
note_item (KeepPartialNode *self, const KeepJsonIter *item)
{
  const KeepValueShape *shape = keep_value_shape_find_child (self->shape, item->key);
  gint64 length;

  self->last_order = shape != NULL && shape->order >= 0 ? shape->order : G_MININT;
  if (item->key.text != NULL || (self->segments->len == 0 && item->index < MOST_NAMED_ITEMS))
    g_hash_table_insert (self->members,
                         keep_json_dup_string (item->key) ?: g_strdup_printf ("%zd", item->index),
                         g_memdup2 (&item->value, sizeof item->value));
  if (item->key.text != NULL || shape == NULL || shape->items == NULL || self->row_length < -1 ||
      keep_json_get_kind (item->value) == KEEP_JSON_NULL)
    return;
  length = keep_value_shape_count (shape, item->value);
  self->row_length = self->row_length == -1 || self->row_length == length ? length : -2;
}

void
keep_partial_node_add_items (KeepPartialNode *self, const KeepFragmentLevel *level)
{
  gint64 count;

  if (self->type == '\0')
    self->type = level->type;
  if (level->span.text == NULL)
    return;
  count = keep_value_shape_count (self->shape, level->items);
  for (KeepJsonIter iter = keep_json_iter (level->items); keep_json_iter_next (&iter);)
    note_item (self, &iter);
  g_array_append_vals (self->segments, &(KeepSegment){ level, NULL, { count, count } }, 1);
  self->n_known += count;
}

void
keep_partial_node_add_gap (KeepPartialNode *self, KeepRange count)
{
  g_array_append_vals (self->segments, &(KeepSegment){ .count = count }, 1);
  self->n_gaps++;
}

/* The value at @pointer, if it lies in a whole member. */
KeepJson
keep_partial_node_look_up (const KeepPartialNode *self, const char *pointer)
{
  g_autofree char *name = pointer != NULL ? keep_json_pointer_next (&pointer) : NULL;
  const KeepJson *member = name != NULL ? g_hash_table_lookup (self->members, name) : NULL;

  return member != NULL ? keep_json_lookup (*member, pointer) : KEEP_JSON_NONE;
}

/* Whether it is, or lies in, a cell, a text of fields or one of many records: those come back whole
 * or not at all. */
gboolean
keep_value_shape_is_atomic (const KeepValueShape *self)
{
  for (; self != NULL; self = self->parent)
    if (self->cells != NULL || keep_value_shape_has_fields (self) ||
        (self->kind != NULL && self->name == NULL && self->parent != NULL &&
         self->inner_cells == NULL))
      return TRUE;
  return FALSE;
}
