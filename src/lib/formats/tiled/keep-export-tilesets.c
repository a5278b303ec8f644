/* How a room's tiles and records appear in a map. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "formats/tiled/keep-export-tilesets-private.h"
#include "formats/tiled/keep-tiled-private.h"
#include "formats/tiled/keep-tiled-values-private.h"
#include "formats/tiled/keep-tmx-writer-private.h"
#include "model/keep-part.h"
#include "profile/keep-profile-private.h"
#include "render/keep-scaled-look-private.h"

#define MOST_TILES 65536
#define MOST_TILE_SIDE 256
#define MOST_SHEET_SIDE 16384
#define BAND_CELLS (1 << 20)

/* One tile of our sheet. It stands for the plain tile of the cells that have this look, so a map
 * that comes back gives plain tiles again. */
typedef struct
{
  KeepTile tile;
  KeepCellLook look;
  guint index;
} SheetLook;

static guint
hash_sheet_look (gconstpointer data)
{
  const SheetLook *self = data;

  return keep_cell_look_hash (&self->look) + (guint) self->tile;
}

static gboolean
equal_sheet_looks (gconstpointer a, gconstpointer b)
{
  const SheetLook *first = a;
  const SheetLook *second = b;

  return first->tile == second->tile && keep_cell_look_equal (&first->look, &second->look);
}

/* The rows of @cells from @top on that are worked on at once. */
KeepGrid
keep_get_band (KeepRect cells, gint64 top)
{
  return (KeepGrid){ (gint32) cells.x, (gint32) (cells.y + top), 1, (gint32) cells.width,
                     (gint32) CLAMP (BAND_CELLS / cells.width, 1, cells.height - top) };
}

/* A cell of the map, in pixels. */
int
keep_profile_get_map_tile_side (KeepProfile *profile, gboolean is_height)
{
  gint64 height = 0;

  if (is_height &&
      keep_json_get_int (keep_json_lookup (profile->json, "/tiled/tileheight"), &height) &&
      height > 0 && height <= G_MAXINT16)
    return (int) height;
  return (int) fmin (fmax (round (profile->tile_size), 1), G_MAXINT16);
}

/* The object for a record that has a place, in a map whose corner is that of @cells. */
char *
keep_record_dup_object (const KeepRecord *record, KeepProfile *profile, KeepRect cells, guint id)
{
  g_autofree char *strict = keep_json_dup_strict (keep_record_get_json (record));
  /* Tiled may save either format as the other. */
  g_autofree char *json = keep_dup_xml_safe (strict);
  GString *out = g_string_new (NULL);
  g_autofree char *title = NULL;
  g_autofree char *name = NULL;
  KeepPart part;

  keep_record_find_part (record, profile, "", &part);
  title = keep_part_dup_title (&part);
  name = keep_dup_xml_safe (title);
  keep_json_append (out, "{'id':%d,'name':%s,'type':%s,'visible':true,'rotation':0", id, name,
                    keep_profile_get_kind_name (profile, part.kind));
  keep_append_number (
      out, "x", (part.x - (double) cells.x) * keep_profile_get_map_tile_side (profile, FALSE));
  keep_append_number (out, "y",
                      (part.y - (double) cells.y) * keep_profile_get_map_tile_side (profile, TRUE));
  keep_append_number (out, "width", part.width * keep_profile_get_map_tile_side (profile, FALSE));
  keep_append_number (out, "height", part.height * keep_profile_get_map_tile_side (profile, TRUE));
  keep_json_append (out, part.kind != KEEP_KIND_AREAS ? ",'point':true" : "");
  keep_json_append (out, ",'properties':[{'name':%s,'type':'string','value':%s}]}",
                    KEEP_PROPERTY_JSON, json);
  return g_string_free (out, FALSE);
}

static gint64
get_int (KeepJson object, const char *name)
{
  gint64 number = 0;

  keep_json_get_int (keep_json_member (object, name), &number);
  return CLAMP (number, 0, KEEP_GID_NUMBER / 4);
}

/* The sheet starts with the whole palette, so that any tile can be painted in Tiled. */
void
keep_export_tilesets_init (KeepExportTilesets *self, KeepProfile *profile)
{
  g_autoptr (GArray) palette = keep_profile_list_tiles (profile);

  *self = (KeepExportTilesets){ profile,
                                keep_json_lookup (profile->json, "/tiled/tilesets"),
                                1,
                                g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
                                g_array_new (FALSE, FALSE, sizeof (KeepTile)),
                                g_hash_table_new_full (hash_sheet_look, equal_sheet_looks, g_free,
                                                       NULL) };
  for (KeepJsonIter iter = keep_json_iter (self->imported); keep_json_iter_next (&iter);)
    self->first_gid =
        MAX (self->first_gid, get_int (iter.value, "firstgid") + get_int (iter.value, "tilecount"));
  for (guint i = 0;
       i < palette->len && (self->imported.text == NULL || keep_profile_has_own_palette (profile));
       i++)
    keep_export_tilesets_find_gid (self, KEEP_MAIN_LAYER, g_array_index (palette, KeepTile, i));
}

