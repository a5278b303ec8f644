#pragma once

#include "base/keep-rect.h"

/* How an image is cut into cells. All lengths are in pixels. */
typedef struct
{
  int cell_width;
  int cell_height;
  int margin;  /* before the first column and the first row */
  int spacing; /* between two cells */
} KeepSheetGrid;

static inline int
keep_sheet_grid_count_columns (const KeepSheetGrid *self, int image_width)
{
  return MAX (0, (image_width - self->margin + self->spacing) / (self->cell_width + self->spacing));
}

static inline int
keep_sheet_grid_count_rows (const KeepSheetGrid *self, int image_height)
{
  return MAX (0,
              (image_height - self->margin + self->spacing) / (self->cell_height + self->spacing));
}

/* The pixels of one cell. */
static inline KeepRect
keep_sheet_grid_get_cell (const KeepSheetGrid *self, gint64 column, gint64 row)
{
  return (KeepRect){ self->margin + column * (self->cell_width + self->spacing),
                     self->margin + row * (self->cell_height + self->spacing), self->cell_width,
                     self->cell_height };
}

/* The pixels of a block of cells, with the spacing within it. */
static inline KeepRect
keep_sheet_grid_get_block (const KeepSheetGrid *self, KeepRect block)
{
  KeepRect pixels = keep_sheet_grid_get_cell (self, block.x, block.y);

  pixels.width += (block.width - 1) * (self->cell_width + self->spacing);
  pixels.height += (block.height - 1) * (self->cell_height + self->spacing);
  return pixels;
}
