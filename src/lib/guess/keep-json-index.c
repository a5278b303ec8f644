#include "config.h"

#include "guess/keep-json-index-private.h"
#include "json/keep-json-private.h"
#include "json/keep-scanner-private.h"

#define MOST_CHECKPOINTS 256
#define REPORT_EVERY (1 << 18)

/* Checkpoint i is where the item before number i × stride ends. */
typedef struct
{
  const char *end;
  guint n_items;
  guint stride;
  guint n_checkpoints;
  const char *places[MOST_CHECKPOINTS];
} Checkpoints;

typedef struct
{
  KeepScanner scanner;
  GHashTable *large;
  KeepProgress *progress;
  const char *reported;
} Pass;

static gboolean
next_item (KeepScanner *scanner, char opener, gboolean is_first, KeepJson *key)
{
  return opener == '{' ? keep_scanner_next_member (scanner, is_first, key)
                       : keep_scanner_next_element (scanner, is_first);
}

static void
add_checkpoint (Checkpoints *self, const char *at)
{
  if (self->n_checkpoints == MOST_CHECKPOINTS)
    {
      self->n_checkpoints /= 2;
      self->stride *= 2;
      for (gsize i = 0; i < self->n_checkpoints; i++)
        self->places[i] = self->places[2 * i];
    }
  self->places[self->n_checkpoints++] = at;
}

/* Reports the progress, and stops the scanner if the user has cancelled. */
static void
report (Pass *self)
{
  KeepScanner *scanner = &self->scanner;

  self->reported = scanner->at;
  if (!keep_progress_report (
          self->progress,
          (double) (scanner->at - scanner->start) / (double) (scanner->end - scanner->start), NULL))
    keep_scanner_fail (scanner, scanner->at, KEEP_ERROR_INVALID, "");
}

static const char *
skip_character (const char *at)
{
  if (*at != '\\')
    return g_utf8_next_char (at);
  return at + (at[1] == 'u' ? strlen ("\\u0000") : strlen ("\\n"));
}

/* Whether each character takes one byte. A long text is judged by how it starts. */
static gboolean
is_plain_text (KeepJson text)
{
  for (gsize i = 0; i < MIN (text.length, KEEP_LARGE_VALUE); i++)
    if ((guchar) text.text[i] >= 0x80)
      return FALSE;
  return memchr (text.text, '\\', text.length) == NULL;
}

static guint
count_characters (KeepJson text)
{
  guint count = 0;

  if (is_plain_text (text))
    return text.length - 2;
  for (const char *at = text.text + 1; at < keep_json_end (text) - 1; at = skip_character (at))
    count++;
  return count;
}

static void
note_if_large (Pass *self, const char *start, const Checkpoints *checkpoints)
{
  if (checkpoints->end - start >= KEEP_LARGE_VALUE)
    g_hash_table_insert (
        self->large, (gpointer) start,
        g_memdup2 (checkpoints, offsetof (Checkpoints, places) +
                                    checkpoints->n_checkpoints * sizeof *checkpoints->places));
}

static void
pass_container (Pass *self)
{
  KeepScanner *scanner = &self->scanner;
  const char *start = scanner->at;
  Checkpoints checkpoints;
  KeepJson span;

  checkpoints.n_checkpoints = 0;
  checkpoints.stride = 16;
  if (!keep_scanner_enter (scanner))
    return;
  for (checkpoints.n_items = 0;; checkpoints.n_items++)
    {
      if ((checkpoints.n_items & (checkpoints.stride - 1)) == 0)
        add_checkpoint (&checkpoints, scanner->at);
      if (scanner->at - self->reported > REPORT_EVERY)
        report (self);
      if (!next_item (scanner, *start, checkpoints.n_items == 0, &span))
        break;
      if (keep_scanner_peek (scanner) == '{' || keep_scanner_peek (scanner) == '[')
        pass_container (self);
      else if (keep_scanner_read_value (scanner, &span) && span.length >= KEEP_LARGE_VALUE &&
               *span.text == '"')
        note_if_large (self, span.text, &(Checkpoints){ scanner->at, count_characters (span) });
    }
  checkpoints.end = scanner->at;
  note_if_large (self, start, &checkpoints);
}

