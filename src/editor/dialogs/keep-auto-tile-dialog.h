#pragma once

#include "document/keep-document.h"

void keep_auto_tile_dialog_show (GtkWidget *parent, KeepDocument *document, const char *tileset);
