#pragma once

#include "widgets/keep-sheet-view.h"

void keep_tile_sheet_show (KeepSheetView *view, KeepProfile *profile, const KeepTileset *tileset);
void keep_tile_sheet_set_up (KeepSheetView *view, gboolean marks_solid);
