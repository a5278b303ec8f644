#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_MINIMAP (keep_minimap_get_type ())
G_DECLARE_FINAL_TYPE (KeepMinimap, keep_minimap, KEEP, MINIMAP, KeepPanel)
