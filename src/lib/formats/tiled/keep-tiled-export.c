/* A room as a Tiled map, written in bands and a record at a time. */

#include "config.h"

#include "base/keep-error-private.h"
#include "formats/tiled/keep-export-stream-private.h"
#include "formats/tiled/keep-export-tilesets-private.h"
#include "formats/tiled/keep-tiled-baseline-private.h"
#include "formats/tiled/keep-tiled-private.h"
#include "formats/tiled/keep-tiled-values-private.h"
#include "formats/tiled/keep-tmx-writer-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "storage/keep-store.h"

/* Up to this many cells are a plain list, which every engine reads. */
#define MOST_PLAIN_CELLS (1 << 20)

typedef struct
{
  KeepExportContent room;
  gboolean is_xml;
  gboolean is_packed;
  KeepExportTilesets *tilesets;
  KeepExportStream *map; /* what is being written: first its tile layers, then all of it */
  KeepProgress *progress;
} Exporter;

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

static void
append_gid (Exporter *self, gint32 x, gint32 y, guint32 gid)
{
  KeepRect cells = self->room.cells;

  if (self->is_packed)
    g_string_append_len (self->map->text, (const char *) &(guint32){ GUINT32_TO_LE (gid) },
                         sizeof gid);
  else
    g_string_append_printf (self->map->text, "%s%s%u", x > cells.x || y > cells.y ? "," : "",
                            x == cells.x ? "\n" : "", gid);
}

/* A tile that only is animated keeps its own number. */
static void
append_row (Exporter *self, const KeepLookFinder *finder, gint32 y)
{
  gint32 left = (gint32) self->room.cells.x;
  const KeepTile *tiles = finder->tiles + keep_look_finder_get_index (finder, left, y);
  KeepTile plain = KEEP_TILE_NONE;
  guint32 plain_gid = 0;
  KeepCellLook look;

  for (gint32 i = 0; i < self->room.cells.width; i++)
    {
      guint32 gid = 0;

      if (keep_look_finder_find (finder, left + i, y, &look) &&
          (look.n_parts > 1 || look.parts[0].tile == KEEP_TILE_NONE))
        gid = keep_export_tilesets_find_look_gid (self->tilesets, tiles[i], &look);
      if (tiles[i] != plain)
        plain_gid =
            tiles[i] != finder->clear_tile
                ? keep_export_tilesets_find_gid (self->tilesets, finder->grid.layer, tiles[i])
                : 0;
      plain = tiles[i];
      append_gid (self, left + i, y, gid != 0 ? gid : plain_gid);
    }
}

static gboolean
has_key (KeepJson object, KeepJson key)
{
  g_autofree char *name = keep_json_dup_string (key);

  return keep_json_member (object, name).text != NULL;
}

