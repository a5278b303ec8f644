/* The sheets that an export draws, of the tiles that are in no tileset and of auto-tiled looks. One
 * that is full is followed by another, and pictures that do not just fill a cell get one for their
 * size. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "formats/tiled/keep-export-sheets-private.h"
#include "formats/tiled/keep-sheet-picture-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-terrains-private.h"
#include "formats/tiled/keep-tiled-tiles-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "profile/keep-profile-private.h"

#define MOST_TILES (1 << 20)
#define MOST_SHEET_COLUMNS 64
#define MOST_SHEET_SIDE 4096
#define MOST_TILE_SIDE 1024
#define CACHE_BITS 14

/* Only as long as its look has parts. */
typedef struct
{
  guint32 gid;
  guint hash;
  KeepSheetTile drawn;
} Item;

struct _KeepExportSheets
{
  KeepProfile *profile;
  const KeepMapProfile *tree;
  char *path;    /* the map's; NULL if the sheets are never written */
  guint n_names; /* how many were tried for them */
  GPtrArray *sheets;
  GHashTable *items;
  guint32 next_gid;
  gboolean is_full;
  const Item *cache[1 << CACHE_BITS]; /* by hash; far quicker than the table */
};

static guint
hash_item (gconstpointer item)
{
  return ((const Item *) item)->hash;
}

static inline gboolean
is_item (const Item *item, KeepTile tile, const KeepCellLook *look)
{
  return item->drawn.tile == tile && keep_cell_look_equal (&item->drawn.look, look);
}

static gboolean
equal_items (gconstpointer a, gconstpointer b)
{
  return is_item (a, ((const Item *) b)->drawn.tile, &((const Item *) b)->drawn.look);
}

static void
free_sheet (gpointer data)
{
  KeepExportSheet *sheet = data;

  g_ptr_array_unref (sheet->tiles);
  keep_temporary_clear (&sheet->file);
  g_free (sheet->path);
  g_free (sheet);
}

KeepExportSheets *
keep_export_sheets_new (KeepProfile *profile,
                        const KeepMapProfile *tree,
                        guint32 first_gid,
                        const char *path)
{
  KeepExportSheets *self = g_new0 (KeepExportSheets, 1);

  self->profile = profile;
  self->tree = tree;
  self->path = g_strdup (path);
  self->sheets = g_ptr_array_new_with_free_func (free_sheet);
  self->items = g_hash_table_new_full (hash_item, equal_items, g_free, NULL);
  self->next_gid = first_gid;
  return self;
}

void
keep_export_sheets_free (KeepExportSheets *self)
{
  g_free (self->path);
  g_ptr_array_unref (self->sheets);
  g_hash_table_unref (self->items);
  g_free (self);
}

/* The size of the tile's picture in pixels, and its offset from the cell's bottom left corner. */
static KeepRect
measure (const KeepExportSheets *self, const KeepSheetTile *drawn)
{
  const KeepTileType *type =
      drawn->look.n_parts == 0 ? keep_profile_find_type (self->profile, drawn->tile) : NULL;
  KeepSprite picture =
      type != NULL && type->is_loose ? type->in_cell : (KeepSprite){ .width = 1, .height = 1 };
  const double *cell = self->tree->cell_size;

  return (KeepRect){ lround (picture.left * cell[0]),
                     lround ((picture.top + picture.height - 1) * cell[1]),
                     CLAMP (lround (picture.width * cell[0]), 1, MOST_TILE_SIDE),
                     CLAMP (lround (picture.height * cell[1]), 1, MOST_TILE_SIDE) };
}

static guint
get_capacity (KeepRect picture)
{
  guint columns = MIN (MOST_SHEET_SIDE / MAX (picture.width, picture.height), MOST_SHEET_COLUMNS);

  return columns * columns;
}

/* It passes over any file that no export drew. */
static char *
choose_path (KeepExportSheets *self)
{
  while (self->path != NULL)
    {
      g_autofree char *path = ++self->n_names == 1
                                  ? g_strconcat (self->path, ".png", NULL)
                                  : g_strdup_printf ("%s.%u.png", self->path, self->n_names);

      if (!g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) ||
          keep_file_is_sheet (path))
        return g_steal_pointer (&path);
    }
  return NULL;
}

