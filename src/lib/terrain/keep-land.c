/* What all our landscapes have in common: sky, plants, trees, the floor and the backdrop. */

#include "config.h"

#include "terrain/keep-land-private.h"

#define SALT_TREES 1
#define SALT_PLANTS 2
#define SALT_WALLS 4

/* The backdrop is dirt to this depth, or one more. */
#define DIRT_WALL_DEPTH 4

const char *const keep_side_view_layers[] = { KEEP_BACKDROP_LAYER_ID, NULL };

static gint32
advance (gint32 from, gint32 steps, gint32 stride)
{
  return (gint32) (from + (gint64) steps * stride);
}

/* The row of noise for a band's outline. The rows lie far enough apart that no band resembles its
 * neighbour. */
static gint32
get_outline_row (gint32 band)
{
  return (band & 0xfffff) * 333;
}

/* Finds the ground in one column. The landscape must have an outline. */
KeepGround
keep_landscape_find_ground (const KeepLandscape *self,
                            const KeepWorld *world,
                            gint32 x,
                            gint32 band)
{
  gint32 fields[KEEP_OUTLINE_FIELDS] = { 0 };

  g_assert (self->shape_ground != NULL);
  for (int i = 0; i < KEEP_OUTLINE_FIELDS && self->outline[i].octaves > 0; i++)
    fields[i] = keep_noise_at (&self->outline[i], world->seed, x, get_outline_row (band));
  return self->shape_ground (world, x, band, fields);
}

typedef struct
{
  gint32 trunk;
  gint32 top;
  gint32 height; /* 0 for none */
} Tree;

/* Each run of eight columns has room for one tree, so no column needs to look further. */
static Tree
find_tree (const KeepLandscape *self, const KeepWorld *world, gint32 slot, gint32 band)
{
  static const KeepNoise woods = { 3, 6, 6, 1, 0 };
  guint32 luck = keep_hash (keep_seed_key (world->seed, SALT_TREES), slot, band);
  gint32 trunk = slot * 8 + 2 + (gint32) (luck & 3);
  KeepGround ground;
  gint32 height;

  if (keep_noise_at (&woods, world->seed, trunk, band * 37) + (gint32) (luck >> 21) < 700)
    return (Tree){ trunk };
  ground = keep_landscape_find_ground (self, world, trunk, band);
  height = MIN (6 + (gint32) ((luck >> 2) & 3), ground.top);
  return ground.bottom < ground.top + 4 || height < 5
             ? (Tree){ trunk }
             : (Tree){ trunk, ground.top - height, height };
}

/* The rows between which a strip's columns have anything but sky, and anything but ground. */
typedef struct
{
  KeepGround inhabited;
  KeepGround solid;
} Skyline;

static void
widen (KeepGround *rows, gint32 top, gint32 bottom)
{
  *rows = (KeepGround){ MIN (rows->top, top), MAX (rows->bottom, bottom) };
}

static Skyline
survey (const KeepLandscape *self, const KeepStrip *strip, gint32 band, KeepColumn *columns)
{
  guint32 key = keep_seed_key (strip->world->seed, SALT_PLANTS);
  gint32 fields[KEEP_OUTLINE_FIELDS][KEEP_LANES];
  Skyline skyline = { { G_MAXINT32, G_MININT32 }, { G_MININT32, G_MAXINT32 } };
  KeepStrip outline = *strip;
  Tree tree = { 0 };

  outline.row.y = get_outline_row (band);
  for (int i = 0; i < KEEP_OUTLINE_FIELDS; i++)
    keep_strip_sample (&outline, &self->outline[i], fields[i]);

  for (gint32 i = 0; i < strip->row.columns; i++)
    {
      gint32 x = advance (strip->row.x, i, strip->row.stride);
      guint32 luck = keep_hash (key, x, band) & 15;
      KeepGround ground =
          self->shape_ground != NULL
              ? self->shape_ground (strip->world, x, band,
                                    (gint32[]){ fields[0][i], fields[1][i], fields[2][i] })
              : (KeepGround){ 0 };

      if (self->has_plants && (i == 0 || x >> 3 != tree.trunk >> 3))
        tree = find_tree (self, strip->world, x >> 3, band);
      columns[i] = (KeepColumn){ x, ground, TILE_AIR, ABS (x - tree.trunk), tree.top, tree.height };
      if (self->has_plants && luck < 5 && ground.top < ground.bottom)
        columns[i].plant = luck == 0 ? TILE_FLOWERS : TILE_TUFT;

      if (ground.top < ground.bottom)
        widen (&skyline.inhabited, ground.top - 1, ground.bottom);
      if (tree.height > 0)
        widen (&skyline.inhabited, tree.top, tree.top + tree.height);
      skyline.solid = (KeepGround){ MAX (skyline.solid.top, ground.top),
                                    MIN (skyline.solid.bottom, ground.bottom) };
    }
  return skyline;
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
is_within (KeepGround rows, gint32 y)
{
  return y >= rows.top && y < rows.bottom;
}

static void
fill_from_the_side (const KeepLandscape *self,
                    const KeepStrip *strip,
                    Skyline skyline,
                    guint32 floor)
{
  gint32 y = strip->row.y;
  gboolean is_floor = y >= strip->world->height - KEEP_FLOOR_DEPTH;
  gboolean has_ground = FALSE;

  if (is_floor || !is_within (skyline.inhabited, y))
    {
      for (gint32 i = 0; i < strip->row.columns; i++)
        strip->tiles[i] = is_floor ? floor : TILE_AIR;
      return;
    }
  for (gint32 i = 0; !has_ground && i < strip->row.columns; i++)
    has_ground = is_within (strip->columns[i].ground, y);
  if (has_ground)
    self->fill (strip);
  for (gint32 i = 0; !is_within (skyline.solid, y) && i < strip->row.columns; i++)
    if (!is_within (strip->columns[i].ground, y))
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

/* The turf has no wall behind it, so that digging it away shows sky. */
static void
fill_backdrop (const KeepStrip *strip)
{
  guint32 key = keep_seed_key (strip->world->seed, SALT_WALLS);

  for (gint32 i = 0; i < strip->row.columns; i++)
    {
      const KeepColumn *column = &strip->columns[i];
      gint64 depth = (gint64) strip->row.y - column->ground.top;

      if (depth < 1 || strip->row.y >= column->ground.bottom)
        strip->tiles[i] = TILE_AIR;
      else if (depth == DIRT_WALL_DEPTH ? keep_hash (key, column->x, 0) & 1
                                        : depth < DIRT_WALL_DEPTH)
        strip->tiles[i] = TILE_DIRT_WALL;
      else
        strip->tiles[i] = TILE_STONE_WALL;
    }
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
      Skyline skyline = { 0 };

      strip.row = (KeepGrid){ advance (grid->x, first, grid->stride), 0, grid->stride,
                              MIN (grid->columns - first, KEEP_LANES), 1 };
      for (gint32 row = 0; row < grid->rows; row++)
        {
          gint32 y = advance (grid->y, row, grid->stride);
          gint32 band = self->band_height > 0 ? (gint32) keep_floor_div (y, self->band_height) : 0;

          if (band != surveyed_band)
            skyline = survey (self, &strip, band, columns);
          surveyed_band = band;

          strip.row.y = y;
          strip.tiles = tiles + (gsize) row * grid->columns + first;
          if (grid->layer != KEEP_MAIN_LAYER)
            fill_backdrop (&strip);
          else if (self->info.viewpoint == KEEP_VIEW_TOP)
            fill_from_above (self, &strip, floor);
          else
            fill_from_the_side (self, &strip, skyline, floor);
        }
    }
}
