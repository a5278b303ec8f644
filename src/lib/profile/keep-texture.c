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

        *out++ = alpha << 24 | (pixel[0] * alpha / 255) << 16 | (pixel[1] * alpha / 255) << 8 |
                 (pixel[2] * alpha / 255);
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

/* @part lies within the image, which has an alpha channel. */
KeepTexture *
keep_texture_new (GdkPixbuf *rgba, KeepRect part)
{
  KeepTexture *self = g_new0 (KeepTexture, 1);
  KeepPicture *level = self->levels;

  for (*level = cut_out (rgba, part); level->width > 1 || level->height > 1; level++)
    level[1] = halve (level);
  self->n_levels = (int) (level - self->levels) + 1;
  return self;
}

void
keep_texture_free (KeepTexture *self)
{
  for (int i = 0; i < self->n_levels; i++)
    g_free (self->levels[i].pixels);
  g_free (self);
}

/* The smallest level that has a pixel for each of @width on the screen. */
const KeepPicture *
keep_texture_pick (const KeepTexture *self, double width)
{
  int level = 0;

  while (level + 1 < self->n_levels && self->levels[level + 1].width >= width)
    level++;
  return &self->levels[level];
}

guint32
keep_texture_get_mean (const KeepTexture *self)
{
  return self->levels[self->n_levels - 1].pixels[0];
}
