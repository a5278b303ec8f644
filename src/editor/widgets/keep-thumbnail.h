#pragma once

#include "widgets/keep-editor.h"

GdkTexture *keep_surface_to_texture (cairo_surface_t *surface);
KeepShowFlags keep_get_theme_flags (void);

void keep_thumbnail_fill (GtkPicture *picture, KeepSnapshot *snapshot, KeepRect cells);
