#pragma once

#include <glib.h>

/* In milliseconds. */
#define KEEP_USUAL_FRAME_DURATION 200
#define KEEP_MOST_FRAMES 256

/* What the masks of an auto-tile set tell apart. */
typedef enum
{
  KEEP_AUTO_TILE_BLOB,
  KEEP_AUTO_TILE_EDGES,
  KEEP_AUTO_TILE_CORNERS,
  KEEP_AUTO_TILE_DUAL_GRID,
  KEEP_N_AUTO_TILE_TYPES
} KeepAutoTileType;

const char *keep_auto_tile_type_get_name (KeepAutoTileType type);
