#pragma once

#include <glib.h>

#define KEEP_LOG_HEAD_SIZE 32
#define KEEP_JOURNAL_MAGIC "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7"

guint64 keep_log_get_salt (const guint8 *head);
GBytes *keep_replay_log (GBytes *image, GBytes *log);
gsize keep_log_measure (GBytes *log);
gboolean keep_log_has_reached (GBytes *log, GBytes *image);
GBytes *keep_replay_journal (GBytes *image, GBytes *journal);
