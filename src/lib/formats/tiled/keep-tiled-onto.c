/* An export that was edited in Tiled, back onto its room. The map carries the room as it was
 * exported; what differs from that is a change set, which is merged like anyone else's. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-tiled-private.h"
#include "layout/keep-room-text-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "model/keep-room-private.h"
#include "profile/keep-profile-private.h"

typedef struct
{
  const KeepTiledMap *map;
  KeepSnapshot *baseline;
  KeepRect cells;
  GHashTable *tiles; /* by gid, as far as they were needed */
  KeepGrid band;
  KeepTile *exported; /* the tiles of that band */
  guint8 *seen;       /* a bit for each cell, in an infinite map, which leaves out what is empty */
  KeepEditBatch *batch;
} Comparer;

static gboolean
collect_text (const guchar *data, gsize size, gpointer text, GError **error)
{
  return g_string_append_len (text, (const char *) data, (gssize) size)->len <=
             KEEP_MAX_ROOM_SIZE ||
         keep_fail (error, KEEP_ERROR_LIMIT, _ ("The file is larger than the limit of %s"),
                    "1 GiB");
}

static KeepRoom *
load_baseline (const KeepTiledMap *map, KeepSnapshot *target, KeepRect *cells, GError **error)
{
  const char *packed = keep_tiled_get_text (
      keep_tiled_find_property (map->json, KEEP_PROPERTY_BASELINE), "value", "");
  GString *text = g_string_new (NULL);
  gboolean is_unpacked = keep_tiled_unpack (packed, "zlib", collect_text, text, NULL);
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (text);
  g_autoptr (KeepRoom) room =
      is_unpacked ? keep_room_new_from_text (bytes, target->profile, NULL, NULL) : NULL;
  KeepJson header = room != NULL ? room->snapshot->header : KEEP_JSON_NONE;
  g_autofree char *id = keep_json_dup_text (keep_json_member (header, "id"));
  g_autofree char *our_id = keep_json_dup_text (keep_json_member (target->header, "id"));

  if (!keep_json_get_rect (keep_json_member (header, "rect"), cells) ||
      MAX (cells->width, cells->height) > KEEP_MAX_MAP_SIDE)
    keep_set_error (error, KEEP_ERROR_OTHER_ROOM,
                    _ ("This map is no export of a room, or has lost its property “%s”. It can be "
                       "imported as a new room"),
                    KEEP_PROPERTY_BASELINE);
  else if (id != NULL && our_id != NULL && !g_str_equal (id, our_id))
    keep_set_error (error, KEEP_ERROR_OTHER_ROOM, _ ("This map is an export of another room, “%s”"),
                    id);
  else if (!keep_tiled_map_is_infinite (map) &&
           (keep_tiled_get_int (map->json, "width") != cells->width ||
            keep_tiled_get_int (map->json, "height") != cells->height))
    keep_set_error (error, KEEP_ERROR_OTHER_ROOM,
                    _ ("The map was resized, so there is no telling where its cells lie in the "
                       "room. Export the larger rectangle, and paste into that"));
  else
    return g_steal_pointer (&room);
  return NULL;
}

/* Tiled may number the tilesets anew, so each says which of the room's tiles it has. */
static KeepTile
look_up_tile (const KeepTiledMap *map, guint32 number)
{
  const KeepMapTileset *tileset = keep_tiled_map_find_tileset (map, number);
  JsonObject *first =
      tileset != NULL ? keep_tiled_find_property (tileset->json, KEEP_PROPERTY_FIRST_TILE) : NULL;
  guint i = 0;

  if (first != NULL)
    return (guint32) (keep_tiled_get_int (first, "value") + number - tileset->first_gid);
  for (JsonObject *tile;
       tileset != NULL && (tile = keep_tiled_next (tileset->json, "tiles", &i)) != NULL;)
    if (keep_tiled_get_int (tile, "id") == number - tileset->first_gid &&
        keep_tiled_find_property (tile, KEEP_PROPERTY_TILE) != NULL)
      return keep_tiled_get_int (keep_tiled_find_property (tile, KEEP_PROPERTY_TILE), "value");
  return KEEP_TILE_NONE;
}

static gboolean
read_tile (Comparer *self, gint64 x, gint64 y, guint32 gid, KeepTile *tile, GError **error)
{
  KeepProfile *profile = self->baseline->profile;
  const guint32 flips[][2] = { { KEEP_GID_FLIP_X, profile->flip_x },
                               { KEEP_GID_FLIP_Y, profile->flip_y },
                               { KEEP_GID_FLIP_DIAGONAL, profile->flip_diagonal } };
  const KeepTile *known = g_hash_table_lookup (self->tiles, GUINT_TO_POINTER (gid));

  *tile = known != NULL ? *known : gid != 0 ? look_up_tile (self->map, gid & KEEP_GID_NUMBER) : 0;
  if (known != NULL)
    return TRUE;
  if (*tile == KEEP_TILE_NONE)
    return keep_fail (error, KEEP_ERROR_OTHER_ROOM,
                      _ ("Cell %ld,%ld has a tile that is not from the room’s tileset"), (long) x,
                      (long) y);
  for (gsize i = 0; i < G_N_ELEMENTS (flips); i++)
    if ((gid & flips[i][0]) != 0 && flips[i][1] == 0)
      return keep_fail (
          error, KEEP_ERROR_OTHER_ROOM,
          _ ("Cell %ld,%ld is flipped or turned, and the profile has no bit for that"), (long) x,
          (long) y);
    else if ((gid & flips[i][0]) != 0)
      *tile |= flips[i][1];
  g_hash_table_insert (self->tiles, GUINT_TO_POINTER (gid), g_memdup2 (tile, sizeof *tile));
  return TRUE;
}

