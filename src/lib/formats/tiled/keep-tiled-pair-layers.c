/* Which of its room's layers each layer of a returning map is. */

#include "config.h"

#include "edit/keep-edit-layers.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-tiled-layers-private.h"
#include "formats/tiled/keep-tiled-merge-private.h"
#include "formats/tiled/keep-tiled-pair-layers-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "model/keep-room-private.h"

/* Ways to tell which of the room's layers one of the map is, the surest first. */
enum
{
  BY_NUMBER,
  BY_PROPERTY,
  BY_NAME,
  BY_BEING_ALONE,
  N_WAYS
};

/* -1 if no layer of the map stands for the room's layer @id. */
gint64
keep_return_find_layer (const KeepReturn *self, const char *id)
{
  for (guint i = 0; i < self->map->layers->len; i++)
    if (g_strcmp0 (self->layer_ids[i], id) == 0)
      return i;
  return -1;
}

const char *
keep_entry_get_exported_id (JsonObject *entry)
{
  return keep_tiled_get_text (entry, KEEP_ENTRY_EXPORTED_ID, keep_tiled_get_text (entry, "id", ""));
}

/* Whether @owner lists the layer that was exported as @id, and not as one that was deleted. */
gboolean
keep_has_exported_layer (JsonObject *owner, const char *id)
{
  KEEP_TILED_FOREACH (entry, owner, "layers")
    if (g_str_equal (keep_entry_get_exported_id (entry), id))
      return !keep_tiled_has (entry, KEEP_ENTRY_DELETED);
  return FALSE;
}

/* Version 0.1 gave the main layer the number 1, and noted none. */
static gboolean
is_same_layer (const KeepReturn *self, const KeepMapLayer *layer, JsonObject *entry, int way)
{
  const char *id = keep_tiled_get_text (entry, "id", "");
  const char *named = keep_tiled_get_property (layer->json, KEEP_PROPERTY_LAYER);
  gboolean is_main = g_str_equal (id, KEEP_MAIN_LAYER_ID);
  g_auto (GStrv) tile_layers =
      way == BY_BEING_ALONE && is_main ? keep_tiled_map_list_layers (self->map) : NULL;

  if (layer->type != keep_tiled_get_entry_type (entry))
    return FALSE;
  if (way == BY_NUMBER)
    return (named == NULL || g_str_equal (named, keep_entry_get_exported_id (entry))) &&
           keep_tiled_get_number (layer->json, "id", 0) ==
               keep_tiled_get_number (keep_tiled_get_object (entry, "tiled"), "id",
                                      is_main ? 1 : -1);
  if (way == BY_PROPERTY)
    return g_strcmp0 (named, keep_entry_get_exported_id (entry)) == 0;
  return way == BY_NAME ? g_str_equal (layer->path, id)
                        : is_main && g_strv_length (tile_layers) == 1;
}

static const char *
find_partner (const KeepReturn *self, const KeepMapLayer *layer, int way)
{
  KEEP_TILED_FOREACH (entry, self->baseline.facts, "layers")
    if (is_same_layer (self, layer, entry, way) &&
        keep_return_find_layer (self, keep_tiled_get_text (entry, "id", "")) < 0)
      return keep_tiled_get_text (entry, "id", "");
  return NULL;
}

static gboolean
has_layer (KeepSnapshot *snapshot, const char *id)
{
  return keep_snapshot_get_layer (snapshot, keep_layer_from_id (id)) != NULL;
}

