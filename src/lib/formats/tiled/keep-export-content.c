/* What an export holds of its room, and the ids that its layers and objects get in the map. */

#include "config.h"

#include "base/keep-error-private.h"
#include "formats/tiled/keep-export-content-private.h"
#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-tiles-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "model/keep-figure.h"
#include "model/keep-record-private.h"

/* Chunks come last, since they become no objects. */
static int
get_rank (KeepHandle handle)
{
  return keep_handle_get_kind (handle) == KEEP_KIND_CHUNKS ? KEEP_MAX_KINDS
                                                           : (int) keep_handle_get_kind (handle);
}

static int
compare_spots (gconstpointer a, gconstpointer b)
{
  KeepHandle first = ((const KeepSpot *) a)->handle;
  KeepHandle second = ((const KeepSpot *) b)->handle;

  return get_rank (first) != get_rank (second) ? get_rank (first) - get_rank (second)
                                               : (first > second) - (first < second);
}

/* The room's size, or that of the map that it was imported from, and all that was built beyond. */
static gboolean
find_usual_cells (KeepSnapshot *snapshot, KeepRect *cells, GError **error)
{
  gboolean is_imported =
      keep_json_get_rect (keep_json_lookup (snapshot->header, "/tiled/rect"), cells);
  guint64 n_edits;
  KeepRect edits;

  /* An imported map's objects may lie beside it. */
  if ((!is_imported && !keep_snapshot_find_whole (snapshot, cells, error)) ||
      !keep_snapshot_measure_layer (snapshot, KEEP_ALL_LAYERS, &n_edits, &edits, error))
    return FALSE;
  /* The room may have been enlarged since. */
  if (is_imported && cells->x == 0 && cells->y == 0)
    *cells = keep_rect_union (*cells, keep_base_get_extent (snapshot->base));
  if (keep_profile_has_games_layout (snapshot->profile) && n_edits > 0)
    *cells = edits;
  *cells = keep_rect_union (*cells, edits);
  return TRUE;
}

/* The records whose positions lie in @cells, and those that are only drawn there. */
static GArray *
find_spots (KeepSnapshot *snapshot, KeepRect cells, GError **error)
{
  g_autoptr (GArray) spots = keep_snapshot_find_spots (
      snapshot, KEEP_ALL_KINDS, keep_profile_add_sprite_reach (snapshot->profile, cells), error);

  for (guint i = spots != NULL ? spots->len : 0; i-- > 0;)
    {
      const KeepSpot *spot = &g_array_index (spots, KeepSpot, i);
      g_autoptr (KeepRecord) record = NULL;
      KeepPart part;

      if (keep_rect_overlaps (spot->bounds, cells))
        continue;
      record = keep_snapshot_dup_record (snapshot, spot->handle, error);
      if (record == NULL)
        return NULL;
      part = keep_record_get_part (record, snapshot->profile);
      if (!keep_rect_overlaps (keep_part_get_drawn_cells (&part), cells))
        g_array_remove_index_fast (spots, i);
    }
  return g_steal_pointer (&spots);
}

/* Whether an import made the room. */
gboolean
keep_header_is_imported (KeepJson header)
{
  return keep_json_lookup (header, "/tiled/tilesets").text != NULL;
}

/* Returns @wanted, unless that is no id or is in @taken, which gets it. Else 0. */
static guint32
claim_id (GHashTable *taken, gint64 wanted, guint32 *next)
{
  if (wanted < 1 || wanted > G_MAXINT32 / 2 || !g_hash_table_add (taken, GUINT_TO_POINTER (wanted)))
    return 0;
  *next = MAX (*next, (guint32) wanted + 1);
  return (guint32) wanted;
}

