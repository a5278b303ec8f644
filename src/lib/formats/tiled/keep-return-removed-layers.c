/* The layers that only one of a returning map and its room still has. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "diff/keep-conflict-private.h"
#include "edit/keep-edit-layers.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-return-removed-layers-private.h"
#include "formats/tiled/keep-tiled-apply-layers-private.h"
#include "formats/tiled/keep-tiled-pair-layers-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "model/keep-figure.h"
#include "model/keep-record-private.h"
#include "model/keep-room-private.h"

/* Counts the edits of a tile layer, or the records in an object layer. */
static gboolean
count_content (KeepSnapshot *room, const KeepLayerInfo *info, guint64 *count, GError **error)
{
  if (info->type == KEEP_LAYER_TILES)
    return keep_snapshot_measure_layer (room, info->layer, count, &(KeepRect){ 0 }, error);
  for (KeepKind kind = 0; info->type == KEEP_LAYER_OBJECTS && kind < room->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (room, kind, error);

      if (records == NULL)
        return FALSE;
      for (guint i = 0; i < records->len; i++)
        {
          KeepPart part = keep_record_get_part (records->pdata[i], room->profile);

          *count +=
              keep_json_is_string (keep_json_member (keep_part_find_figure_member (&part), "layer"),
                                   keep_layer_get_id (info->layer));
        }
    }
  return TRUE;
}

/* A layer that was deleted in the map goes, unless it has cells or records beyond the map or from
 * since. A room keeps its main layer, which is then no longer exported while it is empty. */
gboolean
keep_return_remove_emptied_layers (const KeepReturn *self, KeepTransaction *room, GError **error)
{
  for (guint i = 0; i < self->deleted->len; i++)
    {
      KeepLayer layer =
          keep_layer_from_id (keep_tiled_get_text (self->deleted->pdata[i], "id", ""));
      const KeepLayerInfo *info = keep_snapshot_get_layer (room->room->snapshot, layer);
      guint64 count = 0;

      if (keep_tiled_has (self->deleted->pdata[i], KEEP_ENTRY_DELETED))
        continue;
      if (layer == KEEP_MAIN_LAYER &&
          !keep_transaction_set (room, "/tiled/lacksMainLayer", "true", error))
        return FALSE;
      if (layer != KEEP_MAIN_LAYER && info != NULL && info->json.text != NULL &&
          (!count_content (room->room->snapshot, info, &count, error) ||
           (count == 0 && !keep_transaction_remove_layer (room, layer, error))))
        return FALSE;
    }
  return TRUE;
}

/* Whether the room has removed the map's layer at @index. */
static gboolean
is_removed (const KeepReturn *self, guint index, KeepTransaction *room)
{
  const char *id = self->layer_ids[index];

  return id != NULL && keep_return_find_known (self, id) != NULL &&
         keep_snapshot_get_layer (room->room->snapshot, keep_layer_from_id (id)) == NULL;
}

static gboolean
restore_layer (const KeepReturn *self, guint index, KeepTransaction *room, GError **error)
{
  const char *id = self->layer_ids[index];
  g_autofree char *name = keep_text_dup_printable (id, -1);

  keep_conflict_list_add (
      self->conflicts,
      (KeepConflict){
          keep_json_pointer_append ("/layers", id),
          .message = g_strdup_printf (
              _ ("The room had removed the layer “%s”, which is back since the map adds to it"),
              name),
          .layer = keep_layer_from_id (id) });
  return keep_return_restore_entry (self, index, room, error);
}

/* Adds to @batch the cells that @snapshot has in @layer. With @other, only those that it lacks. */
static gboolean
add_cells (KeepSnapshot *snapshot,
           KeepSnapshot *other,
           KeepLayer layer,
           KeepEditBatch *batch,
           GError **error)
{
  g_autoptr (GArray) summaries =
      keep_snapshot_list_chunks (snapshot, layer, KEEP_RECT_EVERYWHERE, error);

  for (guint i = 0; summaries != NULL && i < summaries->len; i++)
    {
      KeepChunkKey key = g_array_index (summaries, KeepChunkSummary, i).key;
      g_autoptr (KeepChunk) chunk = keep_snapshot_dup_chunk (snapshot, key, error);
      g_autoptr (KeepChunk) known =
          chunk != NULL && other != NULL ? keep_snapshot_dup_chunk (other, key, error) : NULL;
      guint n_known = known != NULL ? known->summary.n_edits : 0;

      if (chunk == NULL || (other != NULL && known == NULL))
        return FALSE;
      for (guint j = 0, k = 0; j < chunk->summary.n_edits; j++)
        {
          while (k < n_known && known->entries[k] < chunk->entries[j])
            k++;
          if (k == n_known || known->entries[k] != chunk->entries[j])
            keep_edit_batch_add (batch, layer, keep_chunk_get_x (chunk, j),
                                 keep_chunk_get_y (chunk, j),
                                 keep_entry_get_tile (chunk->entries[j]));
        }
    }
  return summaries != NULL;
}

/* A removed layer that the map painted on returns as it was @before, for the merge to paint on. */
gboolean
keep_return_restore_tile_layers (const KeepReturn *self,
                                 KeepSnapshot *before,
                                 KeepSnapshot *edited,
                                 KeepTransaction *room,
                                 GError **error)
{
  for (guint i = 0; i < self->map->layers->len; i++)
    if (keep_tiled_map_get_layer (self->map, i)->type == KEEP_LAYER_TILES &&
        is_removed (self, i, room))
      {
        KeepLayer layer = keep_layer_from_id (self->layer_ids[i]);
        g_autoptr (KeepEditBatch) painted = keep_edit_batch_new ();
        g_autoptr (KeepEditBatch) cells = keep_edit_batch_new ();
        g_autoptr (GArray) keys = NULL;

        if (!add_cells (edited, before, layer, painted, error))
          return FALSE;
        keys = keep_edit_batch_list_keys (painted);
        if (keys->len > 0 && !(restore_layer (self, i, room, error) &&
                               add_cells (before, NULL, layer, cells, error) &&
                               keep_transaction_put_batch (room, cells, error)))
          return FALSE;
      }
  return TRUE;
}

/* Counts the records or the layers that name the map's layer at @index as theirs. */
static gboolean
count_members (
    const KeepReturn *self, guint index, KeepSnapshot *room, guint64 *count, GError **error)
{
  const char *id = self->layer_ids[index];
  KeepLayerInfo info = { .layer = keep_layer_from_id (id),
                         .type = keep_tiled_map_get_layer (self->map, index)->type };
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (room, &n_layers);

  for (guint i = 0; i < n_layers; i++)
    *count += keep_json_is_string (keep_json_member (layers[i].json, "group"), id);
  return info.type != KEEP_LAYER_OBJECTS || count_content (room, &info, count, error);
}

/* A removed object layer or group returns if the map has put something into it since @start. */
gboolean
keep_return_restore_other_layers (const KeepReturn *self,
                                  KeepSnapshot *start,
                                  KeepTransaction *room,
                                  GError **error)
{
  for (guint i = 0; i < self->map->layers->len; i++)
    {
      guint64 before = 0;
      guint64 after = 0;

      if (is_removed (self, i, room) &&
          !(count_members (self, i, start, &before, error) &&
            count_members (self, i, room->room->snapshot, &after, error) &&
            (after <= before || restore_layer (self, i, room, error))))
        return FALSE;
    }
  return TRUE;
}
