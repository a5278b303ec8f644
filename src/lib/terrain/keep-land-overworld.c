/* `overworld`: continents from above, with shores, rivers, plains, forests and ranges. */

#include "config.h"

#include "terrain/keep-land-private.h"

#define SALT_SCATTER 30

typedef struct
{
  gint32 land[KEEP_LANES];
  gint32 ridge[KEEP_LANES];
  gint32 river[KEEP_LANES];
  gint32 rain[KEEP_LANES];
  gint32 patch[KEEP_LANES];
} Fields;

/* Continents are about a quarter of the world across, whatever its size. */
static int
continent_shift (const KeepWorld *world)
{
  int shift = (int) g_bit_storage (MIN (world->width, world->height)) - 2;

  return CLAMP (shift, 7, 12);
}

static void
sample_fields (const KeepStrip *strip, int shift, Fields *fields)
{
  keep_strip_sample (strip, &(KeepNoise){ 31, shift, shift, shift - 3, 140 }, fields->land);
  keep_strip_sample (strip, &(KeepNoise){ 32, shift, shift, MIN (shift - 3, 7), 140 },
                     fields->ridge);
  keep_strip_sample (strip, &(KeepNoise){ 33, shift - 1, shift - 1, MIN (shift - 4, 6), 120 },
                     fields->river);
  keep_strip_sample (strip, &(KeepNoise){ 34, shift - 1, shift - 1, MIN (shift - 4, 6), 160 },
                     fields->rain);
  keep_strip_sample (strip, &(KeepNoise){ 35, 5, 5, 3, 150 }, fields->patch);
}

/* From 256 in the homeland down to 0 at @radius from it. */
static gint32
nearness_to_home (const KeepWorld *world, gint32 x, gint32 y, gint32 radius)
{
  gint32 dx = (CLAMP (x, 0, 4096) - MIN (world->width / 2, KEEP_HOMELAND_X)) * 256 / radius;
  gint32 dy = (CLAMP (y, 0, 4096) - MIN (world->height / 2, KEEP_HOMELAND_Y)) * 256 / radius;
  gint32 nearness;

  if (ABS (dx) >= 256 || ABS (dy) >= 256)
    return 0;
  nearness = MAX (0, 256 - ((dx * dx + dy * dy) >> 8));
  return (nearness * nearness) >> 8;
}

static guint32
pick_growth (gint32 height, gint32 rain, gint32 patch, guint32 luck)
{
  gint32 lushness = rain + (patch >> 2) + (gint32) (luck & 255);

  if (lushness > 450 || patch + (gint32) (luck & 511) > 1750 || (luck >> 25) == 0)
    return height + (gint32) (luck & 127) > 1150 ? TILE_PINES : TILE_FOREST;
  if (lushness < -1450)
    return TILE_BEACH;
  if (lushness < -700)
    return TILE_STEPPE;
  return patch < -700 && (luck & 0x3000) == 0 ? TILE_BLOSSOMS : TILE_MEADOW;
}

static guint32
pick_tile (const Fields *fields, gint32 i, int shift, gint32 home, guint32 luck)
{
  gint32 patch = fields->patch[i];
  gint32 land = fields->land[i] + 200 + (patch >> (shift - 5));
  gint32 shore = 40 + (12 - shift) * 20;
  gint32 river;
  gint32 height;

  land += ((500 - land) * home) >> 8;
  if (land < 0)
    return land < -300 ? TILE_DEEP_WATER : TILE_WATER;

  /* Ranges rise inland, along the lines where one field is near zero. */
  height = land +
           ((MAX (0, 700 - ABS (fields->ridge[i])) * CLAMP (land - 250 - home, 0, 600)) >> 8) +
           (patch >> 4);
  /* Rivers run where another noise field is near zero, and narrow as they climb. */
  river = ABS (fields->river[i] + (patch >> (shift - 4))) + (home >> 1) -
          ((1900 - height) * (14 - shift) >> 7);
  if (river < 0)
    return TILE_WATER;
  if (land < shore || (river < 13 - shift && height < 900))
    return TILE_BEACH;
  if (height > 2750)
    return TILE_SNOW;
  if (height > 1850)
    return height + (gint32) (luck & 127) > 2200 ? TILE_MOUNTAIN : TILE_SCREE;
  return pick_growth (height, fields->rain[i] - (((fields->rain[i] + 100) * home) >> 8), patch,
                      luck);
}

static void
fill_continents (const KeepStrip *strip)
{
  int shift = continent_shift (strip->world);
  guint32 key = keep_seed_key (strip->world->seed, SALT_SCATTER);
  Fields fields;

  sample_fields (strip, shift, &fields);
  for (gint32 i = 0; i < strip->row.columns; i++)
    {
      gint32 x = strip->columns[i].x;
      gint32 home = nearness_to_home (strip->world, x, strip->row.y, 1 << (shift - 1));

      strip->tiles[i] = pick_tile (&fields, i, shift, home, keep_hash (key, x, strip->row.y));
    }
}

const KeepLandscape keep_overworld = {
  .info = { "overworld", KEEP_GENERATOR_STAMP, KEEP_VIEW_TOP, "water", 20480, 20480 },
  .fill = fill_continents,
};
