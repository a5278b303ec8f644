#include "config.h"

#include "model/keep-change-private.h"

#define STRIDE 16

static void
free_chunk_change (gpointer data)
{
  KeepChunkChange *change = data;

  keep_chunk_unref (change->side[KEEP_BEFORE]);
  keep_chunk_unref (change->side[KEEP_AFTER]);
  g_free (change);
}

/* A set of KeepChunkChange, to be looked up by a KeepChunkKey. */
GHashTable *
keep_chunk_changes_new (void)
{
  return keep_chunk_table_new (free_chunk_change);
}

/* Notes a change. If the chunk has an earlier one, that keeps its "before". */
KeepChunkChange *
keep_chunk_changes_put (GHashTable *changes, KeepChunk *before, KeepChunk *after)
{
  const KeepChunkChange *earlier = g_hash_table_lookup (changes, &after->summary.key);
  KeepChunkChange *change = g_new (KeepChunkChange, 1);

  *change =
      (KeepChunkChange){ after->summary.key,
                         { keep_chunk_ref (earlier != NULL ? earlier->side[KEEP_BEFORE] : before),
                           keep_chunk_ref (after) } };
  g_hash_table_add (changes, change);
  return change;
}

static void
free_record_change (gpointer data)
{
  KeepRecordChange *change = data;

  keep_record_unref (change->side[KEEP_BEFORE]);
  keep_record_unref (change->side[KEEP_AFTER]);
  g_free (change);
}

/* A set of KeepRecordChange, to be looked up by a KeepHandle. */
GHashTable *
keep_record_changes_new (void)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, free_record_change, NULL);
}

static KeepRecord *
ref_if_any (KeepRecord *record)
{
  return record != NULL ? keep_record_ref (record) : NULL;
}

/* Notes a change. If the record has an earlier one, that keeps its "before". */
KeepRecordChange *
keep_record_changes_put (GHashTable *changes,
                         KeepHandle handle,
                         KeepRecord *before,
                         KeepRecord *after)
{
  const KeepRecordChange *earlier = g_hash_table_lookup (changes, &handle);
  KeepRecordChange *change = g_new (KeepRecordChange, 1);

  *change =
      (KeepRecordChange){ handle,
                          { ref_if_any (earlier != NULL ? earlier->side[KEEP_BEFORE] : before),
                            ref_if_any (after) } };
  g_hash_table_add (changes, change);
  return change;
}

KeepJson
keep_record_change_get_json (const KeepRecordChange *self, KeepSide side)
{
  return self->side[side] != NULL ? keep_record_get_json (self->side[side]) : KEEP_JSON_NONE;
}

gboolean
keep_record_change_is_empty (const KeepRecordChange *self)
{
  return keep_json_same_text (keep_record_change_get_json (self, KEEP_BEFORE),
                              keep_record_change_get_json (self, KEEP_AFTER));
}

gboolean
keep_chunk_change_is_empty (const KeepChunkChange *self)
{
  return keep_chunk_equal (self->side[KEEP_BEFORE], self->side[KEEP_AFTER]);
}

static gboolean
has_same_stride (const KeepChunk *a, guint in_a, const KeepChunk *b, guint in_b)
{
  return memcmp (a->entries + in_a, b->entries + in_b, STRIDE * sizeof (KeepEntry)) == 0;
}

/* Visits the cells whose edit differs between the two sides, row by row. */
void
keep_chunk_change_foreach (const KeepChunkChange *self, KeepCellChangeFunc func, gpointer user_data)
{
  const KeepChunk *a = self->side[KEEP_BEFORE];
  const KeepChunk *b = self->side[KEEP_AFTER];
  guint end_a = a->summary.n_edits;
  guint end_b = b->summary.n_edits;
  guint start = 0;

  /* Most changes are to one cell, so the edits around it are skipped in strides. */
  while (start + STRIDE <= MIN (end_a, end_b) && has_same_stride (a, start, b, start))
    start += STRIDE;
  for (; start + STRIDE <= MIN (end_a, end_b) &&
         has_same_stride (a, end_a - STRIDE, b, end_b - STRIDE);
       end_b -= STRIDE)
    end_a -= STRIDE;
  for (guint i = start, j = start; i < end_a || j < end_b;)
    {
      guint in_a = i < end_a ? keep_entry_get_cell (a->entries[i]) : KEEP_CHUNK_CELLS;
      guint in_b = j < end_b ? keep_entry_get_cell (b->entries[j]) : KEEP_CHUNK_CELLS;
      guint cell = MIN (in_a, in_b);
      KeepTile before = in_a == cell ? keep_entry_get_tile (a->entries[i++]) : KEEP_TILE_NONE;
      KeepTile after = in_b == cell ? keep_entry_get_tile (b->entries[j++]) : KEEP_TILE_NONE;

      if (before != after)
        func (self->key.layer, self->key.x * KEEP_CHUNK_SIZE + (gint32) (cell % KEEP_CHUNK_SIZE),
              self->key.y * KEEP_CHUNK_SIZE + (gint32) (cell / KEEP_CHUNK_SIZE), before, after,
              user_data);
    }
}
