/* A room as a Tiled map, written in bands and a record at a time. */

#include "config.h"

#include "base/keep-error-private.h"
#include "formats/tiled/keep-tiled-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "storage/keep-store.h"

/* Up to this many cells are a plain list, which every engine reads. */
#define MOST_PLAIN_CELLS (1 << 20)

typedef struct
{
  KeepSnapshot *snapshot;
  KeepRect cells;
  GArray *spots; /* of the records that become objects, kind by kind */
  gboolean is_xml;
  gboolean is_packed;
  KeepLegend *legend;
  KeepSpool *map;
  KeepProgress *progress;
} Exporter;

static int
compare_spots (gconstpointer a, gconstpointer b)
{
  KeepHandle first = ((const KeepSpot *) a)->handle;
  KeepHandle second = ((const KeepSpot *) b)->handle;

  return keep_handle_get_kind (first) != keep_handle_get_kind (second)
             ? (int) keep_handle_get_kind (first) - (int) keep_handle_get_kind (second)
             : (first > second) - (first < second);
}

static void
append_cells (Exporter *self, GString *out, const KeepTile *tiles, const KeepGrid *band)
{
  guint32 gid = 0;

  for (gsize i = 0; i < keep_grid_get_size (band); i++)
    {
      gid = i > 0 && tiles[i] == tiles[i - 1] ? gid : keep_legend_find_gid (self->legend, tiles[i]);
      if (self->is_packed)
        g_string_append_len (out, (const char *) &(guint32){ GUINT32_TO_LE (gid) }, sizeof gid);
      else
        g_string_append_printf (out, "%s%s%u", i > 0 || band->y > self->cells.y ? "," : "",
                                i % band->columns == 0 ? "\n" : "", gid);
    }
}

/* Only after this is the legend whole, and a map names its tilesets first. */
static gboolean
spool_layer (Exporter *self, KeepSpool *layer, GError **error)
{
  KeepGrid band = keep_get_band (self->cells, 0);
  g_autofree KeepTile *tiles = g_new (KeepTile, keep_grid_get_size (&band));

  keep_spool_set_packing (layer, self->is_packed);
  for (gint64 top = 0; top < self->cells.height; top += band.rows)
    {
      band = keep_get_band (self->cells, top);
      if (!keep_progress_report (self->progress, 0.8 * (double) top / (double) self->cells.height,
                                 error) ||
          !keep_snapshot_read_tiles (self->snapshot, &band, tiles, error))
        return FALSE;
      append_cells (self, layer->text, tiles, &band);
      if (!keep_legend_check (self->legend, error) || !keep_spool_flush (layer, error))
        return FALSE;
    }
  return TRUE;
}

static void
append_edit (gint32 x, gint32 y, KeepTile tile, gpointer user_data)
{
  KeepSpool *map = user_data;

  /* A room may have a comma too many. */
  g_string_append_printf (map->text, "[%d,%d,%" G_GINT64_FORMAT "],", x, y, tile);
  keep_spool_flush (map, NULL);
}

static gboolean
write_baseline_records (Exporter *self, KeepKind kind, GError **error)
{
  g_string_append_printf (self->map->text, "],\"%s\":[", keep_kind_get_name (kind));
  for (guint i = 0; i < self->spots->len; i++)
    if (keep_handle_get_kind (g_array_index (self->spots, KeepSpot, i).handle) == kind)
      {
        g_autoptr (KeepRecord) record = keep_snapshot_dup_record (
            self->snapshot, g_array_index (self->spots, KeepSpot, i).handle, error);

        if (record == NULL || !keep_spool_flush (self->map, error))
          return FALSE;
        keep_json_append (self->map->text, "%j,", keep_record_get_json (record));
      }
  return TRUE;
}

