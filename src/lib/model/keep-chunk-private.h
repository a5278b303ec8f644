/* The overlay, in pieces of 64 × 64 cells that list only their edits. */

#pragma once

#include "terrain/keep-terrain.h"

#define KEEP_CHUNK_CELLS (1 << 2 * KEEP_CHUNK_BITS)

/* A view that samples at this stride or more is drawn from the chunks' sketches. */
#define KEEP_SKETCH_STRIDE 8
#define KEEP_SKETCH_CELLS (KEEP_CHUNK_CELLS / KEEP_SKETCH_STRIDE / KEEP_SKETCH_STRIDE)

/* In chunks, not tiles. */
typedef struct
{
  gint32 x;
  gint32 y;
  KeepLayer layer;
} KeepChunkKey;

/* What can be known of a chunk without reading it. */
typedef struct
{
  KeepChunkKey key;
  guint32 n_edits;
  guint8 left, top, right, bottom; /* the outermost edits, from its corner */
} KeepChunkSummary;

/* A cell of a chunk in the top 12 bits, and a tile plus 2^31 below them. */
typedef guint64 KeepEntry;

/* Never changes once made, so that rooms, snapshots and the history can share it. */
typedef struct
{
  KeepChunkSummary summary;
  KeepEntry entries[]; /* row by row */
} KeepChunk;

#define KEEP_ENTRY_SHIFT 52
#define KEEP_ENTRY_VALUE ((G_GUINT64_CONSTANT (1) << KEEP_ENTRY_SHIFT) - 1)

static inline KeepEntry
keep_entry_new (guint cell, KeepTile tile)
{
  return (KeepEntry) cell << KEEP_ENTRY_SHIFT | (KeepEntry) (tile - G_MININT32);
}

static inline guint
keep_entry_get_cell (KeepEntry entry)
{
  return entry >> KEEP_ENTRY_SHIFT;
}

static inline KeepTile
keep_entry_get_tile (KeepEntry entry)
{
  return (KeepTile) (entry & KEEP_ENTRY_VALUE) + G_MININT32;
}

static inline gint32
keep_chunk_get_x (const KeepChunk *self, guint index)
{
  return self->summary.key.x * KEEP_CHUNK_SIZE +
         (gint32) (keep_entry_get_cell (self->entries[index]) % KEEP_CHUNK_SIZE);
}

static inline gint32
keep_chunk_get_y (const KeepChunk *self, guint index)
{
  return self->summary.key.y * KEEP_CHUNK_SIZE +
         (gint32) (keep_entry_get_cell (self->entries[index]) / KEEP_CHUNK_SIZE);
}

KeepChunkKey keep_chunk_key_at (gint64 x, gint64 y);
KeepChunkKey keep_chunk_key_in (KeepLayer layer, gint64 x, gint64 y);
KeepRect keep_chunk_key_get_cells (KeepChunkKey key);

KeepChunk *keep_chunk_new_empty (KeepChunkKey key);
KeepChunk *keep_chunk_new (KeepChunkKey key, const KeepEntry *entries, guint n_entries);
KeepChunk *keep_chunk_new_sketch (const KeepChunk *whole);
gsize keep_chunk_get_size (const KeepChunk *self);
KeepChunk *keep_chunk_ref (KeepChunk *self);
void keep_chunk_unref (KeepChunk *self);
KeepTile keep_chunk_get_tile (const KeepChunk *self, gint64 x, gint64 y);
gboolean keep_chunk_equal (const KeepChunk *a, const KeepChunk *b);
KeepRect keep_chunk_summary_get_bounds (const KeepChunkSummary *summary);
GHashTable *keep_chunk_table_new (GDestroyNotify free_value);
GHashTable *keep_chunk_table_new_map (GDestroyNotify free_value);
int keep_chunk_key_compare (gconstpointer a, gconstpointer b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepChunk, keep_chunk_unref)

/* Cells from one on: to the right or, with a dy of 1 or -1, down or up. */
typedef struct
{
  KeepLayer layer;
  gint32 x;
  gint32 y;
  gint32 dy;
  gint64 length;
} KeepLine;

/* Edits in any order, sorted into their chunks as they come. */
typedef struct _KeepEditBatch KeepEditBatch;

KeepEditBatch *keep_edit_batch_new (void);
void keep_edit_batch_free (KeepEditBatch *self);
void keep_edit_batch_add (KeepEditBatch *self, KeepLayer layer, gint32 x, gint32 y, KeepTile tile);
void keep_edit_batch_add_line (KeepEditBatch *self,
                               const KeepLine *line,
                               const KeepTile *tiles,
                               gsize step);
void keep_edit_batch_take_chunks (KeepEditBatch *self, GHashTable *chunks);
gboolean keep_edit_batch_has_texts (KeepEditBatch *self);
GArray *keep_edit_batch_list_keys (KeepEditBatch *self);
KeepChunk *
keep_edit_batch_take_chunk (KeepEditBatch *self, KeepChunkKey key, const KeepChunk *below);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepEditBatch, keep_edit_batch_free)
