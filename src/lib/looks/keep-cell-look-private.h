#pragma once

#include "profile/keep-looks-private.h"

/* What lies under a set, the cell's own part, four dual grids at each corner, and a rule's. */
#define KEEP_MOST_LOOK_PARTS (2 + 4 * 4 + 1)

/* One picture of a look. */
typedef struct
{
  const KeepTilePicture *picture; /* NULL for the one that the palette has for @tile */
  KeepTile tile;                  /* whose own look this is; else KEEP_TILE_NONE */
  gint8 dx;                       /* in half cells */
  gint8 dy;
  guint8 flip_x;
  guint8 flip_y;
  guint8 flip_diagonal;
} KeepPlacedPicture;

/* Back to front. */
typedef struct
{
  guint n_parts;
  KeepPlacedPicture parts[KEEP_MOST_LOOK_PARTS];
} KeepCellLook;

guint keep_cell_look_hash (const KeepCellLook *self);
gboolean keep_cell_look_equal (const KeepCellLook *a, const KeepCellLook *b);
