/* Pictures that are a whole image or a part of one, and the tilesets that are made of those. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "profile/keep-profile-private.h"

/* A collection's sheet has no larger cells than this, and this many columns at least. */
#define MOST_CELL_SIDE 64
#define LEAST_COLUMNS 6

/* The `image` of @json, or its `rect`, which the profile owns. NULL if that does not load. */
const KeepTexture *
keep_profile_load_picture (KeepProfile *self, KeepJson json)
{
  KeepJson rect = keep_json_member (json, "rect");
  int width;
  int height;
  g_autoptr (KeepArtImage) image = keep_profile_load_sheet (self, json, &width, &height);
  KeepRect part = { 0, 0, width, height };
  KeepTexture *texture;

  if (image == NULL)
    return NULL;
  keep_json_get_int (keep_json_member (rect, "x"), &part.x);
  keep_json_get_int (keep_json_member (rect, "y"), &part.y);
  keep_json_get_int (keep_json_member (rect, "w"), &part.width);
  keep_json_get_int (keep_json_member (rect, "h"), &part.height);
  if (MIN (part.x, part.y) < 0 || MIN (part.width, part.height) < 1 ||
      part.width > width - part.x || part.height > height - part.y)
    {
      keep_profile_complain (self, rect, _ ("This must lie within the image, which is %d × %d"),
                             width, height);
      return NULL;
    }
  texture = keep_texture_new (image, part);
  g_ptr_array_add (self->textures, texture);
  return texture;
}

/* Fits the picture into the middle of its cell. */
static void
draw_cell (const KeepTileset *self, GdkPixbuf *sheet, int number, const KeepTexture *texture)
{
  KeepRect cell =
      keep_sheet_grid_get_cell (&self->grid, number % self->columns, number / self->columns);
  double scale = fmin (1, (double) cell.width / MAX (texture->width, texture->height));
  int width = MAX (1, (int) (texture->width * scale));
  int height = MAX (1, (int) (texture->height * scale));
  int x = (int) (cell.x + (cell.width - width) / 2);
  int y = (int) (cell.y + (cell.height - height) / 2);
  g_autoptr (GdkPixbuf) part =
      gdk_pixbuf_new_subpixbuf (keep_art_image_get_pixbuf (texture->image), (int) texture->part.x,
                                (int) texture->part.y, texture->width, texture->height);

  gdk_pixbuf_scale (part, sheet, x, y, width, height, x, y, (double) width / texture->width,
                    (double) height / texture->height, GDK_INTERP_NEAREST);
}

/* The sheet is for the palette and the settings, which show every tileset as one. */
static void
make_sheet (KeepTileset *self, int n_cells, int longest_side)
{
  GdkPixbuf *sheet;
  GHashTableIter iter;
  gpointer number;
  gpointer texture;
  int side;

  self->columns = MAX (MIN (n_cells, LEAST_COLUMNS), (int) ceil (sqrt (n_cells)));
  self->rows = (n_cells + self->columns - 1) / self->columns;
  side = MIN (MIN (longest_side, MOST_CELL_SIDE), KEEP_MOST_IMAGE_SIDE / 2 / self->columns);
  self->grid = (KeepSheetGrid){ side, side };
  sheet = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, self->columns * side, self->rows * side);
  gdk_pixbuf_fill (sheet, 0);
  for (g_hash_table_iter_init (&iter, self->textures);
       g_hash_table_iter_next (&iter, &number, &texture);)
    draw_cell (self, sheet, GPOINTER_TO_INT (number), texture);
  self->image = keep_art_image_new (sheet);
}

void
keep_tileset_load_collection (KeepTileset *self, KeepProfile *profile, KeepJson images)
{
  int n_cells = 0;
  int longest_side = 1;

  self->is_collection = TRUE;
  for (KeepJsonIter iter = keep_json_iter (images);
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    {
      g_autofree char *key = keep_json_dup_string (iter.key);
      const KeepTexture *texture = NULL;
      guint64 number = 0;

      if (key != NULL &&
          g_ascii_string_to_unsigned (key, 10, 0, KEEP_MOST_SHEET_TILES - 1, &number, NULL))
        texture = keep_profile_load_picture (profile, iter.value);
      else
        keep_profile_complain (profile, iter.key, _ ("This must be a number below %d"),
                               KEEP_MOST_SHEET_TILES);
      if (texture == NULL)
        continue;
      g_hash_table_insert (self->textures, GINT_TO_POINTER (number), (gpointer) texture);
      n_cells = MAX (n_cells, (int) number + 1);
      longest_side = MAX (longest_side, MAX (texture->width, texture->height));
    }
  if (n_cells > 0)
    make_sheet (self, n_cells, longest_side);
}
