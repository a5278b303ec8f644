/* An export that was edited in Tiled, back onto its room. The map carries the room as it was
 * exported; what differs from that is a change set, which is merged like anyone else's. */

#include "config.h"

#include "base/keep-file-private.h"
#include "diff/keep-conflict-private.h"
#include "edit/keep-edit-layers.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-map-tiles-private.h"
#include "formats/tiled/keep-return-notes-private.h"
#include "formats/tiled/keep-tiled-apply-cells-private.h"
#include "formats/tiled/keep-tiled-apply-layers-private.h"
#include "formats/tiled/keep-tiled-apply-objects-private.h"
#include "formats/tiled/keep-tiled-baseline-private.h"
#include "formats/tiled/keep-tiled-difference-private.h"
#include "formats/tiled/keep-tiled-enums-private.h"
#include "formats/tiled/keep-tiled-import-private.h"
#include "formats/tiled/keep-tiled-layers-private.h"
#include "formats/tiled/keep-tiled-merge-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "migrate/keep-migrate.h"
#include "model/keep-room-private.h"

/* What Tiled changes with every save, or what is no setting of the room. */
#define VOLATILE "version tiledversion nextlayerid nextobjectid editorsettings infinite"

static void
clear_return (KeepReturn *self)
{
  keep_map_tiles_clear (&self->tiles);
  g_clear_pointer (&self->profile, keep_map_profile_free);
  keep_baseline_clear (&self->baseline);
  g_clear_pointer (&self->taken_ids, g_hash_table_unref);
  g_clear_pointer (&self->deleted, g_ptr_array_unref);
  g_free (self->layer_ids);
  g_clear_pointer (&self->conflicts, g_ptr_array_unref);
  g_clear_pointer (&self->last_note, json_object_unref);
  g_clear_pointer (&self->last, keep_snapshot_unref);
  g_clear_pointer (&self->last_cells, g_bytes_unref);
  g_clear_pointer (&self->other_notes, g_ptr_array_unref);
  g_clear_pointer (&self->note, json_object_unref);
  g_clear_pointer (&self->painted, keep_edit_batch_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepReturn, clear_return)

static JsonObject *
dup_header (JsonObject *map, const char *folder, const KeepMapProfile *profile)
{
  JsonObject *header = keep_tiled_import_header (map, folder, profile);

  keep_tiled_remove (keep_tiled_ensure_object (keep_tiled_get_object (header, "tiled"), "map"),
                     VOLATILE);
  return header;
}

/* What an import would make of the export of a room with this @header. */
static JsonObject *
dup_as_imported (KeepJson header, const KeepMapProfile *profile)
{
  g_autoptr (JsonObject) exported = keep_tiled_export_header (header);

  return dup_header (exported, profile->base, profile);
}

/* The map's own properties, its background and the like. */
static gboolean
apply_header (const KeepReturn *self, KeepTransaction *room, GError **error)
{
  static const char *const members[] = { "tiled", "tilekeep" };
  g_autoptr (JsonObject) exported =
      dup_as_imported (self->baseline.room->snapshot->header, self->profile);
  JsonObject *before =
      self->last_note != NULL ? keep_tiled_get_object (self->last_note, "header") : exported;
  g_autoptr (JsonObject) after = dup_header (self->map->json, NULL, self->profile);
  KeepJson header = room->room->snapshot->header;
  g_autofree char *patched = keep_tiled_dup_patched (header, header, before, after, TRUE);
  g_autoptr (JsonObject) ours = dup_as_imported (header, self->profile);

  json_object_unref (keep_tiled_dup_merged (before, ours, after, "", self->conflicts));
  json_object_set_object_member (self->note, "header", json_object_ref (after));
  for (gsize i = 0; patched != NULL && i < G_N_ELEMENTS (members); i++)
    {
      KeepJson value = keep_json_member (keep_json_wrap (patched), members[i]);
      g_autofree char *pointer = g_strconcat ("/", members[i], NULL);
      g_autofree char *text = g_strndup (value.text, value.length);

      if (text != NULL &&
          !keep_json_same_text (value,
                                keep_json_member (room->room->snapshot->header, members[i])) &&
          !keep_transaction_set (room, pointer, text, error))
        return FALSE;
    }
  return TRUE;
}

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

/* A layer that was deleted in the map goes, unless it has cells beyond the map or from since. A
 * room keeps its main layer, which is then no longer exported while it is empty. */
static gboolean
remove_emptied_layers (const KeepReturn *self, KeepTransaction *room, GError **error)
{
  for (guint i = 0; i < self->deleted->len; i++)
    {
      KeepLayer layer = keep_layer_from_id (self->deleted->pdata[i]);
      const KeepLayerInfo *info = keep_snapshot_get_layer (room->room->snapshot, layer);
      guint64 n_edits = 0;
      KeepRect bounds;

      if (layer == KEEP_MAIN_LAYER &&
          !keep_transaction_set (room, "/tiled/lacksMainLayer", "true", error))
        return FALSE;
      if (layer != KEEP_MAIN_LAYER && info != NULL && info->is_stored &&
          (!keep_snapshot_measure_layer (room->room->snapshot, layer, &n_edits, &bounds, error) ||
           (n_edits == 0 && !keep_transaction_remove_layer (room, layer, error))))
        return FALSE;
    }
  return TRUE;
}

static void
copy_members (JsonObject *to, JsonObject *from)
{
  KEEP_TILED_FOREACH_MEMBER (name, from)
    keep_tiled_copy_member (to, name, from, name);
}

static void
apply_tilesets (KeepReturn *self, KeepProfile *profile)
{
  JsonObject *known = keep_tiled_ensure_object (
      keep_tiled_ensure_object (self->baseline.facts, "exported"), "tilesets");
  JsonObject *noted = keep_tiled_ensure_object (self->note, "tilesets");

  copy_members (noted, keep_tiled_get_object (self->last_note, "tilesets"));
  copy_members (known, noted);
  self->profile = keep_map_profile_new_for (profile);
  self->profile->enums = keep_tiled_dup_enums (self->map->path);
  keep_map_tiles_init (&self->tiles, self->map, self->profile, profile, known);
  copy_members (noted, self->tiles.adopted);
  g_ptr_array_extend_and_steal (self->conflicts, g_steal_pointer (&self->tiles.conflicts));
}

/* A map that is as it was exported leaves no trace in the room. */
static gboolean
needs_note (const KeepReturn *self,
            KeepSnapshot *start,
            KeepTransaction *room,
            KeepTransaction *edits)
{
  return self->is_whole &&
         (self->last_note != NULL || !keep_change_set_is_empty (edits->done) ||
          keep_tiled_has (self->note, "added") || !keep_tiled_is_empty (self->tiles.adopted) ||
          !keep_json_same_text (start->header, room->room->snapshot->header));
}

static GPtrArray *
apply_map (KeepReturn *self,
           KeepTransaction *room,
           const char *layer,
           KeepProgress *progress,
           GError **error)
{
  g_autoptr (KeepSnapshot) start = keep_snapshot_ref (room->room->snapshot);
  g_autoptr (KeepSnapshot) baseline = NULL;
  g_autoptr (KeepTransaction) edits = NULL;
  g_autoptr (GPtrArray) conflicts = NULL;

  if (!keep_baseline_init (&self->baseline, self->map, start, error))
    return NULL;
  keep_return_read_notes (self, start->header);
  apply_tilesets (self, start->profile);
  if (!keep_return_apply_layers (self, room, layer, error) ||
      (self->is_whole && !apply_header (self, room, error)))
    return NULL;
  if (self->is_whole && self->last_note != NULL &&
      (self->last = keep_return_dup_last (self, error)) == NULL)
    return NULL;
  baseline = keep_snapshot_ref (self->last != NULL ? self->last : self->baseline.room->snapshot);
  edits = keep_transaction_new (self->baseline.room, "", error);
  if (edits == NULL || !keep_return_apply_cells (self, edits, progress, error) ||
      !keep_return_apply_objects (self, edits, room, error))
    return NULL;
  conflicts = merge_edits (room, baseline, edits, self->last != NULL, error);
  if (conflicts == NULL || !remove_emptied_layers (self, room, error) ||
      (needs_note (self, start, room, edits) && !keep_return_write_note (self, room, error)))
    return NULL;
  g_ptr_array_extend_and_steal (conflicts, g_steal_pointer (&self->conflicts));
  return g_steal_pointer (&conflicts);
}

/* As keep_transaction_apply_map(). A dry run leaves the profile's file as it is. */
GPtrArray *
keep_transaction_apply_map_with (KeepTransaction *self,
                                 const KeepTiledMap *map,
                                 const KeepImportOptions *options,
                                 KeepProgress *progress,
                                 GError **error)
{
  g_auto (KeepReturn) coming = { map, options->layer == NULL,
                                 .conflicts = keep_conflict_list_new () };
  g_autoptr (GPtrArray) conflicts = apply_map (&coming, self, options->layer, progress, error);

  if (conflicts == NULL)
    {
      keep_file_prefix_error (error, map->path);
      return NULL;
    }
  return options->is_dry_run || coming.profile->text == NULL ||
                 keep_map_profile_save (coming.profile, error)
             ? g_steal_pointer (&conflicts)
             : NULL;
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
 * and images that it lacks.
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