/* @x and @y lie in the map, and in the cells that were exported. */
static gboolean
read_exported (Comparer *self, gint64 x, gint64 y, KeepTile *tile, GError **error)
{
  gint64 row = self->cells.y + y;

  if (self->band.rows == 0 || row < self->band.y || row >= self->band.y + self->band.rows)
    {
      self->band = keep_get_band (self->cells, y - y % keep_get_band (self->cells, 0).rows);
      if (!keep_snapshot_read_tiles (self->baseline, &self->band, self->exported, error))
        return FALSE;
    }
  *tile = self->exported[(row - self->band.y) * self->cells.width + x];
  return TRUE;
}

static gboolean
compare_cell (gint64 x, gint64 y, guint32 gid, gpointer user_data, GError **error)
{
  Comparer *self = user_data;
  KeepRect cell = { self->cells.x + x, self->cells.y + y, 1, 1 };
  gboolean is_inside = keep_rect_contains (self->cells, cell.x, cell.y);
  KeepTile exported = 0;
  KeepTile tile;

  if (!read_tile (self, x, y, gid, &tile, error) ||
      (is_inside ? !read_exported (self, x, y, &exported, error) : !keep_rect_check (cell, error)))
    return FALSE;
  if (is_inside && self->seen != NULL)
    self->seen[(y * self->cells.width + x) / 8] |= 1 << (y * self->cells.width + x) % 8;
  if (!keep_tile_equal (tile, exported != KEEP_TILE_NONE ? exported : 0))
    keep_edit_batch_add (self->batch, KEEP_MAIN_LAYER, (gint32) cell.x, (gint32) cell.y, tile);
  return TRUE;
}

static gboolean
apply_cells (KeepTransaction *transaction,
             Comparer self,
             const KeepMapLayer *layer,
             KeepProgress *progress,
             GError **error)
{
  gint64 n_cells = self.cells.width * self.cells.height;
  g_autoptr (GHashTable) tiles = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  g_autofree KeepTile *exported =
      g_new (KeepTile, self.cells.width * keep_get_band (self.cells, 0).rows);
  g_autofree guint8 *seen =
      keep_tiled_map_is_infinite (self.map) ? g_malloc0 (n_cells / 8 + 1) : NULL;

  self = (Comparer){ self.map,     self.baseline, self.cells, tiles, .exported = exported,
                     .seen = seen, .batch = batch };
  if (!keep_tiled_map_read_cells (self.map, layer, compare_cell, &self, progress, error))
    return FALSE;
  for (gint64 i = 0; seen != NULL && i < n_cells; i++)
    if ((seen[i / 8] >> i % 8 & 1) == 0 &&
        !compare_cell (i % self.cells.width, i / self.cells.width, 0, &self, error))
      return FALSE;
  return keep_transaction_put_batch (transaction, batch, error);
}

/* Tiled's XML keeps six digits of a number. */
static gboolean
is_kept (double exported, double found)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  return fabs (found - exported) < 1e-6 ||
         (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.6g", found), NULL) == found &&
          fabs (found - exported) <= 0.5000001 * pow (10, floor (log10 (fabs (exported))) - 5));
}

/* An axis along which the object has not moved keeps the record's own number. */
static void
apply_place (const Comparer *self,
             const KeepMapObject *object,
             KeepKind kind,
             KeepJson exported,
             char **text,
             GError **error)
{
  const char *position =
      keep_part_get_position_pointer (&(KeepPart){ .kind = kind }, self->baseline->profile);
  const struct
  {
    const char *name;

    const char *parent;
    const char *member;
    double found;
  } numbers[] = {
    { "x", position, "x", object->x },
    { "y", position, "y", object->y },
    { "width", "/size", "w", keep_tiled_get_number (object->json, "width", 0) },
    { "height", "/size", "h", keep_tiled_get_number (object->json, "height", 0) },
  };
  g_autofree char *placed = g_strdup (*text);

  keep_map_object_place (object, self->map, self->baseline->profile, self->cells, kind, &placed,
                         NULL);
  for (gsize i = 0; placed != NULL && i < (kind == KEEP_KIND_AREAS ? 4 : 2); i++)
    {
      double number = 0;

      keep_json_get_double (keep_json_member (exported, numbers[i].name), &number);
      if (!is_kept (number, numbers[i].found) &&
          keep_json_get_double (
              keep_json_member (keep_json_lookup (keep_json_wrap (placed), numbers[i].parent),
                                numbers[i].member),
              &number))
        keep_text_set_number (text, numbers[i].parent, numbers[i].member, number, error);
    }
}

