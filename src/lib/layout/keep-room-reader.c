#include "config.h"

#include "base/keep-error-private.h"
#include "layout/keep-room-text-private.h"
#include "model/keep-record-private.h"

/* The bulk lists are the kinds, then the terrain. */
#define TERRAIN KEEP_N_KINDS
#define N_LISTS (KEEP_N_KINDS + 1)

typedef struct
{
  KeepJson span; /* in the file; absent if the member is missing or no list */
  GString *hollow;
} Hole;

typedef struct
{
  KeepScanner scanner;
  GBytes *text;
  KeepProgress *progress;
  Hole holes[N_LISTS];
  KeepFileMap map;
  GHashTable *chunks;
  GPtrArray *records[KEEP_N_KINDS];
  guint64 last_serial;
} Reader;

static int
find_list (KeepJson key)
{
  g_autofree char *name = keep_json_dup_key (key);
  KeepKind kind;

  if (keep_kind_from_name (name, &kind))
    return kind;
  return g_strcmp0 (name, "terrain") == 0 ? TERRAIN : -1;
}

/**
 * keep_is_bulk_member:
 *
 * Returns: whether this member of a room is the overlay or a list of records
 */
gboolean
keep_is_bulk_member (KeepJson key, KeepJson value)
{
  return keep_json_get_kind (value) == KEEP_JSON_ARRAY && find_list (key) >= 0;
}

/* Cancelling stops the scanner. */
gboolean
keep_list_reader_report (const KeepListReader *self)
{
  KeepScanner *scanner = self->scanner;

  if (keep_progress_report (
          self->progress,
          (double) (scanner->at - scanner->start) / (double) (scanner->end - scanner->start), NULL))
    return TRUE;
  return keep_scanner_fail (scanner, scanner->at, KEEP_ERROR_INVALID, N_ ("Cancelled"));
}

/* Records point into @text, and get the serial numbers after @last_serial. */
GPtrArray *
keep_read_records (const KeepListReader *reader, GBytes *text, KeepKind kind, guint64 *last_serial)
{
  KeepScanner *scanner = reader->scanner;
  GPtrArray *records = keep_record_list_new ();

  g_string_assign (reader->hollow, "[");
  keep_scanner_enter (scanner);
  while (keep_list_reader_report (reader))
    {
      const char *gap = scanner->at;
      gsize n_comments = scanner->n_comments;
      gboolean has_record = keep_scanner_next_element (scanner, records->len == 0);
      KeepJson json;

      if (scanner->n_comments != n_comments && scanner->fault == NULL)
        {
          if (records->len > 0)
            g_string_append_printf (reader->hollow, "%" G_GUINT64_FORMAT,
                                    keep_handle_new (kind, *last_serial));
          g_string_append_len (reader->hollow, gap, scanner->at - gap - !has_record);
        }
      if (!has_record || !keep_scanner_read_value (scanner, &json))
        break;

      if (json.length > KEEP_MAX_RECORD_SIZE)
        keep_scanner_fail (scanner, json.text, KEEP_ERROR_LIMIT,
                           N_ ("This record is larger than the limit of 64 MiB"));
      g_ptr_array_add (records,
                       keep_record_new (keep_handle_new (kind, ++*last_serial), text, json));
    }
  g_string_append_c (reader->hollow, ']');
  return records;
}

static void
read_member (Reader *self, KeepJson key)
{
  int list = find_list (key);
  const char *start = self->scanner.at;
  KeepListReader reader;
  KeepJson value;

  /* Of a repeated list the last counts; the earlier ones stay in the header as they are. */
  if (list >= 0)
    self->holes[list].span = KEEP_JSON_NONE;
  if (list == TERRAIN)
    g_hash_table_remove_all (self->chunks);
  else if (list >= 0)
    g_ptr_array_set_size (self->records[list], 0);

  if (list < 0 || keep_scanner_peek (&self->scanner) != '[')
    {
      keep_scanner_read_value (&self->scanner, &value);
      return;
    }

  reader = (KeepListReader){ &self->scanner, self->progress, self->holes[list].hollow };
  if (list == TERRAIN)
    {
      g_hash_table_unref (self->chunks);
      self->chunks = keep_read_overlay (&reader);
    }
  else
    g_ptr_array_extend_and_steal (
        self->records[list], keep_read_records (&reader, self->text, list, &self->last_serial));
  self->holes[list].span = (KeepJson){ start, self->scanner.at - start };
}

