#pragma once

#include "widgets/keep-sheet-view.h"

#define KEEP_TYPE_TERRAIN_SHEET (keep_terrain_sheet_get_type ())
G_DECLARE_FINAL_TYPE (KeepTerrainSheet, keep_terrain_sheet, KEEP, TERRAIN_SHEET, AdwBin)

void keep_terrain_sheet_show (KeepTerrainSheet *self,
                              KeepTerrainMarking *marking,
                              KeepProfile *profile,
                              const KeepTileset *tileset);
void keep_terrain_sheet_set_terrain (KeepTerrainSheet *self, guint terrain);
KeepSheetView *keep_terrain_sheet_get_view (KeepTerrainSheet *self);
KeepTile keep_terrain_sheet_get_tile (KeepTerrainSheet *self);
