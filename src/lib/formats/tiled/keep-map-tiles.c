/* Which of a room's tiles each tile of a map is. A tile is known by its tileset and its index
 * there, never by its number in the map, which Tiled changes as tilesets grow and move. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-wording.h"
#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-map-tiles-private.h"
#include "formats/tiled/keep-tiled-inheritance-private.h"
#include "formats/tiled/keep-tiled-map-private.h"
#include "formats/tiled/keep-tiled-objects-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-tilesets-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "profile/keep-profile-private.h"

/* Added to a tile that was looked up, so that 0 is left for one that was not. */
#define KNOWN (G_GINT64_CONSTANT (1) << 40)

/* Ways to tell which of the profile's tilesets one of the map is, the surest first. An import knows
 * only the first two, since other maps may have other tilesets of one name or image. */
enum
{
  BY_SOURCE,
  BY_CONTENT,
  BY_NAME_AND_IMAGE,
  BY_IMAGE,
  BY_NAME,
  N_WAYS
};

/* What a tileset of the map would be in a profile of its own. */
typedef struct
{
  char *source; /* from the profile's base; NULL if it is in the map */
  char *digest;
  JsonObject *json;
} Trial;

static void
clear_trial (gpointer data)
{
  Trial *self = data;

  g_free (self->source);
  g_free (self->digest);
  g_clear_pointer (&self->json, json_object_unref);
}

static Trial
try_tileset (const KeepMapProfile *profile, const KeepMapTileset *source)
{
  g_autoptr (KeepMapProfile) own =
      keep_map_profile_new_empty (profile->folder, profile->base, profile->cell_size);
  KeepProfileTileset *tileset = keep_map_profile_add_tileset (own, source);

  keep_map_profile_fill_tileset (own, tileset, source);
  return (Trial){ source->source != NULL ? keep_path_dup_relative (source->source, profile->base)
                                         : NULL,
                  keep_map_profile_dup_digest (own, tileset), json_object_ref (tileset->json) };
}

static gboolean
has_same_image (const KeepMapProfile *profile, JsonObject *a, JsonObject *b)
{
  g_autofree char *first =
      keep_path_dup_moved (keep_tiled_get_text (a, "image", ""), profile->folder, NULL);
  g_autofree char *second =
      keep_path_dup_moved (keep_tiled_get_text (b, "image", ""), profile->folder, NULL);

  return *first != '\0' && g_str_equal (first, second) &&
         keep_tiled_get_number (a, "tileWidth", profile->cell_size[0]) ==
             keep_tiled_get_number (b, "tileWidth", profile->cell_size[0]);
}

static gboolean
matches (const KeepMapProfile *profile,
         const KeepProfileTileset *tileset,
         const KeepMapTileset *source,
         const Trial *trial,
         int way)
{
  JsonObject *rest = keep_tiled_get_object (tileset->json, "tiled");
  gboolean has_name =
      keep_tiled_is_text (source->json, "name", keep_tiled_get_text (rest, "name", tileset->name));

  if (way == BY_SOURCE)
    return trial->source != NULL && keep_tiled_is_text (rest, "source", trial->source);
  if (way == BY_CONTENT)
    return trial->source == NULL && !keep_tiled_has (rest, "source") &&
           keep_tiled_is_text (rest, "digest", trial->digest);
  return (way == BY_IMAGE || has_name) &&
         (way == BY_NAME || has_same_image (profile, tileset->json, trial->json));
}

static gboolean
is_taken (const KeepMapTiles *self, const KeepProfileTileset *tileset)
{
  for (guint i = 0; i < self->map->tilesets->len; i++)
    if (self->tilesets[i] == tileset)
      return TRUE;
  return FALSE;
}

/* The loose ways are only for tilesets that the export had, whose digests are in @exported. */
static KeepProfileTileset *
find_match (
    const KeepMapTiles *self, guint index, const Trial *trial, JsonObject *exported, int way)
{
  for (guint i = 0; i < self->profile->tilesets->len; i++)
    {
      KeepProfileTileset *tileset = self->profile->tilesets->pdata[i];

      if ((way < BY_NAME_AND_IMAGE || keep_tiled_has (exported, tileset->name) ||
           (exported != NULL && way < BY_NAME)) &&
          !is_taken (self, tileset) &&
          matches (self->profile, tileset, keep_tiled_map_get_tileset (self->map, index), trial,
                   way))
        return tileset;
    }
  return NULL;
}

/* The last tileset can go on counting where it ends. */
static void
grow (KeepMapProfile *profile, KeepProfileTileset *tileset, guint32 n_cells)
{
  tileset->n_cells = MAX (tileset->n_cells, n_cells);
  if (n_cells <= tileset->n_ids || !keep_tiled_has (tileset->json, "tileCount") ||
      tileset->first_id + tileset->n_ids <= profile->last_id)
    return;
  tileset->n_ids = n_cells;
  profile->last_id = tileset->first_id + n_cells - 1;
  json_object_set_int_member (tileset->json, "tileCount", n_cells);
}

