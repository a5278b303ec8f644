#pragma once

#include <gtk/gtk.h>

/* Makes a square picture of a list's @item, or returns NULL. */
typedef cairo_surface_t *(*KeepListPictureFunc) (gpointer owner, gpointer item, int pixels);

#define KEEP_TYPE_LIST_PICTURE (keep_list_picture_get_type ())
G_DECLARE_FINAL_TYPE (KeepListPicture, keep_list_picture, KEEP, LIST_PICTURE, GtkWidget)

GtkWidget *
keep_list_picture_new (GtkAccessibleRole role, int size, KeepListPictureFunc func, gpointer owner);
gpointer keep_list_picture_get_item (KeepListPicture *self);
void keep_list_picture_set_item (KeepListPicture *self, gpointer item);
void keep_redraw_list_pictures (GtkWidget *list, int size);
