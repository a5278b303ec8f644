#include "config.h"

#include "edit/keep-transaction-private.h"
#include "journal/keep-cell-rollback-private.h"
#include "journal/keep-leftover-private.h"

/* A change of some cells in one line of a chunk. */
typedef struct
{
  KeepMaker maker;
  KeepTile tiles[2];
  guint64 columns; /* a bit for each */
  guint previous;  /* the number of the line's next newer row, from 1; or 0 */
} Row;

typedef struct
{
  KeepChunkKey key;
  guint64 marked[KEEP_CHUNK_SIZE]; /* by line: the columns that have a chosen change */
  guint oldest[KEEP_CHUNK_SIZE];   /* by line: the number of a row, from 1; or 0 */
} Chunk;

struct _KeepCellRollback
{
  GHashTable *chunks;
  GArray *rows;
  GArray *turns; /* of the cell that is being judged */
};

KeepCellRollback *
keep_cell_rollback_new (void)
{
  KeepCellRollback self = { keep_chunk_table_new (g_free), g_array_new (FALSE, FALSE, sizeof (Row)),
                            g_array_new (FALSE, FALSE, sizeof (KeepTurn)) };

  return g_memdup2 (&self, sizeof self);
}

void
keep_cell_rollback_free (KeepCellRollback *self)
{
  g_hash_table_unref (self->chunks);
  g_array_unref (self->rows);
  g_array_unref (self->turns);
  g_free (self);
}

/* The bits of those of @cells that lie in line @y of a chunk. */
static guint64
get_columns (KeepChunkKey key, gint64 y, KeepRect cells)
{
  gint64 left = (gint64) key.x * KEEP_CHUNK_SIZE;
  KeepRect part = keep_rect_intersection (cells, (KeepRect){ left, y, KEEP_CHUNK_SIZE, 1 });

  return keep_rect_is_empty (part)
             ? 0
             : G_MAXUINT64 >> (KEEP_CHUNK_SIZE - part.width) << (part.x - left);
}

static gboolean
reaches (const KeepJournalEntry *entry, KeepChunkKey key)
{
  return (gint64) key.x * KEEP_CHUNK_SIZE < (gint64) entry->x + entry->width;
}

/* First each chosen entry is marked, so that only the changes of those cells need be kept. */
void
keep_cell_rollback_mark (KeepCellRollback *self, const KeepJournalEntry *chosen)
{
  for (KeepChunkKey key = keep_chunk_key_in (chosen->layer, chosen->x, chosen->y);
       reaches (chosen, key); key.x++)
    {
      Chunk *chunk = g_hash_table_lookup (self->chunks, &key);

      if (chunk == NULL)
        g_hash_table_add (self->chunks, chunk = g_memdup2 (&(Chunk){ key }, sizeof *chunk));
      chunk->marked[chosen->y & (KEEP_CHUNK_SIZE - 1)] |=
          get_columns (key, chosen->y, keep_journal_entry_get_cells (chosen));
    }
}

/* Then anyone's entries are added, the newest first. */
void
keep_cell_rollback_add (KeepCellRollback *self, const KeepJournalEntry *entry, KeepMaker maker)
{
  guint line = entry->y & (KEEP_CHUNK_SIZE - 1);

  for (KeepChunkKey key = keep_chunk_key_in (entry->layer, entry->x, entry->y);
       reaches (entry, key); key.x++)
    {
      Chunk *chunk = g_hash_table_lookup (self->chunks, &key);
      Row row = { maker, { entry->tiles[KEEP_BEFORE], entry->tiles[KEEP_AFTER] } };

      if (chunk != NULL)
        row.columns =
            chunk->marked[line] & get_columns (key, entry->y, keep_journal_entry_get_cells (entry));
      if (row.columns == 0)
        continue;
      row.previous = chunk->oldest[line];
      g_array_append_val (self->rows, row);
      chunk->oldest[line] = self->rows->len;
    }
}

/* Lists the turns of the first of @columns. Returns those of them that have had the same. */
static guint64
list_turns (KeepCellRollback *self, guint oldest, guint64 columns)
{
  guint64 first = columns & -columns;

  g_array_set_size (self->turns, 0);
  for (guint number = oldest; number > 0;)
    {
      const Row *row = &g_array_index (self->rows, Row, number - 1);
      KeepTurn turn = { &row->maker, { row->tiles[KEEP_BEFORE], row->tiles[KEEP_AFTER] } };

      if ((row->columns & first) != 0)
        g_array_append_val (self->turns, turn);
      columns &= (row->columns & first) != 0 ? row->columns : ~row->columns;
      number = row->previous;
    }
  return columns;
}

static void
leave (GArray *leftovers, KeepLayer layer, KeepRect line, guint64 columns, const KeepMaker *later)
{
  for (int start = 0, end = 0; start < KEEP_CHUNK_SIZE; start = ++end)
    {
      while (end < KEEP_CHUNK_SIZE && (columns >> end & 1) != 0)
        end++;
      if (end > start)
        keep_leftover_list_add (leftovers,
                                (KeepLeftover){ KEEP_LEFT_CHANGED_LATER,
                                                { line.x + start, line.y, end - start, 1 },
                                                layer,
                                                .by = later->by,
                                                .at = later->at });
    }
}

/* Cells that have had the same turns are judged together. */
static void
judge_line (
    KeepCellRollback *self, const Chunk *chunk, guint line, KeepEditBatch *batch, GArray *leftovers)
{
  KeepRect cells = keep_chunk_key_get_cells (chunk->key);

  cells.y += line;
  for (guint64 rest = chunk->marked[line]; rest != 0;)
    {
      guint64 columns = list_turns (self, chunk->oldest[line], rest);
      KeepTurn *turns = (KeepTurn *) self->turns->data;
      guint n = keep_turns_drop_cancelled (turns, self->turns->len);
      KeepVerdict verdict = keep_turns_judge (turns, n);

      rest &= ~columns;
      if (verdict.later != NULL)
        leave (leftovers, chunk->key.layer, cells, columns, verdict.later);
      for (; verdict.first < n && columns != 0; columns &= columns - 1)
        keep_edit_batch_add (batch, chunk->key.layer, (gint32) cells.x + __builtin_ctzll (columns),
                             (gint32) cells.y, (KeepTile) turns[verdict.first].values[KEEP_BEFORE]);
    }
}

gboolean
keep_cell_rollback_apply (KeepCellRollback *self,
                          KeepTransaction *transaction,
                          GArray *leftovers,
                          KeepProgress *progress,
                          GError **error)
{
  g_autoptr (GList) chunks =
      g_list_sort (g_hash_table_get_keys (self->chunks), keep_chunk_key_compare);
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();

  for (const GList *link = chunks; link != NULL; link = link->next)
    {
      if (!keep_progress_report (progress, 1, error))
        return FALSE;
      for (guint line = 0; line < KEEP_CHUNK_SIZE; line++)
        judge_line (self, link->data, line, batch, leftovers);
    }
  return chunks == NULL || keep_transaction_put_batch (transaction, batch, error);
}
