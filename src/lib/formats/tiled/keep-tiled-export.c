/* A room as a Tiled map, written in bands and a record at a time. */

#include "config.h"

#include "base/keep-error-private.h"
#include "formats/tiled/keep-cell-writer-private.h"
#include "formats/tiled/keep-export-content-private.h"
#include "formats/tiled/keep-export-stream-private.h"
#include "formats/tiled/keep-export-tilesets-private.h"
#include "formats/tiled/keep-tiled-baseline-private.h"
#include "formats/tiled/keep-tiled-inheritance-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-layers-private.h"
#include "formats/tiled/keep-tiled-objects-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"

typedef struct
{
  KeepExportContent *room;
  KeepExportTilesets *tilesets;
  KeepExportStream *out;
  KeepCellWriter *cells;
  const char *folder; /* the map's */
  GArray *objects;    /* the room's records, in the order in which they are drawn */
  KeepProgress *progress;
  guint n_written; /* of the layers */
} Exporter;

static int
compare_records (gconstpointer a, gconstpointer b)
{
  const KeepExportRecord *first = a;
  const KeepExportRecord *second = b;

  return (first->order > second->order) - (first->order < second->order);
}

static gboolean
write_object (Exporter *self, const KeepExportRecord *listed, GError **error)
{
  const KeepObjectSpace *space = &self->room->space;
  g_autoptr (KeepRecord) record =
      keep_snapshot_dup_record (self->room->snapshot, listed->handle, error);
  g_autoptr (JsonObject) object = NULL;
  KeepPart part;

  if (record == NULL)
    return FALSE;
  part = keep_record_get_part (record, space->profile);
  object = keep_tiled_export_object (space, &part);
  json_object_set_int_member (object, "id", listed->id);
  keep_tiled_drop_inherited (object, self->room);
  keep_tiled_renumber_object (object, keep_export_tilesets_find_id_gid, self->tilesets);
  keep_tiled_move_paths (object, "objects", self->room->profile->base, self->folder);
  keep_tiled_carry_record (space, &part, object);
  keep_export_stream_write (self->out, "object", object);
  return keep_export_stream_flush (self->out, error);
}

/* In the main layer's place are the records of @kind that are in no object layer. */
static gboolean
belongs (const KeepExportRecord *record, KeepLayer layer, KeepKind kind)
{
  return record->id != 0 && record->layer == layer &&
         (layer != KEEP_MAIN_LAYER || keep_handle_get_kind (record->handle) == kind);
}

static gboolean
write_objects (Exporter *self, JsonObject *json, KeepLayer layer, KeepKind kind, GError **error)
{
  keep_export_stream_open (self->out, "objectgroup", json, "objects");
  for (guint i = 0; i < self->objects->len; i++)
    if (belongs (&g_array_index (self->objects, KeepExportRecord, i), layer, kind) &&
        (!keep_progress_report (self->progress, (double) i / self->objects->len, error) ||
         !write_object (self, &g_array_index (self->objects, KeepExportRecord, i), error)))
      return FALSE;
  keep_export_stream_close (self->out, "objectgroup", "objects");
  return TRUE;
}

static void
begin_stage (Exporter *self)
{
  double share = 0.8 / (self->room->layers->len + 1);

  keep_progress_set_stage (self->progress, share * self->n_written, share * (self->n_written + 1));
}

static gboolean
write_kinds (Exporter *self, GError **error)
{
  for (KeepKind kind = 0; kind < self->room->snapshot->n_kinds; kind++)
    {
      g_autofree char *text =
          keep_json_format ("{'id':%d,'name':%s,'type':'objectgroup','x':0,'y':0,'visible':true,'"
                            "opacity':1,'draworder':'index'}",
                            self->room->next_layer_id,
                            keep_profile_get_kind_name (self->room->snapshot->profile, kind));
      g_autoptr (JsonObject) json = keep_tiled_from_json (keep_json_wrap (text));
      guint first = 0;

      while (
          first < self->objects->len &&
          !belongs (&g_array_index (self->objects, KeepExportRecord, first), KEEP_MAIN_LAYER, kind))
        first++;
      if (first == self->objects->len)
        continue;
      self->room->next_layer_id++;
      if (!write_objects (self, json, KEEP_MAIN_LAYER, kind, error))
        return FALSE;
    }
  return TRUE;
}

