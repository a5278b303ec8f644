/* A journal's times as people type and read them. */

#pragma once

#include <glib.h>

gboolean keep_journal_time_parse (const char *text, gboolean is_end, gint64 *at, GError **error);
char *keep_journal_time_format (gint64 at);
gboolean
keep_journal_time_parse_local (const char *text, gboolean is_end, gint64 *at, GError **error);
char *keep_journal_time_format_local (gint64 at);
