#include "config.h"

#include "looks/keep-block-colors-private.h"
#include "profile/keep-looks-private.h"

/* A probe is a square of this share of a cell, of which so many pixels each way are looked at. */
#define PROBE_SIDE (1 / 6.0)
#define PROBE_STEPS 4
/* The same for a whole cell. */
#define CELL_STEPS 32

typedef struct
{
  double count;
  KeepMeanColor sum;
  double sum_of_squares;
} Tally;

static double
get_squared_distance (KeepMeanColor a, KeepMeanColor b)
{
  double sum = 0;

  for (int i = 0; i < 4; i++)
    sum += (a.channels[i] - b.channels[i]) * (a.channels[i] - b.channels[i]);
  return sum;
}

static void
count_color (Tally *self, KeepMeanColor color)
{
  self->count++;
  self->sum_of_squares += get_squared_distance (color, (KeepMeanColor){ 0 });
  for (int i = 0; i < 4; i++)
    self->sum.channels[i] += color.channels[i];
}

static KeepMeanColor
get_mean (const Tally *self)
{
  KeepMeanColor mean = { 0 };

  for (int i = 0; i < 4 && self->count > 0; i++)
    mean.channels[i] = self->sum.channels[i] / self->count;
  return mean;
}

/* The sum of the squared distances from the mean. */
static double
get_scatter (const Tally *self)
{
  return self->sum_of_squares -
         self->count * get_squared_distance (get_mean (self), (KeepMeanColor){ 0 });
}

/* The square's middle and its side are in cells. */
static Tally
tally_square (const KeepTileset *tileset, int cell, double x, double y, double side, int n_steps)
{
  KeepRect box =
      keep_sheet_grid_get_cell (&tileset->grid, cell % tileset->columns, cell / tileset->columns);
  const guint8 *pixels = gdk_pixbuf_read_pixels (keep_tileset_get_image (tileset));
  Tally tally = { 0 };

  for (int row = 0; row < n_steps; row++)
    for (int column = 0; column < n_steps; column++)
      {
        double across = x + side * ((column + 0.5) / n_steps - 0.5);
        double down = y + side * ((row + 0.5) / n_steps - 0.5);
        const guint8 *pixel = pixels +
                              (box.y + (gint64) (down * (double) box.height)) *
                                  gdk_pixbuf_get_rowstride (keep_tileset_get_image (tileset)) +
                              (box.x + (gint64) (across * (double) box.width)) * 4;
        double alpha = pixel[3] / 255.0;

        count_color (&tally, (KeepMeanColor){ { pixel[0] * alpha, pixel[1] * alpha,
                                                pixel[2] * alpha, pixel[3] } });
      }
  return tally;
}

/* The colour in a direction from the cell's middle: at its border for a @reach of 1. */
static KeepMeanColor
probe (const KeepTileset *tileset, int cell, int step, double reach)
{
  double distance = reach * (1 - PROBE_SIDE) / 2;
  Tally tally = tally_square (tileset, cell, 0.5 + distance * keep_mask_steps[step][0],
                              0.5 + distance * keep_mask_steps[step][1], PROBE_SIDE, PROBE_STEPS);

  return get_mean (&tally);
}

/* A picture by corners is divided through its middle. Any other fills its cell but for a rim. */
static void
count_cell (Tally sides[2], const KeepTileset *tileset, int cell, KeepAutoTileType type, int mask)
{
  gboolean is_by_corners = type == KEEP_AUTO_TILE_CORNERS || type == KEEP_AUTO_TILE_DUAL_GRID;

  for (int step = is_by_corners ? 1 : 0; step < 8; step += type == KEEP_AUTO_TILE_BLOB ? 1 : 2)
    {
      gboolean is_joined = (mask >> step & 1) != 0;

      count_color (&sides[is_joined], probe (tileset, cell, step, 1));
      count_color (&sides[is_joined || !is_by_corners],
                   probe (tileset, cell, step, is_by_corners ? 0.6 : 0.3));
    }
}

KeepBlockColors
keep_measure_block (const KeepTileset *tileset, KeepRect block, const KeepArrangement *arrangement)
{
  Tally sides[2] = { 0 };
  KeepBlockColors self;
  double between;

  for (int row = 0; row < block.height; row++)
    for (int column = 0; column < block.width; column++)
      {
        int mask = keep_arrangement_get_mask (arrangement, block, column, row);

        /* Anything may lie within a patch. */
        if (mask >= 0 && (arrangement->columns > 0 || mask != KEEP_CORNERS))
          count_cell (sides, tileset, (int) ((block.y + row) * tileset->columns + block.x + column),
                      arrangement->type, mask);
      }
  self = (KeepBlockColors){ get_mean (&sides[TRUE]), get_mean (&sides[FALSE]) };
  between = get_squared_distance (self.inside, self.outside) * sides[TRUE].count *
            sides[FALSE].count / (sides[TRUE].count + sides[FALSE].count);
  self.fit = between / (between + get_scatter (&sides[TRUE]) + get_scatter (&sides[FALSE]) + 1);
  return self;
}

/* Above 0 if the cell's border looks more like the terrain there than like what lies around it. */
double
keep_block_colors_rate_direction (const KeepBlockColors *self,
                                  const KeepTileset *tileset,
                                  int cell,
                                  guint direction)
{
  KeepMeanColor color = probe (tileset, cell, g_bit_nth_lsf (direction, -1), 1);

  return get_squared_distance (color, self->outside) - get_squared_distance (color, self->inside);
}

/* How much a cell's pixels differ from one another. */
double
keep_measure_unrest (const KeepTileset *tileset, int cell, gboolean *is_blank)
{
  Tally tally = tally_square (tileset, cell, 0.5, 0.5, 1, CELL_STEPS);

  *is_blank = tally.sum.channels[3] == 0;
  return get_scatter (&tally);
}
