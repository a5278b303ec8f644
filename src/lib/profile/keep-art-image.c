/* Every command loads the built-in profile, and few draw anything. So our own images are decoded
 * when they are first needed. */

#include "config.h"

#include "profile/keep-art-image-private.h"

#define PNG_SIZE_OFFSET 16

struct _KeepArtImage
{
  GdkPixbuf *pixbuf;
  GBytes *png;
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
  KeepArtImage *self = keep_art_image_new (NULL);
  guint32 size[2];

  self->png = g_resources_lookup_data (resource, 0, NULL);
  memcpy (size, (const char *) g_bytes_get_data (self->png, NULL) + PNG_SIZE_OFFSET, sizeof size);
  *width = (int) GUINT32_FROM_BE (size[0]);
  *height = (int) GUINT32_FROM_BE (size[1]);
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
  g_clear_pointer (&self->png, g_bytes_unref);
}

void
keep_art_image_unref (KeepArtImage *self)
{
  g_atomic_rc_box_release_full (self, clear_image);
}

/* The type is named, since telling it needs a MIME database that a server may lack. */
static GdkPixbuf *
decode (GBytes *png)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type ("png", NULL);

  gdk_pixbuf_loader_write_bytes (loader, png, NULL);
  gdk_pixbuf_loader_close (loader, NULL);
  return g_object_ref (gdk_pixbuf_loader_get_pixbuf (loader));
}

/* Any thread may be the first to ask. */
GdkPixbuf *
keep_art_image_get_pixbuf (KeepArtImage *self)
{
  if (g_once_init_enter (&self->pixbuf))
    g_once_init_leave (&self->pixbuf, decode (self->png));
  return self->pixbuf;
}