/* In its main layer. */
static gboolean
has_only_holes (KeepSnapshot *snapshot)
{
  g_autoptr (GArray) summaries =
      keep_snapshot_list_chunks (snapshot, KEEP_MAIN_LAYER, KEEP_RECT_EVERYWHERE, NULL);

  for (guint i = 0; summaries != NULL && i < summaries->len; i++)
    {
      g_autoptr (KeepChunk) chunk = keep_snapshot_dup_chunk (
          snapshot, g_array_index (summaries, KeepChunkSummary, i).key, NULL);

      if (chunk == NULL)
        return FALSE;
      for (guint j = 0; j < chunk->summary.n_edits; j++)
        if (keep_entry_get_tile (chunk->entries[j]) != 0)
          return FALSE;
    }
  return summaries != NULL;
}

/* Our backdrop is left out until it is painted on, and so is the main layer of a map that had none.
 */
static gboolean
is_left_out (const KeepExportContent *self, const KeepLayerInfo *layer)
{
  KeepGenerator *generator = keep_base_get_generator (self->snapshot->base);

  if (layer->layer == KEEP_MAIN_LAYER && self->space.is_imported &&
      keep_json_lookup (self->snapshot->header, "/tiled/lacksMainLayer").text != NULL)
    return has_only_holes (self->snapshot);
  return !layer->is_stored && generator != NULL &&
         keep_generator_has_our_backdrop (generator, layer->layer);
}

/* Version 0.1 kept a layer's offset, tint and opacity in the header. */
static void
add_old_style (KeepJson header, const KeepLayerInfo *layer, JsonObject *entry)
{
  g_autoptr (JsonObject) old =
      keep_tiled_from_json (layer->layer == KEEP_MAIN_LAYER
                                ? keep_json_lookup (header, "/tiled/layer")
                                : keep_json_member (keep_json_lookup (header, "/tiled/layers"),
                                                    keep_layer_get_id (layer->layer)));

  if (layer->look.opacity == 1)
    keep_tiled_put (entry, "opacity", keep_tiled_take (old, "opacity"));
  KEEP_TILED_FOREACH_MEMBER (name, old)
    keep_tiled_copy_member (keep_tiled_ensure_object (entry, "tiled"), name, old, name);
}

/* Version 0.1 kept the tiles' animations in a list of the tilesets. */
static void
add_old_animations (KeepMapProfile *profile)
{
  KEEP_TILED_FOREACH (old, keep_tiled_get_object (profile->json, "tiled"), "tilesets")
    KEEP_TILED_FOREACH (tile, old, "tiles")
      {
        guint32 cell = 0;
        KeepProfileTileset *tileset = keep_map_profile_find_cell (
            profile, keep_tiled_get_int (old, "firstgid") + keep_tiled_get_int (tile, "id"), &cell);
        g_autoptr (JsonObject) members = keep_tiled_import_tile (tile);

        if (tileset != NULL)
          keep_tiled_copy_member (keep_map_profile_ensure_entry (profile, tileset, cell), "frames",
                                  members, "frames");
      }
}

/* The layer as it shows, also where the room has no entry for it. */
JsonObject *
keep_layer_info_dup_entry (const KeepLayerInfo *layer, KeepJson header)
{
  JsonObject *entry = keep_tiled_from_json (layer->json);
  const char *id = keep_layer_get_id (layer->layer);

  keep_tiled_remove (entry, "terrain group");
  json_object_set_string_member (entry, "id", id);
  if (!g_str_equal (layer->name, layer->layer == KEEP_MAIN_LAYER ? _ ("Terrain") : id))
    json_object_set_string_member (entry, "name", layer->name);
  if (layer->group != KEEP_MAIN_LAYER)
    json_object_set_string_member (entry, "group", keep_layer_get_id (layer->group));
  if (layer->type == KEEP_LAYER_TILES)
    keep_tiled_remove (entry, "type");
  keep_tiled_set_number (entry, "opacity", layer->look.opacity);
  json_object_set_boolean_member (entry, "visible", layer->look.is_visible);
  json_object_set_boolean_member (entry, "locked", layer->look.is_locked);
  add_old_style (header, layer, entry);
  return entry;
}

