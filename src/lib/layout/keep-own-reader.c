#include "config.h"

#include "base/keep-error-private.h"
#include "layout/keep-overlay-reader-private.h"
#include "layout/keep-own-reader-private.h"
#include "layout/keep-reader-private.h"
#include "model/keep-record-private.h"

/* Records point into @text, and get the serial numbers after @last_serial. */
GPtrArray *
keep_read_records (const KeepListReader *reader, GBytes *text, KeepKind kind, guint64 *last_serial)
{
  KeepScanner *scanner = reader->scanner;
  GPtrArray *records = keep_record_list_new ();

  g_string_assign (reader->hollow, "[");
  keep_scanner_enter (scanner);
  while (keep_scanner_report (scanner, reader->progress))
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
      if (!has_record || !keep_scanner_read_value (scanner, &json) ||
          !keep_scanner_require_record_size (scanner, json))
        break;
      g_ptr_array_add (records,
                       keep_record_new (keep_handle_new (kind, ++*last_serial), text, json));
    }
  g_string_append_c (reader->hollow, ']');
  return records;
}

gboolean
keep_scanner_require_record_size (KeepScanner *scanner, KeepJson record)
{
  return record.length <= KEEP_MAX_RECORD_SIZE ||
         keep_scanner_fail (scanner, record.text, KEEP_ERROR_LIMIT,
                            N_ ("This record is larger than the limit of 64 MiB"));
}

/* Where a list belongs, Lua writes an empty one as `{}`, and others as null. */
gboolean
keep_stands_for_empty_list (KeepJson value)
{
  KeepJsonIter iter = keep_json_iter (value);

  return keep_json_get_kind (value) == KEEP_JSON_NULL ||
         (keep_json_get_kind (value) == KEEP_JSON_OBJECT && !keep_json_iter_next (&iter));
}

/* .NET wraps a list as `$values`, and PowerShell as `value`. */
static KeepJson
unwrap_list (KeepJson object)
{
  static const char *const wrappings[] = { "$values", "value", "$id", "$type", "Count", NULL };
  KeepJson list = KEEP_JSON_NONE;

  for (KeepJsonIter iter = keep_json_iter (object); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);
      gboolean is_list = keep_json_get_kind (iter.value) == KEEP_JSON_ARRAY;

      if (!g_strv_contains (wrappings, name) || (is_list && list.text != NULL))
        return KEEP_JSON_NONE;
      list = is_list ? iter.value : list;
    }
  return list;
}

/* The plain list that a serializer wrote as @value: wrapped, or keyed by its indexes as PHP does
 * after a removal. NULL for anything else. With @needs_ids, keys may be the records' only ids, and
 * must stay. */
char *
keep_dup_plain_list (KeepJson value, gboolean needs_ids)
{
  KeepJson wrapped =
      keep_json_get_kind (value) == KEEP_JSON_OBJECT ? unwrap_list (value) : KEEP_JSON_NONE;
  g_autoptr (GString) list = g_string_new (NULL);

  if (wrapped.text != NULL || keep_json_get_kind (value) != KEEP_JSON_OBJECT)
    return g_strndup (wrapped.text, wrapped.length);
  for (KeepJsonIter iter = keep_json_iter (value); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);
      gsize index;

      if (!keep_json_parse_index (name, &index) ||
          (needs_ids ? keep_json_member (iter.value, "id").text == NULL
                     : keep_json_get_kind (iter.value) < KEEP_JSON_ARRAY))
        return NULL;
      g_string_append_len (g_string_append_c (list, iter.index == 0 ? '[' : ','), iter.value.text,
                           (gssize) iter.value.length);
    }
  return list->len > 0 ? g_strconcat (list->str, "]", NULL) : NULL;
}

static gboolean
is_in_member (gpointer chunk, gpointer value, gpointer step)
{
  return (((KeepChunk *) chunk)->summary.key.layer == KEEP_MAIN_LAYER) ==
         (((const KeepStep *) step)->own == KEEP_OWN_TERRAIN);
}

/* Takes back what was read of a member, which then stays in the header as it is. */
static void
forget (KeepReader *self, const KeepStep *step)
{
  for (guint i = self->bulk->len; i-- > 0;)
    if (g_array_index (self->bulk, KeepBulk, i).step == step)
      g_array_remove_index (self->bulk, i);
  if (step->own == KEEP_OWN_RECORDS)
    g_ptr_array_set_size (self->lists->pdata[step->own_kind], 0);
  else
    g_hash_table_foreach_remove (self->chunks, is_in_member, (gpointer) step);
}

static void
read_entries (KeepReader *self,
              const KeepListReader *reader,
              GBytes *text,
              const KeepStep *step,
              KeepLayer layer)
{
  if (step->own == KEEP_OWN_RECORDS)
    g_ptr_array_extend_and_steal (
        self->lists->pdata[step->own_kind],
        keep_read_records (reader, text, step->own_kind, &self->last_serial));
  else
    keep_read_overlay (reader, layer, self->chunks);
}

