/* A tile's look at one scale. Each pixel takes one texel of each of its pictures, with no smoothing
 * between them, which keeps every zoom crisp and lets pieces of a view join exactly. */

#pragma once

#include "looks/keep-look-finder-private.h"
#include "render/keep-render-private.h"

/* In 256ths. */
#define KEEP_TINT 44

typedef struct
{
  KeepTile tile;
  const KeepPicture *picture; /* NULL for a plain colour */
  guint32 color;
  guint32 tint;
  guint8 flip_x;
  guint8 flip_y;
  guint8 flip_diagonal;
  guint8 flags; /* the KeepSampleFlags that it gives as an edit */
  gint8 dx;     /* in half cells */
  gint8 dy;
  guint8 n_parts; /* if not 0, it stands for that many others */
} KeepScaledLook;

KeepScaledLook
keep_scale_look (KeepProfile *profile, KeepTile tile, KeepTileLook look, double scale);
KeepScaledLook keep_scale_placed_picture (const KeepPlacedPicture *part,
                                          double scale,
                                          guint32 time,
                                          guint32 *time_left);
void keep_draw_look (KeepProfile *profile,
                     const KeepCellLook *look,
                     guint32 time,
                     int width,
                     int height,
                     guint32 *pixels);
cairo_surface_t *
keep_render_look (KeepProfile *profile, const KeepCellLook *look, guint32 time, int size);

static inline guint32
keep_apply_tint (guint32 color, guint32 tint)
{
  return tint == 0 ? color
                   : (color & 0xff000000) | ((keep_fade (color, 256 - KEEP_TINT) +
                                              keep_fade (tint, (color >> 24) * KEEP_TINT >> 8)) &
                                             0xffffff);
}

/* @u and @v are 65536ths of the cell. As in Tiled, the diagonal flip comes first; sampling undoes
 * them in reverse. */
static inline guint32
keep_scaled_look_sample (const KeepScaledLook *self, guint32 u, guint32 v)
{
  const KeepPicture *picture = self->picture;
  guint32 across = self->flip_x ? 0xffff - u : u;
  guint32 down = self->flip_y ? 0xffff - v : v;

  if (picture == NULL)
    return self->color;
  u = self->flip_diagonal ? down : across;
  v = self->flip_diagonal ? across : down;
  return keep_apply_tint (
      picture->pixels[(v * picture->height >> 16) * picture->width + (u * picture->width >> 16)],
      self->tint);
}

/* @parts are back to front. */
static inline guint32
keep_scaled_look_sample_parts (const KeepScaledLook *parts, guint n_parts, guint32 u, guint32 v)
{
  guint32 color = 0;

  for (const KeepScaledLook *part = parts + n_parts; part-- > parts && color < 0xff000000;)
    {
      guint32 across = u - (guint32) (part->dx * 0x8000);
      guint32 down = v - (guint32) (part->dy * 0x8000);

      if ((across | down) <= 0xffff)
        {
          guint32 under = keep_scaled_look_sample (part, across, down);

          color = color == 0 ? under : keep_over (color, under);
        }
    }
  return color;
}
