#pragma once

#include <glib.h>

#define KEEP_LOG_HEAD_SIZE 32
#define KEEP_JOURNAL_MAGIC "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7"

/* SQLite's files have the most significant byte first. */
static inline guint64
keep_read_big_endian (const guint8 *at, guint length)
{
  guint64 number = 0;

  for (guint i = 0; i < length; i++)
    number = number << 8 | at[i];
  return number;
}

guint64 keep_log_get_salt (const guint8 *head);
GBytes *keep_replay_log (GBytes *image, GBytes *log);
gsize keep_log_measure (GBytes *log);
gboolean keep_log_has_reached (GBytes *log, GBytes *image);
GBytes *keep_replay_journal (GBytes *image, GBytes *journal);
