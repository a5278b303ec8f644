#pragma once

#include "document/keep-document.h"

#define KEEP_TYPE_LAYER_ROW (keep_layer_row_get_type ())
G_DECLARE_FINAL_TYPE (KeepLayerRow, keep_layer_row, KEEP, LAYER_ROW, GtkListBoxRow)

GtkWidget *keep_layer_row_new (KeepDocument *document);
void keep_layer_row_show (KeepLayerRow *self, const KeepLayerInfo *info, gboolean is_folded);
KeepLayer keep_layer_row_get_layer (KeepLayerRow *self);
