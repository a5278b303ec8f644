/* A proposed set on a sample shape. It is drawn straight from the sheet, so it can follow a drag.
 */

#include "config.h"

#include "looks/keep-block-colors-private.h"
#include "looks/keep-set-proposal.h"
#include "profile/keep-looks-private.h"
#include "terrain/keep-noise-private.h"

#define COLUMNS 12
#define ROWS 8

/* Its rows, with “#” for the tile. It has insides, inner corners, strips and a lone tile. */
const char *const *
keep_get_set_preview_shape (void)
{
  /* clang-format off */
  static const char *const rows[ROWS + 1] = {
    "............",
    "..####....#.",
    ".######.....",
    ".##########.",
    ".##.###..#..",
    ".#####...#..",
    "..###...#...",
    "............",
  };
  /* clang-format on */

  return rows;
}

static guint
is_filled (int x, int y)
{
  return x >= 0 && x < COLUMNS && y >= 0 && y < ROWS && keep_get_set_preview_shape ()[y][x] == '#';
}

/* That of the cell, or for a dual grid that of its top left corner; -1 where nothing is drawn. */
static int
find_mask (KeepAutoTileType type, int x, int y)
{
  guint joined = 0;

  if (type == KEEP_AUTO_TILE_DUAL_GRID)
    return (int) (is_filled (x, y - 1) * KEEP_NORTH_EAST + is_filled (x, y) * KEEP_SOUTH_EAST +
                  is_filled (x - 1, y) * KEEP_SOUTH_WEST +
                  is_filled (x - 1, y - 1) * KEEP_NORTH_WEST);
  for (int i = 0; i < 8; i++)
    joined |= is_filled (x + keep_mask_steps[i][0], y + keep_mask_steps[i][1]) << i;
  joined = keep_reduce_mask (type, joined);
  /* The tile's own look stands in, which is that of the fullest mask. */
  if (type == KEEP_AUTO_TILE_CORNERS && joined == 0)
    joined = KEEP_CORNERS;
  return is_filled (x, y) ? (int) joined : -1;
}

/* -1 if the mask has no picture. */
static int
choose_cell (const GArray *pictures, int mask, guint32 hash)
{
  const KeepSetCell *cells = (const KeepSetCell *) pictures->data;
  guint32 total = 0;

  for (guint i = 0; i < pictures->len; i++)
    total += (int) cells[i].mask == mask ? cells[i].weight : 0;
  for (guint i = 0, rest = total > 0 ? hash % total : 0; i < pictures->len; i++)
    if ((int) cells[i].mask == mask)
      {
        if (rest < cells[i].weight)
          return cells[i].cell;
        rest -= cells[i].weight;
      }
  return -1;
}

static void
draw_cell (GdkPixbuf *preview, const KeepTileset *tileset, int cell, int x, int y, int side)
{
  KeepRect box =
      keep_sheet_grid_get_cell (&tileset->grid, cell % tileset->columns, cell / tileset->columns);
  g_autoptr (GdkPixbuf) picture =
      gdk_pixbuf_new_subpixbuf (keep_tileset_get_image (tileset), (int) box.x, (int) box.y,
                                (int) box.width, (int) box.height);

  gdk_pixbuf_scale (picture, preview, x, y, side, side, x, y, side / (double) box.width,
                    side / (double) box.height, GDK_INTERP_NEAREST);
}

/* Pictures by corners have their surroundings drawn in. As RGBA, and transparent for others. */
static guint32
get_ground_color (const KeepSetProposal *self)
{
  KeepAutoTileType type = self->arrangement->type;
  KeepMeanColor outside =
      keep_measure_block (self->tileset, self->block, self->arrangement).outside;
  guint32 color = 0;

  if (outside.channels[3] < 250 ||
      (type != KEEP_AUTO_TILE_DUAL_GRID && type != KEEP_AUTO_TILE_CORNERS))
    return 0;
  for (int i = 0; i < 3; i++)
    color = (color | (guint32) outside.channels[i]) << 8;
  return color | 0xff;
}

/* @cell_side is in pixels. */
GdkPixbuf *
keep_set_proposal_render_preview (const KeepSetProposal *self, int cell_side)
{
  g_autoptr (GArray) pictures = keep_set_proposal_list_pictures (self);
  GdkPixbuf *preview =
      gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, COLUMNS * cell_side, ROWS * cell_side);
  KeepAutoTileType type = self->arrangement->type;
  int shift = type == KEEP_AUTO_TILE_DUAL_GRID ? cell_side / 2 : 0;

  gdk_pixbuf_fill (preview, get_ground_color (self));
  for (int y = 1; y < ROWS; y++)
    for (int x = 1; x < COLUMNS; x++)
      {
        int cell = choose_cell (pictures, find_mask (type, x, y), keep_hash (0, x, y));

        if (cell >= 0)
          draw_cell (preview, self->tileset, cell, x * cell_side - shift, y * cell_side - shift,
                     cell_side);
      }
  return preview;
}
