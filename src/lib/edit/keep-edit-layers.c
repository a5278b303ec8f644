/* Adding, removing and describing the layers of a room in our own format. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "edit/keep-edit-layers-private.h"
#include "edit/keep-transaction-private.h"
#include "json/keep-json-private.h"

#define MAIN_ENTRY "{\"id\":\"" KEEP_MAIN_LAYER_ID "\"}"

static KeepJson
get_list (KeepTransaction *self)
{
  return keep_json_member (self->room->snapshot->header, "layers");
}

static gboolean
check_has_own_layers (KeepTransaction *self, GError **error)
{
  if (self->room->snapshot->game_text != NULL)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("This save has only the layers that its layout names; change them in the "
                         "profile"));
  if (get_list (self).text != NULL && !keep_are_our_layers (get_list (self)))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The room’s “layers” is the game’s own and is kept as it is, so the room "
                         "can have no other tile layers"));
  return TRUE;
}

gboolean
keep_transaction_require_layer (KeepTransaction *self, KeepLayer layer, GError **error)
{
  return check_has_own_layers (self, error) &&
         (keep_snapshot_get_layer (self->room->snapshot, layer) != NULL ||
          keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no layer “%s”"),
                     keep_layer_get_id (layer)));
}

static gboolean
check_new_id (KeepTransaction *self, const char *id, GError **error)
{
  const KeepLayerInfo *taken;

  if (*id == '\0' || !g_utf8_validate (id, -1, NULL))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("A layer’s id must be a text, and not empty"));
  taken = keep_snapshot_get_layer (self->room->snapshot, keep_layer_from_id (id));
  return taken == NULL || !taken->is_stored ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("The room has a layer “%s” already"), id);
}

/* The index of the layer's entry in `layers`; -1 if it has none. */
static gssize
find_entry (KeepTransaction *self, KeepLayer layer)
{
  for (KeepJsonIter iter = keep_json_iter (get_list (self)); keep_json_iter_next (&iter);)
    if (keep_json_is_string (keep_json_member (iter.value, "id"), keep_layer_get_id (layer)))
      return iter.index;
  return -1;
}

/* Gives each place of the list the entry that has the index @order[place] now. Only the entries
 * change places, so the comments between them stay. */
static gboolean
reorder_entries (KeepTransaction *self, const guint *order, GError **error)
{
  KeepJson list = get_list (self);
  g_auto (KeepEntries) entries = keep_entries_read (list);
  g_autoptr (GString) out = g_string_new (NULL);
  const char *copied = list.text;

  for (guint i = 0; i < entries.all->len; i++)
    {
      KeepJson old = keep_entries_get_value (&entries, i);
      KeepJson entry = keep_entries_get_value (&entries, order[i]);

      g_string_append_len (out, copied, old.text - copied);
      g_string_append_len (out, entry.text, (gssize) entry.length);
      copied = keep_json_end (old);
    }
  g_string_append_len (out, copied, keep_json_end (list) - copied);
  return keep_transaction_put_header (self, "/layers", out->str, error);
}

/* Moves the layer's entry to the index @to, and a group's members to just before it. */
gboolean
keep_transaction_move_layer_entry (KeepTransaction *self, KeepLayer layer, guint to, GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  g_autoptr (GArray) moved = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  guint index = 0;

  for (KeepJsonIter iter = keep_json_iter (get_list (self)); keep_json_iter_next (&iter); index++)
    {
      g_autofree char *id = keep_json_dup_string (keep_json_member (iter.value, "id"));
      KeepLayer other = keep_layer_from_id (id);
      gboolean moves = other == layer || (layer != KEEP_MAIN_LAYER &&
                                          keep_snapshot_group_holds (snapshot, layer, other));

      g_array_append_val (moves ? moved : order, index);
    }
  g_array_insert_vals (order, MAX (to + 1, moved->len) - moved->len, moved->data, moved->len);
  return reorder_entries (self, (const guint *) (gpointer) order->data, error);
}

