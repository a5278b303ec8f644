/* Works out in memory what SQLite would make of a database with a write-ahead log or a rollback
 * journal beside it, so that no file changes. Both are in SQLite's documented file format. */

#include "config.h"

#include "storage/sqlite/keep-connection-private.h"
#include "storage/sqlite/keep-replay-private.h"

#define LOG_MAGIC 0x377f0682
#define LOG_SALT_OFFSET 16
#define FRAME_HEAD_SIZE 24
#define FRAME_SALT_OFFSET 8
#define FRAME_SUM_OFFSET 16
#define JOURNAL_HEAD_SIZE 28
#define JOURNAL_SUM_STRIDE 200

static guint32
read_number (const guint8 *at)
{
  return (guint32) keep_read_big_endian (at, 4);
}

static gboolean
is_block_size (gsize size, gsize least)
{
  return size >= least && size <= 65536 && (size & (size - 1)) == 0;
}

/* A copy of @image, cut or filled with zeros to @size. NULL if that is too large. */
static guint8 *
dup_resized (GBytes *image, gsize size)
{
  guint8 *data = size <= KEEP_MAX_DATABASE_SIZE ? g_try_malloc0 (size + 1) : NULL;

  if (data != NULL && g_bytes_get_size (image) > 0)
    memcpy (data, g_bytes_get_data (image, NULL), MIN (size, g_bytes_get_size (image)));
  return data;
}

/* Pages count from 1. One past the end is left out. */
static void
put_page (guint8 *data, gsize size, gsize number, const guint8 *page, gsize page_size)
{
  if (number > 0 && number <= size / page_size)
    memcpy (data + (number - 1) * page_size, page, page_size);
}

/* A random number that changes whenever the log starts anew. */
guint64
keep_log_get_salt (const guint8 *head)
{
  return (guint64) read_number (head + LOG_SALT_OFFSET) << 32 |
         read_number (head + LOG_SALT_OFFSET + 4);
}

static void
add_to_sum (guint32 sum[2], const guint8 *data, gsize size, gboolean is_big_endian)
{
  for (gsize i = 0; i < size / 4; i++)
    {
      guint32 word = read_number (data + 4 * i);

      sum[i % 2] += (is_big_endian ? word : GUINT32_SWAP_LE_BE (word)) + sum[1 - i % 2];
    }
}

static gboolean
is_sum (const guint32 sum[2], const guint8 *stored)
{
  return sum[0] == read_number (stored) && sum[1] == read_number (stored + 4);
}

/* 0 if @log is none. */
static gsize
read_log_page_size (const guint8 *log, gsize size)
{
  gboolean is_log = size >= KEEP_LOG_HEAD_SIZE && (read_number (log) & ~1U) == LOG_MAGIC;

  return is_log && is_block_size (read_number (log + 8), 512) ? read_number (log + 8) : 0;
}

/* The frame that ends the last whole transaction; NULL if there is none. */
static const guint8 *
find_last_commit (const guint8 *log, gsize size, gsize page_size)
{
  gboolean is_big_endian = page_size != 0 && (read_number (log) & 1) != 0;
  const guint8 *last = NULL;
  guint32 sum[2] = { 0 };

  if (page_size == 0)
    return NULL;
  add_to_sum (sum, log, KEEP_LOG_HEAD_SIZE - sizeof sum, is_big_endian);
  if (!is_sum (sum, log + KEEP_LOG_HEAD_SIZE - sizeof sum))
    return NULL;
  for (gsize at = KEEP_LOG_HEAD_SIZE; at + FRAME_HEAD_SIZE + page_size <= size;
       at += FRAME_HEAD_SIZE + page_size)
    {
      const guint8 *frame = log + at;

      add_to_sum (sum, frame, FRAME_SALT_OFFSET, is_big_endian);
      add_to_sum (sum, frame + FRAME_HEAD_SIZE, page_size, is_big_endian);
      if (memcmp (frame + FRAME_SALT_OFFSET, log + LOG_SALT_OFFSET, sizeof (guint64)) != 0 ||
          !is_sum (sum, frame + FRAME_SUM_OFFSET))
        break;
      if (read_number (frame + 4) != 0)
        last = frame;
    }
  return last;
}

