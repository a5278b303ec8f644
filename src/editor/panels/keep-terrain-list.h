#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_TERRAIN_LIST (keep_terrain_list_get_type ())
G_DECLARE_FINAL_TYPE (KeepTerrainList, keep_terrain_list, KEEP, TERRAIN_LIST, KeepPanel)
