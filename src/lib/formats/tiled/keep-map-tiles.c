/* Which of a room's tiles each tile of a map is. A tile is known by its tileset and its index
 * there, never by its number in the map, which Tiled changes as tilesets grow and move. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-wording.h"
#include "diff/keep-conflict-private.h"
#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-map-tiles-private.h"
#include "formats/tiled/keep-tiled-inheritance-private.h"
#include "formats/tiled/keep-tiled-map-private.h"
#include "formats/tiled/keep-tiled-objects-private.h"
#include "formats/tiled/keep-tiled-pair-tilesets-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "profile/keep-profile-private.h"

/* Added to a tile that was looked up, so that 0 is left for one that was not. */
#define KNOWN (G_GINT64_CONSTANT (1) << 40)

static void
index_plain_tiles (KeepMapTiles *self, const KeepMapTileset *tileset)
{
  KEEP_TILED_FOREACH (tile, tileset->json, "tiles")
    if (keep_tiled_get_property (tile, KEEP_PROPERTY_TILE) != NULL &&
        keep_tiled_find_property (tile, KEEP_PROPERTY_LOOK) == NULL)
      g_hash_table_insert (self->plain_gids,
                           (char *) keep_tiled_get_property (tile, KEEP_PROPERTY_TILE),
                           GUINT_TO_POINTER (tileset->first_gid + keep_tiled_get_int (tile, "id")));
}

/* Gives @profile the tilesets of @map that it lacks. For a map that comes back, @rooms is the
 * room's profile, and @exported has each tileset that went out, by name. Else both
 * are NULL. */
void
keep_map_tiles_init (KeepMapTiles *self,
                     const KeepTiledMap *map,
                     KeepMapProfile *profile,
                     KeepProfile *rooms,
                     JsonObject *exported)
{
  guint n_tilesets = map->tilesets->len;

  *self = (KeepMapTiles){ map,
                          profile,
                          g_new0 (KeepProfileTileset *, n_tilesets + 1),
                          rooms,
                          g_hash_table_new (g_str_hash, g_str_equal),
                          keep_conflict_list_new (),
                          json_object_new () };
  for (guint i = 0; i < n_tilesets; i++)
    {
      const KeepMapTileset *source = keep_tiled_map_get_tileset (map, i);

      self->n_gids = MAX (self->n_gids, source->first_gid + source->n_tiles);
      index_plain_tiles (self, source);
    }
  keep_map_tiles_pair_tilesets (self, exported);
  g_mutex_init (&self->lock);
}

void
keep_map_tiles_clear (KeepMapTiles *self)
{
  if (self->tilesets != NULL)
    g_mutex_clear (&self->lock);
  g_clear_pointer (&self->tilesets, g_free);
  g_clear_pointer (&self->conflicts, g_ptr_array_unref);
  g_clear_pointer (&self->adopted, json_object_unref);
  g_clear_pointer (&self->plain_gids, g_hash_table_unref);
}

/* The tile without flips; KEEP_TILE_NONE if there is none. An auto-tiled look is its plain tile. */
static KeepTile
look_up (KeepMapTiles *self, guint32 number)
{
  const KeepMapTileset *source = keep_tiled_map_find_tileset (self->map, number);
  guint32 cell = source != NULL ? number - source->first_gid : 0;
  JsonObject *tile =
      source != NULL ? g_hash_table_lookup (source->tiles, GUINT_TO_POINTER (cell)) : NULL;
  const char *named = keep_tiled_get_property (tile, KEEP_PROPERTY_TILE);
  KeepProfileTileset *tileset;
  JsonObject *first;
  gint64 id;

  if (source == NULL)
    return number == 0 ? 0 : KEEP_TILE_NONE;
  tileset = self->tilesets[source - keep_tiled_map_get_tileset (self->map, 0)];
  first = keep_tiled_find_property (source->json, KEEP_PROPERTY_FIRST_TILE);
  if (tileset == NULL && first != NULL)
    return (guint32) (keep_tiled_get_int (first, "value") + cell);
  if (tileset == NULL)
    return named != NULL
               ? keep_tiled_get_int (keep_tiled_find_property (tile, KEEP_PROPERTY_TILE), "value")
               : KEEP_TILE_NONE;
  if (named != NULL && keep_tiled_find_property (tile, KEEP_PROPERTY_LOOK) != NULL)
    {
      guint32 plain = GPOINTER_TO_UINT (g_hash_table_lookup (self->plain_gids, named));
      const KeepMapTileset *home = keep_tiled_map_find_tileset (self->map, plain);

      tileset =
          home != NULL ? self->tilesets[home - keep_tiled_map_get_tileset (self->map, 0)] : NULL;
      if (tileset == NULL)
        return 0;
      cell = plain - home->first_gid;
    }
  id = keep_map_profile_ensure_id (self->profile, tileset, cell);
  if (self->rooms == NULL)
    return id;
  return id <= self->rooms->type_field.mask ? keep_profile_get_id_tile (self->rooms, id)
                                            : KEEP_TILE_NONE;
}

