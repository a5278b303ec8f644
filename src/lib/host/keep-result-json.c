#include "config.h"

#include "host/keep-result-json-private.h"
#include "json/keep-json-private.h"

/* One entry of a list of records. */
void
keep_append_record (GString *out, KeepRoomContent *content, KeepHandle handle, KeepJson json)
{
  keep_json_append (
      out, "~{'handle':%l,'kind':%s,'record':%j}", keep_room_index_export (content->index, handle),
      keep_profile_get_kind_name (content->room->snapshot->profile, keep_handle_get_kind (handle)),
      json);
}

static void
append_layer_list (GString *out, KeepJson layers)
{
  keep_json_append (out, "~'layers':[");
  for (KeepJsonIter iter = keep_json_iter (layers); keep_json_iter_next (&iter);)
    {
      g_autofree char *bare = keep_json_remove (iter.value, "/terrain", NULL);

      keep_json_append (out, "~%j", bare != NULL ? keep_json_wrap (bare) : iter.value);
    }
  g_string_append_c (out, ']');
}

/* The header, without the empty lists that stand for its tiles and records. */
void
keep_append_header (GString *out, KeepSnapshot *snapshot)
{
  if (snapshot->game_text != NULL)
    {
      keep_json_append (out, "%j", snapshot->header);
      return;
    }
  g_string_append_c (out, '{');
  for (KeepJsonIter iter = keep_json_iter (snapshot->header); keep_json_iter_next (&iter);)
    if (!keep_snapshot_is_bulk_member (snapshot, iter.key, iter.value))
      keep_json_append (out, "~%j:%j", iter.key, iter.value);
    else if (keep_json_is_string (iter.key, "layers"))
      append_layer_list (out, iter.value);
  g_string_append_c (out, '}');
}

/* The room's map package as the registry has it; without one there, as the room names it. */
void
keep_append_map (GString *out, KeepRoomContent *content)
{
  KeepSnapshot *snapshot = content->room->snapshot;
  KeepJson reference = keep_snapshot_find_setting (snapshot, "/map");
  KeepJson registered = keep_snapshot_find_map_package (snapshot, content->context->profile);
  KeepJson package = registered.text != NULL ? registered : reference;

  if (reference.text == NULL)
    keep_json_append (out, "null");
  else
    keep_json_append (out, "{'id':%j,'version':%j,'location':%j}",
                      keep_json_member (reference, "id"), keep_json_member (package, "version"),
                      keep_json_member (package, "location"));
}

static void
collect_edit (gint32 x, gint32 y, KeepTile tile, gpointer edits)
{
  g_array_append_vals (edits, &(KeepEdit){ x, y, tile }, 1);
}

static int
compare_edits (gconstpointer a, gconstpointer b)
{
  const KeepEdit *first = a;
  const KeepEdit *second = b;

  return first->y != second->y ? (first->y > second->y ? 1 : -1)
                               : (first->x > second->x) - (first->x < second->x);
}

/* A list of the edits in @cells, row by row. */
gboolean
keep_append_edits (
    GString *out, KeepSnapshot *snapshot, KeepLayer layer, KeepRect cells, GError **error)
{
  g_autoptr (GArray) edits = g_array_new (FALSE, FALSE, sizeof (KeepEdit));

  if (!keep_rect_is_empty (cells) &&
      !keep_snapshot_foreach_edit (snapshot, layer, cells, collect_edit, edits, error))
    return FALSE;
  g_array_sort (edits, compare_edits);
  g_string_append_c (out, '[');
  for (guint i = 0; i < edits->len; i++)
    {
      const KeepEdit *edit = &g_array_index (edits, KeepEdit, i);

      keep_json_append (out, "~[%l,%l,", edit->x, edit->y);
      keep_tile_append_json (out, edit->tile);
      g_string_append_c (out, ']');
    }
  g_string_append_c (out, ']');
  return TRUE;
}
