#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_PALETTE (keep_palette_get_type ())
G_DECLARE_FINAL_TYPE (KeepPalette, keep_palette, KEEP, PALETTE, KeepPanel)
