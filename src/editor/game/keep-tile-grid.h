#pragma once

#include "document/keep-document.h"

#define KEEP_TYPE_TILE_GRID (keep_tile_grid_get_type ())
G_DECLARE_FINAL_TYPE (KeepTileGrid, keep_tile_grid, KEEP, TILE_GRID, AdwBin)

void keep_tile_grid_attach (KeepTileGrid *self, KeepDocument *document, const char *label);
void keep_tile_grid_set_tiles (KeepTileGrid *self, const GArray *tiles);
void keep_tile_grid_select (KeepTileGrid *self, KeepTile tile);
KeepTile keep_tile_grid_get_tile (KeepTileGrid *self);
void keep_tile_grid_zoom (KeepTileGrid *self, int steps);
