/* A chunk as runs of one tile. All gaps come first, then all lengths, then all tiles, because like
 * numbers side by side compress best. */

#include "config.h"

#include "storage/keep-chunk-codec-private.h"
#include "storage/keep-pack-private.h"

static gboolean
continues_run (const KeepChunk *chunk, guint index)
{
  return index > 0 && index < chunk->summary.n_edits &&
         chunk->entries[index] - chunk->entries[index - 1] == G_GUINT64_CONSTANT (1)
                                                                  << KEEP_ENTRY_SHIFT;
}

GByteArray *
keep_chunk_pack (const KeepChunk *chunk)
{
  GByteArray *out = g_byte_array_new ();
  guint16 starts[KEEP_CHUNK_CELLS + 1];
  guint n_runs = 0;
  guint8 *at;

  for (guint i = 0; i < chunk->summary.n_edits; i++)
    if (!continues_run (chunk, i))
      starts[n_runs++] = i;
  starts[n_runs] = chunk->summary.n_edits;

  /* A gap and a length take at most two bytes each, and a tile ten. */
  at = keep_put_number (g_byte_array_set_size (out, 2 + 14 * n_runs)->data, n_runs);
  for (guint i = 0; i < n_runs; i++)
    at = keep_put_number (
        at, keep_entry_get_cell (chunk->entries[starts[i]]) -
                (i > 0 ? keep_entry_get_cell (chunk->entries[starts[i] - 1]) + 1 : 0));
  for (guint i = 0; i < n_runs; i++)
    at = keep_put_number (at, starts[i + 1] - starts[i] - 1);
  for (guint i = 0; i < n_runs; i++)
    at = keep_put_number (at, keep_fold_sign (keep_entry_get_tile (chunk->entries[starts[i]])));
  return g_byte_array_set_size (out, at - out->data);
}

static KeepUnpacker
skip_numbers (KeepUnpacker from, guint count)
{
  for (guint i = 0; i < count; i++)
    keep_unpack_number (&from, KEEP_CHUNK_CELLS);
  return from;
}

/* NULL unless @packed is a chunk with edits, all within the limit on coordinates. */
KeepChunk *
keep_chunk_unpack (KeepChunkKey key, GBytes *packed)
{
  KeepUnpacker gaps = keep_unpacker (packed);
  guint n_runs = keep_unpack_number (&gaps, KEEP_CHUNK_CELLS);
  KeepUnpacker lengths = skip_numbers (gaps, n_runs);
  KeepUnpacker tiles = skip_numbers (lengths, n_runs);
  g_autoptr (KeepChunk) chunk = NULL;
  KeepEntry entries[KEEP_CHUNK_CELLS];
  guint n_entries = 0;
  guint cell = 0;

  for (guint i = 0; i < n_runs && !tiles.has_failed; i++)
    {
      guint length = keep_unpack_number (&lengths, KEEP_CHUNK_CELLS) + 1;
      KeepTile tile = keep_unpack_signed (&tiles, G_MAXUINT32);

      cell += keep_unpack_number (&gaps, KEEP_CHUNK_CELLS);
      if (cell + length > KEEP_CHUNK_CELLS || !keep_tile_is_valid (tile))
        return NULL;
      for (; length > 0; length--)
        entries[n_entries++] = keep_entry_new (cell++, tile);
    }
  if (n_runs == 0 || !keep_unpacker_is_done (&tiles))
    return NULL;
  chunk = keep_chunk_new (key, entries, n_entries);
  return keep_rect_require_valid (keep_chunk_summary_get_bounds (&chunk->summary), NULL)
             ? g_steal_pointer (&chunk)
             : NULL;
}
