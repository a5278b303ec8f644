#pragma once

#include "document/keep-document.h"

const char *keep_layer_info_get_label (const KeepLayerInfo *info);
gboolean keep_document_may_read_layer (KeepDocument *self);
gboolean keep_document_may_paint (KeepDocument *self);
const KeepLayerInfo *keep_document_get_object_layer (KeepDocument *self);
gboolean keep_document_may_add_records (KeepDocument *self);
const KeepLayerInfo *keep_document_find_selections_layer (KeepDocument *self);
gboolean keep_document_stores_layers (KeepDocument *self, GError **reason);
void keep_document_set_layer_look (KeepDocument *self,
                                   const char *label,
                                   KeepLayer layer,
                                   KeepLayerLook look);
void keep_document_toggle_layer_hidden (KeepDocument *self, KeepLayer layer);
void keep_document_toggle_layer_locked (KeepDocument *self, KeepLayer layer);
