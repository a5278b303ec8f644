/* `caves`: hills over strata, hollowed by tunnels and caverns with pools and ore. */

#include "config.h"

#include "terrain/keep-land-private.h"

#define SALT_STRATA 20
/* Every 64 rows there is a water table, at this row of them. */
#define WATER_TABLE 36

typedef struct
{
  gint32 fold[KEEP_LANES];
  gint32 region[KEEP_LANES];
  gint32 cavern[KEEP_LANES];
  gint32 tunnel[KEEP_LANES];
  gint32 vein[KEEP_LANES];
  gint32 pool[KEEP_LANES];
} Fields;

static KeepGround
shape_hills (const KeepWorld *world, gint32 x, gint32 band, const gint32 *fields)
{
  gint32 sky = CLAMP (world->height / 7, 12, 192);

  return (KeepGround){ sky + ((CLAMP (fields[0], -3000, 3000) * sky) >> 12), G_MAXINT32 };
}

static void
sample_fields (const KeepStrip *strip, Fields *fields)
{
  static const KeepNoise folds = { 22, 10, 9, 7, 125 };
  static const KeepNoise regions = { 23, 11, 10, 3, 150 };
  static const KeepNoise caverns = { 24, 8, 7, 6, 150 };
  static const KeepNoise tunnels = { 25, 7, 6, 3, 110 };
  static const KeepNoise veins = { 26, 3, 3, 2, 110 };
  static const KeepNoise pools = { 27, 7, 5, 2, 80 };
  KeepGrid table = strip->row;

  table.y &= ~63;
  keep_strip_sample (strip, &folds, fields->fold);
  keep_strip_sample (strip, &regions, fields->region);
  keep_strip_sample (strip, &caverns, fields->cavern);
  keep_strip_sample (strip, &tunnels, fields->tunnel);
  keep_strip_sample (strip, &veins, fields->vein);
  keep_noise_row (&pools, strip->path, strip->world->seed, &table, fields->pool);
}

/* Strata thicken with the world, so that they still show when all of it is in view. */
static guint32
pick_rock (const KeepWorld *world, guint32 key, gint32 y, gint32 fold)
{
  static const guint32 rocks[] = { TILE_STONE, TILE_SANDSTONE, TILE_STONE,
                                   TILE_CLAY,  TILE_STONE,     TILE_SLATE };
  gint32 thickness = CLAMP (world->height / 20, 12, 640);
  gint32 level = MAX (0, y + ((fold * thickness) >> 11));
  gint32 stratum = level / thickness;
  guint32 rock = rocks[(stratum + (key & 255)) % G_N_ELEMENTS (rocks)];

  return rock == TILE_STONE && level > world->height - world->height / 3 ? TILE_SLATE : rock;
}

static guint32
pick_ore (const KeepWorld *world, gint32 y, gint32 vein, guint32 rock)
{
  if (vein > 1550)
    return y > world->height / 2 ? TILE_GOLD : TILE_COPPER;
  if (vein < -1500)
    return y > world->height - world->height / 4 ? TILE_CRYSTAL : TILE_COAL;
  return rock;
}

static gboolean
is_hollow (const Fields *fields, gint32 i, gint32 depth)
{
  /* Caverns keep clear of the surface, and tunnels narrow towards it. */
  gint32 cavern_level = 900 - (fields->region[i] >> 1) + MAX (0, 48 - depth) * 40;
  gint32 tunnel_width = MIN (MIN (40 + depth * 4, 110), 110 + (fields->cavern[i] >> 3));

  return fields->cavern[i] > cavern_level || ABS (fields->tunnel[i]) < tunnel_width;
}

static void
fill_underground (const KeepStrip *strip)
{
  const KeepWorld *world = strip->world;
  guint32 key = keep_seed_key (world->seed, SALT_STRATA);
  gint32 y = strip->row.y;
  gint32 below_table = (y & 63) - WATER_TABLE;
  guint32 liquid = (y & ~63) > world->height - world->height / 3 ? TILE_LAVA : TILE_WATER;
  Fields fields;

  sample_fields (strip, &fields);
  for (gint32 i = 0; i < strip->row.columns; i++)
    {
      gint32 depth = MIN (y - strip->columns[i].ground.top, 1024);
      /* A pool is a bowl with a shell of rock, so that nothing hangs in the air. */
      gint32 bowl = MIN ((fields.pool[i] - 500) >> 6, 20);
      gboolean in_shell = below_table >= 0 && below_table < bowl + 4 && depth > 24;
      gboolean in_bowl = in_shell && below_table < bowl;

      if (is_hollow (&fields, i, depth) && depth > 1 && (in_bowl || !in_shell))
        strip->tiles[i] = in_bowl ? liquid : TILE_AIR;
      else if (depth == 0)
        strip->tiles[i] = TILE_GRASS;
      else if (depth < 3 || depth < 9 + (fields.tunnel[i] >> 8))
        strip->tiles[i] = TILE_DIRT;
      else
        strip->tiles[i] =
            pick_ore (world, y, fields.vein[i], pick_rock (world, key, y, fields.fold[i]));
    }
}

const KeepLandscape keep_caves = {
  .info = { "caves", KEEP_GENERATOR_STAMP, KEEP_VIEW_SIDE, "lava", 2048, 1024,
            keep_side_view_layers },
  .has_plants = TRUE,
  .outline = { { 21, 9, 9, 6, 135 } },
  .shape_ground = shape_hills,
  .fill = fill_underground,
};
