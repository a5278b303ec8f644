/* The room that an export carries in a property, to tell later what was changed in the map. */

#include "config.h"

#include "base/keep-error-private.h"
#include "formats/tiled/keep-export-stream-private.h"
#include "formats/tiled/keep-tiled-baseline-private.h"
#include "formats/tiled/keep-tiled-cells-private.h"
#include "formats/tiled/keep-tiled-private.h"
#include "formats/tiled/keep-tiled-values-private.h"
#include "layout/keep-room-text-private.h"
#include "migrate/keep-migrate-version-private.h"
#include "model/keep-room-private.h"

static void
append_edit (gint32 x, gint32 y, KeepTile tile, gpointer user_data)
{
  KeepExportStream *map = user_data;

  /* The room reader accepts a trailing comma. */
  g_string_append_printf (map->text, "[%d,%d,%" G_GINT64_FORMAT "],", x, y, tile);
  keep_export_stream_flush (map, NULL);
}

static gboolean
write_edits (const KeepExportContent *self, KeepLayer layer, KeepExportStream *map, GError **error)
{
  keep_json_append (map->text, ",'terrain':[");
  if (!keep_snapshot_foreach_edit (self->snapshot, layer, self->cells, append_edit, map, error))
    return FALSE;
  keep_json_append (map->text, "]");
  return TRUE;
}

static gboolean
write_layers (const KeepExportContent *self, KeepExportStream *map, GError **error)
{
  keep_json_append (map->text, ",'layers':[");
  for (guint i = 0; i < self->layers->len; i++)
    {
      const KeepLayerInfo *layer = &g_array_index (self->layers, KeepLayerInfo, i);
      const char *id = keep_layer_get_id (layer->layer);

      keep_json_append (map->text, "{'id':%s,'name':%s,'visible':%b", id,
                        layer->name != NULL ? layer->name : id, layer->look.is_visible);
      keep_append_number (map->text, "opacity", layer->look.opacity);
      if (layer->layer != KEEP_MAIN_LAYER && !write_edits (self, layer->layer, map, error))
        return FALSE;
      keep_json_append (map->text, "},");
    }
  keep_json_append (map->text, "]");
  return write_edits (self, KEEP_MAIN_LAYER, map, error);
}

static gboolean
write_records (const KeepExportContent *self,
               KeepExportStream *map,
               KeepProgress *progress,
               GError **error)
{
  for (guint i = 0; i < self->spots->len; i++)
    {
      KeepHandle handle = g_array_index (self->spots, KeepSpot, i).handle;
      KeepKind kind = keep_handle_get_kind (handle);
      g_autoptr (KeepRecord) record = keep_snapshot_dup_record (self->snapshot, handle, error);

      if (record == NULL || !keep_export_stream_flush (map, error) ||
          !keep_progress_report (progress, 0.9, error))
        return FALSE;
      if (i == 0 ||
          kind != keep_handle_get_kind (g_array_index (self->spots, KeepSpot, i - 1).handle))
        keep_json_append (map->text, i > 0 ? "],%s:[" : ",%s:[",
                          keep_profile_get_kind_name (self->snapshot->profile, kind));
      keep_json_append (map->text, "%j,", keep_record_get_json (record));
    }
  keep_json_append (map->text, self->spots->len > 0 ? "]" : "");
  return TRUE;
}

/* As much of the room as gives these cells and objects again; nothing of a game's own layout. A
 * digest of the map's path tells it from other exports of the same. */
