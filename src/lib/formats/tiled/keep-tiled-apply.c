/* An export that was edited in Tiled, back onto its room. The map carries the room as it was
 * exported; what differs from that is a change set, which is merged like anyone else's. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "base/keep-wording.h"
#include "diff/keep-conflict-private.h"
#include "edit/keep-edit-layers.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-return-kinship-private.h"
#include "formats/tiled/keep-return-notes-private.h"
#include "formats/tiled/keep-return-private.h"
#include "formats/tiled/keep-tiled-import-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "migrate/keep-migrate.h"
#include "model/keep-figure.h"
#include "model/keep-record-private.h"
#include "model/keep-room-private.h"

/* The room may have been migrated since the export, and may have these changes already. @edits are
 * of @baseline itself unless the map @is_back_again. */
static GPtrArray *
merge_edits (KeepTransaction *self,
             KeepSnapshot *baseline,
             KeepTransaction *edits,
             gboolean is_back_again,
             GError **error)
{
  KeepMergeFlags flags = KEEP_MERGE_THEIRS | KEEP_MERGE_AGAIN;
  KeepSnapshot *edited = edits->room->snapshot;
  g_autoptr (KeepSnapshot) before =
      keep_snapshot_dup_migrated (baseline, self->room->snapshot, NULL, error);
  g_autoptr (KeepSnapshot) after =
      before != NULL ? keep_snapshot_dup_migrated (edited, self->room->snapshot, NULL, error)
                     : NULL;
  g_autoptr (KeepDiff) diff = NULL;

  if (after == NULL)
    return NULL;
  if (!is_back_again && before == baseline && after == edited)
    return keep_transaction_merge_changes (self, edits->done, baseline, flags, NULL, error);
  diff = keep_diff_new (before, after, NULL, error);
  return diff != NULL ? keep_transaction_merge (self, diff, flags, NULL, error) : NULL;
}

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
static gboolean
remove_emptied_layers (const KeepReturn *self, KeepTransaction *room, GError **error)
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

/* Reads the map as the successor of @note, into a copy of @room. */
static gboolean
find_kinship (const KeepReturn *model,
              const KeepMapNote *note,
              KeepRoom *room,
              const char *layer,
              KeepKinship *kinship,
              KeepProgress *progress,
              GError **error)
{
  g_autoptr (KeepRoom) copy = keep_room_fork (room);
  g_autoptr (KeepTransaction) trial = keep_transaction_new (copy, "", error);
  g_auto (KeepReturn) coming = keep_return_start (model->map, layer, model->notes, note);
  g_autoptr (KeepSnapshot) before = NULL;
  KeepTransaction *edits =
      trial != NULL ? keep_return_read_changes (&coming, trial, layer, &before, progress, error)
                    : NULL;

  if (edits == NULL)
    return FALSE;
  /* That leaves the baseline as it was exported. */
  keep_transaction_free (edits);
  keep_kinship_init (kinship, &coming);
  return TRUE;
}

/* A file's name only decides between notes that are otherwise as near. */
static gboolean
is_nearer (const KeepKinship *self, const KeepKinship *other, const KeepTiledMap *map)
{
  g_autofree char *file = g_filename_display_basename (map->path);

  if (other->note == NULL || self->n_shared != other->n_shared)
    return other->note == NULL || self->n_shared > other->n_shared;
  if (self->note->is_outdated != other->note->is_outdated)
    return other->note->is_outdated;
  return g_str_equal (self->note->file, file) && !g_str_equal (other->note->file, file);
}

static gboolean
refuse_doubt (const KeepKinship *nearest, GError **error)
{
  if (nearest->note == NULL)
    return keep_fail_advising (error, KEEP_ERROR_AMBIGUOUS, KEEP_ADVICE_RELATE_MAP,
                               _ ("A map of this export was brought back long ago, and the room no "
                                  "longer knows what it changed. Going on may repeat that"));
  if (nearest->note->is_outdated)
    return keep_fail_advising (error, KEEP_ERROR_AMBIGUOUS, KEEP_ADVICE_RELATE_MAP,
                               _ ("This map has changes that were brought back from “%s” and have "
                                  "been corrected since. It may be an older copy"),
                               nearest->note->file);
  return keep_fail_advising (
      error, KEEP_ERROR_AMBIGUOUS, KEEP_ADVICE_RELATE_MAP,
      _ ("This map lacks changes that were brought back from “%s”. It may be a later version that "
         "corrects them, or another copy of the export"),
      nearest->note->file);
}

/* Finds the note that has most in common with the map. One that the map has all of, it continues.
 * Otherwise only the user knows how they are related. */
static gboolean
find_nearest (const KeepReturn *self,
              KeepRoom *room,
              const KeepImportOptions *options,
              KeepKinship *nearest,
              KeepProgress *progress,
              GError **error)
{
  for (guint i = 0; i < self->notes->len; i++)
    {
      const KeepMapNote *note = self->notes->pdata[i];
      g_auto (KeepKinship) kinship = { 0 };
      KeepKinship displaced = *nearest;

      if (note->json == NULL || (note->is_outdated && options->relation == KEEP_MAP_RELATION_LATER))
        continue;
      if (!find_kinship (self, note, room, options->layer, &kinship, progress, error))
        return FALSE;
      if (is_nearer (&kinship, nearest, self->map))
        {
          *nearest = kinship;
          kinship = displaced;
        }
    }
  return self->notes->len == 0 || options->relation != KEEP_MAP_RELATION_UNKNOWN ||
         (nearest->note != NULL && nearest->n_lacking == 0 && !nearest->note->is_outdated) ||
         refuse_doubt (nearest, error);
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

  if (!find_nearest (self, room->room, options, &nearest, progress, error))
    return NULL;
  is_copy = options->relation == KEEP_MAP_RELATION_COPY && nearest.note != NULL &&
            (nearest.n_lacking > 0 || nearest.note->is_outdated);
  self->last_note = is_copy ? nearest.common : nearest.note;
  edits = keep_return_read_changes (self, room, options->layer, &before, progress, error);
  conflicts = edits != NULL ? merge_edits (room, before, edits, self->last != NULL, error) : NULL;
  if (conflicts == NULL || !remove_emptied_layers (self, room, error) ||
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
 * the map's side was taken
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
 * the map's side was taken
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
