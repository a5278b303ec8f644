/* The tile layers of an export that was edited in Tiled, back onto its room. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-wording.h"
#include "edit/keep-edit-layers.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-export-tilesets-private.h"
#include "formats/tiled/keep-tiled-apply-layers-private.h"
#include "formats/tiled/keep-tiled-cells-private.h"
#include "formats/tiled/keep-tiled-map-private.h"
#include "formats/tiled/keep-tiled-private.h"
#include "formats/tiled/keep-tiled-values-private.h"
#include "model/keep-room-private.h"
#include "profile/keep-profile-private.h"

/* A layer of the room, and that of the map which stands for it. */
typedef struct
{
  KeepLayer layer;
  const KeepMapLayer *source; /* NULL if it was deleted there */
  gboolean is_new;            /* it was not exported */
} Pair;

typedef struct
{
  const KeepTiledMap *map;
  KeepSnapshot *baseline;
  KeepRect cells;
  GHashTable *tiles; /* by gid, as far as they were needed */
  KeepEditBatch *batch;
  KeepLayer layer;
  gboolean is_new;
  KeepGrid band;
  KeepTile *exported; /* the tiles of that band */
  guint8 *seen;       /* a bit for each cell, where the map leaves out what is empty */
} Comparer;

static KeepTile
find_listed_tile (const KeepMapTileset *tileset, guint32 id, guint start)
{
  for (JsonObject *tile; (tile = keep_tiled_next (tileset->json, "tiles", &start)) != NULL;)
    if (keep_tiled_get_int (tile, "id") == id &&
        keep_tiled_find_property (tile, KEEP_PROPERTY_TILE) != NULL)
      return keep_tiled_get_int (keep_tiled_find_property (tile, KEEP_PROPERTY_TILE), "value");
  return KEEP_TILE_NONE;
}

/* Tiled may number the tilesets anew, so each says which of the room's tiles it has. */
static KeepTile
look_up_tile (const KeepTiledMap *map, guint32 number)
{
  const KeepMapTileset *tileset = keep_tiled_map_find_tileset (map, number);
  JsonObject *first =
      tileset != NULL ? keep_tiled_find_property (tileset->json, KEEP_PROPERTY_FIRST_TILE) : NULL;
  KeepTile tile;

  if (first != NULL)
    return (guint32) (keep_tiled_get_int (first, "value") + number - tileset->first_gid);
  if (tileset == NULL)
    return KEEP_TILE_NONE;
  /* Our sheet lists each tile at its own place, and may have thousands. */
  tile = find_listed_tile (tileset, number - tileset->first_gid, number - tileset->first_gid);
  return tile != KEEP_TILE_NONE ? tile : find_listed_tile (tileset, number - tileset->first_gid, 0);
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
                      _ ("Cell %s has a tile that is not from the room’s tileset"),
                      keep_word_cell (x, y).text);
  for (gsize i = 0; i < G_N_ELEMENTS (flips); i++)
    if ((gid & flips[i][0]) != 0 && flips[i][1] == 0)
      return keep_fail (error, KEEP_ERROR_OTHER_ROOM,
                        _ ("Cell %s is flipped or turned, and the profile has no bit for that"),
                        keep_word_cell (x, y).text);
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
      self->band.layer = self->layer;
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
      (is_inside && !self->is_new ? !read_exported (self, x, y, &exported, error)
                                  : !keep_rect_require_valid (cell, error)))
    return FALSE;
  if (is_inside && self->seen != NULL)
    self->seen[(y * self->cells.width + x) / 8] |= 1 << (y * self->cells.width + x) % 8;
  if (!keep_tile_equal (tile, exported != KEEP_TILE_NONE ? exported : 0))
    keep_edit_batch_add (self->batch, self->layer, (gint32) cell.x, (gint32) cell.y,
                         tile != 0 ? tile
                                   : keep_snapshot_get_empty_tile (self->baseline, self->layer));
  return TRUE;
}

static gboolean
compare_layer (Comparer self, const Pair *pair, KeepProgress *progress, GError **error)
{
  gint64 n_cells = self.cells.width * self.cells.height;
  g_autofree KeepTile *exported =
      g_new (KeepTile, self.cells.width * keep_get_band (self.cells, 0).rows);
  g_autofree guint8 *seen = keep_tiled_map_is_infinite (self.map) || pair->source == NULL
                                ? g_malloc0 (n_cells / 8 + 1)
                                : NULL;

  self.layer = pair->layer;
  self.is_new = pair->is_new;
  self.exported = exported;
  self.seen = seen;
  if (pair->source != NULL &&
      !keep_tiled_map_read_cells (self.map, pair->source, compare_cell, &self, progress, error))
    return FALSE;
  for (gint64 i = 0; seen != NULL && i < n_cells; i++)
    if ((seen[i / 8] >> i % 8 & 1) == 0 &&
        !compare_cell (i % self.cells.width, i / self.cells.width, 0, &self, error))
      return FALSE;
  return TRUE;
}

