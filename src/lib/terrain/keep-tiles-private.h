#pragma once

#include <glib.h>

/* What our generators place, and the built-in profile draws. Saves hold these numbers. */
enum
{
  TILE_AIR,
  TILE_GRASS,
  TILE_DIRT,
  TILE_PLANKS,
  TILE_STONE,
  TILE_BRICKS,
  TILE_SAND,
  TILE_CLAY,
  TILE_SLATE,
  TILE_COAL,
  TILE_COPPER,
  TILE_GOLD,
  TILE_CRYSTAL,
  TILE_BEDROCK,
  TILE_WATER,
  TILE_LAVA,
  TILE_TRUNK,
  TILE_LEAVES,
  TILE_TUFT,
  TILE_FLOWERS,
  TILE_GLASS,
  TILE_ROOF,
  TILE_LADDER,
  TILE_SANDSTONE,
  TILE_DEEP_WATER,
  TILE_MEADOW,
  TILE_BLOSSOMS,
  TILE_STEPPE,
  TILE_FOREST,
  TILE_PINES,
  TILE_SCREE,
  TILE_MOUNTAIN,
  TILE_SNOW,
  TILE_BEACH,
  N_TILES
};

const char *keep_builtin_tile_name (guint32 tile);
