#include "config.h"

#include "layout/keep-overlay-writer-private.h"
#include "layout/keep-room-text-private.h"

#define COLUMNS_PER_LINE_BITS 3

typedef struct
{
  GString *out;
  const char *indent;
  gboolean has_entry;
  gint32 last_x;
  gint32 last_y;
} Lines;

/* A million of these go into one save, where printf would take most of the time. */
static char *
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

static void
write_entry (Lines *lines, gint32 x, gint32 y, KeepTile tile)
{
  char buffer[80];
  char *at = buffer;

  if (lines->has_entry)
    *at++ = ',';
  if (!lines->has_entry || y != lines->last_y ||
      x >> COLUMNS_PER_LINE_BITS != lines->last_x >> COLUMNS_PER_LINE_BITS)
    at = g_stpcpy (g_stpcpy (at, "\n"), lines->indent);
  *at++ = '[';
  at = put_integer (put_integer (put_integer (at, x, ','), y, ','), tile, ']');
  g_string_append_len (lines->out, buffer, at - buffer);
  *lines = (Lines){ lines->out, lines->indent, TRUE, x, y };
}

/* Weaves chunks that lie side by side into rows of cells. */
static void
write_band (Lines *lines, GPtrArray *chunks)
{
  g_autofree guint *next = g_new0 (guint, chunks->len);

  for (guint row = 0; row < KEEP_CHUNK_SIZE; row++)
    for (guint i = 0; i < chunks->len; i++)
      {
        const KeepChunk *chunk = chunks->pdata[i];

        for (; next[i] < chunk->summary.n_edits &&
               keep_entry_get_cell (chunk->entries[next[i]]) / KEEP_CHUNK_SIZE == row;
             next[i]++)
          write_entry (lines, keep_chunk_get_x (chunk, next[i]), keep_chunk_get_y (chunk, next[i]),
                       keep_entry_get_tile (chunk->entries[next[i]]));
      }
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
