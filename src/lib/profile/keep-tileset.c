/* A profile's images, and the grids by which they are cut. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "profile/keep-profile-private.h"

/* Reads "#rrggbb" as opaque ARGB. */
gboolean
keep_profile_read_color (KeepProfile *self, KeepJson value, guint32 *color)
{
  g_autofree char *text = keep_json_dup_string (value);
  guint64 rgb;

  if (text == NULL)
    return FALSE;
  if (strlen (text) != 7 || text[0] != '#' ||
      !g_ascii_string_to_unsigned (text + 1, 16, 0, 0xffffff, &rgb, NULL))
    {
      keep_profile_complain (self, value, _ ("A colour is written as “#rrggbb”"));
      return FALSE;
    }
  *color = 0xff000000 | rgb;
  return TRUE;
}

/* A small file can declare a vast image; a size of zero stops the loader before it allocates. */
static void
limit_size (GdkPixbufLoader *loader, int width, int height, gboolean *too_large)
{
  *too_large = width > KEEP_MOST_IMAGE_SIDE || height > KEEP_MOST_IMAGE_SIDE;
  if (*too_large)
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static GdkPixbuf *
decode (GBytes *bytes, const char *path, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();
  g_autoptr (GError) failure = NULL;
  gboolean too_large = FALSE;

  g_signal_connect (loader, "size-prepared", G_CALLBACK (limit_size), &too_large);
  if (g_bytes_get_size (bytes) > 0)
    gdk_pixbuf_loader_write_bytes (loader, bytes, &failure);
  gdk_pixbuf_loader_close (loader, failure == NULL ? &failure : NULL);
  if (failure == NULL && !too_large && gdk_pixbuf_loader_get_pixbuf (loader) != NULL)
    return g_object_ref (gdk_pixbuf_loader_get_pixbuf (loader));

  if (too_large)
    keep_set_error (error, KEEP_ERROR_LIMIT,
                    _ ("The image is larger than the limit of %d pixels a side"),
                    KEEP_MOST_IMAGE_SIDE);
  else
    keep_set_error (error, KEEP_ERROR_PROFILE, "%s",
                    failure != NULL ? failure->message : _ ("The file holds no image"));
  keep_file_prefix_error (error, path);
  return NULL;
}

/* Reads an image as a profile would, within the same limits. */
GdkPixbuf *
keep_load_image (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = keep_file_read (path, KEEP_MOST_IMAGE_BYTES, NULL, error);

  return bytes != NULL ? decode (bytes, path, error) : NULL;
}

/* NULL, with a size of 0, if it does not load. Many pictures may be parts of one file, which is
 * decoded once. */
KeepArtImage *
keep_profile_load_sheet (KeepProfile *self, KeepJson json, int *width, int *height)
{
  KeepJson file = keep_json_member (json, "image");
  g_autofree char *name = keep_json_dup_string (file);
  g_autofree char *path = name != NULL ? keep_profile_resolve_file (self, name) : NULL;
  guint32 key = 0;
  gboolean has_key = keep_profile_read_color (self, keep_json_member (json, "colorKey"), &key);
  g_autofree char *identity = NULL;
  g_autoptr (GError) error = NULL;
  KeepArtImage *image;

  *width = *height = 0;
  if (path == NULL)
    return NULL;
  if (self->path == NULL)
    return keep_art_image_new_builtin (path, width, height);
  identity = g_strdup_printf ("%08x%s", key, path);
  image = g_hash_table_lookup (self->loaded, identity);
  if (image == NULL)
    {
      g_autoptr (GdkPixbuf) plain = keep_load_image (path, &error);

      if (plain == NULL)
        {
          keep_profile_complain (self, file, "%s", error->message);
          return NULL;
        }
      image = keep_art_image_new (
          gdk_pixbuf_add_alpha (plain, has_key, (key >> 16) & 255, (key >> 8) & 255, key & 255));
      g_hash_table_insert (self->loaded, g_steal_pointer (&identity), image);
    }
  *width = gdk_pixbuf_get_width (keep_art_image_get_pixbuf (image));
  *height = gdk_pixbuf_get_height (keep_art_image_get_pixbuf (image));
  return keep_art_image_ref (image);
}

static int
get_length (KeepJson object, const char *name, int least, gint64 usual)
{
  gint64 length = usual;

  keep_json_get_int (keep_json_member (object, name), &length);
  return (int) CLAMP (length, least, KEEP_MOST_IMAGE_SIDE);
}

KeepTileset *
keep_tileset_load (KeepProfile *profile, KeepJson json)
{
  KeepTileset *self = g_new0 (KeepTileset, 1);
  KeepJson images = keep_json_member (json, "images");
  KeepSheetGrid *grid = &self->grid;
  int width;
  int height;

  self->first_id = -1;
  self->textures = g_hash_table_new (NULL, NULL);
  self->types = g_hash_table_new (NULL, NULL);
  self->placement = keep_tile_placement_read (profile, json, NULL);
  grid->cell_width =
      get_length (json, "tileWidth", 1, (gint64) fmin (profile->tile_size, G_MAXINT));
  grid->cell_height = get_length (json, "tileHeight", 1,
                                  llround (grid->cell_width * keep_profile_get_aspect (profile)));
  if (images.text != NULL)
    {
      keep_tileset_load_collection (self, profile, images);
      return self;
    }
  if (keep_json_member (json, "image").text == NULL)
    keep_profile_complain (profile, json, _ ("A tileset needs an “image”, or “images”"));
  grid->margin = get_length (json, "margin", 0, 0);
  grid->spacing = get_length (json, "spacing", 0, 0);
  self->image = keep_profile_load_sheet (profile, json, &width, &height);
  if (self->image == NULL)
    return self;

  self->columns = keep_sheet_grid_count_columns (grid, width);
  self->rows = keep_sheet_grid_count_rows (grid, height);
  return self;
}

void
keep_tileset_free (KeepTileset *self)
{
  g_free (self->name);
  g_clear_pointer (&self->image, keep_art_image_unref);
  g_hash_table_unref (self->textures);
  g_hash_table_unref (self->types);
  g_free (self);
}

/* With an alpha channel; NULL if it did not load, and then the tileset has no cells. */
GdkPixbuf *
keep_tileset_get_image (const KeepTileset *self)
{
  return self->image != NULL ? keep_art_image_get_pixbuf (self->image) : NULL;
}

/* The picture of a cell, which @profile owns. NULL if the image did not load or has no such cell.
 */
const KeepTexture *
keep_tileset_cut (KeepTileset *self, KeepProfile *profile, gint64 cell, KeepJson place)
{
  int n_cells = self->columns * self->rows;
  KeepTexture *texture;

  if (self->image == NULL)
    return NULL;
  if (cell < 0 || cell >= n_cells)
    {
      keep_profile_complain (
          profile, place, _ ("The tileset has no such cell: it has %d, counted from 0"), n_cells);
      return NULL;
    }

  texture = g_hash_table_lookup (self->textures, GINT_TO_POINTER (cell));
  if (texture == NULL && self->is_collection)
    keep_profile_complain (profile, place, _ ("The collection has no picture with this number"));
  else if (texture == NULL)
    {
      texture = keep_texture_new (
          self->image,
          keep_sheet_grid_get_cell (&self->grid, cell % self->columns, cell / self->columns));
      g_ptr_array_add (profile->textures, texture);
      g_hash_table_insert (self->textures, GINT_TO_POINTER (cell), texture);
    }
  return texture;
}

static KeepArtImage *
join_cells (const KeepTileset *self, KeepRect block)
{
  int width = self->grid.cell_width;
  int height = self->grid.cell_height;
  GdkPixbuf *joined = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, (int) block.width * width,
                                      (int) block.height * height);

  for (int y = 0; y < block.height; y++)
    for (int x = 0; x < block.width; x++)
      {
        KeepRect cell = keep_sheet_grid_get_cell (&self->grid, block.x + x, block.y + y);

        gdk_pixbuf_copy_area (keep_tileset_get_image (self), (int) cell.x, (int) cell.y, width,
                              height, joined, x * width, y * height);
      }
  return keep_art_image_new (joined);
}

