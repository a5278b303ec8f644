/* The frame that our generators share. Every number in them is frozen by the golden
 * tests: rooms store only a seed, so other terrain needs another name or stamp. */

#pragma once

#include "terrain/keep-generator.h"
#include "terrain/keep-noise-private.h"
#include "terrain/keep-tiles-private.h"

/* Rows are made in pieces of at most this many samples. */
#define KEEP_LANES 256
#define KEEP_OUTLINE_FIELDS 3

/* The floor starts this many tiles before the world ends. */
#define KEEP_FLOOR_DEPTH 4
/* An overworld has open country here, where games start their players. */
#define KEEP_HOMELAND_X 144
#define KEEP_HOMELAND_Y 208

/* The land in one column of a side view: the rows from top to just before bottom. */
typedef struct
{
  gint32 top;
  gint32 bottom;
} KeepGround;

typedef struct
{
  gint32 x;
  KeepGround ground;
  guint32 plant;      /* what grows on it */
  gint32 tree_offset; /* columns from the nearest trunk */
  gint32 tree_top;
  gint32 tree_height; /* 0 without a tree */
} KeepColumn;

/* One piece of a row, to be filled. */
typedef struct
{
  const KeepWorld *world;
  KeepGrid row;
  const KeepColumn *columns;
  guint32 *tiles;
  KeepPath path;
} KeepStrip;

typedef struct
{
  KeepGeneratorInfo info;
  /* Above 0, the world is a stack of bands this high, each with its own ground. */
  gint32 band_height;
  gboolean has_plants;
  /* The outline of a side view follows from these fields, along one line for each band. */
  KeepNoise outline[KEEP_OUTLINE_FIELDS];
  KeepGround (*shape_ground) (const KeepWorld *world, gint32 x, gint32 band, const gint32 *fields);
  /* In a side view, only cells within the ground count: the rest is sky. */
  void (*fill) (const KeepStrip *strip);
} KeepLandscape;

extern const char *const keep_side_view_layers[];

extern const KeepLandscape keep_one_ground;
extern const KeepLandscape keep_islands;
extern const KeepLandscape keep_caves;
extern const KeepLandscape keep_overworld;
extern const KeepLandscape keep_flat;
extern const KeepLandscape keep_empty;

KeepGround keep_landscape_find_ground (const KeepLandscape *self,
                                       const KeepWorld *world,
                                       gint32 x,
                                       gint32 band);
void keep_landscape_fill (const KeepLandscape *self,
                          KeepPath path,
                          const KeepWorld *world,
                          const KeepGrid *grid,
                          guint32 *tiles);

static inline void
keep_strip_sample (const KeepStrip *strip, const KeepNoise *noise, gint32 *values)
{
  keep_noise_row (noise, strip->path, strip->world->seed, &strip->row, values);
}
