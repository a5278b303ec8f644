#pragma once

#include "base/keep-rect.h"
#include "profile/keep-art-image-private.h"

/* Pixels as cairo has them: ARGB with premultiplied alpha, in native byte order. */
typedef struct
{
  int width;
  int height;
  guint32 *pixels;
} KeepPicture;

/* A picture and its halvings, down to one pixel, so that small views do not shimmer. They are made
 * when they are first drawn, since most commands draw nothing. */
typedef struct
{
  int width;
  int height;

  /*< private >*/
  KeepArtImage *image;
  KeepRect part;
  KeepPicture *levels; /* the last has one pixel */
} KeepTexture;

KeepTexture *keep_texture_new (KeepArtImage *image, KeepRect part);
void keep_texture_free (KeepTexture *self);
const KeepPicture *keep_texture_pick (const KeepTexture *self, double width);
guint32 keep_texture_get_mean (const KeepTexture *self);