static void
list_layers (KeepExportContent *self)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (self->snapshot, &n_layers);

  for (guint i = 0; i < n_layers; i++)
    if (!is_left_out (self, &layers[i]))
      {
        JsonObject *entry = keep_layer_info_dup_entry (&layers[i], self->snapshot->header);
        JsonObject *rest = keep_tiled_ensure_object (entry, "tiled");
        gboolean is_first = layers[i].layer == KEEP_MAIN_LAYER && !self->space.is_imported;

        json_object_set_int_member (
            rest, "id",
            claim_id (taken, is_first ? 1 : keep_tiled_get_int (rest, "id"), &self->next_layer_id));
        g_ptr_array_add (self->layers, entry);
        if (layers[i].type == KEEP_LAYER_OBJECTS)
          g_hash_table_add (self->space.layers, (char *) keep_layer_get_id (layers[i].layer));
      }
  for (guint i = 0; i < self->layers->len; i++)
    if (!keep_tiled_is_on (keep_tiled_get_object (self->layers->pdata[i], "tiled"), "id"))
      json_object_set_int_member (keep_tiled_get_object (self->layers->pdata[i], "tiled"), "id",
                                  self->next_layer_id++);
}

/* An entity of an imported room has the id of its object, as its own or under "tiled". */
static gint64
get_wanted_id (const KeepExportContent *self, const KeepPart *part)
{
  gint64 id = 0;

  if (self->space.is_imported && part->kind == KEEP_KIND_ENTITIES &&
      !keep_json_get_int (keep_json_lookup (part->json, "/tiled/id"), &id))
    keep_json_get_int (keep_json_member (part->json, "id"), &id);
  return id;
}

/* Appends to @record_ids the id of each record as JSON, or NULL. */
static gboolean
list_records (KeepExportContent *self, GArray *spots, GPtrArray *record_ids, GError **error)
{
  KeepProfile *profile = self->snapshot->profile;
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < spots->len; i++)
    {
      KeepHandle handle = g_array_index (spots, KeepSpot, i).handle;
      g_autoptr (KeepRecord) record = keep_snapshot_dup_record (self->snapshot, handle, error);
      g_autofree char *layer = NULL;
      KeepPart part;

      if (record == NULL)
        return FALSE;
      part = keep_record_get_part (record, profile);
      layer =
          keep_json_dup_string (keep_json_member (keep_part_find_figure_member (&part), "layer"));
      g_array_append_vals (
          self->records,
          &(KeepExportRecord){ handle,
                               claim_id (taken, get_wanted_id (self, &part), &self->next_object_id),
                               layer != NULL && g_hash_table_contains (self->space.layers, layer)
                                   ? keep_layer_from_id (layer)
                                   : KEEP_MAIN_LAYER,
                               keep_part_get_order (&part) },
          1);
      g_ptr_array_add (record_ids, keep_json_dup_strict (keep_profile_find_field (
                                       profile, part.kind, part.json, KEEP_ROLE_ID)));
    }
  return TRUE;
}

static gboolean
number_records (KeepExportContent *self, GArray *spots, GError **error)
{
  g_autoptr (GPtrArray) record_ids = g_ptr_array_new_with_free_func (g_free);

  g_array_sort (spots, compare_spots);
  if (!list_records (self, spots, record_ids, error))
    return FALSE;
  for (guint i = 0; i < self->records->len; i++)
    {
      KeepExportRecord *record = &g_array_index (self->records, KeepExportRecord, i);

      if (keep_handle_get_kind (record->handle) == KEEP_KIND_CHUNKS)
        break;
      if (record->id == 0)
        record->id = self->next_object_id++;
      if (record_ids->pdata[i] != NULL &&
          !g_hash_table_contains (self->space.object_ids, record_ids->pdata[i]))
        g_hash_table_insert (self->space.object_ids, g_steal_pointer (&record_ids->pdata[i]),
                             GUINT_TO_POINTER (record->id));
    }
  return TRUE;
}

