#pragma once

#include "document/keep-document.h"

typedef void (*KeepTilesetAddedFunc) (gpointer owner, const char *name);

gboolean keep_file_is_image (GFile *file);
void keep_tileset_dialog_add (GtkWidget *owner,
                              KeepDocument *document,
                              GFile *image,
                              KeepTilesetAddedFunc func);
void
keep_tileset_dialog_choose (GtkWidget *owner, KeepDocument *document, KeepTilesetAddedFunc func);
void keep_tileset_dialog_change (GtkWidget *owner, KeepDocument *document, const char *name);
