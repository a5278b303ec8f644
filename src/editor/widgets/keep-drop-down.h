#pragma once

#include "widgets/keep-editor.h"

/* Returns a square picture for the item at @position, or NULL. */
typedef cairo_surface_t *(*KeepItemPictureFunc) (gpointer data, guint position, int size);

GtkWidget *keep_new_drop_down (void);
void keep_shorten_drop_down (GtkDropDown *self);
void keep_illustrate_drop_down (GtkDropDown *self, KeepItemPictureFunc func, gpointer data);
void keep_name_drop_down (GtkDropDown *self, const char *name);
