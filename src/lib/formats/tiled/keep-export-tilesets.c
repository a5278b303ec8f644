/* The tilesets of an export, and the number in the map of each of a room's tiles. The profile's
 * tilesets go out as they are. All other tiles, and auto-tiled looks, are drawn on sheets after
 * them. */

#include "config.h"

#include "formats/tiled/keep-export-content-private.h"
#include "formats/tiled/keep-export-sheets-private.h"
#include "formats/tiled/keep-export-tilesets-private.h"
#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-map-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-tilesets-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "looks/keep-look-finder-private.h"
#include "profile/keep-profile-private.h"

#define CACHE_BITS 12

typedef struct
{
  KeepLookCause cause;
  guint32 gid;
  gboolean is_valid;
} KnownLook;

typedef struct
{
  const KeepProfileTileset *tileset;
  guint32 first_gid;
  gboolean is_wanted;
} Listed;

struct _KeepExportTilesets
{
  KeepProfile *profile;
  const KeepMapProfile *tree;
  GArray *listed;
  const KeepExportContent *room;
  KeepExportSheets *sheets;
  gboolean has_looks;
  KeepLayer cached_layer;
  struct
  {
    KeepTile tile;
    guint32 gid;
  } cache[1 << CACHE_BITS];
};

static Listed *
find_listed (const KeepExportTilesets *self, const KeepProfileTileset *tileset)
{
  for (guint i = 0; i < self->listed->len; i++)
    if (g_array_index (self->listed, Listed, i).tileset == tileset)
      return &g_array_index (self->listed, Listed, i);
  return NULL;
}

/* It gets the number @wanted, unless the tileset before it has grown that far. */
static void
list_tileset (KeepExportTilesets *self,
              const KeepProfileTileset *tileset,
              gint64 wanted,
              gboolean is_wanted,
              guint32 *next)
{
  if (tileset == NULL || find_listed (self, tileset) != NULL)
    return;
  *next = wanted > *next && wanted < KEEP_MAX_GID ? (guint32) wanted : *next;
  g_array_append_vals (self->listed, &(Listed){ tileset, *next, is_wanted }, 1);
  *next += MAX (tileset->n_cells, 1);
}

/* An imported room has the tilesets that its map had, and any others that it uses. Returns the
 * first number that is left. */
static guint32
list_tilesets (KeepExportTilesets *self, const KeepExportContent *room)
{
  g_autoptr (JsonObject) own =
      keep_tiled_from_json (keep_json_lookup (room->snapshot->header, "/tiled/tilesets"));
  guint32 next = 1;

  KEEP_TILED_FOREACH_MEMBER (name, own)
    list_tileset (self, keep_map_profile_find_tileset (self->tree, name),
                  keep_tiled_get_int (own, name), TRUE, &next);
  for (guint i = 0; i < self->tree->tilesets->len; i++)
    {
      const KeepProfileTileset *tileset = self->tree->tilesets->pdata[i];

      /* One without tiles has only the pictures of sprites or looks. */
      if (tileset->n_ids > 0 || g_hash_table_size (tileset->entries) > 0)
        list_tileset (self, tileset, 0, !room->space.is_imported, &next);
    }
  return next;
}

/* In a game's own layout, that is any tile that is drawn as nothing. */
static gboolean
is_empty (KeepProfile *profile, KeepLayer layer, KeepTile tile)
{
  KeepTileLook look;

  if (tile == KEEP_TILE_NONE || !keep_profile_has_games_layout (profile))
    return tile == KEEP_TILE_NONE || tile == 0;
  look = keep_profile_find_look (profile, layer, tile);
  return look.texture == NULL && look.color == 0;
}

/* For a tile without flips. One that has other fields set is no cell of a tileset. */
static guint32
find_number (KeepExportTilesets *self, KeepTile tile)
{
  KeepTile id = keep_profile_get_tile_id (self->profile, tile);
  guint32 cell = 0;
  Listed *listed = !keep_tile_is_text (tile) &&
                           (guint32) keep_profile_get_id_tile (self->profile, id) == (guint32) tile
                       ? find_listed (self, keep_map_profile_find_cell (self->tree, id, &cell))
                       : NULL;

  if (listed == NULL)
    return keep_export_sheets_find_tile (self->sheets, tile);
  listed->is_wanted = TRUE;
  return listed->first_gid + cell;
}

static guint32
find_gid (KeepExportTilesets *self, KeepLayer layer, KeepTile tile)
{
  const KeepProfile *profile = self->profile;
  guint32 flips = keep_tile_is_text (tile)
                      ? 0
                      : tile & (profile->flip_x | profile->flip_y | profile->flip_diagonal);

  if (is_empty (self->profile, layer, tile))
    return 0;
  /* A tile that has only flip bits gets an entry of its own, since Tiled cannot flip an empty cell.
   */
  flips = flips != (guint32) tile ? flips : 0;
  return find_number (self, flips != 0 ? (guint32) tile & ~flips : tile) |
         ((flips & profile->flip_x) != 0 ? KEEP_GID_FLIP_X : 0) |
         ((flips & profile->flip_y) != 0 ? KEEP_GID_FLIP_Y : 0) |
         ((flips & profile->flip_diagonal) != 0 ? KEEP_GID_FLIP_DIAGONAL : 0);
}