static gboolean
append_entry (KeepTransaction *self, const char *entry, GError **error)
{
  return (get_list (self).text != NULL ||
          keep_transaction_put_header (self, "/layers", "[]", error)) &&
         keep_transaction_put_header (self, "/layers/-", entry, error);
}

static gboolean
append_layer (KeepTransaction *self, KeepLayer layer, const char *name, GError **error)
{
  g_autofree char *entry = keep_json_format (name != NULL ? "{'id':%s,'name':%s,'terrain':[]}"
                                                          : "{'id':%s,'terrain':[]}",
                                             keep_layer_get_id (layer), name);

  return append_entry (self, layer == KEEP_MAIN_LAYER ? MAIN_ENTRY : entry, error);
}

static gboolean
prepend_layer (KeepTransaction *self, KeepLayer layer, GError **error)
{
  return find_entry (self, layer) >= 0 ||
         (append_layer (self, layer, NULL, error) &&
          keep_transaction_move_layer_entry (self, layer, 0, error));
}

/* Gives the main layer an entry, and with @are_all those of the generator too, where they lie. */
gboolean
keep_transaction_store_implied_layers (KeepTransaction *self, gboolean are_all, GError **error)
{
  g_autoptr (GArray) layers = g_array_ref (self->room->snapshot->layers);

  if (!prepend_layer (self, KEEP_MAIN_LAYER, error))
    return FALSE;
  for (guint i = layers->len; are_all && i-- > 0;)
    if (!prepend_layer (self, g_array_index (layers, KeepLayerInfo, i).layer, error))
      return FALSE;
  return TRUE;
}

/* A layer other than the main one comes into being with its first edit, in front. */
gboolean
keep_transaction_ensure_layer (KeepTransaction *self, KeepLayer layer, GError **error)
{
  const KeepLayerInfo *info = keep_snapshot_get_layer (self->room->snapshot, layer);

  if (info != NULL && info->is_stored)
    return keep_layer_info_require_tiles (info, error);
  if (!check_has_own_layers (self, error))
    return FALSE;
  if (info != NULL)
    return keep_transaction_store_implied_layers (self, TRUE, error);
  return check_new_id (self, keep_layer_get_id (layer), error) &&
         append_layer (self, layer, NULL, error);
}

/* Ends a change to the layers. A room that is left with only its main layer loses the member
 * `layers`. */
gboolean
keep_transaction_finish_layers (KeepTransaction *self, GError **error)
{
  g_autofree char *first = keep_json_dup_strict (keep_json_element (get_list (self), 0));

  if (g_strcmp0 (first, MAIN_ENTRY) == 0 &&
      !keep_transaction_put_header (self, "/layers/0", NULL, error))
    return FALSE;
  if (get_list (self).text != NULL && keep_json_count (get_list (self)) == 0 &&
      !keep_transaction_put_header (self, "/layers", NULL, error))
    return FALSE;
  keep_transaction_announce (self);
  return TRUE;
}

/* Sets or, without @json, removes a member of the layer's entry. */
gboolean
keep_transaction_put_layer_member (
    KeepTransaction *self, KeepLayer layer, const char *name, const char *json, GError **error)
{
  g_autofree char *entry = NULL;
  g_autofree char *pointer = NULL;

  if (find_entry (self, layer) < 0 && json != NULL &&
      !keep_transaction_store_implied_layers (self, layer != KEEP_MAIN_LAYER, error))
    return FALSE;
  entry = g_strdup_printf ("/layers/%zd", find_entry (self, layer));
  pointer = keep_json_pointer_append (entry, name);
  return (json == NULL && keep_json_lookup (self->room->snapshot->header, pointer).text == NULL) ||
         keep_transaction_put_header (self, pointer, json, error);
}

/* @group is KEEP_MAIN_LAYER for none. */
gboolean
keep_transaction_put_layer_group (KeepTransaction *self,
                                  KeepLayer layer,
                                  KeepLayer group,
                                  GError **error)
{
  g_autofree char *json =
      group != KEEP_MAIN_LAYER ? keep_json_quote (keep_layer_get_id (group)) : NULL;

  return keep_transaction_put_layer_member (self, layer, "group", json, error);
}

