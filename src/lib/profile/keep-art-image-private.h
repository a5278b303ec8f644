#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

/* An image with an alpha channel, which never changes. */
typedef struct _KeepArtImage KeepArtImage;

KeepArtImage *keep_art_image_new (GdkPixbuf *rgba);
KeepArtImage *keep_art_image_new_builtin (const char *resource, int *width, int *height);
KeepArtImage *keep_art_image_ref (KeepArtImage *self);
void keep_art_image_unref (KeepArtImage *self);
GdkPixbuf *keep_art_image_get_pixbuf (KeepArtImage *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepArtImage, keep_art_image_unref)
