#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_LAYER_LIST (keep_layer_list_get_type ())
G_DECLARE_FINAL_TYPE (KeepLayerList, keep_layer_list, KEEP, LAYER_LIST, KeepPanel)

void keep_layer_list_apply (KeepLayerList *self);
