/* `one ground`, `islands`, `flat` and `empty`: turf over dirt over stone, in four outlines. */

#include "config.h"

#include "terrain/keep-land-private.h"

#define SURFACE_ROW 4
#define ISLAND_BAND 56

/* The fields of an outline. */
enum
{
  ROLLS,
  CRAGS,
  DRIFTS
};

static void
fill_soil (const KeepStrip *strip)
{
  static const KeepNoise layers = { 10, 4, 3, 2, 128 };
  static const KeepNoise veins = { 11, 3, 2, 1, 0 };
  gint32 layer[KEEP_LANES];
  gint32 vein[KEEP_LANES];
  gint32 depths[KEEP_LANES];
  gint32 columns = strip->row.columns;
  guint32 *tiles = strip->tiles;

  keep_strip_sample (strip, &layers, layer);
  keep_strip_sample (strip, &veins, vein);
  for (gint32 i = 0; i < columns; i++)
    depths[i] = MIN (strip->row.y - strip->columns[i].ground.top, 64);

    /* Each choice overrides the earlier ones, so that the loop has no branch and can use
     * vectors. */
#pragma omp simd
  for (gint32 i = 0; i < columns; i++)
    {
      gint32 depth = depths[i];
      gint32 tile = layer[i] > 900 ? TILE_CLAY : TILE_STONE;
      gint32 metal = depth > 14 ? TILE_GOLD : TILE_COPPER;

      tile = depth > 16 + (layer[i] >> 8) ? TILE_SLATE : tile;
      tile = vein[i] < -1450 ? metal : tile;
      tile = vein[i] > 1350 ? TILE_COAL : tile;
      tile = depth < MAX (2, 4 + (layer[i] >> 9)) ? TILE_DIRT : tile;
      tiles[i] = depth == 0 ? TILE_GRASS : tile;
    }
}

static KeepGround
shape_landmass (const KeepWorld *world, gint32 x, gint32 band, const gint32 *fields)
{
  gint32 from_edge = MIN (CLAMP (x, 0, 64), world->width - 1 - CLAMP (x, 0, world->width));
  /* The first stretch is level, for a homestead. */
  gint32 wildness = CLAMP (x, 28, 44) - 28;
  gint32 roll = (fields[ROLLS] + 600) * wildness;
  gint32 body = MIN (world->height, 4096) / 2;
  gint32 thickness;
  gint32 top;

  if (from_edge < 1)
    return (KeepGround){ 0, 0 };

  top = SURFACE_ROW + CLAMP (roll >> 13, -2, 4) + MAX (0, 3 - from_edge);
  thickness = MIN (body, 2 + from_edge * (body + 16) / 48);
  thickness += (fields[CRAGS] * MIN (thickness, 24)) >> 13;
  return (KeepGround){ top, top + thickness };
}

static KeepGround
shape_island (const KeepWorld *world, gint32 x, gint32 band, const gint32 *fields)
{
  gint32 last_band = MAX (0, (world->height - KEEP_FLOOR_DEPTH) / ISLAND_BAND - 1);

  gint32 bulk;
  gint32 top;
  gint32 thickness;

  if (band < 0 || band > last_band)
    return (KeepGround){ 0, 0 };
  bulk = MIN (fields[ROLLS] + 240,
              MIN (CLAMP (x, 0, 64), CLAMP (world->width - 1 - CLAMP (x, 0, world->width), 0, 64)) *
                  80);
  if (bulk <= 0)
    return (KeepGround){ 0, 0 };

  top = 23 + CLAMP (fields[DRIFTS] >> 7, -11, 9) - MIN (bulk >> 8, 3);
  thickness = 2 + MIN (bulk, 400) / 50 + bulk / 110;
  thickness += (fields[CRAGS] * thickness) >> 13;
  return (KeepGround){ band * ISLAND_BAND + top,
                       band * ISLAND_BAND + MIN (top + thickness, ISLAND_BAND) };
}

static KeepGround
shape_level_ground (const KeepWorld *world, gint32 x, gint32 band, const gint32 *fields)
{
  return (KeepGround){ SURFACE_ROW, G_MAXINT32 };
}

static void
fill_level_ground (const KeepStrip *strip)
{
  gint32 depth = strip->row.y - SURFACE_ROW;
  guint32 below = depth < 4 ? TILE_DIRT : TILE_STONE;

  for (gint32 i = 0; i < strip->row.columns; i++)
    strip->tiles[i] = depth == 0 ? TILE_GRASS : below;
}

const KeepLandscape keep_one_ground = {
  .info = { "one ground", KEEP_GENERATOR_STAMP, KEEP_VIEW_SIDE, "lava", 256, 48,
            keep_side_view_layers },
  .has_plants = TRUE,
  .outline = { [ROLLS] = { 12, 5, 5, 2, 80 }, [CRAGS] = { 13, 5, 5, 4, 170 } },
  .shape_ground = shape_landmass,
  .fill = fill_soil,
};

const KeepLandscape keep_islands = {
  .info = { "islands", KEEP_GENERATOR_STAMP, KEEP_VIEW_SIDE, "water", 640, 240,
            keep_side_view_layers },
  .band_height = ISLAND_BAND,
  .has_plants = TRUE,
  .outline = { [ROLLS] = { 14, 6, 6, 2, 70 },
               [CRAGS] = { 16, 3, 3, 2, 200 },
               [DRIFTS] = { 15, 7, 7, 3, 100 } },
  .shape_ground = shape_island,
  .fill = fill_soil,
};

const KeepLandscape keep_flat = {
  .info = { "flat", KEEP_GENERATOR_STAMP, KEEP_VIEW_SIDE, "bedrock", 256, 64,
            keep_side_view_layers },
  .shape_ground = shape_level_ground,
  .fill = fill_level_ground,
};

const KeepLandscape keep_empty = {
  .info = { "empty", KEEP_GENERATOR_STAMP, KEEP_VIEW_UNKNOWN, "none", 256, 256 },
};
