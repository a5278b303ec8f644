/* An export that was edited in Tiled, back onto its room. The map carries the room as it was
 * exported; what differs from that is a change set, which is merged like anyone else's. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "diff/keep-conflict-private.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-return-earlier-private.h"
#include "formats/tiled/keep-return-notes-private.h"
#include "formats/tiled/keep-return-private.h"
#include "formats/tiled/keep-return-removed-layers-private.h"
#include "formats/tiled/keep-tiled-import-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "migrate/keep-migrate.h"
#include "model/keep-record-private.h"
#include "model/keep-room-private.h"

/* The room may have been migrated since the export, and may have these changes already. @edits are
 * of @baseline itself unless the map is back again. */
static GPtrArray *
merge_edits (const KeepReturn *coming,
             KeepTransaction *self,
             KeepSnapshot *baseline,
             KeepTransaction *edits,
             GError **error)
{
  KeepMergeFlags flags = KEEP_MERGE_THEIRS | KEEP_MERGE_AGAIN | KEEP_MERGE_KEEPS_GOODS;
  KeepSnapshot *edited = edits->room->snapshot;
  g_autoptr (KeepSnapshot) before =
      keep_snapshot_dup_migrated (baseline, self->room->snapshot, NULL, error);
  g_autoptr (KeepSnapshot) after =
      before != NULL ? keep_snapshot_dup_migrated (edited, self->room->snapshot, NULL, error)
                     : NULL;
  g_autoptr (KeepDiff) diff = NULL;

  if (after == NULL || !keep_return_restore_tile_layers (coming, before, after, self, error))
    return NULL;
  if (coming->last == NULL && before == baseline && after == edited)
    return keep_transaction_merge_changes (self, edits->done, baseline, flags, NULL, error);
  diff = keep_diff_new (before, after, NULL, error);
  return diff != NULL ? keep_transaction_merge (self, diff, flags, NULL, error) : NULL;
}

/* A map that is as it was exported leaves no trace in the room. */
static gboolean
needs_note (const KeepReturn *self,
            KeepSnapshot *start,
            KeepTransaction *room,
            KeepTransaction *edits)
{
  return self->last_note != NULL || !keep_change_set_is_empty (edits->done) ||
         keep_tiled_has (self->note, "added") || !keep_tiled_is_empty (self->tiles.adopted) ||
         !keep_json_same_text (start->header, room->room->snapshot->header);
}

static GPtrArray *
apply_map (KeepReturn *self,
           KeepTransaction *room,
           const KeepImportOptions *options,
           KeepProgress *progress,
           GError **error)
{
  g_autoptr (KeepSnapshot) start = keep_snapshot_ref (room->room->snapshot);
  g_auto (KeepKinship) nearest = { 0 };
  g_autoptr (KeepSnapshot) before = NULL;
  g_autoptr (KeepTransaction) edits = NULL;
  g_autoptr (GPtrArray) conflicts = NULL;
  gboolean is_copy;

  if (!keep_return_find_earlier (self, room->room, options, &nearest, progress, error))
    return NULL;
  is_copy = options->relation == KEEP_MAP_RELATION_COPY && nearest.note != NULL &&
            (nearest.n_lacking > 0 || nearest.note->is_outdated);
  self->last_note = is_copy ? nearest.common : nearest.note;
  edits = keep_return_read_changes (self, room, options->layer, &before, progress, error);
  conflicts = edits != NULL ? merge_edits (self, room, before, edits, error) : NULL;
  if (conflicts == NULL || !keep_return_restore_other_layers (self, start, room, error) ||
      !keep_return_remove_emptied_layers (self, room, error) ||
      (needs_note (self, start, room, edits) &&
       !keep_return_write_note (self, is_copy ? NULL : nearest.note, nearest.n_lacking > 0, room,
                                error)))
    return NULL;
  g_ptr_array_extend_and_steal (conflicts, g_steal_pointer (&self->conflicts));
  return g_steal_pointer (&conflicts);
}

/* As keep_transaction_apply_map_as(). A dry run leaves the profile's file as it is. */
GPtrArray *
keep_transaction_apply_map_with (KeepTransaction *self,
                                 const KeepTiledMap *map,
                                 const KeepImportOptions *options,
                                 KeepProgress *progress,
                                 GError **error)
{
  g_autoptr (GPtrArray) notes = keep_map_notes_read (self->room->snapshot->header, map);
  g_auto (KeepReturn) coming = keep_return_start (map, options->layer, notes, NULL);
  g_autoptr (GPtrArray) conflicts = apply_map (&coming, self, options, progress, error);

  if (conflicts == NULL)
    {
      /* A question is about the one map that was just named. */
      if (error != NULL && !g_error_matches (*error, KEEP_ERROR, KEEP_ERROR_AMBIGUOUS))
        keep_file_prefix_error (error, map->path);
      return NULL;
    }
  return options->is_dry_run || coming.profile->text == NULL ||
                 keep_map_profile_save (coming.profile, error)
             ? g_steal_pointer (&conflicts)
             : NULL;
}

/**
 * keep_transaction_apply_map_as:
 * @self: a transaction
 * @map: an export of this room
 * @layer: (nullable): the one tile layer to take; %NULL for all
 * @relation: what the user says that @map is
 * @progress: (nullable): to watch or cancel the work
 *
 * As keep_transaction_apply_map(), after that has failed with %KEEP_ERROR_AMBIGUOUS.
 *
 * Returns: (transfer container) (element-type KeepConflict): where the room had changed too, and
 * the map's side was taken unless the message says otherwise
 *
 * Since: 0.2
 */
GPtrArray *
keep_transaction_apply_map_as (KeepTransaction *self,
                               const KeepTiledMap *map,
                               const char *layer,
                               KeepMapRelation relation,
                               KeepProgress *progress,
                               GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), NULL);
  g_return_val_if_fail (map != NULL, NULL);
  g_return_val_if_fail (relation <= KEEP_MAP_RELATION_COPY, NULL);

  return keep_transaction_apply_map_with (
      self, map, &(KeepImportOptions){ layer, .relation = relation }, progress, error);
}

/**
 * keep_transaction_apply_map:
 * @self: a transaction
 * @map: an export of this room
 * @layer: (nullable): the one tile layer to take; %NULL for all
 * @progress: (nullable): to watch or cancel the work
 *
 * Makes the changes that were made to the map since its export, or since it was last brought
 * back, and no others. An erased cell becomes a hole. The file of the room's profile gets the tiles
 * and images that it lacks. It fails with %KEEP_ERROR_AMBIGUOUS if the map lacks changes that an
 * earlier one of its export made.
 *
 * Returns: (transfer container) (element-type KeepConflict): where the room had changed too, and
 * the map's side was taken unless the message says otherwise
 */
GPtrArray *
keep_transaction_apply_map (KeepTransaction *self,
                            const KeepTiledMap *map,
                            const char *layer,
                            KeepProgress *progress,
                            GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), NULL);
  g_return_val_if_fail (map != NULL, NULL);

  return keep_transaction_apply_map_with (self, map, &(KeepImportOptions){ layer }, progress,
                                          error);
}
