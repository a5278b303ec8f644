/* The layers of a room in our own format: which there are, their order, and their ids. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "diff/keep-conflict-private.h"
#include "diff/keep-diff-fields-private.h"
#include "diff/keep-diff-text-private.h"
#include "diff/keep-layer-list-private.h"
#include "diff/keep-merge-header-private.h"
#include "diff/keep-merge-layers-private.h"
#include "diff/keep-merge-private.h"
#include "diff/keep-merge-values-private.h"
#include "edit/keep-edit-layers.h"

/* The three lists, each with an entry for the main layer if any has one. */
typedef struct
{
  char *texts[3];
} Lists;

static void
clear_lists (Lists *self)
{
  for (KeepParty party = KEEP_BASE; party <= KEEP_THEIRS; party++)
    g_free (self->texts[party]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Lists, clear_lists)

static KeepJson
find (const Lists *self, KeepParty party, KeepLayer layer)
{
  return keep_layer_list_find (keep_json_wrap (self->texts[party]), layer, NULL);
}

static void
drop (Lists *self, KeepParty party, KeepLayer layer)
{
  g_autofree char *old = g_steal_pointer (&self->texts[party]);
  g_autoptr (KeepSplices) splices = keep_splices_new (keep_json_wrap (old));
  KeepJson entry = keep_layer_list_find (keep_json_wrap (old), layer, NULL);

  if (entry.text != NULL)
    keep_splices_remove (splices, old, entry.text);
  self->texts[party] = keep_splices_apply (splices, keep_json_wrap (old));
}

/* Their changes to the chunks of one layer. */
static GPtrArray *
list_changes (const KeepMerger *self, KeepLayer layer)
{
  GPtrArray *changes = g_ptr_array_new ();
  GHashTableIter iter;
  KeepChunkChange *change;

  for (g_hash_table_iter_init (&iter, self->chunks);
       g_hash_table_iter_next (&iter, (gpointer *) &change, NULL);)
    if (change->key.layer == layer && !keep_chunk_change_is_empty (change))
      g_ptr_array_add (changes, change);
  return changes;
}

/* Their removal of the layer lists all that the base had in it. */
static gboolean
find_our_painting (KeepMerger *self, KeepLayer layer, gboolean *has_painted, GError **error)
{
  KeepSnapshot *room = self->transaction->room->snapshot;
  g_autoptr (GPtrArray) changes = list_changes (self, layer);
  guint64 n_edits;

  if (!keep_snapshot_measure_layer (room, layer, &n_edits, &(KeepRect){ 0 }, error))
    return FALSE;
  for (guint i = 0; i < changes->len; i++)
    {
      const KeepChunkChange *change = changes->pdata[i];
      g_autoptr (KeepChunk) ours = keep_snapshot_dup_chunk (room, change->key, error);

      if (ours == NULL)
        return FALSE;
      *has_painted |= !keep_chunk_equal (ours, change->side[KEEP_BEFORE]);
      n_edits -= ours->summary.n_edits;
    }
  *has_painted |= n_edits > 0;
  return TRUE;
}

/* @entry is that of the side which kept the layer. */
static void
note_removal (KeepMerger *self, KeepLayer layer, KeepParty keeper, KeepJson entry)
{
  KeepLayer id = keep_renames_follow (self->renames[keeper], layer, KEEP_AFTER);
  g_autofree char *subject = keep_dup_layer_subject (id, NULL);
  char *value = entry.text != NULL ? keep_dup_shown_value ("", entry)
                                   : keep_json_format ("{'id':%s}", keep_layer_get_id (id));

  keep_merger_add_conflict (
      self, (KeepConflict){ g_strdup ("/layers"), .ours = keeper == KEEP_OURS ? value : NULL,
                            .theirs = keeper == KEEP_THEIRS ? value : NULL,
                            .message = g_strdup_printf (
                                keeper == KEEP_OURS
                                    ? _ ("%s: ours has changed it, and theirs has removed it")
                                    : _ ("%s: ours has removed it, and theirs has changed it"),
                                subject),
                            .layer = layer });
}

/* Where one side has removed a layer that the other has changed, the layer stays or goes whole.
 * Taken out of the base's list, it counts as added by the side that has it. */
static gboolean
settle_removal (KeepMerger *self, Lists *lists, KeepLayer layer, GArray *revived, GError **error)
{
  KeepParty keeper = find (lists, KEEP_OURS, layer).text != NULL ? KEEP_OURS : KEEP_THEIRS;
  KeepJson entry = find (lists, keeper, layer);
  g_autoptr (GPtrArray) changes = list_changes (self, layer);
  gboolean is_changed =
      (keeper == KEEP_THEIRS && changes->len > 0) ||
      keep_renames_follow (self->renames[keeper], layer, KEEP_AFTER) != layer ||
      !keep_json_means_same (KEEP_JSON_NONE, entry, find (lists, KEEP_BASE, layer));

  if (entry.text == NULL || (keeper == KEEP_OURS && find (lists, KEEP_THEIRS, layer).text != NULL))
    return TRUE;
  if (keeper == KEEP_OURS && !find_our_painting (self, layer, &is_changed, error))
    return FALSE;
  if (!is_changed)
    return TRUE;
  note_removal (self, layer, keeper, entry);
  drop (lists, KEEP_BASE, layer);
  if (keeper == KEEP_THEIRS && keep_merger_takes_theirs (self))
    {
      g_array_append_val (revived, layer);
      return TRUE;
    }
  g_hash_table_add (self->skipped_layers, GUINT_TO_POINTER (layer));
  if (keeper == KEEP_OURS && !keep_merger_takes_theirs (self))
    return TRUE;
  drop (lists, keeper, layer);
  return keep_transaction_paint_layer (self->transaction, layer, &KEEP_RECT_EVERYWHERE,
                                       KEEP_TILE_NONE, error);
}

/* If the changes lack a header, only their cells show that they use a layer which we have removed.
 */
static void
settle_unlisted (KeepMerger *self)
{
  g_autoptr (GHashTable) noted = g_hash_table_new (NULL, NULL);
  GHashTableIter iter;
  const KeepChunkChange *change;

  for (g_hash_table_iter_init (&iter, self->chunks);
       g_hash_table_iter_next (&iter, (gpointer *) &change, NULL);)
    {
      KeepLayer layer = change->key.layer;

      if (keep_snapshot_get_layer (self->transaction->room->snapshot, layer) != NULL ||
          change->side[KEEP_AFTER]->summary.n_edits == 0 ||
          !g_hash_table_add (noted, GUINT_TO_POINTER (layer)))
        continue;
      note_removal (self, layer, KEEP_THEIRS, KEEP_JSON_NONE);
      if (!keep_merger_takes_theirs (self))
        g_hash_table_add (self->skipped_layers, GUINT_TO_POINTER (layer));
    }
}

/* Our layers get the base's ids for the time of the merge. */
static gboolean
undo_our_renames (KeepMerger *self, GError **error)
{
  KeepSnapshot *base = keep_merger_get_whole_base (self);
  GArray *renames =
      base != NULL ? keep_find_renames (base, self->transaction->room->snapshot, error) : NULL;

  self->renames[KEEP_OURS] = renames;
  for (guint i = 0; renames != NULL && i < renames->len; i++)
    {
      const KeepLayer *ids = g_array_index (renames, KeepRename, i).ids;

      if (!keep_transaction_set_layer_id (self->transaction, ids[KEEP_AFTER],
                                          keep_layer_get_id (ids[KEEP_BEFORE]), error))
        return FALSE;
    }
  return base == NULL || renames != NULL;
}

static Lists
read_lists (const KeepMerger *self)
{
  KeepMergeValues headers = keep_merger_get_headers (self);
  const KeepJson by_party[] = { headers.base, headers.ours, headers.theirs };
  gboolean names_main = FALSE;
  Lists lists;

  for (KeepParty party = KEEP_BASE; party <= KEEP_THEIRS; party++)
    names_main |=
        keep_layer_list_find (keep_json_member (by_party[party], "layers"), KEEP_MAIN_LAYER, NULL)
            .text != NULL;
  for (KeepParty party = KEEP_BASE; party <= KEEP_THEIRS; party++)
    lists.texts[party] = keep_dup_layer_list (
        by_party[party], party == KEEP_THEIRS ? self->renames[party] : NULL, names_main);
  return lists;
}

/* Call this before the cells are merged. A layer that we removed and that is kept after all gets
 * the base's cells, so that their changes apply to it.
 */
gboolean
keep_merger_merge_layers (KeepMerger *self, GError **error)
{
  KeepSnapshot *base = keep_merger_get_whole_base (self);
  g_autoptr (GArray) revived = g_array_new (FALSE, FALSE, sizeof (KeepLayer));
  g_auto (Lists) lists = { 0 };
  g_autofree char *old = NULL;
  g_autofree char *merged = NULL;

  if (keep_merger_get_headers (self).base.text == NULL)
    {
      settle_unlisted (self);
      return TRUE;
    }
  if (!undo_our_renames (self, error))
    return FALSE;
  lists = read_lists (self);
  old = g_strdup (lists.texts[KEEP_BASE]);
  for (KeepJsonIter iter = keep_json_iter (keep_json_wrap (old)); keep_json_iter_next (&iter);)
    if (!settle_removal (self, &lists, keep_entry_get_layer (iter.value), revived, error))
      return FALSE;
  self->joins_additions = TRUE;
  merged = keep_merge_value (self, "/layers", KEEP_JSON_NONE,
                             (KeepMergeValues){ keep_json_wrap (lists.texts[KEEP_BASE]),
                                                keep_json_wrap (lists.texts[KEEP_OURS]),
                                                keep_json_wrap (lists.texts[KEEP_THEIRS]) },
                             KEEP_VALUE_MEMBER);
  self->joins_additions = FALSE;
  if (!keep_transaction_put_layer_list (self->transaction, merged, error))
    return FALSE;
  for (guint i = 0; base != NULL && i < revived->len; i++)
    if (!keep_transaction_take_chunks (self->transaction, base,
                                       g_array_index (revived, KeepLayer, i), error))
      return FALSE;
  return TRUE;
}

static void
note_ids (KeepMerger *self, KeepLayer layer, const KeepLayer ids[3], gboolean is_taken)
{
  KeepJson header = self->transaction->room->snapshot->header;
  g_autofree char *subject = keep_dup_layer_subject (layer, is_taken ? NULL : "/id");
  KeepConflict *conflict = keep_merger_add_conflict (
      self, (KeepConflict){ keep_dup_layer_pointer (header, layer, "/id"),
                            .ours = keep_json_quote (keep_layer_get_id (ids[KEEP_OURS])),
                            .theirs = keep_json_quote (keep_layer_get_id (ids[KEEP_THEIRS])),
                            .layer = layer });

  conflict->message =
      is_taken ? g_strdup_printf (_ ("%s: it keeps this id, since the other side has given its new "
                                     "one to another layer"),
                                  subject)
               : keep_conflict_describe (conflict, subject, KEEP_CONFLICT_VALUE);
}

static gboolean
merge_id (KeepMerger *self, KeepLayer layer, GError **error)
{
  KeepLayer ids[] = { layer, keep_renames_follow (self->renames[KEEP_OURS], layer, KEEP_AFTER),
                      keep_renames_follow (self->renames[KEEP_THEIRS], layer, KEEP_AFTER) };
  gboolean is_contested = ids[KEEP_OURS] != layer && ids[KEEP_THEIRS] != layer;
  KeepLayer id =
      ids[ids[KEEP_OURS] == layer || (is_contested && keep_merger_takes_theirs (self)) ? KEEP_THEIRS
                                                                                       : KEEP_OURS];
  gboolean is_taken = keep_snapshot_get_layer (self->transaction->room->snapshot, id) != NULL;

  if (id == layer)
    return TRUE;
  if (is_taken || (is_contested && ids[KEEP_OURS] != ids[KEEP_THEIRS]))
    note_ids (self, layer, ids, is_taken);
  for (guint i = 0; !is_taken && i < self->conflicts->len; i++)
    if (((KeepConflict *) self->conflicts->pdata[i])->layer == layer)
      ((KeepConflict *) self->conflicts->pdata[i])->layer = id;
  return is_taken ||
         keep_transaction_set_layer_id (self->transaction, layer, keep_layer_get_id (id), error);
}

/* Call this last, since the other steps name each layer by its id in the base. */
gboolean
keep_merger_merge_layer_ids (KeepMerger *self, GError **error)
{
  g_autoptr (GArray) layers = g_array_ref (self->transaction->room->snapshot->layers);

  for (guint i = 0; i < layers->len; i++)
    if (!merge_id (self, g_array_index (layers, KeepLayerInfo, i).layer, error))
      return FALSE;
  return TRUE;
}