/* The baseline gets the layers that the map had when it was last brought back. */
static gboolean
recall_layers (KeepReturn *self, KeepTransaction *baseline, GError **error)
{
  keep_tiled_copy_member (self->baseline.facts, "layers", keep_return_get_last (self), "layers");
  KEEP_TILED_FOREACH (entry, keep_return_get_last (self), "layers")
    {
      const char *id = keep_tiled_get_text (entry, "id", "");
      const char *exported = keep_entry_get_exported_id (entry);

      if (has_layer (baseline->room->snapshot, id))
        continue;
      if (has_layer (baseline->room->snapshot, exported)
              ? !keep_transaction_set_layer_id (baseline, keep_layer_from_id (exported), id, error)
              : keep_tiled_get_entry_type (entry) == KEEP_LAYER_TILES &&
                    !keep_transaction_add_layer (baseline, id, NULL, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
spans_same_cells (KeepSnapshot *a, KeepLayer first, KeepSnapshot *b, KeepLayer second)
{
  guint64 n_edits[2] = { 0 };
  KeepRect bounds[2];

  return keep_snapshot_measure_layer (a, first, &n_edits[0], &bounds[0], NULL) &&
         keep_snapshot_measure_layer (b, second, &n_edits[1], &bounds[1], NULL) && n_edits[0] > 0 &&
         n_edits[0] == n_edits[1] && memcmp (&bounds[0], &bounds[1], sizeof *bounds) == 0;
}

/* Whether any map of this export had a layer that got this id when it came. */
static gboolean
is_from_a_map (const KeepReturn *self, const char *id)
{
  for (guint i = 0; i < self->notes->len; i++)
    if (keep_has_exported_layer (((KeepMapNote *) self->notes->pdata[i])->json, id))
      return TRUE;
  return FALSE;
}

/* The ids that no new layer may get, since it would merge with someone else's. */
void
keep_return_reserve_ids (KeepReturn *self, KeepSnapshot *room)
{
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (room, &n_layers);

  g_hash_table_add (self->taken_ids, g_strdup (KEEP_MAIN_LAYER_ID));
  KEEP_TILED_FOREACH (entry, self->baseline.facts, "layers")
    g_hash_table_add (self->taken_ids, g_strdup (keep_tiled_get_text (entry, "id", "")));
  for (guint i = 0; i < n_layers; i++)
    if (layers[i].is_stored || layers[i].json.text != NULL)
      g_hash_table_add (self->taken_ids, g_strdup (keep_layer_get_id (layers[i].layer)));
  for (guint i = 0; i < self->notes->len; i++)
    KEEP_TILED_FOREACH (entry, ((KeepMapNote *) self->notes->pdata[i])->json, "layers")
      g_hash_table_add (self->taken_ids, g_strdup (keep_tiled_get_text (entry, "id", "")));
}

/* The id that the room now has for the layer of @entry, which it lacks; NULL if it was removed. A
 * layer is known by Tiled's number for it, and one without by its cells. */
static const char *
find_new_id (const KeepReturn *self, JsonObject *entry, KeepSnapshot *room)
{
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (room, &n_layers);

  for (guint i = 0; i < n_layers; i++)
    {
      const char *id = keep_layer_get_id (layers[i].layer);
      gint64 number;

      if (layers[i].type != keep_tiled_get_entry_type (entry) ||
          keep_tiled_find (self->baseline.facts, "layers", "id", id) != NULL ||
          is_from_a_map (self, id))
        continue;
      if (keep_json_get_int (keep_json_lookup (layers[i].json, "/tiled/id"), &number)
              ? number == keep_tiled_get_int (keep_tiled_get_object (entry, "tiled"), "id")
              : spans_same_cells (self->baseline.room->snapshot,
                                  keep_layer_from_id (keep_tiled_get_text (entry, "id", "")), room,
                                  layers[i].layer))
        return id;
    }
  return NULL;
}

/* The layer keeps the name that it has in the map. */
static gboolean
rename_layer (
    KeepReturn *self, JsonObject *entry, const char *id, KeepTransaction *baseline, GError **error)
{
  g_autofree char *old = g_strdup (keep_tiled_get_text (entry, "id", ""));
  gint64 index = keep_return_find_layer (self, old);

  if (index >= 0)
    self->layer_ids[index] = id;
  if (!keep_tiled_has (entry, KEEP_ENTRY_EXPORTED_ID))
    json_object_set_string_member (entry, KEEP_ENTRY_EXPORTED_ID, old);
  if (!keep_tiled_has (entry, "name"))
    json_object_set_string_member (entry, "name", old);
  json_object_set_string_member (entry, "id", id);
  KEEP_TILED_FOREACH (member, self->baseline.facts, "layers")
    if (keep_tiled_is_text (member, "group", old))
      json_object_set_string_member (member, "group", id);
  return !has_layer (baseline->room->snapshot, old) ||
         keep_transaction_set_layer_id (baseline, keep_layer_from_id (old), id, error);
}

/* Sets the ids of those layers of the map that the baseline has, as @room has them now. */
gboolean
keep_return_pair_layers (KeepReturn *self, KeepSnapshot *room, GError **error)
{
  g_autoptr (KeepTransaction) baseline = keep_transaction_new (self->baseline.room, "", error);

  self->layer_ids = g_new0 (const char *, self->map->layers->len + 1);
  if (baseline == NULL || !recall_layers (self, baseline, error))
    return FALSE;
  for (int way = 0; way < N_WAYS; way++)
    for (guint i = 0; i < self->map->layers->len; i++)
      if (self->layer_ids[i] == NULL)
        self->layer_ids[i] = find_partner (self, keep_tiled_map_get_layer (self->map, i), way);
  KEEP_TILED_FOREACH (entry, self->baseline.facts, "layers")
    {
      const char *id = !has_layer (room, keep_tiled_get_text (entry, "id", ""))
                           ? find_new_id (self, entry, room)
                           : NULL;

      if (id != NULL && !rename_layer (self, entry, id, baseline, error))
        return FALSE;
    }
  keep_change_set_free (keep_transaction_commit (baseline));
  return TRUE;
}

/* The baseline's entry; NULL for a layer that is new, or is back after it was deleted. */
JsonObject *
keep_return_find_known (const KeepReturn *self, const char *id)
{
  JsonObject *known = keep_tiled_find (self->baseline.facts, "layers", "id", id);

  return !keep_tiled_has (known, KEEP_ENTRY_DELETED) ? known : NULL;
}

/* Adds @id, which may be NULL, to the JSON list @order if the baseline, the map and @room have it.
 */
static void
add_to_order (const KeepReturn *self, KeepSnapshot *room, const char *id, GString *order)
{
  if (id != NULL && keep_return_find_known (self, id) != NULL &&
      keep_return_find_layer (self, id) >= 0 && has_layer (room, id))
    {
      g_string_truncate (order, order->len - 1);
      keep_json_append (order, order->len > 1 ? ",%s]" : "%s]", id);
    }
}

/* Whether the map has the baseline's layers in another order. It is a conflict if @room has a
 * third. */
gboolean
keep_return_compare_order (KeepReturn *self, KeepSnapshot *room)
{
  g_autoptr (GString) base = g_string_new ("[]");
  g_autoptr (GString) ours = g_string_new ("[]");
  g_autoptr (GString) theirs = g_string_new ("[]");
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (room, &n_layers);

  KEEP_TILED_FOREACH (entry, self->baseline.facts, "layers")
    add_to_order (self, room, keep_tiled_get_text (entry, "id", ""), base);
  for (guint i = 0; i < n_layers; i++)
    add_to_order (self, room, keep_layer_get_id (layers[i].layer), ours);
  for (guint i = 0; i < self->map->layers->len; i++)
    add_to_order (self, room, self->layer_ids[i], theirs);
  if (g_string_equal (base, theirs))
    return FALSE;
  if (!g_string_equal (ours, base) && !g_string_equal (ours, theirs))
    keep_tiled_add_conflict (self->conflicts, "/layers", keep_json_wrap (ours->str),
                             keep_json_wrap (theirs->str));
  return TRUE;
}