/* A KeepRenumberFunc from a tile's id in the profile to its number in the map. */
gint64
keep_export_tilesets_find_id_gid (KeepTile id, gpointer tilesets)
{
  KeepExportTilesets *self = tilesets;

  return find_number (self, keep_profile_get_id_tile (self->profile, id));
}

/* @path is the map's, and absolute. The sheet starts with the rest of the palette, so that any tile
 * can be painted in Tiled. */
KeepExportTilesets *
keep_export_tilesets_new (const KeepExportContent *room, const char *path)
{
  KeepExportTilesets *self = g_new0 (KeepExportTilesets, 1);
  g_autoptr (GArray) palette = keep_profile_list_tiles (room->snapshot->profile);

  self->profile = room->snapshot->profile;
  self->tree = room->profile;
  self->listed = g_array_new (FALSE, FALSE, sizeof (Listed));
  self->sheets =
      keep_export_sheets_new (self->profile, self->tree, list_tilesets (self, room), path);
  self->cached_layer = KEEP_ALL_LAYERS;
  /* The built-in tiles only stand in for those of an imported map whose images are missing. */
  self->has_looks = !room->space.is_imported || keep_profile_has_own_palette (self->profile);
  for (guint i = 0; !room->space.is_imported && i < palette->len; i++)
    find_gid (self, KEEP_MAIN_LAYER, g_array_index (palette, KeepTile, i));
  self->room = room;
  return self;
}

void
keep_export_tilesets_free (KeepExportTilesets *self)
{
  g_array_unref (self->listed);
  keep_export_sheets_free (self->sheets);
  g_free (self);
}

static void
start_layer (KeepExportTilesets *self, KeepLayer layer)
{
  self->cached_layer = layer;
  for (gsize i = 0; i < G_N_ELEMENTS (self->cache); i++)
    {
      self->cache[i].tile = KEEP_TILE_NONE;
      self->cache[i].gid = 0;
    }
}

static gboolean
can_have_looks (const KeepExportTilesets *self, const KeepLooks *looks)
{
  return self->has_looks && looks != NULL && (looks->sets->len > 0 || looks->rules->len > 0);
}

static inline guint
hash_cause (const KeepLookCause *cause)
{
  guint64 hash = (guintptr) cause->decoration + cause->flip_x;

  for (int i = 0; i < 9; i++)
    hash += (guint64) (guintptr) cause->around[i / 3][i % 3] << (3 * i + 2);
  return hash * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> (64 - CACHE_BITS);
}

/* Most cells have the same cause as an earlier one, which is among the @known. */
static guint32
find_look (KeepBand *band, KnownLook *known, gint32 x, gint32 y)
{
  KeepLookCause cause;
  KeepCellLook look;
  gboolean varies;

  keep_look_finder_find_cause (&band->finder, x, y, &cause);
  known += hash_cause (&cause);
  if (known->is_valid && memcmp (&known->cause, &cause, sizeof cause) == 0)
    return known->gid;
  known->gid = keep_look_finder_follow_cause (&band->finder, x, y, &cause, &look, &varies) &&
                       (look.n_parts > 1 || look.parts[0].tile == KEEP_TILE_NONE)
                   ? keep_export_sheets_find_look (band->looks, cause.tile, &look)
                   : 0;
  known->cause = cause;
  known->is_valid = !varies;
  return known->gid;
}

static void
find_looks (KeepBand *band)
{
  g_autofree KnownLook *known = g_new0 (KnownLook, 1 << CACHE_BITS);
  KeepRect cells = band->cells;
  guint32 *gid = band->gids;

  for (gint64 y = cells.y; y < cells.y + cells.height; y++)
    for (gint64 x = cells.x; x < cells.x + cells.width; x++)
      *gid++ = find_look (band, known, (gint32) x, (gint32) y);
}

/* Reads the band's cells, and numbers their looks on sheets of its own, so that any thread may do
 * it. A tile that only is animated has none. */
gboolean
keep_export_tilesets_read_band (const KeepExportTilesets *self,
                                KeepSnapshot *snapshot,
                                KeepLayer layer,
                                KeepBand *band,
                                GError **error)
{
  keep_look_finder_init_for_room (&band->finder, snapshot, layer, band->cells);
  if (!can_have_looks (self, band->finder.looks))
    return keep_snapshot_read_tiles (snapshot, &band->finder.grid, band->finder.tiles, error);
  if (!keep_look_finder_read (&band->finder, snapshot, KEEP_READ_TILES, error))
    return FALSE;
  band->looks = keep_export_sheets_new (self->profile, self->tree, 1, NULL);
  find_looks (band);
  return TRUE;
}