/* An imported tileset follows what Tiled changed in it: since the export, or else since its import,
 * unless it was changed here too. */
static gboolean
is_outdated (const KeepMapProfile *profile,
             const KeepProfileTileset *tileset,
             const Trial *trial,
             JsonObject *exported)
{
  const char *imported =
      keep_tiled_get_text (keep_tiled_get_object (tileset->json, "tiled"), "digest", NULL);
  g_autofree char *present = NULL;

  if (imported == NULL || keep_tiled_is_text (exported, tileset->name, trial->digest))
    return FALSE;
  present = keep_map_profile_dup_digest (profile, tileset);
  return !g_str_equal (present, trial->digest) &&
         (keep_tiled_has (exported, tileset->name) || g_str_equal (present, imported));
}

static void
adopt (KeepMapTiles *self, guint index, const Trial *trial, JsonObject *exported)
{
  const KeepMapTileset *source = keep_tiled_map_get_tileset (self->map, index);
  gboolean is_new = self->tilesets[index] == NULL;
  KeepProfileTileset *tileset =
      is_new ? keep_map_profile_add_tileset (self->profile, source) : self->tilesets[index];
  JsonObject *rest;

  self->tilesets[index] = tileset;
  grow (self->profile, tileset, source->n_tiles);
  if (!is_new && !is_outdated (self->profile, tileset, trial, exported))
    return;
  keep_map_profile_fill_tileset (self->profile, tileset, source);
  rest = keep_tiled_ensure_object (tileset->json, "tiled");
  if (trial->source != NULL)
    json_object_set_string_member (rest, "source", trial->source);
  json_object_set_string_member (rest, "digest", trial->digest);
}

/* A sheet that an export drew, or a tileset of an export of version 0.1. */
static gboolean
names_its_tiles (const KeepMapTileset *tileset)
{
  return keep_tiled_find_property (tileset->json, KEEP_PROPERTY_FIRST_TILE) != NULL ||
         keep_tiled_find_property (keep_tiled_next (tileset->json, "tiles", &(guint){ 0 }),
                                   KEEP_PROPERTY_TILE) != NULL;
}

/* Whether the profile can take more tiles. Its first would put the built-in ones out of use. */
static gboolean
can_extend (const KeepMapTiles *self)
{
  return self->profile->is_imported ||
         (self->profile->text != NULL && keep_profile_has_own_palette (self->rooms));
}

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
 * room's profile, and @exported has the digest of each tileset that went out, by name. Else both
 * are NULL. */
void
keep_map_tiles_init (KeepMapTiles *self,
                     const KeepTiledMap *map,
                     KeepMapProfile *profile,
                     KeepProfile *rooms,
                     JsonObject *exported)
{
  guint n_tilesets = map->tilesets->len;
  g_autoptr (GArray) trials = g_array_new (FALSE, TRUE, sizeof (Trial));

  *self = (KeepMapTiles){ map, profile, g_new0 (KeepProfileTileset *, n_tilesets + 1), rooms,
                          g_hash_table_new (g_str_hash, g_str_equal) };
  g_array_set_clear_func (g_array_set_size (trials, n_tilesets), clear_trial);
  for (guint i = 0; i < n_tilesets; i++)
    {
      const KeepMapTileset *source = keep_tiled_map_get_tileset (map, i);

      self->n_gids = MAX (self->n_gids, source->first_gid + source->n_tiles);
      index_plain_tiles (self, source);
      if (rooms == NULL || !names_its_tiles (source))
        g_array_index (trials, Trial, i) = try_tileset (profile, source);
    }
  for (int way = 0; way < N_WAYS; way++)
    for (guint i = 0; i < n_tilesets; i++)
      if (self->tilesets[i] == NULL && g_array_index (trials, Trial, i).json != NULL)
        self->tilesets[i] = find_match (self, i, &g_array_index (trials, Trial, i), exported, way);
  for (guint i = 0; i < n_tilesets; i++)
    if (g_array_index (trials, Trial, i).json != NULL &&
        (self->tilesets[i] != NULL || can_extend (self)))
      adopt (self, i, &g_array_index (trials, Trial, i), exported);
  g_mutex_init (&self->lock);
}

void
keep_map_tiles_clear (KeepMapTiles *self)
{
  if (self->tilesets != NULL)
    g_mutex_clear (&self->lock);
  g_clear_pointer (&self->tilesets, g_free);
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

/* A copy of one of the map's objects, as keep_tiled_import_object() takes it. */
JsonObject *
keep_map_tiles_dup_object (KeepMapTiles *self, JsonObject *object, GError **error)
{
  guint32 number = (guint32) keep_tiled_get_int (object, "gid") & KEEP_GID_NUMBER;
  JsonObject *copy;

  if (number != 0 && keep_map_tiles_find_id (number, self) < 0)
    {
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
