#pragma once

#include "base/keep-error.h"
#include "base/keep-progress.h"
#include "json/keep-json.h"

/* Departures from JSON that we accept, though JSON.parse would not. */
typedef enum
{
  KEEP_QUIRK_BYTE_ORDER_MARK,
  KEEP_QUIRK_COMMENT,
  KEEP_QUIRK_TRAILING_COMMA,
  KEEP_N_QUIRKS
} KeepQuirk;

/* Checks JSON while moving over it. The first fault stops it: every later call is FALSE. */
typedef struct
{
  const char *start;
  const char *at;
  const char *end;
  guint depth;
  const char *first_quirk[KEEP_N_QUIRKS];
  gsize n_comments;

  const char *fault;
  const char *cause; /* not yet translated */
  KeepError code;
} KeepScanner;

void keep_scanner_init (KeepScanner *self, const char *text, gsize length);
gboolean keep_scanner_begin_file (KeepScanner *self, GError **error);
const char *keep_scanner_name_wide_encoding (const KeepScanner *self);
gboolean keep_scanner_finish (KeepScanner *self, GError **error);
gboolean
keep_scanner_fail (KeepScanner *self, const char *where, KeepError code, const char *cause);

gboolean keep_scanner_report (KeepScanner *self, KeepProgress *progress);
gboolean keep_scanner_skip_space (KeepScanner *self);
gboolean keep_scanner_read_value (KeepScanner *self, KeepJson *value);
gboolean keep_scanner_read_number (KeepScanner *self);
gboolean keep_scanner_enter (KeepScanner *self);
gboolean keep_scanner_next_element (KeepScanner *self, gboolean first);
gboolean keep_scanner_next_member (KeepScanner *self, gboolean first, KeepJson *key);

gboolean keep_json_parse_file (GBytes *bytes, KeepJson *value, GError **error);
gsize keep_count_lines (const char *from, const char *to);
void keep_locate (const char *start, const char *place, gsize *line, gsize *column);

/* The next byte, or NUL at the end. */
static inline char
keep_scanner_peek (const KeepScanner *self)
{
  if (self->at < self->end)
    return *self->at;
  return '\0';
}
