#pragma once

#include "document/keep-document.h"

gboolean keep_document_may_read_layer (KeepDocument *self);
gboolean keep_document_may_paint (KeepDocument *self);
gboolean keep_document_stores_layers (KeepDocument *self, GError **reason);
void keep_document_set_layer_look (KeepDocument *self,
                                   const char *label,
                                   KeepLayer layer,
                                   KeepLayerLook look);
