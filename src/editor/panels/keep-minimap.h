#pragma once

#include "canvas/keep-canvas.h"
#include "panels/keep-panel.h"

#define KEEP_TYPE_MINIMAP (keep_minimap_get_type ())
G_DECLARE_FINAL_TYPE (KeepMinimap, keep_minimap, KEEP, MINIMAP, KeepPanel)

void keep_minimap_follow (KeepMinimap *self, KeepCanvas *canvas);