/* One with room for a picture of that size. */
static KeepExportSheet *
find_sheet (KeepExportSheets *self, KeepRect picture)
{
  KeepExportSheet *sheet;

  for (guint i = self->sheets->len; i-- > 0;)
    {
      sheet = self->sheets->pdata[i];
      if (memcmp (&sheet->picture, &picture, sizeof picture) == 0 &&
          sheet->tiles->len < get_capacity (picture))
        return sheet;
    }
  sheet = g_new (KeepExportSheet, 1);
  *sheet = (KeepExportSheet){ self->profile, picture, self->next_gid, g_ptr_array_new (),
                              choose_path (self) };
  self->next_gid += get_capacity (picture);
  g_ptr_array_add (self->sheets, sheet);
  return sheet;
}

static inline guint
hash_tile (KeepTile tile, const KeepCellLook *look)
{
  return keep_cell_look_hash (look) + (guint) tile * 0x9e3779b9;
}

/* A plain tile has a look without parts. 0 once the sheets are full. */
static guint32
find_item (KeepExportSheets *self, KeepTile tile, const KeepCellLook *look)
{
  guint hash = hash_tile (tile, look);
  const Item **cached = &self->cache[hash * 0x9e3779b9 >> (32 - CACHE_BITS)];
  gsize size = G_STRUCT_OFFSET (Item, drawn.look.parts) + look->n_parts * sizeof *look->parts;
  Item wanted;
  Item *item;
  KeepExportSheet *sheet;

  if (*cached != NULL && (*cached)->hash == hash && is_item (*cached, tile, look))
    return (*cached)->gid;
  wanted.hash = hash;
  wanted.drawn.tile = tile;
  memcpy (&wanted.drawn.look, look, size - G_STRUCT_OFFSET (Item, drawn.look));
  item = g_hash_table_lookup (self->items, &wanted);
  if (item == NULL)
    {
      self->is_full |= g_hash_table_size (self->items) >= MOST_TILES ||
                       self->next_gid > KEEP_MAX_GID - MOST_SHEET_COLUMNS * MOST_SHEET_COLUMNS;
      if (self->is_full)
        return 0;
      /* An import into a new room makes each look its plain tile, which it finds on a sheet. */
      if (look->n_parts > 0 && tile != 0)
        keep_export_sheets_find_tile (self, tile);
      item = g_memdup2 (&wanted, size);
      sheet = find_sheet (self, measure (self, &item->drawn));
      item->gid = sheet->first_gid + sheet->tiles->len;
      g_ptr_array_add (sheet->tiles, &item->drawn);
      g_hash_table_add (self->items, item);
    }
  *cached = item;
  return item->gid;
}

/* The number in the map of a tile with its own look. */
guint32
keep_export_sheets_find_tile (KeepExportSheets *self, KeepTile tile)
{
  return find_item (self, keep_tile_is_text (tile) ? tile : (guint32) tile, &(KeepCellLook){ 0 });
}

/* Likewise for a cell that has another look, and may be empty. */
guint32
keep_export_sheets_find_look (KeepExportSheets *self, KeepTile tile, const KeepCellLook *look)
{
  return find_item (self, keep_tile_is_text (tile) ? tile : (guint32) tile, look);
}

/* Takes in the tiles of @other, whose numbers start at 1. Returns the number here for each of
 * those. */
guint32 *
keep_export_sheets_merge (KeepExportSheets *self, const KeepExportSheets *other)
{
  guint32 *gids = g_new0 (guint32, other->next_gid);

  self->is_full |= other->is_full;
  for (guint i = 0; i < other->sheets->len; i++)
    {
      const KeepExportSheet *sheet = other->sheets->pdata[i];

      for (guint j = 0; j < sheet->tiles->len; j++)
        {
          const KeepSheetTile *drawn = sheet->tiles->pdata[j];

          gids[sheet->first_gid + j] = find_item (self, drawn->tile, &drawn->look);
        }
    }
  return gids;
}

gboolean
keep_export_sheets_require_fit (const KeepExportSheets *self, GError **error)
{
  return !self->is_full || keep_fail (error, KEEP_ERROR_LIMIT,
                                      _ ("These cells have more than %d different looks, which is "
                                         "the limit for a map. Export a smaller rectangle"),
                                      MOST_TILES);
}