static int
compare_holes (const void *a, const void *b)
{
  guintptr first = (guintptr) ((const Hole *) a)->span.text;
  guintptr second = (guintptr) ((const Hole *) b)->span.text;

  return (first > second) - (first < second);
}

static char *
assemble_header (Reader *self)
{
  GString *header = g_string_new (NULL);
  const char *copied = self->scanner.start;

  self->map.start = self->scanner.start;
  memcpy (self->map.first_quirk, self->scanner.first_quirk, sizeof self->map.first_quirk);
  qsort (self->holes, N_LISTS, sizeof (Hole), compare_holes);
  for (const Hole *hole = self->holes; hole < self->holes + N_LISTS; hole++)
    if (hole->span.text != NULL)
      {
        g_string_append_len (header, copied, hole->span.text - copied);
        self->map.holes[self->map.n_holes++] =
            (KeepHole){ header->len, hole->hollow->len, hole->span };
        g_string_append_len (header, hole->hollow->str, (gssize) hole->hollow->len);
        copied = keep_json_end (hole->span);
      }
  g_string_append_len (header, copied, self->scanner.end - copied);
  return g_string_free (header, FALSE);
}

gboolean
keep_check_is_room (KeepJson header, GError **error)
{
  if (keep_json_is_string (keep_json_member (header, "kind"), "build"))
    return keep_fail (error, KEEP_ERROR_NOT_A_ROOM, _ ("This is not a room file, but a build"));
  if (keep_json_member (header, "seed").text == NULL &&
      keep_json_member (header, "terrain").text == NULL)
    return keep_fail (
        error, KEEP_ERROR_NOT_A_ROOM,
        _ ("This is not a room file: a room is a JSON object with “seed” or “terrain”"));
  return TRUE;
}

static char *
read_text (Reader *self, GError **error)
{
  KeepScanner *scanner = &self->scanner;
  g_autofree char *header = NULL;
  KeepJson value;

  if (!keep_scanner_begin_file (scanner, error))
    return NULL;

  if (keep_scanner_peek (scanner) != '{')
    keep_scanner_read_value (scanner, &value);
  else if (keep_scanner_enter (scanner))
    for (gboolean first = TRUE; keep_scanner_next_member (scanner, first, &value); first = FALSE)
      read_member (self, value);
  if (!keep_progress_report (self->progress, 1, error) || !keep_scanner_finish (scanner, error))
    return NULL;

  header = assemble_header (self);
  if (!keep_json_parse (header, -1, &value, error) || !keep_check_is_room (value, error))
    return NULL;
  return g_steal_pointer (&header);
}

static void
clear_reader (Reader *self)
{
  for (int list = 0; list < N_LISTS; list++)
    g_string_free (self->holes[list].hollow, TRUE);
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    g_ptr_array_unref (self->records[kind]);
  g_hash_table_unref (self->chunks);
}

KeepSource *
keep_read_room (GBytes *text, KeepProgress *progress, GError **error)
{
  Reader self = { .text = text, .progress = progress, .chunks = keep_chunk_table_new (NULL) };
  KeepSource *source = NULL;
  char *header;

  keep_scanner_init (&self.scanner,
                     g_bytes_get_size (text) > 0 ? g_bytes_get_data (text, NULL) : "",
                     g_bytes_get_size (text));
  for (int list = 0; list < N_LISTS; list++)
    self.holes[list].hollow = g_string_new (NULL);
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    self.records[kind] = keep_record_list_new ();

  header = read_text (&self, error);
  if (header != NULL)
    source = keep_memory_source_new (text, &self.map, header, self.chunks, self.records,
                                     self.last_serial);
  clear_reader (&self);
  return source;
}