void
keep_export_tilesets_clear (KeepExportTilesets *self)
{
  g_clear_pointer (&self->gids, g_hash_table_unref);
  g_clear_pointer (&self->tiles, g_array_unref);
  g_clear_pointer (&self->looks, g_hash_table_unref);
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

guint32
keep_export_tilesets_find_gid (KeepExportTilesets *self, KeepLayer layer, KeepTile tile)
{
  const KeepProfile *profile = self->profile;
  guint32 flips = keep_tile_is_text (tile)
                      ? 0
                      : tile & (profile->flip_x | profile->flip_y | profile->flip_diagonal);
  KeepTile key;
  guint32 gid;

  if (is_empty (self->profile, layer, tile))
    return 0;
  /* A tile that has only flip bits gets an entry of its own, since Tiled cannot flip an empty cell.
   */
  flips = flips != (guint32) tile ? flips : 0;
  tile = flips != 0 ? (guint32) tile & ~flips : tile;
  key = keep_tile_is_text (tile) ? tile : (guint32) tile;
  gid = key > 0 && key < self->first_gid && keep_profile_find_type (self->profile, tile) != NULL
            ? (guint32) key
            : GPOINTER_TO_UINT (g_hash_table_lookup (self->gids, &key));
  if (gid == 0)
    {
      gid = self->first_gid + self->tiles->len;
      g_array_append_val (self->tiles, tile);
      g_hash_table_insert (self->gids, g_memdup2 (&key, sizeof key), GUINT_TO_POINTER (gid));
    }
  return gid | ((flips & profile->flip_x) != 0 ? KEEP_GID_FLIP_X : 0) |
         ((flips & profile->flip_y) != 0 ? KEEP_GID_FLIP_Y : 0) |
         ((flips & profile->flip_diagonal) != 0 ? KEEP_GID_FLIP_DIAGONAL : 0);
}

static int
get_side (const KeepExportTilesets *self)
{
  return MIN (keep_profile_get_map_tile_side (self->profile, FALSE), MOST_TILE_SIDE);
}

static int
count_columns (const KeepExportTilesets *self)
{
  return (int) ceil (sqrt (self->tiles->len));
}

/* An eighth of the sheet is left for plain tiles. */
static gboolean
has_room_for_looks (const KeepExportTilesets *self)
{
  guint columns = MOST_SHEET_SIDE / get_side (self);

  return self->tiles->len < MIN (MOST_TILES, columns * columns) / 8 * 7;
}

/* For a cell that does not have its tile's own look, and may be empty. 0 once the sheet is full:
 * the looks that come that late are rare, and must not keep a large room from being exported. */
guint32
keep_export_tilesets_find_look_gid (KeepExportTilesets *self,
                                    KeepTile tile,
                                    const KeepCellLook *look)
{
  SheetLook wanted;
  const SheetLook *known;

  wanted.tile = tile != KEEP_TILE_NONE ? tile : 0;
  wanted.look.n_parts = look->n_parts;
  memcpy (wanted.look.parts, look->parts, look->n_parts * sizeof *look->parts);
  known = g_hash_table_lookup (self->looks, &wanted);
  if (known != NULL || !has_room_for_looks (self))
    return known != NULL ? self->first_gid + known->index : 0;
  wanted.index = self->tiles->len;
  g_array_append_val (self->tiles, wanted.tile);
  g_hash_table_add (self->looks, g_memdup2 (&wanted, sizeof wanted));
  return self->first_gid + wanted.index;
}

gboolean
keep_export_tilesets_require_fit (const KeepExportTilesets *self, GError **error)
{
  return (self->tiles->len <= MOST_TILES &&
          count_columns (self) * get_side (self) <= MOST_SHEET_SIDE) ||
         keep_fail (error, KEEP_ERROR_LIMIT,
                    _ ("The room has more different tiles than fit in a tileset of %d tiles and %d "
                       "pixels a side"),
                    MOST_TILES, MOST_SHEET_SIDE);
}

/* For each tile of our sheet, its look; NULL for a plain one. */
static const SheetLook **
list_looks (const KeepExportTilesets *self)
{
  const SheetLook **looks = g_new0 (const SheetLook *, self->tiles->len);
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->looks); g_hash_table_iter_next (&iter, &item, NULL);)
    looks[((const SheetLook *) item)->index] = item;
  return looks;
}

