/* Decodes `terrain` straight into chunks. */

#include "config.h"

#include "base/keep-error-private.h"
#include "model/keep-room-text-private.h"

static inline const char *
skip_plain_space (const char *at, const char *end)
{
  while (at < end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t'))
    at++;
  return at;
}

/* Reads an integer of up to ten digits and the punctuation after it, or is NULL. */
static inline const char *
read_plain_integer (const char *at, const char *end, char follower, gint64 *number)
{
  const char *digits;
  gboolean negative;
  gint64 value = 0;

  at = skip_plain_space (at, end);
  negative = at < end && *at == '-';
  at += negative;
  for (digits = at; at < end && at - digits < 10 && *at >= '0' && *at <= '9'; at++)
    value = value * 10 + (*at - '0');
  if (at == digits || (*digits == '0' && at - digits > 1))
    return NULL;

  *number = negative ? -value : value;
  at = skip_plain_space (at, end);
  return at < end && *at == follower ? at + 1 : NULL;
}

/* Nearly every entry is three plain integers. Anything else is left to the scanner. */
static inline gboolean
read_plain_entry (KeepScanner *scanner, gint64 numbers[3])
{
  const char *at = keep_scanner_peek (scanner) == '[' ? scanner->at + 1 : NULL;

  for (int i = 0; i < 3 && at != NULL; i++)
    at = read_plain_integer (at, scanner->end, i < 2 ? ',' : ']', &numbers[i]);
  if (at == NULL || !keep_rect_contains (KEEP_RECT_EVERYWHERE, numbers[0], numbers[1]) ||
      !keep_tile_is_valid (numbers[2]))
    return FALSE;

  scanner->at = at;
  return TRUE;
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
read_unusual_entry (const KeepListReader *reader, KeepEditBatch *batch)
{
  KeepJson entry;
  gint64 numbers[3];

  if (!keep_scanner_read_value (reader->scanner, &entry))
    return;

  if (keep_read_overlay_entry (reader->scanner, entry, numbers))
    {
      keep_edit_batch_add (batch, (gint32) numbers[0], (gint32) numbers[1], numbers[2]);
      keep_comments (reader->hollow, entry.text, keep_json_end (entry));
    }
  else
    g_string_append_c (g_string_append_len (reader->hollow, entry.text, (gssize) entry.length),
                       ',');
}

/* Returns a set of KeepChunk. If the scanner has a fault by then, the set is worthless. */
GHashTable *
keep_read_overlay (const KeepListReader *reader)
{
  KeepScanner *scanner = reader->scanner;
  GHashTable *chunks = keep_chunk_table_new ((GDestroyNotify) keep_chunk_unref);
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  g_autoptr (GArray) keys = NULL;

  g_string_assign (reader->hollow, "[");
  keep_scanner_enter (scanner);
  for (gsize n = 0; keep_list_reader_report (reader, n); n++)
    {
      const char *gap = scanner->at;
      gsize n_comments = scanner->n_comments;
      gboolean has_entry = keep_scanner_next_element (scanner, n == 0);
      gint64 numbers[3];

      if (scanner->n_comments != n_comments && scanner->fault == NULL)
        keep_comments (reader->hollow, gap, scanner->at);
      if (!has_entry)
        break;

      if (read_plain_entry (scanner, numbers))
        keep_edit_batch_add (batch, (gint32) numbers[0], (gint32) numbers[1], numbers[2]);
      else
        read_unusual_entry (reader, batch);
    }
  g_string_append_c (reader->hollow, ']');

  keys = keep_edit_batch_list_keys (batch);
  for (guint i = 0; i < keys->len; i++)
    g_hash_table_add (
        chunks, keep_edit_batch_take_chunk (batch, g_array_index (keys, KeepChunkKey, i), NULL));
  return chunks;
}