/* Makes the members of the group @from name @to. */
static gboolean
hand_over_members (KeepTransaction *self, KeepLayer from, KeepLayer to, GError **error)
{
  g_autoptr (GArray) layers = g_array_ref (self->room->snapshot->layers);

  for (guint i = 0; i < layers->len; i++)
    if (g_array_index (layers, KeepLayerInfo, i).group == from &&
        !keep_transaction_put_layer_group (self, g_array_index (layers, KeepLayerInfo, i).layer, to,
                                           error))
      return FALSE;
  return TRUE;
}

/* Adds a group, an image layer or an object layer in front. */
gboolean
keep_transaction_add_typed_layer (
    KeepTransaction *self, KeepLayerType type, const char *id, const char *name, GError **error)
{
  g_autofree char *entry =
      keep_json_format (name != NULL ? "{'id':%s,'type':%s,'name':%s}" : "{'id':%s,'type':%s}", id,
                        keep_layer_type_names[type], name);

  if (type == KEEP_LAYER_TILES)
    return keep_transaction_add_layer (self, id, name, error);
  if (!check_has_own_layers (self, error) || !check_new_id (self, id, error))
    return FALSE;
  if (keep_base_has_layer (self->room->snapshot->base, keep_layer_from_id (id)))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("The room has a layer “%s” already"), id);
  return append_entry (self, entry, error) && keep_transaction_finish_layers (self, error);
}

/* Sets or, without @json, removes one of the members that say how the layer is drawn. */
gboolean
keep_transaction_set_layer_member (
    KeepTransaction *self, KeepLayer layer, const char *name, const char *json, GError **error)
{
  return keep_transaction_require_layer (self, layer, error) &&
         (json == NULL ||
          keep_layer_member_validate (keep_snapshot_get_layer (self->room->snapshot, layer)->type,
                                      name, keep_json_wrap (json), error)) &&
         keep_transaction_put_layer_member (self, layer, name, json, error) &&
         keep_transaction_finish_layers (self, error);
}

/**
 * keep_transaction_add_layer:
 * @self: a transaction
 * @id: a layer's id
 * @name: (nullable): what people call it
 *
 * Adds an empty layer in front. keep_layer_from_id() then names it.
 *
 * Returns: whether it was done
 *
 * Since: 0.2
 */
gboolean
keep_transaction_add_layer (KeepTransaction *self, const char *id, const char *name, GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), FALSE);
  g_return_val_if_fail (id != NULL, FALSE);

  return check_has_own_layers (self, error) && check_new_id (self, id, error) &&
         append_layer (self, keep_layer_from_id (id), name, error) &&
         keep_transaction_finish_layers (self, error);
}

/**
 * keep_transaction_remove_layer:
 * @self: a transaction
 * @layer: a tile layer
 *
 * Removes a layer with its edits. One that the generator supplies goes back to that. A group's
 * members and an object layer's records stay.
 *
 * Returns: whether it was done
 *
 * Since: 0.2
 */
gboolean
keep_transaction_remove_layer (KeepTransaction *self, KeepLayer layer, GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), FALSE);
  g_return_val_if_fail (keep_layer_get_id (layer) != NULL, FALSE);

  g_autofree char *pointer = g_strdup_printf ("/layers/%zd", find_entry (self, layer));

  if (!keep_transaction_require_layer (self, layer, error))
    return FALSE;
  if (layer == KEEP_MAIN_LAYER)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("The main layer cannot be removed"));
  if (find_entry (self, layer) < 0)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The layer “%s” comes from the generator; it can only be hidden"),
                      keep_layer_get_id (layer));
  return keep_transaction_paint_layer (self, layer, &KEEP_RECT_EVERYWHERE, KEEP_TILE_NONE, error) &&
         hand_over_members (self, layer,
                            keep_snapshot_get_layer (self->room->snapshot, layer)->group, error) &&
         keep_transaction_put_header (self, pointer, NULL, error) &&
         keep_transaction_finish_layers (self, error);
}

typedef struct
{
  KeepEditBatch *batch;
  KeepLayer to;
} Renaming;

