#pragma once

#include "game/keep-tile-list.h"

#define KEEP_TYPE_TILE_CHOOSER (keep_tile_chooser_get_type ())
G_DECLARE_FINAL_TYPE (KeepTileChooser, keep_tile_chooser, KEEP, TILE_CHOOSER, AdwBin)

void keep_tile_chooser_attach (KeepTileChooser *self, KeepDocument *document);
KeepTileList *keep_tile_chooser_get_list (KeepTileChooser *self);
const KeepTileset *keep_tile_chooser_get_tileset (KeepTileChooser *self);
void keep_tile_chooser_set_tile (KeepTileChooser *self, KeepTile tile);
void keep_tile_chooser_show_tile (KeepTileChooser *self, KeepTile tile);
KeepTile keep_tile_chooser_get_tile (KeepTileChooser *self);
KeepRect keep_tile_chooser_get_block (KeepTileChooser *self);
GArray *keep_tile_chooser_list_chosen (KeepTileChooser *self);
