#include "config.h"

#include "base/keep-error-private.h"
#include "layout/keep-overlay-reader-private.h"
#include "layout/keep-room-text-private.h"

/* The plain reader starts only this far from the end, and so need not look for it. */
#define MOST_PLAIN_SPACE 32
#define MOST_PLAIN_DIGITS 10
#define MOST_PLAIN_ENTRY (8L * (MOST_PLAIN_SPACE + MOST_PLAIN_DIGITS))
#define PLAIN_RUN 4096

static inline const char *
skip_plain_space (const char *at)
{
  for (int n = 0; G_UNLIKELY (*at <= ' ') && n < MOST_PLAIN_SPACE &&
                  (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t');
       n++)
    at++;
  return at;
}

/* Reads an integer and the punctuation after it, or is NULL. */
G_ALWAYS_INLINE static inline const char *
read_plain_integer (const char *at, char follower, gint64 *number)
{
  gboolean negative;
  gint64 value = 0;
  int n;

  at = skip_plain_space (at);
  negative = *at == '-';
  at += negative;
  for (n = 0; n < MOST_PLAIN_DIGITS && (guchar) (at[n] - '0') <= 9; n++)
    value = value * 10 + (at[n] - '0');
  if (n == 0 || (n > 1 && *at == '0'))
    return NULL;
  *number = negative ? -value : value;
  at = skip_plain_space (at + n);
  return *at == follower ? at + 1 : NULL;
}

/* Nearly every entry is a comma and three plain integers. Anything else is left to the scanner. */
static void
read_plain_entries (KeepScanner *scanner, KeepLayer layer, KeepEditBatch *batch)
{
  for (int n = 0;
       n < PLAIN_RUN && scanner->end - scanner->at > MOST_PLAIN_ENTRY && *scanner->at == ','; n++)
    {
      const char *at = skip_plain_space (scanner->at + 1);
      gint64 x = 0;
      gint64 y = 0;
      gint64 tile = 0;

      at = *at == '[' ? read_plain_integer (at + 1, ',', &x) : NULL;
      at = at != NULL ? read_plain_integer (at, ',', &y) : NULL;
      at = at != NULL ? read_plain_integer (at, ']', &tile) : NULL;
      if (at == NULL || !keep_rect_contains (KEEP_RECT_EVERYWHERE, x, y) ||
          !keep_tile_is_valid (tile))
        return;
      keep_edit_batch_add (batch, layer, (gint32) x, (gint32) y, tile);
      scanner->at = at;
    }
}

/* Reads an entry in any spelling. FALSE if it is malformed, or past the limit, which stops
 * @scanner. */
gboolean
keep_read_overlay_entry (KeepScanner *scanner, KeepJson entry, gint64 numbers[3])
{
  if (keep_json_get_kind (entry) != KEEP_JSON_ARRAY || keep_json_count (entry) != 3 ||
      !keep_json_get_int (keep_json_element (entry, 2), &numbers[2]) ||
      !keep_tile_is_valid (numbers[2]))
    return FALSE;

  for (int i = 0; i < 2; i++)
    {
      KeepJson value = keep_json_element (entry, i);
      gboolean negative;
      guint64 magnitude;
      KeepIntegerFit fit = keep_json_get_magnitude (value, &negative, &magnitude);

      if (fit == KEEP_INTEGER_NONE)
        return FALSE;
      if (fit == KEEP_INTEGER_TOO_LARGE || magnitude > KEEP_MAX_COORDINATE)
        return keep_scanner_fail (
            scanner, value.text, KEEP_ERROR_LIMIT,
            N_ ("Columns and rows must lie within the limit of ±1073741824 (2^30)"));
      numbers[i] = negative ? -(gint64) magnitude : (gint64) magnitude;
    }
  return TRUE;
}

static void
keep_comments (GString *hollow, const char *at, const char *end)
{
  for (KeepToken token; keep_json_next_token (&at, end, &token);)
    if (keep_token_is_comment (&token))
      {
        g_string_append_c (hollow, '\n');
        g_string_append_len (hollow, token.span.text, (gssize) token.span.length);
        g_string_append_c (hollow, '\n');
      }
}

static void
read_any_entry (const KeepListReader *reader, KeepLayer layer, KeepEditBatch *batch)
{
  KeepJson entry;
  gint64 numbers[3];

  if (!keep_scanner_read_value (reader->scanner, &entry))
    return;

  if (keep_read_overlay_entry (reader->scanner, entry, numbers))
    {
      keep_edit_batch_add (batch, layer, (gint32) numbers[0], (gint32) numbers[1], numbers[2]);
      keep_comments (reader->hollow, entry.text, keep_json_end (entry));
    }
  else
    g_string_append_c (g_string_append_len (reader->hollow, entry.text, (gssize) entry.length),
                       ',');
}

/* Adds to @chunks, a set of KeepChunk. If the scanner has a fault by then, they are worthless. */
void
keep_read_overlay (const KeepListReader *reader, KeepLayer layer, GHashTable *chunks)
{
  KeepScanner *scanner = reader->scanner;
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();

  g_string_assign (reader->hollow, "[");
  keep_scanner_enter (scanner);
  for (gsize n = 0; keep_scanner_report (scanner, reader->progress); n++)
    {
      const char *gap = scanner->at;
      gsize n_comments = scanner->n_comments;
      gboolean has_entry = keep_scanner_next_element (scanner, n == 0);

      if (scanner->n_comments != n_comments && scanner->fault == NULL)
        keep_comments (reader->hollow, gap, scanner->at);
      if (!has_entry)
        break;

      read_any_entry (reader, layer, batch);
      read_plain_entries (scanner, layer, batch);
    }
  g_string_append_c (reader->hollow, ']');
  keep_edit_batch_take_chunks (batch, chunks);
}
