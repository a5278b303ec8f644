/* The order of a room's layers. A group's members always stay together, just behind it. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-edit-layers-private.h"
#include "edit/keep-transaction-private.h"
#include "json/keep-json-private.h"

/* A layer that has moved can be in the group that is @wanted if it lies beside that group's
 * members. Otherwise it is in the one that it has come to lie within. */
static KeepLayer
choose_group (KeepSnapshot *snapshot, KeepLayer layer, KeepLayer wanted)
{
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);
  const KeepLayerInfo *info = keep_snapshot_get_layer (snapshot, layer);
  const KeepLayerInfo *first = info;
  KeepLayer around;

  while (info->type == KEEP_LAYER_GROUP && first > layers &&
         keep_snapshot_group_holds (snapshot, layer, first[-1].layer))
    first--;
  around = first > layers ? first[-1].group : KEEP_MAIN_LAYER;
  return wanted != KEEP_MAIN_LAYER && info + 1 < layers + n_layers &&
                 keep_snapshot_group_holds (snapshot, wanted, info[1].layer) &&
                 keep_snapshot_group_holds (snapshot, around, wanted)
             ? wanted
             : around;
}

static gboolean
place_layer (
    KeepTransaction *self, KeepLayer layer, guint position, KeepLayer group, GError **error)
{
  const KeepLayerInfo *info = keep_snapshot_get_layer (self->room->snapshot, layer);
  KeepLayer old_group = info->group;
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (self->room->snapshot, &n_layers);
  guint n_entries;

  if (!keep_transaction_store_implied_layers (self, !layers[position].is_stored || !info->is_stored,
                                              error))
    return FALSE;
  n_entries = (guint) keep_json_count (keep_json_member (self->room->snapshot->header, "layers"));
  if (!keep_transaction_move_layer_entry (self, layer, position - (n_layers - n_entries), error))
    return FALSE;
  group = choose_group (self->room->snapshot, layer, group);
  return (group == old_group || keep_transaction_put_layer_group (self, layer, group, error)) &&
         keep_transaction_finish_layers (self, error);
}

/**
 * keep_transaction_move_layer:
 * @self: a transaction
 * @layer: a layer
 * @position: its new index in keep_snapshot_get_layers(); past the end is in front
 *
 * Changes a layer's place in the order. A group takes its members along, and a layer that comes to
 * lie among a group's members joins them.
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

  if (!keep_transaction_require_layer (self, layer, error))
    return FALSE;
  position = MIN (position, layers->len - 1);
  return g_array_index (layers, KeepLayerInfo, position).layer == layer ||
         place_layer (self, layer, position,
                      keep_snapshot_get_layer (self->room->snapshot, layer)->group, error);
}

/* How many entries move with the layer, itself included. */
static guint
count_block (KeepSnapshot *snapshot, const KeepLayerInfo *info)
{
  guint count = 1;

  for (const KeepLayerInfo *other = &g_array_index (snapshot->layers, KeepLayerInfo, 0);
       info->type == KEEP_LAYER_GROUP && other < info; other++)
    count += keep_snapshot_group_holds (snapshot, info->layer, other->layer);
  return count;
}

/* Moves a layer past its next sibling or, at an end of its group, out of that. */
gboolean
keep_transaction_step_layer (KeepTransaction *self,
                             KeepLayer layer,
                             gboolean is_forward,
                             GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  const KeepLayerInfo *info = keep_snapshot_get_layer (snapshot, layer);
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);
  const KeepLayerInfo *group;
  guint index;

  if (!keep_transaction_require_layer (self, layer, error))
    return FALSE;
  index = (guint) (info - layers);
  for (guint i = index; is_forward ? ++i < n_layers : i-- > 0;)
    if (layers[i].group == info->group)
      return place_layer (self, layer,
                          is_forward ? i : index - MIN (index, count_block (snapshot, &layers[i])),
                          info->group, error);
  if (info->group == KEEP_MAIN_LAYER)
    return TRUE;
  group = keep_snapshot_get_layer (snapshot, info->group);
  return place_layer (self, layer, is_forward ? (guint) (group - layers) : index, group->group,
                      error);
}

/* Makes a layer the front member of @group. With KEEP_MAIN_LAYER, it leaves all of its groups. */
gboolean
keep_transaction_set_layer_group (KeepTransaction *self,
                                  KeepLayer layer,
                                  KeepLayer group,
                                  GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  const KeepLayerInfo *info = keep_snapshot_get_layer (snapshot, layer);
  const KeepLayerInfo *target = keep_snapshot_get_layer (snapshot, group);
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);

  if (!keep_transaction_require_layer (self, layer, error) ||
      !keep_transaction_require_layer (self, group, error))
    return FALSE;
  if (info->group == group)
    return TRUE;
  if (group == KEEP_MAIN_LAYER)
    {
      for (target = info; target->group != KEEP_MAIN_LAYER;)
        target = keep_snapshot_get_layer (snapshot, target->group);
      return place_layer (self, layer, (guint) (target - layers), group, error);
    }
  if (target->type != KEEP_LAYER_GROUP)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("“%s” is not a group"), target->name);
  if (layer != KEEP_MAIN_LAYER && keep_snapshot_group_holds (snapshot, layer, group))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("A group cannot lie within itself"));
  return place_layer (self, layer,
                      (guint) (target - layers) - 1 +
                          (target < info ? count_block (snapshot, info) : 0),
                      group, error);
}

/* Puts a record, or an area's resident, in an object layer. Any other @layer takes it out of its
 * own. */
gboolean
keep_transaction_set_parts_layer (KeepTransaction *self,
                                  const KeepPartRef *part,
                                  KeepLayer layer,
                                  GError **error)
{
  const KeepLayerInfo *info = keep_snapshot_get_layer (self->room->snapshot, layer);
  gboolean joins = info != NULL && info->type == KEEP_LAYER_OBJECTS;
  KeepPart found;
  g_autoptr (KeepRecord) record = keep_part_ref_resolve (part, self->room->snapshot, &found);
  KeepJson figure = record != NULL ? keep_part_find_figure_member (&found) : KEEP_JSON_NONE;
  g_autofree char *pointer =
      g_strconcat (part->part, KEEP_FIGURE_POINTER, figure.text != NULL ? "/layer" : "", NULL);
  g_autofree char *json =
      keep_json_format (figure.text != NULL ? "%s" : "{'layer':%s}", keep_layer_get_id (layer));

  if (record == NULL)
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no such record"));
  if (!joins && keep_json_member (figure, "layer").text == NULL)
    return TRUE;
  return keep_transaction_set_field (self, part->handle, pointer, joins ? json : NULL, error);
}
