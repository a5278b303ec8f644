/* A database or its log that was transferred as text, so that each LF became CR LF. */

#include "config.h"

#include "base/keep-file-private.h"
#include "storage/sqlite/keep-image-private.h"
#include "storage/sqlite/keep-replay-private.h"
#include "storage/sqlite/keep-text-transfer-private.h"

/* A sound database has a bare LF within this many bytes, since each index's pages start with one.
 */
#define SAMPLE_SIZE 65536
#define PAGE_SIZE_OFFSET 16
#define PAGE_COUNT_OFFSET 28
#define PAGE_HEAD_SIZE 14
#define MOST_SHIFT 64

/* @bytes as they were before each LF became CR LF; NULL if that cannot have happened to them. */
GBytes *
keep_undo_text_transfer (GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  const char *feed = size > 0 ? memchr (data, '\n', size) : NULL;
  g_autoptr (GString) undone = g_string_new (NULL);
  gsize copied = 0;

  if (feed == NULL)
    return NULL;
  for (; feed != NULL; feed = memchr (feed + 1, '\n', size - copied - 1))
    {
      if (feed == data || feed[-1] != '\r')
        return NULL;
      g_string_append_len (undone, data + copied, feed - 1 - (data + copied));
      copied = feed - data;
    }
  g_string_append_len (undone, data + copied, (gssize) (size - copied));
  return g_string_free_to_bytes (g_steal_pointer (&undone));
}

static GBytes *
transfer_as_text (GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  GString *text = g_string_sized_new (size);

  for (gsize i = 0; i < size; i++)
    {
      if (data[i] == '\n')
        g_string_append_c (text, '\r');
      g_string_append_c (text, data[i]);
    }
  return g_string_free_to_bytes (text);
}

static gboolean
looks_transferred (const char *sample)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (sample, SAMPLE_SIZE);
  g_autoptr (GBytes) undone = keep_undo_text_transfer (bytes);

  return undone != NULL;
}

/* If the file or its log was transferred as text: both in one, as the transfer would have left
 * that. Else NULL. SQLite would take such a log for an empty one, and delete it. */
GBytes *
keep_connection_read_transferred (KeepConnection *self)
{
  g_autofree char *name = NULL;
  g_autofree char *file_sample = NULL;
  g_autofree char *log_sample = NULL;
  g_autoptr (GBytes) file = NULL;
  g_autoptr (GBytes) log = NULL;
  g_autoptr (GBytes) undone_file = NULL;
  g_autoptr (GBytes) undone_log = NULL;
  g_autoptr (GBytes) played = NULL;

  if (keep_sqlite_measure_log (self->db) <= 0)
    return NULL;
  name = g_strconcat (sqlite3_db_filename (self->db, "main"), "-wal", NULL);
  file_sample = g_malloc (SAMPLE_SIZE);
  log_sample = g_malloc0 (SAMPLE_SIZE);
  keep_sqlite_read_head (self->db, file_sample, SAMPLE_SIZE);
  keep_read_log_head (name, log_sample, SAMPLE_SIZE);
  if (!looks_transferred (file_sample) && !looks_transferred (log_sample))
    return NULL;
  file = keep_connection_read_file (self, NULL, NULL);
  log = keep_file_read (name, KEEP_MAX_DATABASE_SIZE, NULL, NULL);
  if (file == NULL || log == NULL)
    return NULL;
  undone_file = keep_undo_text_transfer (file);
  undone_log = keep_undo_text_transfer (log);
  /* A log's checksums show whether it is better without its CRs. */
  if (undone_log != NULL && keep_log_measure (undone_log) <= keep_log_measure (log))
    g_clear_pointer (&undone_log, g_bytes_unref);
  if (undone_file == NULL && undone_log == NULL)
    return NULL;
  played = keep_replay_log (undone_file ?: file, undone_log ?: log);
  return played != NULL ? transfer_as_text (played) : NULL;
}

/* Its list of cells ends before their content begins, and the first cell lies in that. */
static gboolean
is_page_head (const guint8 *head, gsize page_size)
{
  gboolean is_leaf = head[0] == 10 || head[0] == 13;
  gsize list = is_leaf ? 8 : 12;
  gsize n_cells = keep_read_big_endian (head + 3, 2);
  gsize content = keep_read_big_endian (head + 5, 2);
  gsize first = keep_read_big_endian (head + list, 2);

  return (is_leaf || head[0] == 2 || head[0] == 5) &&
         (n_cells == 0 ? content == page_size
                       : list + 2 * n_cells <= content && content <= first && first < page_size);
}

/* Some transfers leave a CR LF as it is, and undoing those takes a CR too many from a page. This
 * fills each such page up, so that the later ones are in their places again. */
GBytes *
keep_realign_pages (GBytes *image)
{
  static const guint8 zeros[MOST_SHIFT];
  gsize size;
  const guint8 *data = g_bytes_get_data (image, &size);
  gboolean has_head = size > PAGE_COUNT_OFFSET + 4;
  gsize page_size = has_head ? keep_read_big_endian (data + PAGE_SIZE_OFFSET, 2) : 0;
  gsize whole = has_head ? page_size * keep_read_big_endian (data + PAGE_COUNT_OFFSET, 4) : 0;
  gsize n_missing = page_size > MOST_SHIFT && whole > size ? whole - size : 0;
  GByteArray *aligned = g_byte_array_new ();
  gsize at = 0;

  while (n_missing > 0 && at + page_size + PAGE_HEAD_SIZE <= size)
    {
      gsize shift = 0;

      while (shift <= MIN (n_missing, MOST_SHIFT) &&
             !is_page_head (data + at + page_size - shift, page_size))
        shift++;
      /* A page that continues a long row has no head. */
      if (shift > MIN (n_missing, MOST_SHIFT))
        shift = 0;
      g_byte_array_append (aligned, data + at, page_size - shift);
      g_byte_array_append (aligned, zeros, shift);
      at += page_size - shift;
      n_missing -= shift;
    }
  g_byte_array_append (aligned, data + at, size - at);
  g_byte_array_append (aligned, zeros, MIN (n_missing, MOST_SHIFT));
  return g_byte_array_free_to_bytes (aligned);
}
