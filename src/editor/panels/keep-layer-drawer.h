#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_LAYER_DRAWER (keep_layer_drawer_get_type ())
G_DECLARE_FINAL_TYPE (KeepLayerDrawer, keep_layer_drawer, KEEP, LAYER_DRAWER, KeepPanel)
