/* A game's cells and chunks may have members besides their tiles. These extras are in its
 * remainder, and a cell's come and go with the cell. */

#pragma once

#include "diff/keep-diff-private.h"

typedef struct
{
  KeepSnapshot *snapshot;
  char *remainder;
  KeepEntries entries;
  GHashTable *places; /* read when first asked for */
} KeepCellExtras;

gboolean keep_cell_extras_read (KeepCellExtras *self,
                                KeepSnapshot *snapshot,
                                const char *remainder,
                                GError **error);
void keep_cell_extras_clear (KeepCellExtras *self);
const KeepChunkKey *keep_cell_extras_find_cell (KeepCellExtras *self, KeepJson key);
char *keep_cell_extras_dup_remainder_with (const KeepCellExtras *self, const char *extras);
char *keep_dup_extra_key (const char *pointer);
KeepTile keep_snapshot_get_cell (KeepSnapshot *self, const KeepChunkKey *cell);

static inline gboolean
keep_cell_extras_has_cell (const KeepCellExtras *self, const KeepChunkKey *cell)
{
  return keep_snapshot_get_cell (self->snapshot, cell) != KEEP_TILE_NONE;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepCellExtras, keep_cell_extras_clear)
