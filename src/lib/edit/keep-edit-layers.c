/* Adding, removing, ordering and naming the tile layers of a room in our own format. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "edit/keep-edit-layers.h"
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

static gboolean
check_layer (KeepTransaction *self, KeepLayer layer, GError **error)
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

/* Only the entries change places, so the comments between them stay. */
static gboolean
move_entry (KeepTransaction *self, gssize from, gssize to, GError **error)
{
  KeepJson list = get_list (self);
  g_auto (KeepEntries) entries = keep_entries_read (list);
  g_autoptr (GString) out = g_string_new (NULL);
  const char *copied = list.text;

  for (gssize i = 0; i < entries.all->len; i++)
    {
      KeepJson old = keep_entries_get_value (&entries, i);
      gssize shift = (i >= from && i < to) - (i > to && i <= from);
      KeepJson entry = keep_entries_get_value (&entries, i == to ? from : i + shift);

      g_string_append_len (out, copied, old.text - copied);
      g_string_append_len (out, entry.text, (gssize) entry.length);
      copied = keep_json_end (old);
    }
  g_string_append_len (out, copied, keep_json_end (list) - copied);
  return keep_transaction_put_header (self, "/layers", out->str, error);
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
  return find_entry (self, layer) >= 0 || (append_layer (self, layer, NULL, error) &&
                                           move_entry (self, find_entry (self, layer), 0, error));
}

/* Gives the main layer an entry, and with @are_all those of the generator too, where they lie. */
static gboolean
store_implied_layers (KeepTransaction *self, gboolean are_all, GError **error)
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
    return TRUE;
  if (!check_has_own_layers (self, error))
    return FALSE;
  if (info != NULL)
    return store_implied_layers (self, TRUE, error);
  return check_new_id (self, keep_layer_get_id (layer), error) &&
         append_layer (self, layer, NULL, error);
}

/* Ends a change to the layers. A room that is left with only its main layer loses the member
 * `layers`. */
static gboolean
tidy_and_announce (KeepTransaction *self, GError **error)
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
static gboolean
set_member (
    KeepTransaction *self, KeepLayer layer, const char *name, const char *json, GError **error)
{
  g_autofree char *pointer = NULL;

  if (find_entry (self, layer) < 0 && json != NULL &&
      !store_implied_layers (self, layer != KEEP_MAIN_LAYER, error))
    return FALSE;
  pointer = g_strdup_printf ("/layers/%zd/%s", find_entry (self, layer), name);
  return (json == NULL && keep_json_lookup (self->room->snapshot->header, pointer).text == NULL) ||
         keep_transaction_put_header (self, pointer, json, error);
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
         tidy_and_announce (self, error);
}

/**
 * keep_transaction_remove_layer:
 * @self: a transaction
 * @layer: a tile layer
 *
 * Removes a layer with its edits. One that the generator supplies goes back to that.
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

  if (!check_layer (self, layer, error))
    return FALSE;
  if (layer == KEEP_MAIN_LAYER)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("The main layer cannot be removed"));
  if (find_entry (self, layer) < 0)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The layer “%s” comes from the generator; it can only be hidden"),
                      keep_layer_get_id (layer));
  return keep_transaction_paint_layer (self, layer, &KEEP_RECT_EVERYWHERE, KEEP_TILE_NONE, error) &&
         keep_transaction_put_header (self, pointer, NULL, error) &&
         tidy_and_announce (self, error);
}

/**
 * keep_transaction_move_layer:
 * @self: a transaction
 * @layer: a tile layer
 * @position: its new index in keep_snapshot_get_layers(); past the end is in front
 *
 * Changes a layer's place in the order.
 *
 * Returns: whether it was done
 *
 * Since: 0.2
 */
gboolean
keep_transaction_move_layer (KeepTransaction *self, KeepLayer layer, guint position, GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), FALSE);
  g_return_val_if_fail (keep_layer_get_id (layer) != NULL, FALSE);

  GArray *layers = self->room->snapshot->layers;
  guint n_layers = layers->len;
  gboolean needs_all;

  if (!check_layer (self, layer, error))
    return FALSE;
  position = MIN (position, n_layers - 1);
  if (g_array_index (layers, KeepLayerInfo, position).layer == layer)
    return TRUE;
  needs_all = !g_array_index (layers, KeepLayerInfo, position).is_stored ||
              !keep_snapshot_get_layer (self->room->snapshot, layer)->is_stored;
  return store_implied_layers (self, needs_all, error) &&
         move_entry (self, find_entry (self, layer),
                     (gssize) (position - (n_layers - keep_json_count (get_list (self)))), error) &&
         tidy_and_announce (self, error);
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

  if (!check_layer (self, layer, error) || !check_new_id (self, id, error))
    return FALSE;
  if (layer == KEEP_MAIN_LAYER || keep_base_has_layer (self->room->snapshot->base, layer))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The id of the layer “%s” is fixed; only its name can change"),
                      keep_layer_get_id (layer));
  json = keep_json_quote (id);
  return keep_snapshot_foreach_edit (self->room->snapshot, layer, KEEP_RECT_EVERYWHERE, move_edit,
                                     &(Renaming){ batch, keep_layer_from_id (id) }, error) &&
         keep_transaction_paint_layer (self, layer, &KEEP_RECT_EVERYWHERE, KEEP_TILE_NONE, error) &&
         set_member (self, layer, "id", json, error) &&
         keep_transaction_put_batch (self, batch, error) && tidy_and_announce (self, error);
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

  return check_layer (self, layer, error) && set_member (self, layer, "name", json, error) &&
         tidy_and_announce (self, error);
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
  return check_layer (self, layer, error) && set_member (self, layer, "opacity", opacity, error) &&
         set_member (self, layer, "visible", look->is_visible ? NULL : "false", error) &&
         set_member (self, layer, "locked", look->is_locked ? "true" : NULL, error) &&
         tidy_and_announce (self, error);
}