/* The tile is written as a text, since Tiled's integers have only 31 bits and a sign. */
static JsonObject *
describe_tile (const KeepExportSheets *self, const KeepSheetTile *drawn, guint cell)
{
  const KeepTileType *type =
      drawn->look.n_parts == 0 ? keep_profile_find_type (self->profile, drawn->tile) : NULL;
  g_autoptr (JsonObject) entry = type != NULL ? keep_tiled_from_json (type->entry) : NULL;
  g_autofree char *name = keep_profile_describe_tile (self->profile, drawn->tile);
  g_autofree char *typed = keep_tile_dup_text (drawn->tile);
  JsonObject *tile;

  /* Frames are cells of another tileset. */
  keep_tiled_remove (entry, "frames");
  tile = keep_tiled_export_tile (entry, self->tree->cell_size);
  json_object_set_int_member (tile, "id", cell);
  json_object_set_string_member (tile, "type", name);
  keep_tiled_add_property (tile, KEEP_PROPERTY_TILE, typed);
  if (drawn->look.n_parts > 0)
    keep_tiled_add_property (tile, KEEP_PROPERTY_LOOK, "auto-tiled");
  return tile;
}

/* The looks of one tile, which may be thousands, share its name and its properties. */
static void
describe_tiles (const KeepExportSheets *self, const KeepExportSheet *sheet, JsonObject *tileset)
{
  g_autoptr (GHashTable) looks = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (guint i = 0; i < sheet->tiles->len; i++)
    {
      KeepSheetTile *drawn = sheet->tiles->pdata[i];
      JsonObject *like = drawn->look.n_parts > 0 ? g_hash_table_lookup (looks, &drawn->tile) : NULL;
      JsonObject *tile = like != NULL ? json_object_new () : describe_tile (self, drawn, i);

      KEEP_TILED_FOREACH_MEMBER (name, like)
        json_object_set_member (tile, name, json_node_copy (keep_tiled_get (like, name)));
      json_object_set_int_member (tile, "id", i);
      if (like == NULL && drawn->look.n_parts > 0)
        g_hash_table_insert (looks, &drawn->tile, tile);
      keep_tiled_add (tileset, "tiles", tile);
    }
}

typedef struct
{
  const KeepExportSheets *sheets;
  const KeepExportSheet *sheet;
} Search;

static gint64
find_cell (KeepTile id, gpointer user_data)
{
  const Search *search = user_data;
  KeepTile tile = keep_profile_get_id_tile (search->sheets->profile, id);
  Item wanted = { .drawn.tile = tile };
  const Item *item;

  wanted.hash = hash_tile (tile, &wanted.drawn.look);
  item = g_hash_table_lookup (search->sheets->items, &wanted);
  return item != NULL && item->gid - search->sheet->first_gid < search->sheet->tiles->len
             ? (gint64) item->gid - search->sheet->first_gid
             : -1;
}

static JsonObject *
describe_sheet (const KeepExportSheets *self, guint index, const char *folder)
{
  const KeepExportSheet *sheet = self->sheets->pdata[index];
  KeepRect picture = sheet->picture;
  gint64 columns = keep_sheet_count_columns (sheet);
  g_autofree char *name = index == 0 ? g_strdup ("tiles") : g_strdup_printf ("tiles %u", index + 1);
  g_autofree char *image = g_filename_display_basename (sheet->path);
  g_autofree char *text =
      keep_json_format ("{'firstgid':%d,'name':%s,'tilewidth':%l,'tileheight':%l,'margin':0,'"
                        "spacing':0,'columns':%l,'tilecount':%l,"
                        "'imagewidth':%l,'imageheight':%l}",
                        sheet->first_gid, name, picture.width, picture.height, columns,
                        columns * columns, columns * picture.width, columns * picture.height);
  JsonObject *json = keep_tiled_from_json (keep_json_wrap (text));

  if (picture.x != 0 || picture.y != 0)
    keep_tiled_set_pair (json, "tileoffset", "xy", (double) picture.x, (double) picture.y);
  describe_tiles (self, sheet, json);
  keep_map_profile_export_terrains (self->tree, NULL, json, find_cell, &(Search){ self, sheet });
  keep_tiled_move_paths (json, "tilesets", self->tree->base, folder);
  json_object_set_string_member (json, "image", image);
  return json;
}

/* Appends a tileset for each sheet to @list, for a map in @folder. */
void
keep_export_sheets_describe (const KeepExportSheets *self, const char *folder, JsonArray *list)
{
  for (guint i = 0; i < self->sheets->len; i++)
    json_array_add_object_element (list, describe_sheet (self, i, folder));
}

gboolean
keep_export_sheets_write (const KeepExportSheets *self,
                          KeepFolder *folder,
                          KeepProgress *progress,
                          GError **error)
{
  return keep_sheets_write (self->sheets, folder, progress, error);
}