/* A layer names its id, unless an import would give it the same again. */
static gboolean
needs_its_id (const Exporter *self, KeepLayer layer, JsonObject *json)
{
  const KeepLayerInfo *info = keep_snapshot_get_layer (self->room->snapshot, layer);
  KeepKind kind;

  return keep_json_member (info->json, "tiled").text == NULL ||
         (info->type == KEEP_LAYER_OBJECTS &&
          keep_profile_find_kind (self->room->snapshot->profile,
                                  keep_tiled_get_text (json, "name", ""), &kind));
}

static gboolean write_layers (Exporter *self, const char *group, GError **error);

static gboolean
write_layer (Exporter *self, JsonObject *entry, GError **error)
{
  const char *id = keep_tiled_get_text (entry, "id", "");
  KeepLayerType type = keep_tiled_get_entry_type (entry);
  g_autoptr (JsonObject) json =
      keep_tiled_export_layer (entry, self->room->profile, self->room->space.cells);

  keep_tiled_move_paths (json, "layers", self->room->profile->base, self->folder);
  if (needs_its_id (self, keep_layer_from_id (id), json))
    keep_tiled_add_property (json, KEEP_PROPERTY_LAYER, id);
  begin_stage (self);
  self->n_written++;
  if (type == KEEP_LAYER_TILES)
    return keep_cell_writer_write_layer (self->cells, json, keep_layer_from_id (id), self->progress,
                                         error);
  if (type == KEEP_LAYER_OBJECTS)
    return write_objects (self, json, keep_layer_from_id (id), 0, error);
  if (type == KEEP_LAYER_IMAGE)
    {
      keep_export_stream_write (self->out, "imagelayer", json);
      return TRUE;
    }
  keep_export_stream_open (self->out, "group", json, "layers");
  if (!write_layers (self, id, error))
    return FALSE;
  keep_export_stream_close (self->out, "group", "layers");
  return TRUE;
}

/* @group is empty for the layers that are in none. */
static gboolean
write_layers (Exporter *self, const char *group, GError **error)
{
  for (guint i = 0; i < self->room->layers->len; i++)
    if (keep_tiled_is_text (self->room->layers->pdata[i], "group", group) &&
        !write_layer (self, self->room->layers->pdata[i], error))
      return FALSE;
  return TRUE;
}

/* The map's own members, without its tilesets. */
static JsonObject *
describe_map (const Exporter *self, const char *baseline)
{
  const KeepExportContent *room = self->room;
  g_autofree char *text = keep_json_format (
      "{'type':'map','version':'1.10','orientation':'orthogonal','width':%l,'height':%l,'tilewidth'"
      ":%d,"
      "'tileheight':%d,'infinite':%b,'nextlayerid':%d,'nextobjectid':%d}",
      room->space.cells.width, room->space.cells.height, (int) room->space.cell_size[0],
      (int) room->space.cell_size[1], room->is_infinite, room->next_layer_id, room->next_object_id);
  JsonObject *map = keep_tiled_from_json (keep_json_wrap (text));
  g_autoptr (JsonObject) rest = keep_tiled_export_header (
      !keep_profile_has_games_layout (room->snapshot->profile) ? room->snapshot->header
                                                               : KEEP_JSON_NONE);

  keep_tiled_move_paths (rest, "map", room->profile->base, self->folder);
  KEEP_TILED_FOREACH_MEMBER (name, rest)
    if (!keep_tiled_has (map, name))
      keep_tiled_copy_member (map, name, rest, name);
  keep_tiled_add_property (map, KEEP_PROPERTY_BASELINE, baseline);
  return map;
}

/* Only after the layers are all the tiles known, and a map names its tilesets first. So the layers
 * go to a file of their own, which is then copied. */
static gboolean
write_map (Exporter *self, KeepExportStream *map, GError **error)
{
  g_autoptr (JsonObject) contents = json_object_new ();
  g_autoptr (JsonObject) json = NULL;
  g_autoptr (JsonArray) tilesets = NULL;
  g_autofree char *baseline = NULL;

  if (!write_layers (self, "", error))
    return FALSE;
  begin_stage (self);
  if (!write_kinds (self, error) || !keep_export_tilesets_require_fit (self->tilesets, error))
    return FALSE;
  keep_progress_set_stage (self->progress, 0.8, 1);
  tilesets = keep_export_tilesets_dup_list (self->tilesets, self->folder, contents);
  baseline = keep_export_content_dup_baseline (self->room, map->file.path, contents, self->progress,
                                               error);
  if (baseline == NULL)
    return FALSE;
  json = describe_map (self, baseline);
  json_object_set_array_member (json, "tilesets", g_steal_pointer (&tilesets));
  keep_export_stream_append (map, "<?xml version='1.0' encoding='UTF-8'?>\n", "");
  keep_export_stream_open (map, "map", json, "layers");
  if (!keep_export_stream_copy (map, self->out, error))
    return FALSE;
  keep_export_stream_close (map, "map", "layers");
  keep_export_stream_append (map, "", "\n");
  return keep_export_stream_sync (map, error) &&
         keep_export_tilesets_write_sheets (self->tilesets, map->file.folder, self->progress,
                                            error) &&
         keep_export_stream_finish (map, error);
}

