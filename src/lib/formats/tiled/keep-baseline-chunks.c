/* A baseline's chunks as bytes that pack well and fast.
 *
 * Each has four numbers of 32 bits: the index of its layer, its x and y, and how many entries it
 * has. An entry holds its cell as the step from the one before. Then come the entries' eight bytes,
 * the lowest of all first: a 0 and one byte if they are all the same, or else a 1 and each. */

#include "config.h"

#include "formats/tiled/keep-baseline-chunks-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"

#define CELL_BITS (~KEEP_ENTRY_VALUE)

/* Appends the edits of @chunk that lie in @cells. */
void
keep_baseline_append_chunk (GString *out, const KeepChunk *chunk, guint layer_index, KeepRect cells)
{
  gboolean is_covered = keep_rect_covers (cells, keep_chunk_key_get_cells (chunk->summary.key));
  KeepEntry steps[KEEP_CHUNK_CELLS];
  KeepEntry previous = 0;
  KeepEntry varying = 0;
  guint32 n = 0;

  for (guint i = 0; i < chunk->summary.n_edits; i++)
    if (is_covered ||
        keep_rect_contains (cells, keep_chunk_get_x (chunk, i), keep_chunk_get_y (chunk, i)))
      {
        steps[n] = chunk->entries[i] - previous;
        previous = (chunk->entries[i] & CELL_BITS) + (KEEP_ENTRY_VALUE + 1);
        varying |= steps[n++] ^ steps[0];
      }
  if (n == 0)
    return;
  g_string_append_len (out,
                       (const char *) (const guint32[]){
                           GUINT32_TO_LE (layer_index), GUINT32_TO_LE (chunk->summary.key.x),
                           GUINT32_TO_LE (chunk->summary.key.y), GUINT32_TO_LE (n) },
                       4 * sizeof (guint32));
  for (int shift = 0; shift < 64; shift += 8)
    {
      gboolean varies = (varying >> shift & 0xff) != 0;
      guint32 count = varies ? n : 1;
      gsize start = g_string_append_c (out, (char) varies)->len;
      char *bytes = g_string_set_size (out, start + count)->str + start;

#pragma omp simd
      for (guint32 i = 0; i < count; i++)
        bytes[i] = (char) (steps[i] >> shift);
    }
}

/* NULL if the bytes end too soon. */
static const guchar *
read_steps (const guchar *at, const guchar *end, KeepEntry *steps, guint32 n)
{
  memset (steps, 0, n * sizeof *steps);
  for (int shift = 0; shift < 64; shift += 8)
    {
      gsize stride = at < end && *at != 0;

      if ((gsize) (end - at) < 2 + stride * (n - 1))
        return NULL;
      for (guint32 i = 0; i < n; i++)
        steps[i] |= (KeepEntry) at[1 + i * stride] << shift;
      at += 2 + stride * (n - 1);
    }
  return at;
}

static gboolean
add_entries (
    KeepEditBatch *batch, KeepChunkKey key, const KeepEntry *steps, guint32 n, KeepTile zero)
{
  KeepEntry previous = 0;

  for (guint32 i = 0; i < n; i++)
    {
      KeepEntry entry = steps[i] + previous;
      gint64 x = (gint64) key.x * KEEP_CHUNK_SIZE + keep_entry_get_cell (entry) % KEEP_CHUNK_SIZE;
      gint64 y = (gint64) key.y * KEEP_CHUNK_SIZE + keep_entry_get_cell (entry) / KEEP_CHUNK_SIZE;

      if (!keep_tile_is_valid (keep_entry_get_tile (entry)) ||
          !keep_rect_contains (KEEP_RECT_EVERYWHERE, x, y))
        return FALSE;
      keep_edit_batch_add (batch, key.layer, (gint32) x, (gint32) y,
                           keep_entry_get_tile (entry) != 0 ? keep_entry_get_tile (entry) : zero);
      previous = (entry & CELL_BITS) + (KEEP_ENTRY_VALUE + 1);
    }
  return TRUE;
}

/* Adds all their edits to @batch. @layers are the baseline's. A 0 erases a cell of the room
 * @erased, unless that is NULL. FALSE if the bytes are damaged. */
gboolean
keep_baseline_read_chunks (GBytes *bytes,
                           JsonArray *layers,
                           KeepSnapshot *erased,
                           KeepEditBatch *batch)
{
  gsize size = 0;
  const guchar *at = g_bytes_get_data (bytes, &size);

  for (const guchar *end = size > 0 ? at + size : at; at != end;)
    {
      KeepEntry steps[KEEP_CHUNK_CELLS];
      guint32 head[4];
      const char *id;
      KeepLayer layer;

      if ((gsize) (end - at) < sizeof head)
        return FALSE;
      memcpy (head, at, sizeof head);
      for (int i = 0; i < 4; i++)
        head[i] = GUINT32_FROM_LE (head[i]);
      if (layers == NULL || head[0] >= json_array_get_length (layers) || head[3] < 1 ||
          head[3] > KEEP_CHUNK_CELLS)
        return FALSE;
      id = keep_tiled_get_text (keep_tiled_as_object (json_array_get_element (layers, head[0])),
                                "id", "");
      at = read_steps (at + sizeof head, end, steps, head[3]);
      if (at == NULL || *id == '\0')
        return FALSE;
      layer = keep_layer_from_id (id);
      if (!add_entries (batch, (KeepChunkKey){ (gint32) head[1], (gint32) head[2], layer }, steps,
                        head[3], erased != NULL ? keep_snapshot_get_empty_tile (erased, layer) : 0))
        return FALSE;
    }
  return TRUE;
}