static void
read_list (KeepReader *self, const KeepStep *step, KeepLayer layer)
{
  g_autoptr (GString) hollow = g_string_new (NULL);
  KeepScanner *scanner = &self->walk.scanner;
  const char *start = scanner->at;

  read_entries (self, &(KeepListReader){ scanner, self->walk.progress, hollow }, self->text, step,
                layer);
  keep_reader_add_bulk (self, (KeepJson){ start, scanner->at - start }, hollow->str, step);
}

static gboolean
has_only_edits (KeepJson list)
{
  KeepScanner unused = { 0 };
  gint64 numbers[3];

  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    if (!keep_read_overlay_entry (&unused, iter.value, numbers))
      return FALSE;
  return TRUE;
}

/* It becomes a plain list in the header, and so in the file at the next save. */
static void
read_keyed_list (KeepReader *self, const KeepStep *step)
{
  gboolean has_records = step->own == KEEP_OWN_RECORDS;
  g_autoptr (GString) hollow = g_string_new (NULL);
  g_autoptr (GBytes) text = NULL;
  g_autofree char *list = NULL;
  KeepScanner scanner;
  KeepJson value;

  if (keep_scanner_read_value (&self->walk.scanner, &value))
    list = keep_dup_plain_list (value, has_records && (step->own_kind >= KEEP_N_OWN_KINDS ||
                                                       keep_kind_needs_id (step->own_kind)));
  if (list == NULL || (!has_records && !has_only_edits (keep_json_wrap (list))))
    return;
  text = g_bytes_new (list, strlen (list));
  keep_scanner_init (&scanner, g_bytes_get_data (text, NULL), g_bytes_get_size (text));
  read_entries (self, &(KeepListReader){ &scanner, NULL, hollow }, text, step, KEEP_MAIN_LAYER);
  if (scanner.fault != NULL)
    keep_scanner_fail (&self->walk.scanner, value.text, scanner.code, scanner.cause);
  keep_reader_add_bulk (self, value, hollow->str, step);
}

/* FALSE if the entry has its id or its terrain twice. */
static gboolean
read_layer (KeepReader *self, const KeepStep *step)
{
  KeepScanner *scanner = &self->walk.scanner;
  g_autoptr (KeepPicker) picker = keep_picker_new ();
  g_autofree char *id = NULL;
  guint n_ids = 0;
  guint n_lists = 0;
  KeepJson key;
  KeepJson value;

  keep_picker_add (picker, "/id", 0);
  keep_picker_peek (picker, scanner, &value);
  id = keep_json_dup_string (value);
  if (id == NULL || g_str_equal (id, KEEP_MAIN_LAYER_ID))
    return keep_scanner_read_value (scanner, &value);

  keep_scanner_enter (scanner);
  for (gboolean first = TRUE; keep_scanner_next_member (scanner, first, &key); first = FALSE)
    {
      n_ids += keep_json_is_string (key, "id");
      if (keep_json_is_string (key, "terrain") && n_lists++ == 0 &&
          keep_scanner_peek (scanner) == '[')
        read_list (self, step, keep_layer_from_id (id));
      else
        keep_scanner_read_value (scanner, &value);
    }
  return n_ids == 1 && n_lists <= 1;
}

/* Only what is left of the member without its edits tells whether it has our shape. */
static void
read_layers (KeepReader *self, const KeepStep *step)
{
  KeepScanner *scanner = &self->walk.scanner;
  g_autoptr (GString) hollow = g_string_new (NULL);
  const char *copied = scanner->at;
  guint first = self->bulk->len;
  gboolean is_ours = TRUE;

  keep_scanner_enter (scanner);
  for (gsize n = 0; keep_scanner_next_element (scanner, n == 0); n++)
    is_ours &= read_layer (self, step);
  if (scanner->fault != NULL)
    return;
  for (guint i = first; i < self->bulk->len; i++)
    {
      KeepJson span = g_array_index (self->bulk, KeepBulk, i).span;

      g_string_append (g_string_append_len (hollow, copied, span.text - copied), "[]");
      copied = keep_json_end (span);
    }
  g_string_append_len (hollow, copied, scanner->at - copied);
  if (!is_ours || !keep_are_our_layers (keep_json_wrap (hollow->str)))
    forget (self, step);
}

/* Of a repeated member the last counts. */
void
keep_reader_read_own_list (KeepWalk *walk, const KeepStep *step)
{
  char opener = keep_scanner_peek (&walk->scanner);

  forget (walk->data, step);
  if (opener == '[' && step->own == KEEP_OWN_LAYERS)
    read_layers (walk->data, step);
  else if (opener == '[')
    read_list (walk->data, step, KEEP_MAIN_LAYER);
  else if (opener == '{' && step->own != KEEP_OWN_LAYERS)
    read_keyed_list (walk->data, step);
}
