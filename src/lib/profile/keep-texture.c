#include "config.h"

#include "profile/keep-texture-private.h"

static KeepPicture
cut_out (GdkPixbuf *rgba, KeepRect part)
{
  KeepPicture picture = { (int) part.width, (int) part.height,
                          g_new0 (guint32, part.width * part.height) };
  const guint8 *pixels = gdk_pixbuf_read_pixels (rgba);
  guint32 *out = picture.pixels;

  for (gint64 y = part.y; y < part.y + part.height; y++)
    for (gint64 x = part.x; x < part.x + part.width; x++)
      {
        const guint8 *pixel = pixels + y * gdk_pixbuf_get_rowstride (rgba) + x * 4;
        guint32 alpha = pixel[3];

        *out++ = alpha << 24 | ((pixel[0] * alpha + 127) / 255) << 16 |
                 ((pixel[1] * alpha + 127) / 255) << 8 | ((pixel[2] * alpha + 127) / 255);
      }
  return picture;
}

static guint32
average_square (const KeepPicture *picture, int x, int y)
{
  const guint32 *upper = picture->pixels + (gsize) y * picture->width;
  const guint32 *lower = y + 1 < picture->height ? upper + picture->width : upper;
  int right = MIN (x + 1, picture->width - 1);
  guint32 mean = 0;

  for (int shift = 0; shift < 32; shift += 8)
    {
      guint32 sum = ((upper[x] >> shift) & 255) + ((upper[right] >> shift) & 255) +
                    ((lower[x] >> shift) & 255) + ((lower[right] >> shift) & 255);

      mean |= (sum + 2) / 4 << shift;
    }
  return mean;
}

static KeepPicture
halve (const KeepPicture *picture)
{
  KeepPicture half = { (picture->width + 1) / 2, (picture->height + 1) / 2, NULL };

  half.pixels = g_new0 (guint32, (gsize) half.width * half.height);
  for (int y = 0; y < half.height; y++)
    for (int x = 0; x < half.width; x++)
      half.pixels[y * half.width + x] = average_square (picture, 2 * x, 2 * y);
  return half;
}

static gboolean
is_last (const KeepPicture *level)
{
  return level->width <= 1 && level->height <= 1;
}

/* Any thread may be the first to ask. */
static const KeepPicture *
get_levels (const KeepTexture *self)
{
  KeepPicture **known = &((KeepTexture *) self)->levels;

  if (g_once_init_enter (known))
    {
      KeepPicture *levels =
          g_new (KeepPicture, g_bit_storage (MAX (self->width, self->height)) + 1);
      KeepPicture *level = levels;

      for (*level = cut_out (keep_art_image_get_pixbuf (self->image), self->part); !is_last (level);
           level++)
        level[1] = halve (level);
      g_once_init_leave (known, levels);
    }
  return *known;
}

/* @part lies within the image. */
KeepTexture *
keep_texture_new (KeepArtImage *image, KeepRect part)
{
  return g_memdup2 (
      &(KeepTexture){ (int) part.width, (int) part.height, keep_art_image_ref (image), part },
      sizeof (KeepTexture));
}

void
keep_texture_free (KeepTexture *self)
{
  for (KeepPicture *level = self->levels; level != NULL; level = is_last (level) ? NULL : level + 1)
    g_free (level->pixels);
  g_free (self->levels);
  keep_art_image_unref (self->image);
  g_free (self);
}

/* The smallest level that has a pixel for each of @width on the screen, or else the largest. */
const KeepPicture *
keep_texture_pick (const KeepTexture *self, double width)
{
  const KeepPicture *level = get_levels (self);

  while (!is_last (level) && level[1].width >= width)
    level++;
  return level;
}

guint32
keep_texture_get_mean (const KeepTexture *self)
{
  return keep_texture_pick (self, 0)->pixels[0];
}
