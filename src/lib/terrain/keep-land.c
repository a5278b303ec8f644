/* What all our landscapes have in common: sky, plants, trees and the floor. */

#include "config.h"

#include "terrain/keep-land-private.h"

#define SALT_TREES 1
#define SALT_PLANTS 2

/* Each run of eight columns has room for one tree, so no column needs to look further. */
static void
plant_tree (const KeepLandscape *self, const KeepWorld *world, gint32 band, KeepColumn *column)
{
  static const KeepNoise woods = { 3, 6, 6, 1, 0 };
  gint32 slot = column->x >> 3;
  guint32 luck = keep_hash (keep_seed_key (world->seed, SALT_TREES), slot, band);
  gint32 trunk = slot * 8 + 2 + (gint32) (luck & 3);
  KeepGround ground = self->find_ground (world, trunk, band);
  gint32 height = MIN (6 + (gint32) ((luck >> 2) & 3), ground.top);

  if (ground.bottom < ground.top + 4 || height < 5 ||
      keep_noise_at (&woods, world->seed, trunk, band * 37) + (gint32) (luck >> 21) < 700)
    return;

  column->tree_offset = ABS (column->x - trunk);
  column->tree_top = ground.top - height;
  column->tree_height = height;
}

static KeepColumn
survey (const KeepLandscape *self, const KeepWorld *world, gint32 x, gint32 band)
{
  KeepColumn column = { .x = x };
  guint32 luck = keep_hash (keep_seed_key (world->seed, SALT_PLANTS), x, band) & 15;

  if (self->find_ground == NULL)
    return column;
  column.ground = self->find_ground (world, x, band);
  if (!self->has_plants)
    return column;

  if (luck < 5 && column.ground.top < column.ground.bottom)
    column.plant = luck == 0 ? TILE_FLOWERS : TILE_TUFT;
  plant_tree (self, world, band, &column);
  return column;
}

static guint32
tile_in_the_open (const KeepColumn *column, gint32 y)
{
  if (column->tree_height > 0 && y >= column->tree_top &&
      y < column->tree_top + column->tree_height)
    {
      gint32 row = y - column->tree_top;
      gint32 crown = column->tree_height > 6 ? 4 : 3;

      if (row < crown && column->tree_offset <= (row == 0 || row == 3 ? 1 : 2))
        return TILE_LEAVES;
      if (column->tree_offset == 0)
        return TILE_TRUNK;
    }
  return y == column->ground.top - 1 ? column->plant : TILE_AIR;
}

static gboolean
is_in_ground (const KeepColumn *column, gint32 y)
{
  return y >= column->ground.top && y < column->ground.bottom;
}

static void
fill_from_the_side (const KeepLandscape *self, const KeepStrip *strip, guint32 floor)
{
  gint32 y = strip->row.y;
  gboolean is_floor = y >= strip->world->height - KEEP_FLOOR_DEPTH;
  gboolean has_ground = FALSE;

  for (gint32 i = 0; i < strip->row.columns; i++)
    has_ground |= is_in_ground (&strip->columns[i], y);
  if (has_ground && !is_floor)
    self->fill (strip);

  for (gint32 i = 0; i < strip->row.columns; i++)
    if (is_floor)
      strip->tiles[i] = floor;
    else if (!is_in_ground (&strip->columns[i], y))
      strip->tiles[i] = tile_in_the_open (&strip->columns[i], y);
}

/* Seen from above, the floor is what surrounds the world. */
static void
fill_from_above (const KeepLandscape *self, const KeepStrip *strip, guint32 floor)
{
  KeepRect inside = keep_rect_grow ((KeepRect){ 0, 0, strip->world->width, strip->world->height },
                                    -KEEP_FLOOR_DEPTH);

  if (keep_rect_overlaps (inside, keep_grid_get_rect (&strip->row)))
    self->fill (strip);
  for (gint32 i = 0; i < strip->row.columns; i++)
    if (!keep_rect_contains (inside, strip->columns[i].x, strip->row.y))
      strip->tiles[i] = floor == TILE_WATER ? TILE_DEEP_WATER : floor;
}

static guint32
floor_tile (const char *name)
{
  if (g_str_equal (name, "lava"))
    return TILE_LAVA;
  if (g_str_equal (name, "water"))
    return TILE_WATER;
  return g_str_equal (name, "bedrock") ? TILE_BEDROCK : TILE_AIR;
}

static gint32
advance (gint32 from, gint32 steps, gint32 stride)
{
  return (gint32) (from + (gint64) steps * stride);
}

void
keep_landscape_fill (const KeepLandscape *self,
                     KeepPath path,
                     const KeepWorld *world,
                     const KeepGrid *grid,
                     guint32 *tiles)
{
  guint32 floor = floor_tile (world->floor);
  KeepColumn columns[KEEP_LANES] = { 0 };

  for (gint32 first = 0; first < grid->columns; first += KEEP_LANES)
    {
      KeepStrip strip = { .world = world, .columns = columns, .path = path };
      gint32 surveyed_band = G_MININT32;

      strip.row = (KeepGrid){ advance (grid->x, first, grid->stride), 0, grid->stride,
                              MIN (grid->columns - first, KEEP_LANES), 1 };
      for (gint32 row = 0; row < grid->rows; row++)
        {
          gint32 y = advance (grid->y, row, grid->stride);
          gint32 band = self->band_height > 0 ? (gint32) keep_floor_div (y, self->band_height) : 0;

          for (gint32 i = 0; band != surveyed_band && i < strip.row.columns; i++)
            columns[i] = survey (self, world, advance (strip.row.x, i, grid->stride), band);
          surveyed_band = band;

          strip.row.y = y;
          strip.tiles = tiles + (gsize) row * grid->columns + first;
          if (self->info.viewpoint == KEEP_VIEW_TOP)
            fill_from_above (self, &strip, floor);
          else
            fill_from_the_side (self, &strip, floor);
        }
    }
}
