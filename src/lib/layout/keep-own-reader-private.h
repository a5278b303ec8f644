/* The lists of our own format, which leave their comments and malformed entries in the header. */

#pragma once

#include "layout/keep-reader-private.h"

void keep_reader_read_own_list (KeepWalk *walk, const KeepStep *step);

GPtrArray *
keep_read_records (const KeepListReader *reader, GBytes *text, KeepKind kind, guint64 *last_serial);
gboolean keep_stands_for_empty_list (KeepJson value);
char *keep_dup_plain_list (KeepJson value, gboolean needs_ids);
gboolean keep_scanner_require_record_size (KeepScanner *scanner, KeepJson record);