static void
list_missing (const KeepExportContent *room, GPtrArray *warnings)
{
  g_autoptr (GList) paths =
      g_list_sort (g_hash_table_get_keys (room->missing), (GCompareFunc) strcmp);

  for (const GList *link = paths; warnings != NULL && link != NULL; link = link->next)
    g_ptr_array_add (warnings,
                     g_strdup_printf (_ ("%s is missing, so the map has a copy of its content "
                                         "instead. Put it back and export again to keep the link"),
                                      (char *) link->data));
}

/* As keep_tiled_export(). @warnings, which may be NULL, gets a sentence for each file that the map
 * cannot refer to. */
gboolean
keep_tiled_export_with (KeepSnapshot *snapshot,
                        KeepRect cells,
                        const char *path,
                        GPtrArray *warnings,
                        KeepProgress *progress,
                        GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *parent = g_path_get_dirname (absolute);
  g_autoptr (KeepFolder) folder = NULL;
  g_auto (KeepExportContent) room = { 0 };
  g_autoptr (KeepExportTilesets) tilesets = NULL;
  g_auto (KeepExportStream) layers = { 0 };
  g_auto (KeepExportStream) map = { 0 };
  g_autoptr (KeepCellWriter) writer = NULL;
  g_autoptr (GArray) objects = NULL;

  if (!keep_path_names_map (path))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("A map’s file name must end in .tmx or .tmj"));
  if (!keep_export_content_init (&room, snapshot, cells, error))
    return FALSE;
  folder = keep_folder_open_outside (parent, error);
  if (folder == NULL)
    return FALSE;
  objects = g_array_copy (room.records);
  g_array_sort (objects, compare_records);
  tilesets = keep_export_tilesets_new (&room, absolute);
  keep_export_stream_init (&layers, folder, path);
  keep_export_stream_init (&map, folder, path);
  writer = keep_cell_writer_new (&room, tilesets, &layers);
  if (!write_map (&(Exporter){ &room, tilesets, &layers, writer, parent, objects, progress }, &map,
                  error))
    return FALSE;
  list_missing (&room, warnings);
  return TRUE;
}

/**
 * keep_snapshot_export_map:
 * @self: a room
 * @cells: (nullable): the cells to export; %NULL or empty for the room's size and all that was
 * built
 * @path: (type filename): a `.tmx` or `.tmj` file, which is replaced; a picture of the tiles that
 * are in no tileset goes beside it, with `.png` added to the name
 * @progress: (nullable): to watch or cancel the work
 *
 * Writes a map for Tiled: each layer with base and overlay together, and records as objects.
 *
 * Returns: whether it was done
 *
 * Since: 0.2
 */
gboolean
keep_snapshot_export_map (KeepSnapshot *self,
                          const KeepRect *cells,
                          const char *path,
                          KeepProgress *progress,
                          GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (path != NULL, FALSE);

  return keep_tiled_export_with (self, cells != NULL ? *cells : (KeepRect){ 0 }, path, NULL,
                                 progress, error);
}

/**
 * keep_tiled_export: (skip)
 * @snapshot: a room
 * @cells: the cells to export; empty for all that was built
 * @path: (type filename): a `.tmx` or `.tmj` file
 * @progress: (nullable): to watch or cancel the work
 *
 * As keep_snapshot_export_map(), with the rectangle by value.
 *
 * Returns: whether it was done
 */
gboolean
keep_tiled_export (KeepSnapshot *snapshot,
                   KeepRect cells,
                   const char *path,
                   KeepProgress *progress,
                   GError **error)
{
  g_return_val_if_fail (snapshot != NULL, FALSE);
  g_return_val_if_fail (path != NULL, FALSE);

  return keep_tiled_export_with (snapshot, cells, path, NULL, progress, error);
}
