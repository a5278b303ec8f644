/* Every command loads the built-in profile, and few draw anything. So our own images are decoded
 * when they are first needed. */

#include "config.h"

#include "profile/keep-art-image-private.h"

#define PNG_SIZE_OFFSET 16

struct _KeepArtImage
{
  GdkPixbuf *pixbuf;
  char *resource;
};

/* Takes @rgba. */
KeepArtImage *
keep_art_image_new (GdkPixbuf *rgba)
{
  KeepArtImage *self = g_atomic_rc_box_new0 (KeepArtImage);

  self->pixbuf = rgba;
  return self;
}

/* @resource is a PNG with an alpha channel. */
KeepArtImage *
keep_art_image_new_builtin (const char *resource, int *width, int *height)
{
  g_autoptr (GBytes) png = g_resources_lookup_data (resource, 0, NULL);
  KeepArtImage *self = keep_art_image_new (NULL);
  guint32 size[2];

  memcpy (size, (const char *) g_bytes_get_data (png, NULL) + PNG_SIZE_OFFSET, sizeof size);
  *width = (int) GUINT32_FROM_BE (size[0]);
  *height = (int) GUINT32_FROM_BE (size[1]);
  self->resource = g_strdup (resource);
  return self;
}

KeepArtImage *
keep_art_image_ref (KeepArtImage *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_image (gpointer data)
{
  KeepArtImage *self = data;

  g_clear_object (&self->pixbuf);
  g_free (self->resource);
}

void
keep_art_image_unref (KeepArtImage *self)
{
  g_atomic_rc_box_release_full (self, clear_image);
}

/* Any thread may be the first to ask. */
GdkPixbuf *
keep_art_image_get_pixbuf (KeepArtImage *self)
{
  if (g_once_init_enter (&self->pixbuf))
    g_once_init_leave (&self->pixbuf, gdk_pixbuf_new_from_resource (self->resource, NULL));
  return self->pixbuf;
}