/* A KeepRenumberFunc from a number in the map to the tile's id in the profile. */
gint64
keep_map_tiles_find_id (KeepTile number, gpointer tiles)
{
  KeepMapTiles *self = tiles;
  KeepTile tile = number > 0 ? look_up (self, (guint32) number) : KEEP_TILE_NONE;

  if (tile == KEEP_TILE_NONE)
    return -1;
  return self->rooms != NULL ? keep_profile_get_tile_id (self->rooms, tile) : tile;
}

/* Without its image, a tileset that does not say its size has no tiles. */
static gboolean
require_images (const KeepMapTiles *self, GError **error)
{
  for (guint i = 0; i < self->map->tilesets->len; i++)
    {
      const KeepMapTileset *tileset = keep_tiled_map_get_tileset (self->map, i);
      const char *image = keep_tiled_get_text (tileset->json, "image", "");

      if (tileset->n_tiles == 0 && *image != '\0' && !g_file_test (image, G_FILE_TEST_EXISTS))
        return keep_fail (
            error, KEEP_ERROR_SYNTAX,
            _ ("The image %s is missing, and its tileset does not say how many tiles it has"),
            image);
    }
  return TRUE;
}

/* A copy of one of the map's objects, as keep_tiled_import_object() takes it. */
JsonObject *
keep_map_tiles_dup_object (KeepMapTiles *self, JsonObject *object, GError **error)
{
  guint32 number = (guint32) keep_tiled_get_int (object, "gid") & KEEP_GID_NUMBER;
  JsonObject *copy;

  if (number != 0 && keep_map_tiles_find_id (number, self) < 0)
    {
      if (require_images (self, error))
        keep_set_error (error, KEEP_ERROR_SYNTAX,
                        _ ("Object %d has tile %u, which is in none of the tilesets"),
                        (int) keep_tiled_get_int (object, "id"), number);
      return NULL;
    }
  copy = keep_tiled_copy (object, "");
  keep_tiled_move_paths (copy, "objects", NULL, self->profile->base);
  keep_tiled_renumber_object (copy, keep_map_tiles_find_id, self);
  return copy;
}

static gboolean
learn (KeepMapTiles *self, KeepTile *known, guint32 number, gint64 x, gint64 y, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  KeepTile tile = look_up (self, number);

  if (tile == KEEP_TILE_NONE && !require_images (self, error))
    return FALSE;
  if (tile == KEEP_TILE_NONE && self->rooms != NULL)
    return keep_fail (error, KEEP_ERROR_OTHER_ROOM,
                      _ ("Cell %s has a tile that is not from the room’s tileset"),
                      keep_word_cell (x, y).text);
  if (tile == KEEP_TILE_NONE)
    return keep_fail (error, KEEP_ERROR_SYNTAX,
                      _ ("Cell %s has tile %u, which is in none of the map’s tilesets"),
                      keep_word_cell (x, y).text, number);
  known[number] = tile + KNOWN;
  return TRUE;
}

static gboolean
add_flips (
    const KeepProfile *profile, guint32 gid, KeepTile *tile, gint64 x, gint64 y, GError **error)
{
  const guint32 flips[][2] = { { KEEP_GID_FLIP_X, profile->flip_x },
                               { KEEP_GID_FLIP_Y, profile->flip_y },
                               { KEEP_GID_FLIP_DIAGONAL, profile->flip_diagonal } };

  for (gsize i = 0; i < G_N_ELEMENTS (flips); i++)
    if ((gid & flips[i][0]) != 0 && flips[i][1] == 0)
      return keep_fail (error, KEEP_ERROR_OTHER_ROOM,
                        _ ("Cell %s is flipped or turned, and the profile has no bit for that"),
                        keep_word_cell (x, y).text);
    else if ((gid & flips[i][0]) != 0)
      *tile |= flips[i][1];
  return TRUE;
}

/* What keep_map_tiles_convert() remembers. Each thread needs its own. */
KeepTile *
keep_map_tiles_new_memory (const KeepMapTiles *self)
{
  return g_new0 (KeepTile, self->n_gids + 1);
}

/* Sets @tiles for the one row @cells of the map. An empty cell is 0. An import has Tiled's flip
 * bits. */
gboolean
keep_map_tiles_convert (KeepMapTiles *self,
                        KeepTile *known,
                        KeepRect cells,
                        const guint32 *gids,
                        KeepTile *tiles,
                        GError **error)
{
  guint32 n_gids = self->n_gids;

  for (gint64 i = 0; i < cells.width; i++)
    {
      guint32 number = gids[i] & KEEP_GID_NUMBER;

      if (G_UNLIKELY (number > n_gids || known[number] == 0) &&
          !learn (self, known, number, cells.x + i, cells.y, error))
        return FALSE;
      tiles[i] = known[number] - KNOWN;
      if (G_LIKELY (gids[i] == number))
        continue;
      if (self->rooms == NULL)
        tiles[i] |= tiles[i] != 0 ? gids[i] & KEEP_GID_FLIPS : 0;
      else if (!add_flips (self->rooms, gids[i], &tiles[i], cells.x + i, cells.y, error))
        return FALSE;
    }
  return TRUE;
}
