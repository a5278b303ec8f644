#pragma once

#include "document/keep-document.h"

#define KEEP_TYPE_TILE_LIST (keep_tile_list_get_type ())
G_DECLARE_FINAL_TYPE (KeepTileList, keep_tile_list, KEEP, TILE_LIST, GObject)

KeepTileList *keep_tile_list_new (KeepDocument *document);
const GArray *keep_tile_list_get_tiles (KeepTileList *self);
void keep_tile_list_add (KeepTileList *self, KeepTile tile);
gboolean keep_tile_list_has_only_guesses (KeepTileList *self);
