/* Reads what was changed in a returning map, since its export or since a note. */

#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-conflict-private.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-map-tiles-private.h"
#include "formats/tiled/keep-return-notes-private.h"
#include "formats/tiled/keep-return-private.h"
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
#include "model/keep-room-private.h"

/* What Tiled changes with every save, or what is no setting of the room. */
#define VOLATILE "version tiledversion nextlayerid nextobjectid editorsettings infinite"

void
keep_return_clear (KeepReturn *self)
{
  keep_map_tiles_clear (&self->tiles);
  g_clear_pointer (&self->profile, keep_map_profile_free);
  keep_baseline_clear (&self->baseline);
  g_clear_pointer (&self->taken_ids, g_hash_table_unref);
  g_clear_pointer (&self->deleted, g_ptr_array_unref);
  g_free (self->layer_ids);
  g_clear_pointer (&self->conflicts, g_ptr_array_unref);
  g_clear_pointer (&self->exported, json_object_unref);
  g_clear_pointer (&self->last, keep_snapshot_unref);
  g_clear_pointer (&self->note, json_object_unref);
  g_clear_pointer (&self->painted, keep_edit_batch_free);
}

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
  JsonObject *before = keep_tiled_get_object (
      self->last_note != NULL ? self->last_note->json : self->exported, "header");
  g_autoptr (JsonObject) after = self->is_whole ? dup_header (self->map->json, NULL, self->profile)
                                                : keep_tiled_copy (before, "");
  KeepJson header = room->room->snapshot->header;
  g_autofree char *patched = keep_tiled_dup_patched (header, header, before, after, TRUE);
  g_autoptr (JsonObject) ours = dup_as_imported (header, self->profile);

  if (keep_header_has_games_tiled (header) &&
      !keep_tiled_equal (keep_tiled_get (before, "tiled"), keep_tiled_get (after, "tiled")))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The room’s “tiled” is the game’s own and is kept as it is, so the room "
                         "cannot take the map’s properties"));
  json_object_unref (keep_tiled_dup_merged (before, ours, after, "", self->conflicts));
  json_object_set_object_member (self->note, "header", json_object_ref (after));
  for (gsize i = 0; patched != NULL && i < G_N_ELEMENTS (members); i++)
    {
      KeepJson value = keep_json_member (keep_json_wrap (patched), members[i]);
      g_autofree char *pointer = g_strconcat ("/", members[i], NULL);
      g_autofree char *text = g_strndup (value.text, value.length);

      if (!keep_json_same_text (value,
                                keep_json_member (room->room->snapshot->header, members[i])) &&
          !(text != NULL ? keep_transaction_set (room, pointer, text, error)
                         : keep_transaction_set (room, pointer, NULL, error)))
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

  copy_members (noted, keep_tiled_get_object (keep_return_get_last (self), "tilesets"));
  copy_members (known, noted);
  keep_map_tiles_init (&self->tiles, self->map, self->profile, profile, known);
  copy_members (noted, self->tiles.adopted);
  g_ptr_array_extend_and_steal (self->conflicts, g_steal_pointer (&self->tiles.conflicts));
}

/* @notes and @last, which may be NULL, must outlive it. */
KeepReturn
keep_return_start (const KeepTiledMap *map,
                   const char *layer,
                   GPtrArray *notes,
                   const KeepMapNote *last)
{
  return (KeepReturn){ map,
                       layer == NULL,
                       .conflicts = keep_conflict_list_new (),
                       .exported = json_object_new (),
                       .notes = notes,
                       .last_note = last,
                       .note = json_object_new (),
                       .painted = keep_edit_batch_new () };
}

static gboolean
read_export (KeepReturn *self, KeepSnapshot *room, GError **error)
{
  if (!keep_baseline_init (&self->baseline, self->map, room, error))
    return FALSE;
  self->profile = keep_map_profile_new_for (room->profile);
  self->profile->enums = keep_tiled_dup_enums (self->map->path);
  json_object_set_object_member (
      self->exported, "header",
      dup_as_imported (self->baseline.room->snapshot->header, self->profile));
  keep_tiled_copy_member (self->exported, "layers", self->baseline.facts, "layers");
  keep_tiled_copy_member (self->exported, "tilesets",
                          keep_tiled_get_object (self->baseline.facts, "exported"), "tilesets");
  return TRUE;
}

/* Gives @room the map's settings, and fills the new note. Returns the map's cells and records as
 * edits of the baseline, of which @before gets the state to merge them from. */
KeepTransaction *
keep_return_read_changes (KeepReturn *self,
                          KeepTransaction *room,
                          const char *layer,
                          KeepSnapshot **before,
                          KeepProgress *progress,
                          GError **error)
{
  g_autoptr (KeepTransaction) edits = NULL;

  if (!read_export (self, room->room->snapshot, error))
    return NULL;
  apply_tilesets (self, room->room->snapshot->profile);
  if (!keep_return_apply_layers (self, room, layer, error) || !apply_header (self, room, error) ||
      (self->last_note != NULL && (self->last = keep_return_dup_last (self, error)) == NULL))
    return NULL;
  *before = keep_snapshot_ref (self->last != NULL ? self->last : self->baseline.room->snapshot);
  edits = keep_transaction_new (self->baseline.room, "", error);
  return edits != NULL && keep_return_apply_cells (self, edits, progress, error) &&
                 keep_return_apply_objects (self, edits, room, error)
             ? g_steal_pointer (&edits)
             : NULL;
}
