/* What the pictures in a block of a sheet say about their masks. */

#pragma once

#include "looks/keep-arrangement.h"
#include "profile/keep-tileset.h"

/* Red, green, blue and alpha from 0 to 255, premultiplied. */
typedef struct
{
  double channels[4];
} KeepMeanColor;

/* The colours where an arrangement expects the terrain, and where it expects what lies around. */
typedef struct
{
  KeepMeanColor inside;
  KeepMeanColor outside;
  double fit; /* from 0 to 1: how much of the colours' variance that explains */
} KeepBlockColors;

KeepBlockColors
keep_measure_block (const KeepTileset *tileset, KeepRect block, const KeepArrangement *arrangement);
double keep_block_colors_rate_direction (const KeepBlockColors *self,
                                         const KeepTileset *tileset,
                                         int cell,
                                         guint direction);
double keep_measure_unrest (const KeepTileset *tileset, int cell, gboolean *is_blank);
