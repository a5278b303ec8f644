#include "config.h"

#include <glib/gi18n-lib.h>

#include "looks/keep-arrangement.h"

/* clang-format off */
static const gint16 patch[] = {
   8,  40,  32,
  10, 170, 160,
   2, 130, 128,
};

static const gint16 patch_and_hole[] = {
   8,  40,  32, 162, 138,
  10, 170, 160, 168,  42,
   2, 130, 128,  -1,  -1,
};

static const gint16 box[] = {
  28, 124, 112,
  31, 255, 241,
   7, 199, 193,
};

static const gint16 box_and_hole[] = {
  28, 124, 112, 247, 223,
  31, 255, 241, 253, 127,
   7, 199, 193,  -1,  -1,
};

static const gint16 corners[] = {
   32,  10, 168,  40,
  136,  42, 170, 162,
    2, 130, 138, 160,
    0,   8,  34, 128,
};

static const gint16 strip_on_the_right[] = {
  20, 84, 80, 16,
  21, 85, 81, 17,
   5, 69, 65,  1,
   4, 68, 64,  0,
};

static const gint16 strip_on_the_left[] = {
  16, 20, 84, 80,
  17, 21, 85, 81,
   1,  5, 69, 65,
   0,  4, 68, 64,
};

static const gint16 edges_in_order[] = {
  0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85,
};

static const gint16 blob_7_by_7[] = {
   0,   4,  92, 124, 116,  80,  -1,
  16,  20,  87, 223, 241,  21,  64,
  29, 117,  85,  71, 221, 125, 112,
  31, 253, 113,  28, 127, 247, 209,
  23, 199, 213,  95, 255, 245,  81,
   5,  84,  93, 119, 215, 193,  17,
  -1,   1,   7, 197,  69,  68,  65,
};

static const gint16 blob_12_by_4[] = {
  16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112,
  17, 21, 85, 81,  29, 127, 253, 113, 31, 119,  -1, 245,
   1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241,
   0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193,
};

static const gint16 blob_11_by_5[] = {
  28, 124, 112, 16, 20, 116,  92,  80,  84, 221,  -1,
  31, 255, 241, 17, 23, 247, 223, 209, 215, 119,  -1,
   7, 199, 193,  1, 29, 253, 127, 113, 125,  93, 117,
   4,  68,  64,  0,  5, 197,  71,  65,  69,  87, 213,
  -1,  -1,  -1, -1, 21, 245,  95,  81,  85,  -1,  -1,
};

static const gint16 blob_in_order[] = {
    0,   1,   4,   5,   7,  16,  17,  20,
   21,  23,  28,  29,  31,  64,  65,  68,
   69,  71,  80,  81,  84,  85,  87,  92,
   93,  95, 112, 113, 116, 117, 119, 124,
  125, 127, 193, 197, 199, 209, 213, 215,
  221, 223, 241, 245, 247, 253, 255,  -1,
};
/* clang-format on */

/* Of two that suit a block equally, the earlier is proposed. */
static const KeepArrangement arrangements[] = {
  { N_ ("Dual Grid"), KEEP_AUTO_TILE_DUAL_GRID, 4, 4, corners },
  { N_ ("16 Corners"), KEEP_AUTO_TILE_CORNERS, 4, 4, corners },
  { N_ ("16 Edges, Strip on the Right"), KEEP_AUTO_TILE_EDGES, 4, 4, strip_on_the_right },
  { N_ ("16 Edges, Strip on the Left"), KEEP_AUTO_TILE_EDGES, 4, 4, strip_on_the_left },
  { N_ ("16 Edges, in Order"), KEEP_AUTO_TILE_EDGES, 4, 4, edges_in_order },
  { N_ ("16 Edges, in Order"), KEEP_AUTO_TILE_EDGES, 16, 1, edges_in_order },
  { N_ ("47-Tile Blob"), KEEP_AUTO_TILE_BLOB, 7, 7, blob_7_by_7 },
  { N_ ("47-Tile Blob"), KEEP_AUTO_TILE_BLOB, 12, 4, blob_12_by_4 },
  { N_ ("47-Tile Blob"), KEEP_AUTO_TILE_BLOB, 11, 5, blob_11_by_5 },
  { N_ ("47-Tile Blob, in Order"), KEEP_AUTO_TILE_BLOB, 8, 6, blob_in_order },
  { N_ ("Patch and Hole"), KEEP_AUTO_TILE_DUAL_GRID, 5, 3, patch_and_hole },
  { N_ ("Box and Hole"), KEEP_AUTO_TILE_BLOB, 5, 3, box_and_hole },
  { N_ ("Patch"), KEEP_AUTO_TILE_DUAL_GRID, 0, 0, patch },
  { N_ ("Box"), KEEP_AUTO_TILE_BLOB, 3, 3, box },
};

const KeepArrangement *
keep_get_arrangements (guint *n_arrangements)
{
  *n_arrangements = G_N_ELEMENTS (arrangements);
  return arrangements;
}

gboolean
keep_arrangement_fits (const KeepArrangement *self, KeepRect block)
{
  if (self->columns > 0)
    return block.width == self->columns && block.height == self->rows;
  return MIN (block.width, block.height) >= 3 &&
         MAX (block.width, block.height) <= KEEP_MOST_PATCH_SIDE;
}

/* 0 for the first, 2 for the last, and 1 for those between. */
static int
get_third (int index, gint64 length)
{
  return (index > 0) + (index == length - 1);
}

/* @column and @row count from the block's corner. All that lies within a patch's border is full. */
int
keep_arrangement_get_mask (const KeepArrangement *self, KeepRect block, int column, int row)
{
  if (self->columns > 0)
    return self->masks[row * self->columns + column];
  return self->masks[get_third (row, block.height) * 3 + get_third (column, block.width)];
}
