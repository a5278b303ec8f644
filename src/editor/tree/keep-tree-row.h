#pragma once

#include "document/keep-document.h"

#define KEEP_TYPE_TREE_ROW (keep_tree_row_get_type ())
G_DECLARE_FINAL_TYPE (KeepTreeRow, keep_tree_row, KEEP, TREE_ROW, GtkBox)

GtkWidget *keep_tree_row_new (KeepDocument *document);
void keep_tree_row_show (KeepTreeRow *self, const KeepTreeLine *line);
