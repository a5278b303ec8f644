#include "config.h"

#include "render/keep-scaled-look-private.h"

KeepScaledLook
keep_scale_look (KeepProfile *profile, KeepTile tile, KeepTileLook look, double scale)
{
  guint32 bits = keep_tile_is_text (tile) ? 0 : (guint32) tile;
  gboolean has_picture = look.texture != NULL && scale >= KEEP_LEAST_SCALE_FOR_TEXTURES;

  return (KeepScaledLook){ tile,
                           has_picture ? keep_texture_pick (look.texture, scale) : NULL,
                           keep_apply_tint (look.color, look.tint),
                           look.tint,
                           (bits & profile->flip_x) != 0,
                           (bits & profile->flip_y) != 0,
                           (bits & profile->flip_diagonal) != 0 };
}

/* @part has a picture. The times are as in keep_tile_picture_get_frame(). */
KeepScaledLook
keep_scale_placed_picture (const KeepPlacedPicture *part,
                           double scale,
                           guint32 time,
                           guint32 *time_left)
{
  const KeepTileFrame *frame = keep_tile_picture_get_frame (part->picture, time, time_left);

  return (KeepScaledLook){ part->tile,
                           keep_texture_pick (frame->texture, scale),
                           .flip_x = part->flip_x,
                           .flip_y = part->flip_y,
                           .flip_diagonal = part->flip_diagonal,
                           .dx = part->dx,
                           .dy = part->dy };
}

/* Draws @part under what is there. @columns has the middle of each, in 65536ths of the cell. */
static void
draw_under (KeepScaledLook part, const guint32 *columns, int width, int height, guint32 *pixels)
{
  int left = part.dx > 0 ? width / 2 : 0;
  int right = part.dx < 0 ? width / 2 : width;

  for (int y = 0; y < height; y++, pixels += width)
    {
      guint32 down = (2 * y + 1) * 0x8000 / height - part.dy * 0x8000;

      for (int x = left; down <= 0xffff && x < right; x++)
        if (pixels[x] < 0xff000000)
          {
            guint32 under = keep_scaled_look_sample (&part, columns[x] - part.dx * 0x8000, down);

            pixels[x] = pixels[x] == 0 ? under : keep_over (pixels[x], under);
          }
    }
}

/* Fills @pixels, row by row, with a look as it is at @time. */
void
keep_draw_look (KeepProfile *profile,
                const KeepCellLook *look,
                guint32 time,
                int width,
                int height,
                guint32 *pixels)
{
  g_autofree guint32 *columns = g_new (guint32, width);

  for (int x = 0; x < width; x++)
    columns[x] = (2 * x + 1) * 0x8000 / width;
  memset (pixels, 0, (gsize) width * height * sizeof *pixels);
  for (guint i = look->n_parts; i-- > 0;)
    {
      KeepTile tile = look->parts[i].tile;

      draw_under (look->parts[i].picture != NULL
                      ? keep_scale_placed_picture (&look->parts[i], width, time, NULL)
                      : keep_scale_look (profile, tile,
                                         keep_profile_find_look (profile, KEEP_MAIN_LAYER, tile),
                                         width),
                  columns, width, height, pixels);
    }
}

/* A square picture of one cell. */
cairo_surface_t *
keep_render_look (KeepProfile *profile, const KeepCellLook *look, guint32 time, int size)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size, size);

  keep_draw_look (profile, look, time, size, size,
                  (guint32 *) cairo_image_surface_get_data (surface));
  cairo_surface_mark_dirty (surface);
  return surface;
}

/**
 * keep_render_tile:
 *
 * Returns: (transfer full): a square picture of one tile, for a palette
 */
cairo_surface_t *
keep_render_tile (KeepProfile *profile, KeepTile tile, int size)
{
  return keep_render_look (profile, &(KeepCellLook){ 1, { { NULL, tile } } }, 0, size);
}