/* Paints the baseline, which @self is of, where the map differs from it. */
gboolean
keep_transaction_apply_cells (KeepTransaction *self,
                              const KeepTiledMap *map,
                              GArray *pairs,
                              KeepRect cells,
                              KeepProgress *progress,
                              GError **error)
{
  g_autoptr (GHashTable) tiles = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();

  for (guint i = 0; i < pairs->len; i++)
    if (!compare_layer ((Comparer){ map, self->room->snapshot, cells, tiles, batch },
                        &g_array_index (pairs, Pair, i), progress, error))
      return FALSE;
  return keep_transaction_put_batch (self, batch, error);
}

static Pair *
find_pair (GArray *pairs, KeepLayer layer)
{
  for (guint i = 0; i < pairs->len; i++)
    if (g_array_index (pairs, Pair, i).layer == layer)
      return &g_array_index (pairs, Pair, i);
  return NULL;
}

/* Ways to tell which of the room's layers one of the map is, the surest first. */
enum
{
  BY_PROPERTY,
  BY_NUMBER,
  BY_NAME,
  BY_BEING_ALONE,
  N_WAYS
};

static const char *
suggest_id (const KeepTiledMap *map, const KeepMapLayer *layer, int way)
{
  if (way == BY_PROPERTY)
    return keep_map_layer_get_id (layer);
  if (way == BY_NAME)
    return layer->path;
  return (way == BY_NUMBER ? keep_tiled_get_int (layer->json, "id") == 1 : map->layers->len == 1)
             ? KEEP_MAIN_LAYER_ID
             : NULL;
}

/* One for each layer of the map. Of a layer and its copy, which lies above it, the copy is new. */
static GArray *
pair_layers (const KeepTiledMap *map, KeepSnapshot *baseline)
{
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (Pair));

  for (guint i = 0; i < map->layers->len; i++)
    g_array_append_vals (
        pairs, &(Pair){ KEEP_ALL_LAYERS, &g_array_index (map->layers, KeepMapLayer, i), TRUE }, 1);
  for (int way = 0; way < N_WAYS; way++)
    for (guint i = 0; i < pairs->len; i++)
      {
        Pair *pair = &g_array_index (pairs, Pair, i);
        const char *id = pair->is_new ? suggest_id (map, pair->source, way) : NULL;
        const KeepLayerInfo *info =
            id != NULL ? keep_snapshot_get_layer (baseline, keep_layer_from_id (id)) : NULL;

        if (info != NULL && info->is_stored && find_pair (pairs, info->layer) == NULL)
          *pair = (Pair){ info->layer, pair->source };
      }
  return pairs;
}

/* The baseline gets the new layers too, so that only cells and records are left to merge. One that
 * the room has already is from an earlier time that this map was brought back. */
static gboolean
add_new_layers (const KeepTiledMap *map, GArray *pairs, KeepRoom *baseline, GError **error)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (baseline, "", error);
  g_auto (GStrv) listed = keep_tiled_map_list_layers (map);

  for (guint i = 0; transaction != NULL && i < pairs->len; i++)
    {
      Pair *pair = &g_array_index (pairs, Pair, i);
      g_autofree char *id =
          pair->is_new ? keep_map_layer_dup_new_id (pair->source, listed[i], baseline->snapshot)
                       : NULL;

      if (id != NULL && !keep_transaction_add_layer (transaction, id, NULL, error))
        return FALSE;
      if (id != NULL)
        pair->layer = keep_layer_from_id (id);
    }
  if (transaction != NULL)
    keep_change_set_free (keep_transaction_commit (transaction));
  return transaction != NULL;
}

