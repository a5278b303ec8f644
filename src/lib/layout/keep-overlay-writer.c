#include "config.h"

#include "base/keep-file-private.h"
#include "layout/keep-overlay-writer-private.h"
#include "layout/keep-room-text-private.h"

#define COLUMNS_PER_LINE_BITS 3
#define USUAL_ENTRY_LENGTH 16
#define MOST_ENTRY_LENGTH 64

typedef struct
{
  GString *out;
  const char *indent;
  gboolean has_entry;
} Lines;

/* A million of these go into one save, where printf would take most of the time. */
static inline char *
put_integer (char *at, gint64 number, char follower)
{
  char digits[20];
  int n = 0;

  if (number < 0)
    *at++ = '-';
  for (guint64 rest = ABS (number); n == 0 || rest > 0; rest /= 10)
    digits[n++] = (char) ('0' + rest % 10);
  while (n > 0)
    *at++ = digits[--n];
  *at++ = follower;
  return at;
}

/* The start of an entry with its column, or its row, with the comma. */
typedef struct
{
  char text[15];
  guint8 length;
} Spelled;

static Spelled
spell (const char *start, gint64 number)
{
  Spelled self = { 0 };

  self.length = put_integer (g_stpcpy (self.text, start), number, ',') - self.text;
  return self;
}

static inline char *
put_spelled (char *at, const Spelled *spelled)
{
  return (char *) memcpy (at, spelled, sizeof *spelled) + spelled->length;
}

/* Writes the entries of @chunk from @next on that lie in @row, and returns where they end. @columns
 * are those of the chunk. */
static guint
write_row (Lines *lines, const KeepChunk *chunk, guint next, guint row, const Spelled *columns)
{
  gint32 y = chunk->summary.key.y * KEEP_CHUNK_SIZE + (gint32) row;
  Spelled spelled = spell ("", y);
  gsize indent = strlen (lines->indent);
  gsize start = lines->out->len;
  char *at =
      g_string_set_size (lines->out, start + KEEP_CHUNK_SIZE * (MOST_ENTRY_LENGTH + indent))->str +
      start;
  guint line = G_MAXUINT;

  for (; next < chunk->summary.n_edits &&
         keep_entry_get_cell (chunk->entries[next]) / KEEP_CHUNK_SIZE == row;
       next++)
    {
      guint column = keep_entry_get_cell (chunk->entries[next]) % KEEP_CHUNK_SIZE;

      *at = ',';
      at += lines->has_entry;
      if (column >> COLUMNS_PER_LINE_BITS != line)
        {
          *at++ = '\n';
          at = mempcpy (at, lines->indent, indent);
        }
      line = column >> COLUMNS_PER_LINE_BITS;
      lines->has_entry = TRUE;
      at = put_integer (put_spelled (put_spelled (at, &columns[column]), &spelled),
                        keep_entry_get_tile (chunk->entries[next]), ']');
    }
  g_string_truncate (lines->out, at - lines->out->str);
  return next;
}

/* Weaves chunks that lie side by side into rows of cells. */
static void
write_band (Lines *lines, GPtrArray *chunks)
{
  g_autofree guint *next = g_new0 (guint, chunks->len);
  g_autofree Spelled *columns = g_new0 (Spelled, (gsize) chunks->len * KEEP_CHUNK_SIZE);

  for (guint i = 0; i < chunks->len; i++)
    {
      const KeepChunkSummary *summary = &((const KeepChunk *) chunks->pdata[i])->summary;

      for (guint x = summary->left; summary->n_edits > 0 && x <= summary->right; x++)
        columns[i * KEEP_CHUNK_SIZE + x] =
            spell ("[", (gint64) summary->key.x * KEEP_CHUNK_SIZE + x);
    }
  for (guint row = 0; row < KEEP_CHUNK_SIZE; row++)
    for (guint i = 0; i < chunks->len; i++)
      {
        const KeepChunk *chunk = chunks->pdata[i];

        if (next[i] < chunk->summary.n_edits &&
            keep_entry_get_cell (chunk->entries[next[i]]) / KEEP_CHUNK_SIZE == row)
          next[i] = write_row (lines, chunk, next[i], row, columns + (gsize) i * KEEP_CHUNK_SIZE);
      }
}

/* A text that grows by doubling is faulted in a small page at a time. */
static void
reserve (GString *out, gsize size)
{
  gsize length = out->len;

  if (size <= out->allocated_len)
    return;
  g_string_truncate (g_string_set_size (out, size), length);
  keep_advise_huge_pages (out->str, out->allocated_len);
}

/* Appends the entries, without brackets or a last comma. */
gboolean
keep_write_overlay (GString *out,
                    const char *indent,
                    KeepSnapshot *snapshot,
                    KeepLayer layer,
                    KeepProgress *progress,
                    GError **error)
{
  g_autoptr (GArray) summaries =
      keep_snapshot_list_chunks (snapshot, layer, KEEP_RECT_EVERYWHERE, error);
  g_autoptr (GPtrArray) band = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_chunk_unref);
  Lines lines = { out, indent };

  reserve (out,
           MIN (keep_snapshot_count_edits (snapshot) * USUAL_ENTRY_LENGTH, KEEP_MAX_ROOM_SIZE));
  for (guint i = 0; summaries != NULL && i < summaries->len; i++)
    {
      const KeepChunkSummary *summary = &g_array_index (summaries, KeepChunkSummary, i);
      KeepChunk *chunk = keep_snapshot_dup_chunk (snapshot, summary->key, error);

      if (chunk == NULL)
        return FALSE;
      g_ptr_array_add (band, chunk);
      if (i + 1 < summaries->len && summary[1].key.y == summary->key.y)
        continue;

      write_band (&lines, band);
      g_ptr_array_set_size (band, 0);
      if (!keep_progress_report (progress, (double) i / summaries->len, error))
        return FALSE;
    }
  return summaries != NULL;
}
