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
} KeepExtras;

gboolean
keep_extras_read (KeepExtras *self, KeepSnapshot *snapshot, const char *remainder, GError **error);
void keep_extras_clear (KeepExtras *self);
const KeepChunkKey *keep_extras_find_cell (KeepExtras *self, KeepJson key);
char *keep_extras_dup_remainder_with (const KeepExtras *self, const char *extras);
char *keep_dup_extra_key (const char *pointer);
KeepTile keep_snapshot_get_cell (KeepSnapshot *self, const KeepChunkKey *cell);

static inline gboolean
keep_extras_has_cell (const KeepExtras *self, const KeepChunkKey *cell)
{
  return keep_snapshot_get_cell (self->snapshot, cell) != KEEP_TILE_NONE;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepExtras, keep_extras_clear)
