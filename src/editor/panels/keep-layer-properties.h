#pragma once

#include "document/keep-document.h"

#define KEEP_TYPE_LAYER_PROPERTIES (keep_layer_properties_get_type ())
G_DECLARE_FINAL_TYPE (
    KeepLayerProperties, keep_layer_properties, KEEP, LAYER_PROPERTIES, GtkPopover)

void keep_layer_properties_show (KeepLayerProperties *self, KeepDocument *document);
void keep_layer_properties_apply (KeepLayerProperties *self);
