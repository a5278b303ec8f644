#pragma once

#include "document/keep-document.h"

/* On failure the dialog stays open, and shows the error. */
typedef gboolean (*KeepBlockChosenFunc) (gpointer owner,
                                         const KeepTileset *tileset,
                                         KeepRect block,
                                         GError **error);

void keep_cell_dialog_show (GtkWidget *owner,
                            KeepDocument *document,
                            gboolean picks_blocks,
                            KeepJson look,
                            KeepBlockChosenFunc func);
char *keep_describe_look (KeepJson look);