gboolean
keep_export_content_write_baseline (const KeepExportContent *self,
                                    KeepExportStream *map,
                                    KeepProgress *progress,
                                    GError **error)
{
  static const char *const members[] = { "id", "seed", "gen", "floor", "genStamp", "size" };
  g_autofree char *path = g_canonicalize_filename (map->file.path, NULL);
  KeepJson header = self->snapshot->header;
  gint64 version = keep_snapshot_find_certain_version (self->snapshot);

  if (keep_profile_has_games_layout (self->snapshot->profile))
    return TRUE;
  keep_export_stream_set_packing (map, TRUE);
  keep_json_append (map->text, "{'rect':[%l,%l,%l,%l],'export':%l", self->cells.x, self->cells.y,
                    self->cells.width, self->cells.height, (gint64) g_str_hash (path));
  if (version > 0)
    keep_json_append (map->text, ",'terrainRv':%l", version);
  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    if (keep_json_member (header, members[i]).text != NULL)
      keep_json_append (map->text, ",%s:%j", members[i], keep_json_member (header, members[i]));
  if (!write_layers (self, map, error) || !write_records (self, map, progress, error))
    return FALSE;
  keep_json_append (map->text, "}");
  keep_export_stream_set_packing (map, FALSE);
  return TRUE;
}

static gboolean
collect_text (const guchar *data, gsize size, gpointer text, GError **error)
{
  return g_string_append_len (text, (const char *) data, (gssize) size)->len <=
             KEEP_MAX_ROOM_SIZE ||
         keep_fail (error, KEEP_ERROR_LIMIT, _ ("The file is larger than the limit of %s"),
                    "1 GiB");
}

/* A map from before exports had a version may be in any. */
static gboolean
forget_version (KeepRoom *room, GError **error)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", error);

  if (transaction == NULL || !keep_transaction_set (transaction, "/terrainRv", "null", error))
    return FALSE;
  keep_change_set_free (keep_transaction_commit (transaction));
  return TRUE;
}

/* The room as it was exported, as far as the map shows it. */
KeepRoom *
keep_tiled_map_load_baseline (const KeepTiledMap *self,
                              KeepSnapshot *target,
                              KeepRect *cells,
                              GError **error)
{
  const char *packed = keep_tiled_get_text (
      keep_tiled_find_property (self->json, KEEP_PROPERTY_BASELINE), "value", "");
  GString *text = g_string_new (NULL);
  gboolean is_unpacked = keep_tiled_unpack (packed, "zlib", collect_text, text, NULL);
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (text);
  g_autoptr (KeepRoom) room =
      is_unpacked ? keep_room_new_from_text (bytes, target->profile, NULL, NULL) : NULL;
  KeepJson header = room != NULL ? room->snapshot->header : KEEP_JSON_NONE;
  g_autofree char *id = keep_json_dup_text (keep_json_member (header, "id"));
  g_autofree char *our_id = keep_json_dup_text (keep_json_member (target->header, "id"));

  if (keep_profile_has_games_layout (target->profile))
    keep_set_error (error, KEEP_ERROR_INVALID,
                    _ ("A map cannot be brought back into a save in a game’s own layout"));
  else if (!keep_json_get_rect (keep_json_member (header, "rect"), cells) ||
           MAX (cells->width, cells->height) > KEEP_MAX_MAP_SIDE)
    keep_set_error (error, KEEP_ERROR_OTHER_ROOM,
                    _ ("This map is no export of a room, or has lost its property “%s”. It can be "
                       "imported as a new room"),
                    KEEP_PROPERTY_BASELINE);
  else if (id != NULL && our_id != NULL && !g_str_equal (id, our_id))
    keep_set_error (error, KEEP_ERROR_OTHER_ROOM, _ ("This map is an export of another room, “%s”"),
                    id);
  else if (!keep_tiled_map_is_infinite (self) &&
           (keep_tiled_get_int (self->json, "width") != cells->width ||
            keep_tiled_get_int (self->json, "height") != cells->height))
    keep_set_error (error, KEEP_ERROR_OTHER_ROOM,
                    _ ("The map was resized, so there is no telling where its cells lie in the "
                       "room. Export the larger rectangle, and paste into that"));
  else if (keep_json_member (header, "terrainRv").text != NULL || forget_version (room, error))
    return g_steal_pointer (&room);
  return NULL;
}
