#pragma once

#include "terrain/keep-terrain.h"

#define KEEP_CHUNK_BITS 6
#define KEEP_CHUNK_SIZE (1 << KEEP_CHUNK_BITS)

#define KEEP_ALL_LAYERS G_MAXUINT32

gboolean keep_tile_parse (const char *text, KeepTile *tile);
KeepTile keep_tile_from_json (KeepJson value);
KeepJson keep_tile_get_text_json (KeepTile tile);
gboolean keep_tile_exists (KeepTile tile);
void keep_tile_append_json (GString *out, KeepTile tile);

static inline KeepRect
keep_grid_get_rect (const KeepGrid *grid)
{
  return (KeepRect){ grid->x, grid->y, (gint64) grid->columns * grid->stride,
                     (gint64) grid->rows * grid->stride };
}

gboolean keep_read_size (KeepJson value, gint32 *width, gint32 *height);