static void
read_sample (const KeepJsonIndex *self, KeepScanner *scanner, KeepSample *sample)
{
  const char *start = scanner->at;
  gboolean is_container = *start == '{' || *start == '[';
  const Checkpoints *checkpoints =
      is_container || *start == '"' ? g_hash_table_lookup (self->large, start) : NULL;
  KeepJson span;

  sample->n_items = 0;
  if (checkpoints != NULL)
    {
      sample->n_items = checkpoints->n_items;
      scanner->at = checkpoints->end;
    }
  else if (!is_container)
    keep_scanner_read_value (scanner, &span);
  else if (keep_scanner_enter (scanner))
    for (; next_item (scanner, *start, sample->n_items == 0, &span); sample->n_items++)
      keep_scanner_read_value (scanner, &span);
  sample->value = (KeepJson){ start, scanner->at - start };
  if (*start == '"' && checkpoints == NULL)
    sample->n_items = count_characters (sample->value);
}

gboolean
keep_json_index_read (KeepJsonIndex *self, GBytes *text, KeepProgress *progress, GError **error)
{
  gsize size = g_bytes_get_size (text);
  Pass pass = { .progress = progress };
  KeepScanner from_root;
  KeepJson span;

  self->text = g_bytes_ref (text);
  self->large = pass.large = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  keep_scanner_init (&pass.scanner, size > 0 ? g_bytes_get_data (text, NULL) : "", size);
  if (!keep_scanner_begin_file (&pass.scanner, error))
    return FALSE;
  from_root = pass.scanner;
  pass.reported = pass.scanner.at;
  if (keep_scanner_peek (&pass.scanner) == '{' || keep_scanner_peek (&pass.scanner) == '[')
    pass_container (&pass);
  else
    keep_scanner_read_value (&pass.scanner, &span);
  if (!keep_progress_report (progress, 1, error) || !keep_scanner_finish (&pass.scanner, error))
    return FALSE;
  read_sample (self, &from_root, &self->root);
  return TRUE;
}

void
keep_json_index_clear (KeepJsonIndex *self)
{
  g_clear_pointer (&self->text, g_bytes_unref);
  g_clear_pointer (&self->large, g_hash_table_unref);
}

static void
add_characters (const KeepSample *text, guint from, guint to, guint owner, GArray *samples)
{
  gboolean is_plain = text->n_items == text->value.length - 2;
  const char *at = text->value.text + 1 + (is_plain ? from : 0);

  for (guint index = is_plain ? from : 0; index < to; index++)
    {
      const char *next = is_plain ? at + 1 : skip_character (at);
      KeepSample character = { .value = { at, next - at }, .index = index, .owner = owner };

      if (index >= from)
        g_array_append_val (samples, character);
      at = next;
    }
}

/* Appends the items from number @from to just before @to, which is at most their count. */
void
keep_json_index_add_items (const KeepJsonIndex *self,
                           const KeepSample *container,
                           guint from,
                           guint to,
                           guint owner,
                           GArray *samples)
{
  char opener = container->value.text[0];
  const Checkpoints *checkpoints = g_hash_table_lookup (self->large, container->value.text);
  KeepSample item = { .owner = owner };
  KeepScanner scanner;

  if (opener == '"')
    {
      add_characters (container, from, to, owner, samples);
      return;
    }
  keep_scanner_init (&scanner, container->value.text, container->value.length);
  keep_scanner_enter (&scanner);
  if (checkpoints != NULL)
    {
      item.index = from - from % checkpoints->stride;
      scanner.at = checkpoints->places[from / checkpoints->stride];
    }
  for (; item.index < to && next_item (&scanner, opener, item.index == 0, &item.key); item.index++)
    {
      read_sample (self, &scanner, &item);
      if (item.index >= from)
        g_array_append_val (samples, item);
    }
}
