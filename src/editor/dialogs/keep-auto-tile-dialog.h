#pragma once

#include "document/keep-document.h"

typedef void (*KeepAutoTileAddedFunc) (gpointer owner, const char *name);

void keep_auto_tile_dialog_show (GtkWidget *owner,
                                 KeepDocument *document,
                                 const char *tileset,
                                 KeepAutoTileAddedFunc func);