/* As much of the room as gives these cells and objects again. */
static gboolean
write_baseline (Exporter *self, GError **error)
{
  static const char *const members[] = { "id", "seed", "gen", "floor", "genStamp", "size" };
  GString *out = self->map->text;

  keep_spool_set_packing (self->map, TRUE);
  keep_json_append (out, "{'rect':[%l,%l,%l,%l]", self->cells.x, self->cells.y, self->cells.width,
                    self->cells.height);
  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    if (keep_json_member (self->snapshot->header, members[i]).text != NULL)
      keep_json_append (out, ",%s:%j", members[i],
                        keep_json_member (self->snapshot->header, members[i]));
  keep_json_append (out, ",'terrain':[");
  if (!keep_snapshot_foreach_edit (self->snapshot, KEEP_MAIN_LAYER, self->cells, append_edit,
                                   self->map, error))
    return FALSE;
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    if (!keep_progress_report (self->progress, 0.9, error) ||
        !write_baseline_records (self, kind, error))
      return FALSE;
  keep_json_append (out, "]}");
  keep_spool_set_packing (self->map, FALSE);
  return TRUE;
}

/* Opens the map or a layer, with the members of @json and of @more. Takes @json. */
static void
open_element (Exporter *self, const char *element, char *json, KeepJson more)
{
  g_autofree char *own = json;
  g_autoptr (GString) all = g_string_new_len (own, (gssize) strlen (own) - 1);

  for (KeepJsonIter iter = keep_json_iter (more);
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    keep_json_append (all, ",%j:%j", iter.key, iter.value);
  if (self->is_xml)
    keep_tmx_open (self->map->text, element, keep_json_wrap (g_string_append_c (all, '}')->str));
  else
    g_string_append_printf (self->map->text, "%s,\"type\":\"%s\"", all->str,
                            g_str_equal (element, "layer") ? "tilelayer" : element);
}

/* Whichever the format wants. */
static void
append (Exporter *self, const char *xml, const char *json)
{
  keep_json_append (self->map->text, self->is_xml ? xml : json);
}

static gboolean
write_objects (Exporter *self, GError **error)
{
  KeepKind open = KEEP_KIND_CHUNKS;

  for (guint i = 0; i < self->spots->len; i++)
    {
      KeepHandle handle = g_array_index (self->spots, KeepSpot, i).handle;
      g_autoptr (KeepRecord) record = NULL;
      g_autofree char *object = NULL;

      if (keep_handle_get_kind (handle) == KEEP_KIND_CHUNKS)
        break;
      record = keep_snapshot_dup_record (self->snapshot, handle, error);
      if (record == NULL || !keep_spool_flush (self->map, error) ||
          !keep_progress_report (self->progress, 0.9 + 0.1 * i / self->spots->len, error))
        return FALSE;
      if (keep_handle_get_kind (handle) != open)
        {
          append (self, open != KEEP_KIND_CHUNKS ? "</objectgroup>\n" : "",
                  open != KEEP_KIND_CHUNKS ? "]},\n" : ",\n");
          open = keep_handle_get_kind (handle);
          open_element (
              self, "objectgroup",
              keep_json_format ("{'id':%d,'name':%s,'x':0,'y':0,'visible':true,'opacity':1}",
                                open + 2, keep_kind_get_name (open)),
              KEEP_JSON_NONE);
          append (self, ">\n", ",'objects':[\n");
        }
      else
        append (self, "", ",\n");
      object = keep_record_dup_object (record, self->snapshot->profile, self->cells, i + 1);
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
write_map (Exporter *self, KeepSpool *layer, const char *sheet_path, GError **error)
{
  KeepProfile *profile = self->snapshot->profile;
  KeepJson looks = keep_json_lookup (self->snapshot->header, "/tiled/layer");
  g_autofree char *tilesets = keep_legend_dup_tilesets (self->legend, sheet_path);

  append (self, "<?xml version='1.0' encoding='UTF-8'?>\n", "");
  open_element (
      self, "map",
      keep_json_format (
          "{'version':'1.8','orientation':'orthogonal','width':%l,'height':%l,'tilewidth':%d,'"
          "tileheight':%d,'infinite':false,'nextlayerid':%d,'nextobjectid':%d}",
          self->cells.width, self->cells.height, keep_profile_get_map_tile_side (profile, FALSE),
          keep_profile_get_map_tile_side (profile, TRUE), KEEP_N_KINDS + 2, self->spots->len + 1),
      keep_json_lookup (self->snapshot->header, "/tiled/map"));
  append (self, ">\n<properties>\n<property name='" KEEP_PROPERTY_BASELINE "' value='",
          ",\n'properties':[{'name':'" KEEP_PROPERTY_BASELINE "','type':'string','value':'");
  if (!write_baseline (self, error))
    return FALSE;
  append (self, "'/>\n</properties>\n", "'}],\n'tilesets':");
  for (KeepJsonIter iter = keep_json_iter (keep_json_wrap (tilesets));
       self->is_xml && keep_json_iter_next (&iter);)
    keep_tmx_append (self->map->text, "tileset", iter.value);
  g_string_append (self->map->text, self->is_xml ? "" : tilesets);
  append (self, "", ",\n'layers':[\n");
  open_element (self, "layer",
                keep_json_format (
                    "{'id':1,'name':'terrain','x':0,'y':0,'width':%l,'height':%l,'visible':true}",
                    self->cells.width, self->cells.height),
                looks.text != NULL ? looks : keep_json_wrap ("{\"opacity\":1}"));
  append (self,
          self->is_packed ? ">\n<data encoding='base64' compression='zlib'>"
                          : ">\n<data encoding='csv'>",
          self->is_packed ? ",'encoding':'base64','compression':'zlib','data':'" : ",'data':[");
  if (!keep_spool_copy (self->map, layer, error))
    return FALSE;
  append (self, "\n</data>\n</layer>\n", self->is_packed ? "'}" : "]}");
  if (!write_objects (self, error))
    return FALSE;
  append (self, "</map>\n", "]}\n");
  return keep_legend_write_sheet (self->legend, sheet_path, error) &&
         keep_spool_finish (self->map, error);
}

/* That of the map that it was imported from, which may lie anywhere; else its size; else what was
 * built. */
static gboolean
find_usual_cells (KeepSnapshot *snapshot, KeepRect *cells, GError **error)
{
  if (!keep_json_get_rect (keep_json_lookup (snapshot->header, "/tiled/rect"), cells))
    *cells = keep_base_get_extent (snapshot->base);
  return !keep_rect_is_empty (*cells) || keep_snapshot_find_extent (snapshot, cells, error);
}

/**
 * keep_tiled_export:
 * @cells: none for the room's size, with all the records that have a place
 * @path: (type filename): a `.tmx` or `.tmj` file, which is replaced; the picture of its tileset
 * goes beside it, with `.png` added to the name
 * @progress: (nullable):
 *
 * Writes base and overlay as the layer `terrain`, and records as objects that carry their JSON.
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
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *parent = g_path_get_dirname (absolute);
  g_autofree char *sheet_path = g_strconcat (absolute, ".png", NULL);
  g_autoptr (GArray) spots = keep_snapshot_find_spots (
      snapshot, KEEP_ALL_KINDS, keep_rect_is_empty (cells) ? KEEP_RECT_EVERYWHERE : cells, error);
  g_autoptr (KeepFolder) folder = NULL;
  g_auto (KeepLegend) legend = { 0 };
  g_auto (KeepSpool) layer = { 0 };
  g_auto (KeepSpool) map = { 0 };
  Exporter self;

  if (spots == NULL || (keep_rect_is_empty (cells) && !find_usual_cells (snapshot, &cells, error)))
    return FALSE;
  if (!keep_path_names_map (path))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("A map’s file name must end in .tmx or .tmj"));
  if (MAX (cells.width, cells.height) > KEEP_MAX_MAP_SIDE)
    return keep_fail (error, KEEP_ERROR_LIMIT, _ ("A map may have at most %d tiles a side"),
                      KEEP_MAX_MAP_SIDE);
  folder = keep_folder_open_outside (parent, error);
  if (folder == NULL)
    return FALSE;
  g_array_sort (spots, compare_spots);
  keep_legend_init (&legend, snapshot->profile);
  keep_spool_init (&layer, folder, path);
  keep_spool_init (&map, folder, path);
  self = (Exporter){ snapshot,
                     cells,
                     spots,
                     keep_path_has_suffix (path, ".tmx"),
                     cells.width * cells.height > MOST_PLAIN_CELLS,
                     &legend,
                     &map,
                     progress };
  return spool_layer (&self, &layer, error) && write_map (&self, &layer, sheet_path, error);
}