/* For a map that lies at @cells. @tree is @profile as one. */
void
keep_object_space_init (KeepObjectSpace *self,
                        KeepProfile *profile,
                        const KeepMapProfile *tree,
                        KeepRect cells)
{
  *self = (KeepObjectSpace){ profile,
                             cells,
                             { tree->cell_size[0], tree->cell_size[1] },
                             .object_ids =
                                 g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                             .record_ids = g_hash_table_new_full (NULL, NULL, NULL, g_free),
                             .layers = g_hash_table_new (g_str_hash, g_str_equal) };
}

void
keep_object_space_clear (KeepObjectSpace *self)
{
  g_clear_pointer (&self->object_ids, g_hash_table_unref);
  g_clear_pointer (&self->record_ids, g_hash_table_unref);
  g_clear_pointer (&self->layers, g_hash_table_unref);
}

static guint32
get_next_id (KeepJson header, const char *pointer)
{
  gint64 id = 1;

  keep_json_get_int (keep_json_lookup (header, pointer), &id);
  return (guint32) CLAMP (id, 1, G_MAXINT32 / 2);
}

/* A room that was an infinite map goes out as one, as long as it has only its edits. */
static gboolean
is_infinite (KeepJson header)
{
  return keep_json_is_true (keep_json_lookup (header, "/tiled/map/infinite")) &&
         keep_json_is_string (keep_json_member (header, "gen"), "empty") &&
         keep_json_is_string (keep_json_member (header, "floor"), "none");
}

/* @cells is empty for all that was built. Clear it after a failure too. */
gboolean
keep_export_content_init (KeepExportContent *self,
                          KeepSnapshot *snapshot,
                          KeepRect cells,
                          GError **error)
{
  gboolean is_whole = keep_rect_is_empty (cells);
  g_autoptr (GArray) spots = find_spots (snapshot, is_whole ? KEEP_RECT_EVERYWHERE : cells, error);

  *self = (KeepExportContent){
    snapshot,
    .is_infinite = is_whole && is_infinite (snapshot->header),
    .layers = g_ptr_array_new_with_free_func ((GDestroyNotify) json_object_unref),
    .records = g_array_new (FALSE, FALSE, sizeof (KeepExportRecord)),
    .next_layer_id = get_next_id (snapshot->header, "/tiled/map/nextlayerid"),
    .next_object_id = get_next_id (snapshot->header, "/tiled/map/nextobjectid"),
    .missing = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .profile = keep_map_profile_new_for (snapshot->profile)
  };
  if (spots == NULL || (is_whole && !find_usual_cells (snapshot, &cells, error)))
    return FALSE;
  if (self->is_infinite)
    {
      cells = (KeepRect){ 0, 0, 1, 1 };
      keep_json_get_int (keep_json_lookup (snapshot->header, "/tiled/map/width"), &cells.width);
      keep_json_get_int (keep_json_lookup (snapshot->header, "/tiled/map/height"), &cells.height);
    }
  if (MAX (cells.width, cells.height) > KEEP_MAX_MAP_SIDE)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("That is %lld × %lld tiles, and a map may have at most %d a side. Export "
                         "a smaller rectangle"),
                      (long long) cells.width, (long long) cells.height, KEEP_MAX_MAP_SIDE);
  keep_object_space_init (&self->space, snapshot->profile, self->profile, cells);
  self->space.is_imported = keep_header_is_imported (snapshot->header);
  add_old_animations (self->profile);
  list_layers (self);
  return number_records (self, spots, error);
}

void
keep_export_content_clear (KeepExportContent *self)
{
  keep_object_space_clear (&self->space);
  g_clear_pointer (&self->layers, g_ptr_array_unref);
  g_clear_pointer (&self->records, g_array_unref);
  g_clear_pointer (&self->missing, g_hash_table_unref);
  g_clear_pointer (&self->profile, keep_map_profile_free);
}

/* Whether the template or tileset that the room calls @name is there. If not, that is noted. */
gboolean
keep_export_content_find_file (const KeepExportContent *self, const char *name)
{
  g_autofree char *path = keep_path_dup_moved (name, self->profile->base, NULL);

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  g_hash_table_add (self->missing, g_steal_pointer (&path));
  return FALSE;
}