static void
move_edit (gint32 x, gint32 y, KeepTile tile, gpointer user_data)
{
  const Renaming *renaming = user_data;

  keep_edit_batch_add (renaming->batch, renaming->to, x, y, tile);
}

/**
 * keep_transaction_set_layer_id:
 * @self: a transaction
 * @layer: a tile layer
 * @id: a layer's id
 *
 * Gives a layer the id by which files and programs know it. It is then another #KeepLayer.
 *
 * Returns: whether it was done
 *
 * Since: 0.2
 */
gboolean
keep_transaction_set_layer_id (KeepTransaction *self,
                               KeepLayer layer,
                               const char *id,
                               GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), FALSE);
  g_return_val_if_fail (id != NULL, FALSE);
  g_return_val_if_fail (keep_layer_get_id (layer) != NULL, FALSE);

  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  g_autofree char *json = NULL;

  if (!keep_transaction_require_layer (self, layer, error) || !check_new_id (self, id, error))
    return FALSE;
  /* Records name an object layer by its id. */
  if (layer == KEEP_MAIN_LAYER || keep_base_has_layer (self->room->snapshot->base, layer) ||
      keep_snapshot_get_layer (self->room->snapshot, layer)->type == KEEP_LAYER_OBJECTS)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The id of the layer “%s” is fixed; only its name can change"),
                      keep_layer_get_id (layer));
  json = keep_json_quote (id);
  return keep_snapshot_foreach_edit (self->room->snapshot, layer, KEEP_RECT_EVERYWHERE, move_edit,
                                     &(Renaming){ batch, keep_layer_from_id (id) }, error) &&
         keep_transaction_paint_layer (self, layer, &KEEP_RECT_EVERYWHERE, KEEP_TILE_NONE, error) &&
         hand_over_members (self, layer, keep_layer_from_id (id), error) &&
         keep_transaction_put_layer_member (self, layer, "id", json, error) &&
         keep_transaction_put_batch (self, batch, error) &&
         keep_transaction_finish_layers (self, error);
}

/**
 * keep_transaction_set_layer_name:
 * @self: a transaction
 * @layer: a tile layer
 * @name: (nullable): what people call it; %NULL or empty for its id
 *
 * Names a layer for people.
 *
 * Returns: whether it was done
 *
 * Since: 0.2
 */
gboolean
keep_transaction_set_layer_name (KeepTransaction *self,
                                 KeepLayer layer,
                                 const char *name,
                                 GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), FALSE);
  g_return_val_if_fail (keep_layer_get_id (layer) != NULL, FALSE);

  g_autofree char *json = name != NULL && *name != '\0' ? keep_json_format ("%s", name) : NULL;

  return keep_transaction_require_layer (self, layer, error) &&
         keep_transaction_put_layer_member (self, layer, "name", json, error) &&
         keep_transaction_finish_layers (self, error);
}

/**
 * keep_transaction_set_layer_look:
 * @self: a transaction
 * @layer: a tile layer
 * @look: how it shows
 *
 * Stores how a layer shows. A game's own layout has no place for that.
 *
 * Returns: whether it was done
 *
 * Since: 0.2
 */
gboolean
keep_transaction_set_layer_look (KeepTransaction *self,
                                 KeepLayer layer,
                                 const KeepLayerLook *look,
                                 GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), FALSE);
  g_return_val_if_fail (look != NULL, FALSE);
  g_return_val_if_fail (keep_layer_get_id (layer) != NULL, FALSE);

  g_autofree char *opacity = look->opacity < 1 ? keep_text_dup_number (look->opacity) : NULL;

  if (!(look->opacity >= 0 && look->opacity <= 1))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("An opacity lies between 0 and 1"));
  return keep_transaction_require_layer (self, layer, error) &&
         keep_transaction_put_layer_member (self, layer, "opacity", opacity, error) &&
         keep_transaction_put_layer_member (self, layer, "visible",
                                            look->is_visible ? NULL : "false", error) &&
         keep_transaction_put_layer_member (self, layer, "locked", look->is_locked ? "true" : NULL,
                                            error) &&
         keep_transaction_finish_layers (self, error);
}
