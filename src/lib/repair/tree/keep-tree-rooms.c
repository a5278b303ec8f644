/* Which of a copy's many rooms is which of a partial file's. Their order may have changed. */

#include "config.h"

#include "repair/tree/keep-partial-node-private.h"
#include "repair/tree/keep-tree-rooms-private.h"

static gboolean
holds_rooms (const KeepPartialNode *list, const KeepTreeSalvage *tree)
{
  return tree->room_id != NULL && !list->shape->is_in_bulk && list->shape->items != NULL &&
         list->shape->items->inner_cells != NULL;
}

/* The id of the room that the node is; absent unless it is one of a file's many rooms. */
KeepJson
keep_partial_node_get_room_id (const KeepPartialNode *self, const KeepTreeSalvage *tree)
{
  return holds_rooms (self->parent, tree) ? keep_partial_node_look_up (self, tree->room_id)
                                          : KEEP_JSON_NONE;
}

static gboolean
add_id (GHashTable *ids, KeepJson id)
{
  return id.text != NULL && g_hash_table_add (ids, keep_json_dup_strict (id));
}

/* The ids of the rooms in the node; NULL unless it is a list of rooms that each have their own. */
GHashTable *
keep_partial_node_list_room_ids (const KeepPartialNode *self, const KeepTreeSalvage *tree)
{
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (!holds_rooms (self, tree))
    return NULL;
  for (guint i = 0; i < self->segments->len; i++)
    {
      const KeepSegment *segment = keep_partial_node_get_segment (self, i);

      if (segment->partial != NULL &&
          !add_id (ids, keep_partial_node_get_room_id (segment->partial, tree)))
        return NULL;
      for (KeepJsonIter iter =
               keep_json_iter (segment->whole != NULL ? segment->whole->items : KEEP_JSON_NONE);
           keep_json_iter_next (&iter);)
        if (!add_id (ids, keep_json_lookup (iter.value, tree->room_id)))
          return NULL;
    }
  return g_hash_table_size (ids) > 0 ? g_steal_pointer (&ids) : NULL;
}

static void
append_room (GString *list, KeepJson room)
{
  g_string_append_len (g_string_append (list, list->len > 1 ? "," : ""), room.text,
                       (gssize) room.length);
}

/* The text of @old with each room at the index that it has in @salvaged, since a record knows its
 * list by that. NULL if the rooms are not in a list, or have no ids of their own. */
GBytes *
keep_align_rooms (const KeepLayout *layout, KeepJson old, KeepJson salvaged)
{
  g_autofree char *pointer = layout->rooms_id != NULL && g_str_has_suffix (layout->rooms_at, "/*")
                                 ? g_strndup (layout->rooms_at, strlen (layout->rooms_at) - 2)
                                 : NULL;
  KeepJson rooms = pointer != NULL ? keep_json_lookup (old, pointer) : KEEP_JSON_NONE;
  g_autoptr (GHashTable) left = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GString) list = g_string_new ("[");
  char *text;

  if (keep_json_get_kind (rooms) != KEEP_JSON_ARRAY)
    return NULL;
  for (KeepJsonIter iter = keep_json_iter (rooms); keep_json_iter_next (&iter);)
    {
      char *id = keep_json_dup_strict (keep_json_lookup (iter.value, layout->rooms_id));

      if (id == NULL || !g_hash_table_insert (left, id, g_memdup2 (&iter.value, sizeof iter.value)))
        return NULL;
    }
  for (KeepJsonIter iter = keep_json_iter (keep_json_lookup (salvaged, pointer));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *id = keep_json_dup_strict (keep_json_lookup (iter.value, layout->rooms_id));
      const KeepJson *room = id != NULL ? g_hash_table_lookup (left, id) : NULL;

      if (id == NULL)
        return NULL;
      append_room (list, room != NULL ? *room : keep_json_wrap ("{}"));
      g_hash_table_remove (left, id);
    }
  for (KeepJsonIter iter = keep_json_iter (rooms); keep_json_iter_next (&iter);)
    {
      g_autofree char *id = keep_json_dup_strict (keep_json_lookup (iter.value, layout->rooms_id));

      if (g_hash_table_contains (left, id))
        append_room (list, iter.value);
    }
  text = keep_json_replace (old, rooms, g_string_append_c (list, ']')->str);
  return g_bytes_new_take (text, strlen (text));
}