static inline guint32
find_cached_gid (KeepExportTilesets *self, const KeepLookFinder *finder, KeepTile tile)
{
  guint slot = (guint32) tile * 0x9e3779b9 >> (32 - CACHE_BITS);

  if (G_UNLIKELY (self->cache[slot].tile != tile))
    {
      self->cache[slot].tile = tile;
      self->cache[slot].gid =
          tile != finder->clear_tile ? find_gid (self, finder->grid.layer, tile) : 0;
    }
  return self->cache[slot].gid;
}

/* Gives a band that was read its numbers in the map. Bands take turns, so that each export of a
 * room is the same. */
void
keep_export_tilesets_number_band (KeepExportTilesets *self, KeepBand *band)
{
  const KeepLookFinder *finder = &band->finder;
  g_autofree guint32 *looks =
      band->looks != NULL ? keep_export_sheets_merge (self->sheets, band->looks) : NULL;
  KeepRect cells = band->cells;

  if (finder->grid.layer != self->cached_layer)
    start_layer (self, finder->grid.layer);
  for (gint64 y = 0; y < cells.height; y++)
    {
      const KeepTile *tiles = finder->tiles + keep_look_finder_get_index (finder, (gint32) cells.x,
                                                                          (gint32) (cells.y + y));
      guint32 *gids = band->gids + y * cells.width;

      for (gint64 x = 0; x < cells.width; x++)
        gids[x] = looks != NULL && gids[x] != 0 ? looks[gids[x]]
                                                : find_cached_gid (self, finder, tiles[x]);
    }
}

void
keep_band_clear (KeepBand *self)
{
  keep_look_finder_clear (&self->finder);
  g_clear_pointer (&self->looks, keep_export_sheets_free);
}

gboolean
keep_export_tilesets_require_fit (const KeepExportTilesets *self, GError **error)
{
  return keep_export_sheets_require_fit (self->sheets, error);
}

/* With all that its images tell. A collection has the size of its largest picture. */
static JsonObject *
describe_tileset (const KeepMapProfile *profile, const KeepProfileTileset *tileset)
{
  JsonObject *json = keep_map_profile_export_tileset (profile, tileset);
  gint64 n_tiles = keep_tiled_measure_tileset (json, profile->base);

  json_object_set_int_member (json, "columns", keep_tiled_get_int (json, "columns"));
  json_object_set_int_member (
      json, "tilecount",
      keep_tiled_has (json, "image")
          ? MAX (n_tiles, keep_tiled_is_on (json, "imagewidth") ? 0 : tileset->n_cells)
          : keep_tiled_count (json, "tiles"));
  for (int axis = 0; axis < 2; axis++)
    {
      const char *side = axis == 0 ? "tilewidth" : "tileheight";
      double size = keep_tiled_get_number (json, side, 1);

      if (!keep_tiled_has (json, side))
        KEEP_TILED_FOREACH (tile, json, "tiles")
          size =
              MAX (size, keep_tiled_get_number (tile, axis == 0 ? "imagewidth" : "imageheight", 1));
      keep_tiled_set_number (json, side, size);
    }
  return json;
}

/* Only a name for the tileset's own file, if it has one and has not been changed here since. */
static JsonObject *
refer_to_source (const KeepExportContent *room,
                 const KeepProfileTileset *tileset,
                 const char *digest)
{
  JsonObject *rest = keep_tiled_get_object (tileset->json, "tiled");
  JsonObject *json;

  if (!keep_tiled_is_text (rest, "digest", digest) || !keep_tiled_has (rest, "source") ||
      !keep_export_content_find_file (room, keep_tiled_get_text (rest, "source", "")))
    return NULL;
  json = json_object_new ();
  keep_tiled_copy_member (json, "source", rest, "source");
  return json;
}

/* The list for a map in @folder. @contents gets what each of the profile's tilesets is, by name. */
JsonArray *
keep_export_tilesets_dup_list (const KeepExportTilesets *self,
                               const char *folder,
                               JsonObject *contents)
{
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < self->listed->len; i++)
    {
      const Listed *listed = &g_array_index (self->listed, Listed, i);
      g_autofree char *digest =
          listed->is_wanted ? keep_map_profile_dup_digest (self->tree, listed->tileset) : NULL;
      JsonObject *json =
          digest != NULL ? refer_to_source (self->room, listed->tileset, digest) : NULL;

      if (digest == NULL)
        continue;
      json = json != NULL ? json : describe_tileset (self->tree, listed->tileset);
      json_object_set_int_member (json, "firstgid", listed->first_gid);
      keep_tiled_move_paths (json, "tilesets", self->tree->base, folder);
      json_array_add_object_element (list, json);
      json_object_set_object_member (contents, listed->tileset->name,
                                     keep_map_profile_export_tileset (self->tree, listed->tileset));
    }
  keep_export_sheets_describe (self->sheets, folder, list);
  return list;
}

gboolean
keep_export_tilesets_write_sheets (const KeepExportTilesets *self,
                                   KeepFolder *folder,
                                   KeepProgress *progress,
                                   GError **error)
{
  return keep_export_sheets_write (self->sheets, folder, progress, error);
}