/* The picture of our own sheet, if it has any tiles. */
gboolean
keep_export_tilesets_write_sheet (const KeepExportTilesets *self, const char *path, GError **error)
{
  int side = get_side (self);
  int columns = count_columns (self);
  g_autofree const SheetLook **looks = list_looks (self);
  cairo_surface_t *sheet;
  cairo_t *cr;

  if (columns == 0)
    return TRUE;
  sheet = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, columns * side, columns * side);
  cr = cairo_create (sheet);
  for (int i = 0; i < (int) self->tiles->len; i++)
    {
      cairo_surface_t *tile =
          looks[i] != NULL
              ? keep_render_look (self->profile, &looks[i]->look, 0, side)
              : keep_render_tile (self->profile, g_array_index (self->tiles, KeepTile, i), side);
      int row = i / columns;

      cairo_set_source_surface (cr, tile, i % columns * side, row * side);
      cairo_paint (cr);
      cairo_surface_destroy (tile);
    }
  cairo_destroy (cr);
  return keep_save_picture (sheet, path, error);
}

/* An imported tileset or one of its tiles, with its image as a map in @folder names it. */
static void
append_moved (GString *out, KeepJson json, const char *home, const char *folder)
{
  keep_json_append (out, keep_json_get_kind (json) == KEEP_JSON_ARRAY ? "[" : "{");
  for (KeepJsonIter iter = keep_json_iter (json); keep_json_iter_next (&iter);)
    {
      g_autofree char *image =
          keep_json_is_string (iter.key, "image") ? keep_json_dup_string (iter.value) : NULL;
      g_autofree char *path = image != NULL ? g_canonicalize_filename (image, home) : NULL;
      g_autofree char *name = path != NULL ? keep_path_dup_relative (path, folder) : NULL;

      keep_json_append (out, iter.key.text != NULL ? "~%j:" : "~", iter.key);
      if (name != NULL)
        keep_json_append (out, "%s", name);
      else if (keep_json_get_kind (iter.value) >= KEEP_JSON_ARRAY)
        append_moved (out, iter.value, home, folder);
      else
        keep_json_append (out, "%j", iter.value);
    }
  keep_json_append (out, keep_json_get_kind (json) == KEEP_JSON_ARRAY ? "]" : "}");
}

static void
append_plain_id (GString *out, const KeepExportTilesets *self, KeepTile tile)
{
  KeepTile key = keep_tile_is_text (tile) ? tile : (guint32) tile;
  guint32 gid = GPOINTER_TO_UINT (g_hash_table_lookup (self->gids, &key));

  if (gid != 0 || tile == 0)
    keep_json_append (out, "~{'name':%s,'type':'int','value':%l}", KEEP_PROPERTY_PLAIN_ID,
                      gid != 0 ? (gint64) gid - self->first_gid : -1);
}

/* The list of tilesets for a map beside @sheet_path, which is absolute. */
char *
keep_export_tilesets_dup_json (const KeepExportTilesets *self, const char *sheet_path)
{
  g_autofree char *home =
      self->profile->path != NULL ? g_path_get_dirname (self->profile->path) : NULL;
  g_autofree char *folder = g_path_get_dirname (sheet_path);
  g_autofree char *image = g_filename_display_basename (sheet_path);
  g_autofree const SheetLook **looks = list_looks (self);
  GString *out = g_string_new ("[");
  int side = get_side (self);
  int columns = count_columns (self);

  for (KeepJsonIter iter = keep_json_iter (self->imported); keep_json_iter_next (&iter);)
    if (keep_json_get_kind (iter.value) == KEEP_JSON_OBJECT)
      {
        keep_json_append (out, "~");
        append_moved (out, iter.value, home, folder);
        keep_json_append (g_string_truncate (out, out->len - 1),
                          "~'properties':[{'name':%s,'type':'int','value':%l}]}",
                          KEEP_PROPERTY_FIRST_TILE, get_int (iter.value, "firstgid"));
      }
  if (columns > 0)
    keep_json_append (
        out,
        "~{'firstgid':%d,'name':'tiles','tilewidth':%d,'tileheight':%d,'margin':0,'spacing':0,'"
        "columns':%d,'tilecount':%d,'image':%s,'imagewidth':%d,'imageheight':%d,'tiles':[",
        self->first_gid, side, side, columns, columns * columns, image, columns * side,
        columns * side);
  for (guint i = 0; i < self->tiles->len; i++)
    {
      KeepTile tile = g_array_index (self->tiles, KeepTile, i);
      g_autofree char *name = keep_profile_describe_tile (self->profile, tile);
      g_autofree char *typed = keep_tile_dup_text (tile);

      /* The tile is written as a text, since Tiled's integers have only 31 bits and a sign. */
      keep_json_append (out,
                        "~{'id':%d,'type':%s,'properties':[{'name':%s,'type':'string','value':%s}",
                        i, name, KEEP_PROPERTY_TILE, typed);
      if (looks[i] != NULL)
        append_plain_id (out, self, tile);
      g_string_append (out, "]}");
    }
  return g_string_free (g_string_append (out, columns > 0 ? "]}]" : "]"), FALSE);
}
