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

/**
 * KEEP_TILE_NONE:
 *
 * No tile. In an overlay it means no edit, which is not the same as the hole, 0. In a base it means
 * that the terrain is unknown.
 */
#define KEEP_TILE_NONE ((gint64) (-G_GINT64_CONSTANT (0x7fffffffffffffff) - 1))

static inline gboolean
keep_tile_is_valid (gint64 number)
{
  return number >= G_MININT32 && number <= G_MAXUINT32;
}

/**
 * KEEP_FIRST_TEXT_TILE:
 *
 * Tiles from this number on stand for texts.
 */
#define KEEP_FIRST_TEXT_TILE G_GINT64_CONSTANT (0x200000000)

static inline gboolean
keep_tile_is_text (KeepTile tile)
{
  return tile >= KEEP_FIRST_TEXT_TILE;
}

KEEP_API KeepTile keep_tile_from_text (const char *text);
KEEP_API char *keep_tile_dup_text (KeepTile tile);

/**
 * KeepLayer:
 *
 * A tile layer, by its id. The number is the same in every room, and means nothing outside this
 * process.
 */
typedef guint32 KeepLayer;

/**
 * KEEP_MAIN_LAYER:
 *
 * The layer that every room has.
 */
#define KEEP_MAIN_LAYER 0U

/**
 * KEEP_MAIN_LAYER_ID:
 *
 * The id of %KEEP_MAIN_LAYER.
 */
#define KEEP_MAIN_LAYER_ID "terrain"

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
  /*< private >*/
  guint32 padding[2];
} KeepGrid;

static inline gsize
keep_grid_get_size (const KeepGrid *grid)
{
  return (gsize) grid->columns * grid->rows;
}

/**
 * KeepWorld:
 * @seed: the seed as 64 bits
 * @seed_json: the seed as the room spells it, for a game that hashes texts its own way
 * @floor: what lies at the bottom
 * @width: in tiles
 * @height: in tiles
 *
 * All that a base depends on, besides its generator. Only the library makes one, so it may grow.
 */
typedef struct
{
  guint64 seed;
  const char *seed_json;
  const char *floor;
  gint32 width;
  gint32 height;
} KeepWorld;

/**
 * KeepViewpoint:
 * @KEEP_VIEW_UNKNOWN: nothing says
 * @KEEP_VIEW_SIDE: from the side, so that things fall
 * @KEEP_VIEW_TOP: from above
 *
 * How a world is seen.
 */
typedef enum
{
  KEEP_VIEW_UNKNOWN,
  KEEP_VIEW_SIDE,
  KEEP_VIEW_TOP,
} KeepViewpoint;

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "terrain/keep-terrain-internal.h"
#endif
