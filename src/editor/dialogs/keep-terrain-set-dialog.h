#pragma once

#include "document/keep-document.h"

void keep_terrain_set_dialog_show (GtkWidget *parent, KeepDocument *document, const char *name);