/* The cells of a block as one picture, without the spacing between them. */
const KeepTexture *
keep_tileset_cut_block (KeepTileset *self, KeepProfile *profile, KeepRect block, KeepJson place)
{
  g_autoptr (KeepArtImage) joined = NULL;
  KeepTexture *texture;
  KeepRect part = { 0 };

  if (self->is_collection || keep_rect_is_empty (block) || block.width > self->columns - block.x ||
      block.height > self->rows - block.y)
    {
      keep_profile_complain (profile, place, _ ("These cells reach beyond the tileset"));
      return NULL;
    }
  if (self->grid.spacing > 0)
    joined = join_cells (self, block);
  else
    part = keep_sheet_grid_get_cell (&self->grid, block.x, block.y);
  part.width = block.width * self->grid.cell_width;
  part.height = block.height * self->grid.cell_height;
  texture = keep_texture_new (joined != NULL ? joined : self->image, part);
  g_ptr_array_add (profile->textures, texture);
  return texture;
}

guint
keep_profile_count_tilesets (KeepProfile *self)
{
  return self->tilesets->len;
}

/* They are in the order of the file. */
const KeepTileset *
keep_profile_get_tileset (KeepProfile *self, guint index)
{
  return self->tilesets->pdata[index];
}

/* @name may be NULL. Of two with one name, the last counts. */
const KeepTileset *
keep_profile_find_tileset (KeepProfile *self, const char *name)
{
  for (guint i = self->tilesets->len; i > 0; i--)
    if (g_strcmp0 (keep_profile_get_tileset (self, i - 1)->name, name) == 0)
      return keep_profile_get_tileset (self, i - 1);
  return NULL;
}

/* The `id` by which the profile knows a tile: its text, or its field `type`. */
KeepTile
keep_profile_get_tile_id (KeepProfile *self, KeepTile tile)
{
  return keep_tile_is_text (tile) ? tile : keep_profile_get_tile_type (self, tile);
}

/* The tile that has this `id`, and no other field set. */
KeepTile
keep_profile_get_id_tile (KeepProfile *self, KeepTile id)
{
  return keep_tile_is_text (id) ? id : (id & self->type_field.mask) << self->type_field.shift;
}

/* The tile that a cell stands for: the first that shows it, or its own by `firstId`.
 * KEEP_TILE_NONE if there is none. */
KeepTile
keep_profile_get_cell_tile (KeepProfile *self, const KeepTileset *tileset, int cell)
{
  const KeepTileType *type = g_hash_table_lookup (tileset->types, GINT_TO_POINTER (cell));

  return type != NULL ? keep_profile_get_id_tile (self, type->type) : KEEP_TILE_NONE;
}

/* The tileset and the cell that a tile shows; NULL if it has another look. For a built-in tile,
 * that is a tileset of the built-in profile. */
const KeepTileset *
keep_profile_find_tile_cell (KeepProfile *self, KeepTile tile, int *cell)
{
  const KeepTileType *type = keep_profile_find_type (self, tile);

  if (type == NULL || type->tileset == NULL)
    return NULL;
  *cell = type->cell;
  return type->tileset;
}
