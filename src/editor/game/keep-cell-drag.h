#pragma once

#include "canvas/keep-canvas.h"

typedef struct _KeepSheetCell KeepSheetCell;

#define KEEP_TYPE_SHEET_CELL (keep_sheet_cell_get_type ())
GType keep_sheet_cell_get_type (void);

GdkContentProvider *keep_offer_sheet_cell (const KeepTileset *tileset, int cell);
void keep_give_tile_look (KeepDocument *document, KeepTile tile, const KeepSheetCell *cell);
void keep_canvas_accept_sheet_cells (KeepCanvas *canvas);
