#pragma once

#include "base/keep-rect.h"
#include "json/keep-json.h"

G_BEGIN_DECLS

/**
 * KeepTile:
 *
 * A game's 32-bit tile, with the sign it came with: -1 and 4294967295 are the
 * same tile, and each is written back as it was. In a game's own layout a tile may be a text; its
 * number is then above 32 bits, and means nothing outside this process.
 */
typedef gint64 KeepTile;

/* In an overlay: no edit, which is not the same as the hole, 0. In a base: unknown. */
#define KEEP_TILE_NONE G_MININT64

static inline gboolean
keep_tile_is_valid (gint64 number)
{
  return number >= G_MININT32 && number <= G_MAXUINT32;
}

#define KEEP_FIRST_TEXT_TILE (G_GINT64_CONSTANT (1) << 33)

static inline gboolean
keep_tile_is_text (KeepTile tile)
{
  return tile >= KEEP_FIRST_TEXT_TILE;
}

KEEP_API gboolean keep_tile_parse (const char *text, KeepTile *tile);
KEEP_API KeepTile keep_tile_from_text (const char *text);
KEEP_API KeepTile keep_tile_from_json (KeepJson value);
KEEP_API KeepJson keep_tile_get_text_json (KeepTile tile);
KEEP_API void keep_tile_append_json (GString *out, KeepTile tile);
KEEP_API char *keep_tile_dup_text (KeepTile tile);

/**
 * KeepLayer:
 *
 * A tile layer, by its id. The number is the same in every room, and means nothing outside this
 * process.
 */
typedef guint32 KeepLayer;

#define KEEP_MAIN_LAYER 0U
#define KEEP_MAIN_LAYER_ID "terrain"
#define KEEP_ALL_LAYERS G_MAXUINT32

KEEP_API KeepLayer keep_layer_from_id (const char *id);
KEEP_API const char *keep_layer_get_id (KeepLayer layer);

/**
 * KeepGrid:
 * @x: the column of the first sample
 * @y: its row
 * @stride: how many cells lie from one sample to the next, across and down
 * @columns: samples in a row
 * @rows: rows of samples
 * @layer: which layer; left out, the main one
 *
 * Cells to read, row by row. A stride above 1 makes a zoomed-out view cost what
 * its pixels cost.
 */
typedef struct
{
  gint32 x;
  gint32 y;
  gint32 stride;
  gint32 columns;
  gint32 rows;
  KeepLayer layer;
} KeepGrid;

static inline gsize
keep_grid_get_size (const KeepGrid *grid)
{
  return (gsize) grid->columns * grid->rows;
}

/* The introspection scanner cannot read a compound literal. */
#ifndef __GI_SCANNER__
static inline KeepRect
keep_grid_get_rect (const KeepGrid *grid)
{
  return (KeepRect){ grid->x, grid->y, (gint64) grid->columns * grid->stride,
                     (gint64) grid->rows * grid->stride };
}
#endif

/**
 * KeepWorld:
 * @seed: the seed as 64 bits
 * @seed_json: the seed as the room spells it, for a game that hashes texts its own way
 * @floor: what lies at the bottom
 * @width: in tiles
 * @height: in tiles
 *
 * All that a base depends on, besides its generator.
 */
typedef struct
{
  guint64 seed;
  const char *seed_json;
  const char *floor;
  gint32 width;
  gint32 height;
} KeepWorld;

typedef enum
{
  KEEP_VIEW_UNKNOWN,
  KEEP_VIEW_SIDE,
  KEEP_VIEW_TOP,
} KeepViewpoint;

G_END_DECLS