static gboolean
apply_object (KeepTransaction *transaction,
              const Comparer *self,
              const KeepMapObject *object,
              KeepRecord *record,
              GError **error)
{
  KeepJson before = keep_record_get_json (record);
  g_autofree char *exported =
      keep_record_dup_object (record, self->baseline->profile, self->cells, 0);
  g_autofree char *text = keep_map_object_get_carried (object) != NULL
                              ? keep_map_object_dup_carried (object, error)
                              : keep_json_dup_strict (before);
  g_autofree char *name = keep_json_quote (keep_tiled_get_text (object->json, "name", ""));

  apply_place (self, object, keep_record_get_kind (record), keep_json_wrap (exported), &text,
               error);
  if (!keep_json_is_string (keep_json_member (keep_json_wrap (exported), "name"),
                            keep_tiled_get_text (object->json, "name", "")))
    keep_text_set (&text, "/name", name, error);
  keep_map_object_add_properties (object, &text, error);
  return text != NULL && (keep_json_means_same (KEEP_JSON_NONE, before, keep_json_wrap (text)) ||
                          keep_transaction_set_field (transaction, keep_record_get_handle (record),
                                                      "", text, error));
}

/* A copy of an object needs an id of its own; one that was cut and pasted keeps the record's. */
static GHashTable *
list_taken_ids (KeepSnapshot *edited, GError **error)
{
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_list_records (edited, kind, error);

      if (records == NULL)
        return NULL;
      for (guint i = 0; i < records->len; i++)
        g_hash_table_add (
            ids,
            keep_json_format ("%d%j", kind,
                              keep_json_member (keep_record_get_json (records->pdata[i]), "id")));
    }
  return g_steal_pointer (&ids);
}

/* An exported object's id is its record's place in the baseline, from 1. Tiled gives none out
 * twice. */
static gboolean
apply_objects (KeepTransaction *transaction, const Comparer *self, GError **error)
{
  g_autoptr (GPtrArray) records = keep_record_list_new ();
  g_autoptr (GPtrArray) added = g_ptr_array_new ();
  g_autoptr (GHashTable) ids = NULL;

  for (KeepKind kind = 0; kind < KEEP_KIND_CHUNKS; kind++)
    {
      g_autoptr (GPtrArray) some = keep_snapshot_list_records (self->baseline, kind, NULL);

      for (guint i = 0; i < some->len; i++)
        g_ptr_array_add (records, keep_record_ref (some->pdata[i]));
    }
  for (guint i = 0; i < self->map->objects->len; i++)
    {
      KeepMapObject *object = &g_array_index (self->map->objects, KeepMapObject, i);
      gint64 id = keep_tiled_get_int (object->json, "id");
      g_autoptr (KeepRecord) record =
          id >= 1 && id <= records->len ? g_steal_pointer (&records->pdata[id - 1]) : NULL;

      if (record == NULL)
        g_ptr_array_add (added, object);
      else if (!apply_object (transaction, self, object, record, error))
        return FALSE;
    }
  for (guint i = 0; i < records->len; i++)
    if (records->pdata[i] != NULL)
      keep_transaction_put_record (transaction, keep_record_get_handle (records->pdata[i]),
                                   records->pdata[i], NULL);
  ids = list_taken_ids (keep_transaction_get_snapshot (transaction), error);
  for (guint i = 0; ids != NULL && i < added->len; i++)
    if (!keep_transaction_add_object (transaction, self->map, added->pdata[i], self->cells, ids,
                                      error))
      return FALSE;
  return ids != NULL;
}

/**
 * keep_transaction_apply_map: (skip)
 * @map: an export of this room
 * @layer: (nullable): the tile layer to take; %NULL if there is only one
 * @progress: (nullable):
 *
 * Makes the changes that were made to the map since its export, and no others. An erased cell
 * becomes a hole.
 *
 * Returns: (transfer full) (element-type KeepConflict): where the room had changed too, and
 * the map's side was taken
 */
GPtrArray *
keep_transaction_apply_map (KeepTransaction *self,
                            const KeepTiledMap *map,
                            const char *layer,
                            KeepProgress *progress,
                            GError **error)
{
  Comparer comparer = { map };
  g_autoptr (KeepRoom) room =
      load_baseline (map, keep_transaction_get_snapshot (self), &comparer.cells, error);
  g_autoptr (KeepSnapshot) baseline = room != NULL ? keep_snapshot_ref (room->snapshot) : NULL;
  g_autoptr (KeepTransaction) edits = room != NULL ? keep_transaction_new (room, "", error) : NULL;
  const KeepMapLayer *chosen;

  comparer.baseline = baseline;
  if (edits != NULL && keep_tiled_map_choose_layer (map, layer, &chosen, error) &&
      (chosen == NULL || apply_cells (edits, comparer, chosen, progress, error)) &&
      apply_objects (edits, &comparer, error))
    return keep_transaction_merge_changes (self, edits->done, baseline, KEEP_MERGE_THEIRS, NULL,
                                           error);
  keep_file_prefix_error (error, map->path);
  return NULL;
}