/* @image after the transactions in @log. NULL if that holds none. */
GBytes *
keep_replay_log (GBytes *image, GBytes *log)
{
  gsize length;
  const guint8 *head = g_bytes_get_data (log, &length);
  gsize page_size = read_log_page_size (head, length);
  const guint8 *last = find_last_commit (head, length, page_size);
  gsize size = last != NULL ? read_number (last + 4) * page_size : 0;
  guint8 *data = page_size != 0 && last != NULL ? dup_resized (image, size) : NULL;

  if (data == NULL)
    return NULL;
  for (const guint8 *frame = head + KEEP_LOG_HEAD_SIZE; frame <= last;
       frame += FRAME_HEAD_SIZE + page_size)
    put_page (data, size, read_number (frame), frame + FRAME_HEAD_SIZE, page_size);
  return g_bytes_new_take (data, size);
}

/* Where the frame that ends the last whole transaction starts; 0 if there is none. */
gsize
keep_log_measure (GBytes *log)
{
  gsize length;
  const guint8 *head = g_bytes_get_data (log, &length);
  const guint8 *last = find_last_commit (head, length, read_log_page_size (head, length));

  return last != NULL ? last - head : 0;
}

/* Whether @image has a page from @log, as a checkpoint leaves it. */
gboolean
keep_log_has_reached (GBytes *log, GBytes *image)
{
  gsize length;
  const guint8 *head = g_bytes_get_data (log, &length);
  gsize page_size = read_log_page_size (head, length);
  const guint8 *last = find_last_commit (head, length, page_size);

  if (last == NULL)
    return FALSE;
  for (const guint8 *frame = head + KEEP_LOG_HEAD_SIZE; frame <= last;
       frame += FRAME_HEAD_SIZE + page_size)
    {
      const guint8 *page =
          g_bytes_get_region (image, page_size, (gsize) (read_number (frame) - 1) * page_size, 1);

      if (page != NULL && memcmp (page, frame + FRAME_HEAD_SIZE, page_size) == 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_journal_head (const guint8 *journal, gsize length, gsize at)
{
  return at + JOURNAL_HEAD_SIZE <= length &&
         memcmp (journal + at, KEEP_JOURNAL_MAGIC, sizeof KEEP_JOURNAL_MAGIC - 1) == 0;
}

/* An entry is a page's number, the page, and a checksum that starts from @sum. */
static gboolean
is_whole_entry (const guint8 *entry, gsize page_size, guint32 sum)
{
  for (gsize at = page_size % JOURNAL_SUM_STRIDE; at < page_size; at += JOURNAL_SUM_STRIDE)
    sum += entry[4 + at];
  return sum == read_number (entry + 4 + page_size);
}

/* @image with the old pages that @journal keeps. NULL if that is no journal. */
GBytes *
keep_replay_journal (GBytes *image, GBytes *journal)
{
  gsize length;
  const guint8 *start = g_bytes_get_data (journal, &length);
  gboolean is_journal = has_journal_head (start, length, 0);
  gsize sector = is_journal ? read_number (start + 20) : 0;
  gsize page_size = is_journal ? read_number (start + 24) : 0;
  gsize entry_size = page_size + 8;
  gsize size = is_journal ? read_number (start + 16) * page_size : 0;
  guint8 *data = is_block_size (sector, 32) && is_block_size (page_size, 512)
                     ? dup_resized (image, size)
                     : NULL;

  if (data == NULL)
    return NULL;
  /* Each batch of entries has a head of its own, in a sector of its own. */
  for (gsize at = 0; has_journal_head (start, length, at); at = (at + sector - 1) / sector * sector)
    {
      guint32 n_entries = read_number (start + at + 8);
      guint32 sum = read_number (start + at + 12);

      for (at += sector; n_entries > 0; n_entries--, at += entry_size)
        {
          if (at + entry_size > length || !is_whole_entry (start + at, page_size, sum))
            return g_bytes_new_take (data, size);
          put_page (data, size, read_number (start + at), start + at + 4, page_size);
        }
    }
  return g_bytes_new_take (data, size);
}
