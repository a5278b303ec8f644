#pragma once

#include "base/keep-rect.h"
#include "profile/keep-auto-tile-type.h"

/* The most cells of a patch, each way. */
#define KEEP_MOST_PATCH_SIDE 16

/* A usual way to lay the pictures of a set out on a sheet. */
typedef struct
{
  const char *title; /* not translated yet */
  KeepAutoTileType type;
  int columns; /* 0 for a patch: a border of any size, around cells that are told by their pictures
                */
  int rows;
  const gint16 *masks; /* row by row, with -1 for a cell that is no part of it */
} KeepArrangement;

const KeepArrangement *keep_get_arrangements (guint *n_arrangements);
gboolean keep_arrangement_fits (const KeepArrangement *self, KeepRect block);
int keep_arrangement_get_mask (const KeepArrangement *self, KeepRect block, int column, int row);