/* Only what differs from @exported is changed. */
static gboolean
apply_look (KeepTransaction *self, const Pair *pair, const KeepLayerInfo *exported, GError **error)
{
  const char *id = keep_layer_get_id (pair->layer);
  const char *name = keep_tiled_get_text (pair->source->json, "name", "");
  const KeepLayerInfo *present = keep_snapshot_get_layer (self->room->snapshot, pair->layer);
  KeepLayerLook old = present != NULL ? present->look : exported->look;
  KeepLayerLook look = old;

  if (present == NULL && !pair->is_new)
    return TRUE;
  if (fabs (pair->source->opacity - exported->look.opacity) > 1e-5)
    look.opacity = CLAMP (pair->source->opacity, 0, 1);
  if (pair->source->is_visible != exported->look.is_visible)
    look.is_visible = pair->source->is_visible;
  return (present != NULL || keep_transaction_add_layer (self, id, NULL, error)) &&
         ((look.opacity == old.opacity && look.is_visible == old.is_visible) ||
          keep_transaction_set_layer_look (self, pair->layer, &look, error)) &&
         (g_str_equal (name, exported->name) ||
          (g_str_equal (name, id) && pair->layer == KEEP_MAIN_LAYER &&
           g_str_equal (exported->name, _ ("Terrain"))) ||
          keep_transaction_set_layer_name (self, pair->layer, name, error));
}

/* -1 if the room lacks it. */
static int
get_depth (KeepSnapshot *snapshot, KeepLayer layer)
{
  const KeepLayerInfo *info = keep_snapshot_get_layer (snapshot, layer);

  return info != NULL ? (int) (info - &g_array_index (snapshot->layers, KeepLayerInfo, 0)) : -1;
}

/* If the map's order is not the baseline's, each layer goes behind the one above it there. */
static gboolean
apply_order (KeepTransaction *self, GArray *pairs, KeepSnapshot *baseline, GError **error)
{
  gboolean differs = FALSE;
  int above = G_MAXINT;

  for (guint i = 1; i < pairs->len; i++)
    differs |= get_depth (baseline, g_array_index (pairs, Pair, i).layer) <
               get_depth (baseline, g_array_index (pairs, Pair, i - 1).layer);
  for (guint i = pairs->len; differs && i-- > 0;)
    {
      KeepLayer layer = g_array_index (pairs, Pair, i).layer;
      int depth = get_depth (self->room->snapshot, layer);

      if (depth > above && !keep_transaction_move_layer (self, layer, above, error))
        return FALSE;
      if (depth >= 0)
        above = MIN (above, depth);
    }
  return TRUE;
}

/* If the one chosen layer was added in Tiled, its cells go to the main layer. */
static GArray *
narrow_to (GArray *pairs, const KeepMapLayer *chosen)
{
  Pair only = { KEEP_MAIN_LAYER, chosen };

  for (guint i = 0; i < pairs->len; i++)
    if (g_array_index (pairs, Pair, i).source == chosen && !g_array_index (pairs, Pair, i).is_new)
      only = g_array_index (pairs, Pair, i);
  return g_array_append_vals (g_array_set_size (pairs, 0), &only, 1);
}

/* Gives the room the layers, names, looks and order that were changed in the map. With @only, which
 * names one of its layers, it changes none. Returns what keep_transaction_apply_cells() needs. */
GArray *
keep_transaction_apply_layers (KeepTransaction *self,
                               const KeepTiledMap *map,
                               const char *only,
                               KeepRoom *baseline,
                               GError **error)
{
  g_autoptr (GArray) pairs = pair_layers (map, baseline->snapshot);
  const KeepMapLayer *chosen;

  if (only != NULL)
    return keep_tiled_map_choose_layer (map, only, &chosen, error)
               ? narrow_to (g_steal_pointer (&pairs), chosen)
               : NULL;
  if (!add_new_layers (map, pairs, baseline, error))
    return NULL;
  for (guint i = 0; i < pairs->len; i++)
    {
      const Pair *pair = &g_array_index (pairs, Pair, i);

      if (!apply_look (self, pair, keep_snapshot_get_layer (baseline->snapshot, pair->layer),
                       error))
        return NULL;
    }
  if (!apply_order (self, pairs, baseline->snapshot, error))
    return NULL;
  /* A layer that was deleted, or merged into another, is emptied within the map's cells. */
  for (guint i = 0; i < baseline->snapshot->layers->len; i++)
    {
      const KeepLayerInfo *info = &g_array_index (baseline->snapshot->layers, KeepLayerInfo, i);

      if (info->layer != KEEP_MAIN_LAYER && info->is_stored &&
          find_pair (pairs, info->layer) == NULL)
        g_array_append_vals (pairs, &(Pair){ info->layer }, 1);
    }
  return g_steal_pointer (&pairs);
}
