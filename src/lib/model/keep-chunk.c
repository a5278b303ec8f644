#include "config.h"

#include "model/keep-chunk-private.h"
#include "terrain/keep-noise-private.h"

/* In a batch, the value of an entry that removes an edit. */
#define REVERTED KEEP_ENTRY_VALUE

static KeepChunk *
allocate_chunk (KeepChunkKey key, guint n_edits)
{
  KeepChunk *self = g_atomic_rc_box_alloc (sizeof *self + n_edits * sizeof (KeepEntry));

  self->summary =
      (KeepChunkSummary){ key, n_edits, .left = KEEP_CHUNK_SIZE, .top = KEEP_CHUNK_SIZE };
  return self;
}

KeepChunk *
keep_chunk_new_empty (KeepChunkKey key)
{
  return allocate_chunk (key, 0);
}

KeepChunk *
keep_chunk_ref (KeepChunk *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
keep_chunk_unref (KeepChunk *self)
{
  g_atomic_rc_box_release (self);
}

static void
put_entry (KeepChunk *self, guint index, KeepEntry entry)
{
  guint x = keep_entry_get_cell (entry) % KEEP_CHUNK_SIZE;
  guint y = keep_entry_get_cell (entry) / KEEP_CHUNK_SIZE;

  self->entries[index] = entry;
  self->summary.left = MIN (self->summary.left, x);
  self->summary.right = MAX (self->summary.right, x);
  self->summary.top = MIN (self->summary.top, y);
  self->summary.bottom = y;
}

/* The entries are in the order of their cells, with none repeated. */
KeepChunk *
keep_chunk_new (KeepChunkKey key, const KeepEntry *entries, guint n_entries)
{
  KeepChunk *self = allocate_chunk (key, n_entries);

  for (guint i = 0; i < n_entries; i++)
    put_entry (self, i, entries[i]);
  return self;
}

static guint
get_square (KeepEntry entry)
{
  guint cell = keep_entry_get_cell (entry);

  return cell / KEEP_CHUNK_SIZE / KEEP_SKETCH_STRIDE * (KEEP_CHUNK_SIZE / KEEP_SKETCH_STRIDE) +
         cell % KEEP_CHUNK_SIZE / KEEP_SKETCH_STRIDE;
}

/* What a zoomed-out view needs of a chunk: the last edit in each of its 64 squares. */
KeepChunk *
keep_chunk_new_sketch (const KeepChunk *whole)
{
  KeepEntry kept[KEEP_SKETCH_CELLS];
  guint first = KEEP_SKETCH_CELLS;
  guint64 seen = 0;

  for (guint i = whole->summary.n_edits; i-- > 0;)
    {
      guint64 square = G_GUINT64_CONSTANT (1) << get_square (whole->entries[i]);

      if ((seen & square) == 0)
        kept[--first] = whole->entries[i];
      seen |= square;
    }
  return keep_chunk_new (whole->summary.key, kept + first, KEEP_SKETCH_CELLS - first);
}

gsize
keep_chunk_get_size (const KeepChunk *self)
{
  return sizeof *self + self->summary.n_edits * sizeof (KeepEntry);
}

/* The edit of a cell of the chunk, or KEEP_TILE_NONE. A NULL chunk has none. */
KeepTile
keep_chunk_get_tile (const KeepChunk *self, gint64 x, gint64 y)
{
  guint cell = (y & (KEEP_CHUNK_SIZE - 1)) << KEEP_CHUNK_BITS | (x & (KEEP_CHUNK_SIZE - 1));

  for (guint low = 0, high = self != NULL ? self->summary.n_edits : 0; low < high;)
    {
      guint middle = (low + high) / 2;

      if (keep_entry_get_cell (self->entries[middle]) == cell)
        return keep_entry_get_tile (self->entries[middle]);
      if (keep_entry_get_cell (self->entries[middle]) < cell)
        low = middle + 1;
      else
        high = middle;
    }
  return KEEP_TILE_NONE;
}

gboolean
keep_chunk_equal (const KeepChunk *a, const KeepChunk *b)
{
  return a->summary.n_edits == b->summary.n_edits &&
         memcmp (a->entries, b->entries, a->summary.n_edits * sizeof (KeepEntry)) == 0;
}

/* The cells that its edits span; empty without any. */
KeepRect
keep_chunk_summary_get_bounds (const KeepChunkSummary *summary)
{
  return (KeepRect){
    (gint64) summary->key.x * KEEP_CHUNK_SIZE + summary->left,
    (gint64) summary->key.y * KEEP_CHUNK_SIZE + summary->top,
    summary->right - summary->left + 1,
    summary->bottom - summary->top + 1,
  };
}

static guint
hash_key (gconstpointer data)
{
  const KeepChunkKey *key = data;

  return keep_hash (keep_hash (key->layer, key->x, 0), 0, key->y);
}

static gboolean
equal_keys (gconstpointer a, gconstpointer b)
{
  const KeepChunkKey *first = a;
  const KeepChunkKey *second = b;

  return first->x == second->x && first->y == second->y && first->layer == second->layer;
}

/* A set of anything that starts with a KeepChunkKey, to be looked up by that key. */
GHashTable *
keep_chunk_table_new (GDestroyNotify free_value)
{
  return g_hash_table_new_full (hash_key, equal_keys, free_value, NULL);
}

/* A table from keys of its own to values, both of which it frees. */
GHashTable *
keep_chunk_table_new_map (GDestroyNotify free_value)
{
  return g_hash_table_new_full (hash_key, equal_keys, g_free, free_value);
}

KeepChunkKey
keep_chunk_key_in (KeepLayer layer, gint64 x, gint64 y)
{
  return (KeepChunkKey){ (gint32) (x >> KEEP_CHUNK_BITS), (gint32) (y >> KEEP_CHUNK_BITS), layer };
}

/* The key of a cell's chunk in the main layer. It also serves as a key for a place, whatever the
 * layer. */
KeepChunkKey
keep_chunk_key_at (gint64 x, gint64 y)
{
  return keep_chunk_key_in (KEEP_MAIN_LAYER, x, y);
}

KeepRect
keep_chunk_key_get_cells (KeepChunkKey key)
{
  return (KeepRect){ (gint64) key.x * KEEP_CHUNK_SIZE, (gint64) key.y * KEEP_CHUNK_SIZE,
                     KEEP_CHUNK_SIZE, KEEP_CHUNK_SIZE };
}

/* Sorts anything that starts with a KeepChunkKey: by layer, the main one first, then row by row. */
int
keep_chunk_key_compare (gconstpointer a, gconstpointer b)
{
  const KeepChunkKey *first = a;
  const KeepChunkKey *second = b;

  if (first->layer != second->layer)
    return first->layer < second->layer ? -1 : 1;
  return first->y != second->y ? first->y - second->y : first->x - second->x;
}

typedef struct
{
  KeepChunkKey key;
  gsize n_entries;
  gsize capacity;
  KeepEntry *entries;
} Bucket;

struct _KeepEditBatch
{
  GHashTable *buckets;
  Bucket *recent[256]; /* edits come in runs and rows, so this spares most look-ups */
  gboolean has_texts;
};

static void
free_bucket (gpointer data)
{
  g_free (((Bucket *) data)->entries);
  g_free (data);
}

KeepEditBatch *
keep_edit_batch_new (void)
{
  KeepEditBatch *self = g_new0 (KeepEditBatch, 1);

  self->buckets = keep_chunk_table_new (free_bucket);
  return self;
}

void
keep_edit_batch_free (KeepEditBatch *self)
{
  g_hash_table_unref (self->buckets);
  g_free (self);
}

/* A bucket that is over half full grows to the size of a whole chunk at once. Blocks of one size
 * are reused by the allocator for the next chunk. */
static void
grow_bucket (Bucket *bucket, gsize n_more)
{
  bucket->capacity += bucket->capacity / 2 + n_more + 7;
  if (bucket->capacity > KEEP_CHUNK_CELLS / 2 && bucket->n_entries + n_more <= KEEP_CHUNK_CELLS)
    bucket->capacity = KEEP_CHUNK_CELLS + 8;
  bucket->entries = g_renew (KeepEntry, bucket->entries, bucket->capacity);
}

static inline Bucket **
get_recent (KeepEditBatch *self, KeepChunkKey key)
{
  return &self->recent[(guint) (key.x + key.y * 61) % G_N_ELEMENTS (self->recent)];
}

/* The bucket of a cell's chunk, with room for @n_more entries. */
static inline Bucket *
get_bucket (KeepEditBatch *self, KeepLayer layer, gint32 x, gint32 y, gsize n_more)
{
  KeepChunkKey key = { x >> KEEP_CHUNK_BITS, y >> KEEP_CHUNK_BITS, layer };
  Bucket **recent = get_recent (self, key);
  Bucket *bucket = *recent;

  if (bucket == NULL || !equal_keys (&bucket->key, &key))
    bucket = g_hash_table_lookup (self->buckets, &key);
  if (bucket == NULL)
    {
      bucket = g_memdup2 (&(Bucket){ key }, sizeof *bucket);
      g_hash_table_add (self->buckets, bucket);
    }
  if (bucket->n_entries + n_more > bucket->capacity)
    grow_bucket (bucket, n_more);
  *recent = bucket;
  return bucket;
}

static inline KeepEntry
make_entry (gint32 x, gint32 y, KeepTile tile)
{
  KeepEntry cell = (y & (KEEP_CHUNK_SIZE - 1)) << KEEP_CHUNK_BITS | (x & (KEEP_CHUNK_SIZE - 1));

  return cell << KEEP_ENTRY_SHIFT |
         (tile == KEEP_TILE_NONE ? REVERTED : (KeepEntry) (tile - G_MININT32));
}

/* KEEP_TILE_NONE removes the cell's edit. Of two for one cell, the later counts. */
void
keep_edit_batch_add (KeepEditBatch *self, KeepLayer layer, gint32 x, gint32 y, KeepTile tile)
{
  Bucket *bucket = get_bucket (self, layer, x, y, 1);

  bucket->entries[bucket->n_entries++] = make_entry (x, y, tile);
  self->has_texts |= keep_tile_is_text (tile);
}

gboolean
keep_edit_batch_has_texts (KeepEditBatch *self)
{
  return self->has_texts;
}

/* Each cell gets the next of its tiles, or with a step of 0 the same. None may be KEEP_TILE_NONE.
 */
void
keep_edit_batch_add_line (KeepEditBatch *self,
                          const KeepLine *line,
                          const KeepTile *tiles,
                          gsize step)
{
  gint32 x = line->x;
  gint32 y = line->y;
  KeepTile all_bits = 0;

  for (gint64 n_left = line->length; n_left > 0;)
    {
      gint32 inside = (line->dy == 0 ? x : y) & (KEEP_CHUNK_SIZE - 1);
      gint32 n = (gint32) MIN (n_left, line->dy < 0 ? inside + 1 : KEEP_CHUNK_SIZE - inside);
      Bucket *bucket = get_bucket (self, line->layer, x, y, n);
      KeepEntry *entries = bucket->entries + bucket->n_entries;
      KeepEntry stride = (KeepEntry) (line->dy == 0 ? 1 : line->dy * KEEP_CHUNK_SIZE)
                         << KEEP_ENTRY_SHIFT;
      KeepEntry entry = make_entry (x, y, 0);

      for (gint32 i = 0; i < n; i++, entry += stride, tiles += step)
        {
          entries[i] = entry + (KeepEntry) *tiles;
          all_bits |= MAX (*tiles, 0);
        }
      bucket->n_entries += n;
      n_left -= n;
      x += line->dy == 0 ? n : 0;
      y += line->dy * n;
    }
  self->has_texts |= keep_tile_is_text (all_bits);
}

/* The chunks that the batch touches, row by row. */
GArray *
keep_edit_batch_list_keys (KeepEditBatch *self)
{
  GArray *keys =
      g_array_sized_new (FALSE, FALSE, sizeof (KeepChunkKey), g_hash_table_size (self->buckets));
  GHashTableIter iter;
  gpointer bucket;

  g_hash_table_iter_init (&iter, self->buckets);
  while (g_hash_table_iter_next (&iter, &bucket, NULL))
    g_array_append_vals (keys, bucket, 1);
  g_array_sort (keys, keep_chunk_key_compare);
  return keys;
}

/* A chunk laid out by cell, which sorts and removes repeats in one pass. */
typedef struct
{
  guint64 used[KEEP_CHUNK_SIZE];
  KeepEntry cells[KEEP_CHUNK_CELLS];
} Board;

static void
lay_out (Board *board, const KeepEntry *entries, gsize n_entries)
{
  for (gsize i = 0; i < n_entries;)
    {
      guint y = keep_entry_get_cell (entries[i]) / KEEP_CHUNK_SIZE;
      guint64 row = board->used[y];

      for (; i < n_entries && keep_entry_get_cell (entries[i]) / KEEP_CHUNK_SIZE == y; i++)
        {
          guint cell = keep_entry_get_cell (entries[i]);
          guint64 bit = G_GUINT64_CONSTANT (1) << (cell % KEEP_CHUNK_SIZE);

          row = (entries[i] & KEEP_ENTRY_VALUE) != REVERTED ? row | bit : row & ~bit;
          board->cells[cell] = entries[i];
        }
      board->used[y] = row;
    }
}

static guint
count_used (const Board *board)
{
  guint n = 0;

  for (gsize y = 0; y < KEEP_CHUNK_SIZE; y++)
    n += board->used[y] != 0 ? __builtin_popcountll (board->used[y]) : 0;
  return n;
}

static KeepChunk *
gather (const Board *board, KeepChunkKey key)
{
  KeepChunk *chunk = allocate_chunk (key, count_used (board));
  KeepEntry *next = chunk->entries;
  guint64 columns = 0;

  for (gsize y = 0; y < KEEP_CHUNK_SIZE; y++)
    {
      const KeepEntry *cells = &board->cells[y * KEEP_CHUNK_SIZE];

      if (board->used[y] == 0)
        continue;
      if (board->used[y] == G_MAXUINT64)
        next = mempcpy (next, cells, KEEP_CHUNK_SIZE * sizeof *cells);
      else
        for (guint64 row = board->used[y]; row != 0; row &= row - 1)
          *next++ = cells[__builtin_ctzll (row)];
      columns |= board->used[y];
      chunk->summary.top = MIN (chunk->summary.top, y);
      chunk->summary.bottom = y;
    }
  if (columns != 0)
    {
      chunk->summary.left = __builtin_ctzll (columns);
      chunk->summary.right = KEEP_CHUNK_SIZE - 1 - __builtin_clzll (columns);
    }
  return chunk;
}

/* Takes one chunk's edits out of the batch, and lays them over @below, which may be NULL. */
KeepChunk *
keep_edit_batch_take_chunk (KeepEditBatch *self, KeepChunkKey key, const KeepChunk *below)
{
  const Bucket *bucket = g_hash_table_lookup (self->buckets, &key);
  Board board;

  memset (board.used, 0, sizeof board.used);
  if (below != NULL)
    lay_out (&board, below->entries, below->summary.n_edits);
  lay_out (&board, bucket->entries, bucket->n_entries);
  *get_recent (self, key) = NULL;
  g_hash_table_remove (self->buckets, &key);

  return gather (&board, key);
}

/* Empties the batch into @chunks, a set of KeepChunk. */
void
keep_edit_batch_take_chunks (KeepEditBatch *self, GHashTable *chunks)
{
  g_autoptr (GArray) keys = keep_edit_batch_list_keys (self);

  for (guint i = 0; i < keys->len; i++)
    g_hash_table_add (
        chunks, keep_edit_batch_take_chunk (self, g_array_index (keys, KeepChunkKey, i), NULL));
}
