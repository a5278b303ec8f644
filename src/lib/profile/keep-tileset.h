#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "base/keep-vector.h"
#include "profile/keep-profile.h"
#include "profile/keep-sheet-grid.h"

#define KEEP_MOST_IMAGE_SIDE 8192
/* The most cells of a tileset that has a `firstId`. */
#define KEEP_MOST_SHEET_TILES 65536

/* Where a tile's picture lies, in the game's pixels. */
typedef struct
{
  KeepVector size;
  gboolean has_own_size; /* that of the picture counts instead */
  KeepVector offset;
  KeepVector anchor;
  gboolean keeps_aspect;
} KeepTilePlacement;

/* One of a profile's `tilesets`. The profile owns it. Cells are counted from 0, row by row. */
typedef struct
{
  char *name;
  KeepSheetGrid grid;
  int columns;
  int rows;
  gint64 first_id;        /* -1 unless every cell is a tile */
  gboolean is_collection; /* each cell has its own picture, and the sheet only shows those */
  KeepTilePlacement placement;

  /*< private >*/
  struct _KeepArtImage *image;
  GHashTable *textures; /* by cell, so that none is cut twice */
  GHashTable *types;    /* by cell, the tile that shows it */
} KeepTileset;

GdkPixbuf *keep_load_image (const char *path, GError **error);
GdkPixbuf *keep_tileset_get_image (const KeepTileset *self);

guint keep_profile_count_tilesets (KeepProfile *self);
const KeepTileset *keep_profile_get_tileset (KeepProfile *self, guint index);
const KeepTileset *keep_profile_find_tileset (KeepProfile *self, const char *name);

KeepTile keep_profile_get_cell_tile (KeepProfile *self, const KeepTileset *tileset, int cell);
const KeepTileset *keep_profile_find_tile_cell (KeepProfile *self, KeepTile tile, int *cell);
KeepTile keep_profile_get_tile_id (KeepProfile *self, KeepTile tile);
KeepTile keep_profile_get_id_tile (KeepProfile *self, KeepTile id);