/* Opens the map or a layer, with the members of @json and the others of @more. Takes @json. */
static void
open_element (Exporter *self, const char *element, char *json, KeepJson more)
{
  g_autofree char *own = json;
  g_autoptr (GString) all = g_string_new_len (own, (gssize) strlen (own) - 1);

  for (KeepJsonIter iter = keep_json_iter (more);
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    if (!has_key (keep_json_wrap (own), iter.key))
      keep_json_append (all, ",%j:%j", iter.key, iter.value);
  if (self->is_xml)
    keep_tmx_open (self->map->text, element, keep_json_wrap (g_string_append_c (all, '}')->str));
  else
    g_string_append_printf (self->map->text, "%s,\"type\":\"%s\"", all->str,
                            g_str_equal (element, "layer") ? "tilelayer" : element);
}

/* Appends the text for the format that is being written. */
static void
append (Exporter *self, const char *xml, const char *json)
{
  keep_json_append (self->map->text, self->is_xml ? xml : json);
}

static gboolean
write_cells (Exporter *self, guint index, GError **error)
{
  const KeepLayerInfo *layer = &g_array_index (self->room.layers, KeepLayerInfo, index);
  KeepRect cells = self->room.cells;
  KeepGrid band;

  keep_export_stream_set_packing (self->map, self->is_packed);
  for (gint64 top = 0; top < cells.height; top += band.rows)
    {
      double done = (index + (double) top / (double) cells.height) / self->room.layers->len;
      g_auto (KeepLookFinder) finder = { 0 };

      band = keep_get_band (cells, top);
      keep_look_finder_init_for_room (&finder, self->room.snapshot, layer->layer,
                                      keep_grid_get_rect (&band));
      if (!keep_progress_report (self->progress, 0.8 * done, error) ||
          !keep_look_finder_read (&finder, self->room.snapshot, KEEP_READ_TILES, error))
        return FALSE;
      for (gint32 y = band.y; y < band.y + band.rows; y++)
        append_row (self, &finder, y);
      if (!keep_export_tilesets_require_fit (self->tilesets, error) ||
          !keep_export_stream_flush (self->map, error))
        return FALSE;
    }
  keep_export_stream_set_packing (self->map, FALSE);
  return TRUE;
}

/* What an import kept of a layer's offset and tint. */
static KeepJson
find_imported_look (KeepSnapshot *snapshot, KeepLayer layer)
{
  KeepJson tiled = keep_json_member (snapshot->header, "tiled");

  return layer == KEEP_MAIN_LAYER
             ? keep_json_member (tiled, "layer")
             : keep_json_member (keep_json_member (tiled, "layers"), keep_layer_get_id (layer));
}

/* The main layer is number 1 in the map, and each kind's objects follow it. */
static int
get_layer_number (const Exporter *self, guint index)
{
  return (int) (self->room.snapshot->n_kinds + 2 + index);
}

static gboolean
write_layer (Exporter *self, guint index, GError **error)
{
  const KeepLayerInfo *layer = &g_array_index (self->room.layers, KeepLayerInfo, index);
  const char *id = keep_layer_get_id (layer->layer);
  g_autofree char *property =
      keep_json_format ("{'name':%s,'type':'string','value':%s}", KEEP_PROPERTY_LAYER, id);
  GString *json = g_string_new (NULL);

  keep_json_append (json, "{'id':%d,'name':%s,'x':0,'y':0,'width':%l,'height':%l,'visible':%b",
                    layer->layer == KEEP_MAIN_LAYER ? 1 : get_layer_number (self, index),
                    layer->name != NULL ? layer->name : id, self->room.cells.width,
                    self->room.cells.height, layer->look.is_visible);
  keep_append_number (json, "opacity", layer->look.opacity);
  append (self, "", index > 0 ? ",\n" : "");
  open_element (self, "layer", g_string_free (g_string_append_c (json, '}'), FALSE),
                find_imported_look (self->room.snapshot, layer->layer));
  append (self, ">\n<properties>\n", ",'properties':[");
  if (self->is_xml)
    keep_tmx_append (self->map->text, "property", keep_json_wrap (property));
  else
    g_string_append (self->map->text, property);
  append (self, "</properties>\n", "]");
  append (self,
          self->is_packed ? "<data encoding='base64' compression='zlib'>" : "<data encoding='csv'>",
          self->is_packed ? ",'encoding':'base64','compression':'zlib','data':'" : ",'data':[");
  if (!write_cells (self, index, error))
    return FALSE;
  append (self, "\n</data>\n</layer>\n", self->is_packed ? "'}" : "]}");
  return TRUE;
}

static gboolean
write_objects (Exporter *self, GError **error)
{
  KeepKind open = KEEP_KIND_CHUNKS;

  for (guint i = 0; i < self->room.spots->len; i++)
    {
      KeepHandle handle = g_array_index (self->room.spots, KeepSpot, i).handle;
      g_autoptr (KeepRecord) record = NULL;
      g_autofree char *object = NULL;

      if (keep_handle_get_kind (handle) == KEEP_KIND_CHUNKS)
        break;
      record = keep_snapshot_dup_record (self->room.snapshot, handle, error);
      if (record == NULL || !keep_export_stream_flush (self->map, error) ||
          !keep_progress_report (self->progress, 0.9 + 0.1 * i / self->room.spots->len, error))
        return FALSE;
      if (keep_handle_get_kind (handle) != open)
        {
          append (self, open != KEEP_KIND_CHUNKS ? "</objectgroup>\n" : "",
                  open != KEEP_KIND_CHUNKS     ? "]},\n"
                  : self->room.layers->len > 0 ? ",\n"
                                               : "");
          open = keep_handle_get_kind (handle);
          open_element (self, "objectgroup",
                        keep_json_format (
                            "{'id':%d,'name':%s,'x':0,'y':0,'visible':true,'opacity':1}", open + 2,
                            keep_profile_get_kind_name (self->room.snapshot->profile, open)),
                        KEEP_JSON_NONE);
          append (self, ">\n", ",'objects':[\n");
        }
      else
        append (self, "", ",\n");
      object =
          keep_record_dup_object (record, self->room.snapshot->profile, self->room.cells, i + 1);
      if (self->is_xml)
        keep_tmx_append (self->map->text, "object", keep_json_wrap (object));
      else
        g_string_append (self->map->text, object);
    }
  if (open != KEEP_KIND_CHUNKS)
    append (self, "</objectgroup>\n", "]}");
  return TRUE;
}

static gboolean
write_map (Exporter *self, KeepExportStream *layers, const char *sheet_path, GError **error)
{
  KeepProfile *profile = self->room.snapshot->profile;
  g_autofree char *listed = keep_export_tilesets_dup_json (self->tilesets, sheet_path);

  append (self, "<?xml version='1.0' encoding='UTF-8'?>\n", "");
  open_element (
      self, "map",
      keep_json_format (
          "{'version':'1.8','orientation':'orthogonal','width':%l,'height':%l,'tilewidth':%d,'"
          "tileheight':%d,'infinite':false,'nextlayerid':%d,'nextobjectid':%d}",
          self->room.cells.width, self->room.cells.height,
          keep_profile_get_map_tile_side (profile, FALSE),
          keep_profile_get_map_tile_side (profile, TRUE),
          get_layer_number (self, self->room.layers->len), self->room.spots->len + 1),
      keep_json_lookup (self->room.snapshot->header, "/tiled/map"));
  append (self, ">\n<properties>\n<property name='" KEEP_PROPERTY_BASELINE "' value='",
          ",\n'properties':[{'name':'" KEEP_PROPERTY_BASELINE "','type':'string','value':'");
  if (!keep_export_content_write_baseline (&self->room, self->map, self->progress, error))
    return FALSE;
  append (self, "'/>\n</properties>\n", "'}],\n'tilesets':");
  for (KeepJsonIter iter = keep_json_iter (keep_json_wrap (listed));
       self->is_xml && keep_json_iter_next (&iter);)
    keep_tmx_append (self->map->text, "tileset", iter.value);
  g_string_append (self->map->text, self->is_xml ? "" : listed);
  append (self, "", ",\n'layers':[\n");
  if (!keep_export_stream_copy (self->map, layers, error) || !write_objects (self, error))
    return FALSE;
  append (self, "</map>\n", "]}\n");
  return keep_export_tilesets_write_sheet (self->tilesets, sheet_path, error) &&
         keep_export_stream_finish (self->map, error);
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
  if (keep_profile_has_games_layout (snapshot->profile) && n_edits > 0)
    *cells = edits;
  *cells = keep_rect_union (*cells, edits);
  return TRUE;
}

/* The names are borrowed. Our backdrop is left out until it is painted on. */
static GArray *
list_layers (KeepSnapshot *snapshot)
{
  KeepGenerator *generator = keep_base_get_generator (snapshot->base);
  GArray *layers = g_array_new (FALSE, FALSE, sizeof (KeepLayerInfo));

  for (guint i = 0; i < snapshot->layers->len; i++)
    {
      KeepLayerInfo layer = g_array_index (snapshot->layers, KeepLayerInfo, i);
      gboolean is_main = layer.layer == KEEP_MAIN_LAYER;

      if (g_str_equal (layer.name, is_main ? _ ("Terrain") : keep_layer_get_id (layer.layer)))
        layer.name = NULL;
      if (layer.look.opacity == 1)
        keep_json_get_double (
            keep_json_member (find_imported_look (snapshot, layer.layer), "opacity"),
            &layer.look.opacity);
      if (layer.is_stored || generator == NULL ||
          !keep_generator_has_our_backdrop (generator, layer.layer))
        g_array_append_val (layers, layer);
    }
  return layers;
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

static gboolean
export_map (KeepSnapshot *snapshot,
            KeepRect cells,
            const char *path,
            KeepProgress *progress,
            GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *parent = g_path_get_dirname (absolute);
  g_autofree char *sheet_path = g_strconcat (absolute, ".png", NULL);
  g_autoptr (GArray) spots =
      find_spots (snapshot, keep_rect_is_empty (cells) ? KEEP_RECT_EVERYWHERE : cells, error);
  g_autoptr (GArray) infos = list_layers (snapshot);
  g_autoptr (KeepFolder) folder = NULL;
  g_auto (KeepExportTilesets) tilesets = { 0 };
  g_auto (KeepExportStream) layers = { 0 };
  g_auto (KeepExportStream) map = { 0 };
  Exporter self;

  if (spots == NULL || (keep_rect_is_empty (cells) && !find_usual_cells (snapshot, &cells, error)))
    return FALSE;
  if (!keep_path_names_map (path))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("A map’s file name must end in .tmx or .tmj"));
  if (MAX (cells.width, cells.height) > KEEP_MAX_MAP_SIDE)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("That is %lld × %lld tiles, and a map may have at most %d a side. Export "
                         "a smaller rectangle"),
                      (long long) cells.width, (long long) cells.height, KEEP_MAX_MAP_SIDE);
  folder = keep_folder_open_outside (parent, error);
  if (folder == NULL)
    return FALSE;
  g_array_sort (spots, compare_spots);
  keep_export_tilesets_init (&tilesets, snapshot->profile);
  keep_export_stream_init (&layers, folder, path);
  keep_export_stream_init (&map, folder, path);
  self = (Exporter){ { snapshot, cells, infos, spots },
                     keep_path_has_suffix (path, ".tmx"),
                     cells.width * cells.height > MOST_PLAIN_CELLS,
                     &tilesets,
                     &layers,
                     progress };
  /* Only after the layers are all the tiles known, and a map names its tilesets first. */
  for (guint i = 0; i < infos->len; i++)
    if (!write_layer (&self, i, error))
      return FALSE;
  self.map = &map;
  return write_map (&self, &layers, sheet_path, error);
}

/**
 * keep_snapshot_export_map:
 * @self: a room
 * @cells: (nullable): the cells to export; %NULL or empty for the room's size and all that was
 * built
 * @path: (type filename): a `.tmx` or `.tmj` file, which is replaced; the picture of its tileset
 *   goes beside it, with `.png` added to the name
 * @progress: (nullable): to watch or cancel the work
 *
 * Writes a map for Tiled: each layer with base and overlay together, and records as objects that
 * carry their JSON.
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

  return export_map (self, cells != NULL ? *cells : (KeepRect){ 0 }, path, progress, error);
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

  return export_map (snapshot, cells, path, progress, error);
}
