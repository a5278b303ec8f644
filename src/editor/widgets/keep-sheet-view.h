#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_SHEET_VIEW (keep_sheet_view_get_type ())
G_DECLARE_FINAL_TYPE (KeepSheetView, keep_sheet_view, KEEP, SHEET_VIEW, GtkWidget)

void keep_sheet_view_set_image (KeepSheetView *self, GdkPixbuf *image, const KeepSheetGrid *grid);
void keep_sheet_view_set_tileset (KeepSheetView *self, const KeepTileset *tileset);
void keep_sheet_view_set_color_key (KeepSheetView *self, const char *color);
void keep_sheet_view_zoom (KeepSheetView *self, int steps);

/* A block is in columns and rows, and empty if nothing is selected. */
KeepRect keep_sheet_view_get_block (KeepSheetView *self);
void keep_sheet_view_set_block (KeepSheetView *self, KeepRect block);
int keep_sheet_view_get_cell (KeepSheetView *self);
void keep_sheet_view_set_cell (KeepSheetView *self, int cell);

int keep_sheet_view_find_cell (KeepSheetView *self, double x, double y);
graphene_rect_t keep_sheet_view_get_bounds (KeepSheetView *self, KeepRect block);
KeepRect keep_sheet_view_get_visible_block (KeepSheetView *self);
