/* Puts a room together from the rows that the raw pages of a database still have.
 *
 * A row counts if the summary above it names its checksum. Where that summary is lost, its latest
 * version counts, since our saves leave no old row behind. */

#include "config.h"

#include "base/keep-file-private.h"
#include "model/keep-record-private.h"
#include "repair/keep-repair-private.h"
#include "storage/sqlite/keep-database-private.h"

typedef struct
{
  KeepRepair *repair;
  GPtrArray *rows;
  GHashTable *by_checksum;
  GHashTable *latest;    /* by KeepRowKey */
  GHashTable *summaries; /* the numbers of those that were read */
  GHashTable *taken;     /* by KeepRowKey: what a summary has named, whole or not */
  const KeepRow *header;
  char *header_text;
  KeepFacts facts;
  KeepSummary *contents; /* NULL if they are lost */
  GHashTable *chunks;
  GPtrArray *records[KEEP_N_KINDS];
  /* Of what was taken, and of what is known to be lost. The terrain's is last. */
  guint64 n_known[KEEP_N_LISTS];
} Salvager;

static void
clear_salvager (Salvager *self)
{
  g_hash_table_unref (self->by_checksum);
  g_hash_table_unref (self->latest);
  g_hash_table_unref (self->summaries);
  g_hash_table_unref (self->taken);
  g_hash_table_unref (self->chunks);
  g_clear_pointer (&self->contents, g_array_unref);
  g_free (self->header_text);
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    g_ptr_array_unref (self->records[kind]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Salvager, clear_salvager)

static KeepRowKey *
dup_key (KeepRowType type, gint64 number)
{
  return g_memdup2 (&(KeepRowKey){ number, type }, sizeof (KeepRowKey));
}

static const KeepRow *
get_latest (Salvager *self, KeepRowType type, gint64 number)
{
  return g_hash_table_lookup (self->latest, &(KeepRowKey){ number, type });
}

static Salvager
start_salvager (KeepRepair *repair, GPtrArray *rows)
{
  Salvager self = { repair,
                    rows,
                    g_hash_table_new (g_int64_hash, g_int64_equal),
                    g_hash_table_new_full (keep_row_key_hash, keep_row_key_equal, g_free, NULL),
                    g_hash_table_new (g_int64_hash, g_int64_equal),
                    g_hash_table_new_full (keep_row_key_hash, keep_row_key_equal, g_free, NULL),
                    .chunks = keep_chunk_table_new ((GDestroyNotify) keep_chunk_unref) };

  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    self.records[kind] = keep_record_list_new ();
  for (guint i = 0; i < rows->len; i++)
    {
      KeepRow *row = rows->pdata[i];
      const KeepRow *rival = get_latest (&self, row->type, row->number);

      g_hash_table_insert (self.by_checksum, &row->checksum, row);
      if (rival == NULL || rival->rev < row->rev)
        g_hash_table_insert (self.latest, dup_key (row->type, row->number), row);
    }
  self.header_text =
      keep_row_dup_header (get_latest (&self, KEEP_ROW_HEADER, KEEP_HEADER_NUMBER), &self.facts);
  self.header =
      self.header_text != NULL ? get_latest (&self, KEEP_ROW_HEADER, KEEP_HEADER_NUMBER) : NULL;
  return self;
}

static const KeepRow *
find_mentioned (Salvager *self, KeepRowType type, const KeepMention *mention)
{
  const KeepRow *row = g_hash_table_lookup (self->by_checksum, &mention->checksum);

  return keep_row_is (row, type, mention) ? row : NULL;
}

static int
get_list (KeepRowType type, gint64 number)
{
  return type == KEEP_ROW_CHUNK ? KEEP_LIST_TERRAIN : (int) keep_handle_get_kind (number);
}

static gboolean
take_row (Salvager *self, const KeepRow *row)
{
  g_autoptr (KeepDecoded) decoded = row != NULL ? keep_decoded_new (row, NULL) : NULL;

  if (decoded == NULL)
    return FALSE;
  if (row->type == KEEP_ROW_CHUNK)
    g_hash_table_add (self->chunks, keep_chunk_ref (decoded->chunk));
  else
    g_ptr_array_add (self->records[keep_handle_get_kind (row->number)],
                     keep_record_ref (decoded->record));
  return TRUE;
}

static char *
name_lost_chunk (gint64 number)
{
  return g_strdup_printf ("%" G_GINT64_FORMAT, number);
}

/* A backup may have other handles, or an older place, so a record is known by either. */
static GStrv
name_lost_record (KeepHandle handle, KeepRect bounds, const char *name)
{
  GStrv names = g_new0 (char *, 4);

  names[0] = g_strdup_printf ("%d %s", keep_handle_get_kind (handle), name);
  names[1] = g_strdup_printf ("#%" G_GUINT64_FORMAT " %s", handle, name);
  names[2] = g_strdup_printf ("@%d %" G_GINT64_FORMAT ",%" G_GINT64_FORMAT " %s",
                              keep_handle_get_kind (handle), bounds.x, bounds.y, name);
  return names;
}

static void
note_loss (Salvager *self, KeepRowType type, const KeepMention *mention)
{
  g_autofree char *what = keep_mention_describe (mention, type);
  g_autofree char *name =
      g_strndup (g_bytes_get_data (mention->note, NULL), g_bytes_get_size (mention->note));
  g_autofree GStrv names =
      type == KEEP_ROW_RECORD
          ? name_lost_record (mention->number, mention->bounds, name != NULL ? name : "")
          : NULL;

  keep_repair_note (self->repair, KEEP_NOTE_LOST, "%s", what);
  self->repair->whole &= ~KEEP_KIND_BIT (get_list (type, mention->number));
  if (names == NULL)
    g_hash_table_add (self->repair->lost, name_lost_chunk (mention->number));
  for (gsize i = 0; names != NULL && names[i] != NULL; i++)
    g_hash_table_add (self->repair->lost, names[i]);
}

static gboolean
take_summary (Salvager *self, const KeepRow *row)
{
  g_autoptr (GArray) summary = row != NULL ? keep_row_dup_summary (row) : NULL;

  if (summary == NULL)
    return FALSE;
  g_hash_table_add (self->summaries, (gpointer) &row->number);
  for (guint i = 0; i < summary->len; i++)
    {
      const KeepMention *mention = keep_summary_get (summary, i);
      KeepRowType type = row->number > 0 ? KEEP_ROW_CHUNK : KEEP_ROW_RECORD;

      if (!g_hash_table_add (self->taken, dup_key (type, mention->number)))
        continue;
      self->n_known[get_list (type, mention->number)] += mention->count;
      if (!take_row (self, find_mentioned (self, type, mention)))
        note_loss (self, type, mention);
    }
  return TRUE;
}

static gboolean
is_latest (Salvager *self, const KeepRow *row)
{
  return get_latest (self, row->type, row->number) == row &&
         (self->header == NULL || row->rev <= self->header->rev);
}

static void
take_summaries (Salvager *self)
{
  const KeepRow *contents =
      self->header != NULL
          ? find_mentioned (self, KEEP_ROW_SUMMARY,
                            &(KeepMention){ KEEP_CONTENTS_NUMBER, self->facts.contents })
          : get_latest (self, KEEP_ROW_SUMMARY, KEEP_CONTENTS_NUMBER);

  self->contents = contents != NULL ? keep_row_dup_summary (contents) : NULL;
  for (guint i = 0; self->contents != NULL && i < self->contents->len; i++)
    take_summary (self,
                  find_mentioned (self, KEEP_ROW_SUMMARY, keep_summary_get (self->contents, i)));
  for (guint i = 0; self->contents == NULL && i < self->rows->len; i++)
    {
      const KeepRow *row = self->rows->pdata[i];

      if (row->type == KEEP_ROW_SUMMARY && row->number != KEEP_CONTENTS_NUMBER &&
          is_latest (self, row))
        take_summary (self, row);
    }
}

/* A row whose summary is lost. */
static gboolean
is_orphan (Salvager *self, const KeepRow *row)
{
  gint64 parent =
      row->type == KEEP_ROW_CHUNK || row->type == KEEP_ROW_RECORD ? keep_row_get_parent (row) : 0;

  return parent != 0 && is_latest (self, row) &&
         !g_hash_table_contains (self->taken, &(KeepRowKey){ row->number, row->type }) &&
         !g_hash_table_contains (self->summaries, &parent) &&
         (self->contents == NULL || keep_summary_find (self->contents, parent) != NULL);
}

static guint64
get_total (Salvager *self, int list)
{
  return list == KEEP_LIST_TERRAIN ? self->facts.n_edits : self->facts.n_records[list];
}

/* More orphans than the header allows means that something else has left old rows behind, and
 * then none of them can be trusted. */
static void
take_orphans (Salvager *self, int list)
{
  g_autoptr (GPtrArray) orphans = g_ptr_array_new ();
  guint64 count = 0;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const KeepRow *row = self->rows->pdata[i];
      g_autoptr (KeepDecoded) decoded =
          is_orphan (self, row) && get_list (row->type, row->number) == list
              ? keep_decoded_new (row, NULL)
              : NULL;

      if (decoded == NULL)
        continue;
      count += row->type == KEEP_ROW_CHUNK ? decoded->chunk->summary.n_edits : 1;
      g_ptr_array_add (orphans, (gpointer) row);
    }
  if (self->header != NULL && self->n_known[list] + count > get_total (self, list))
    return;
  self->n_known[list] += count;
  for (guint i = 0; i < orphans->len; i++)
    take_row (self, orphans->pdata[i]);
}

static void
note_nameless_losses (Salvager *self, int list)
{
  const char *title = list == KEEP_LIST_TERRAIN ? _ ("Edits") : keep_kind_get_title (list);

  if (self->header != NULL && self->n_known[list] >= get_total (self, list))
    return;
  self->repair->whole &= ~KEEP_KIND_BIT (list);
  g_hash_table_add (self->repair->lost, g_strdup (keep_list_get_name (list)));
  if (self->header == NULL)
    return;
  keep_repair_note (self->repair, KEEP_NOTE_LOST,
                    _ ("%s: %llu, whose names and places were lost with their summary"), title,
                    (unsigned long long) (get_total (self, list) - self->n_known[list]));
  for (guint i = 0; self->contents != NULL && i < self->contents->len; i++)
    {
      const KeepMention *listed = keep_summary_get (self->contents, i);
      g_autofree char *what = keep_mention_describe (listed, KEEP_ROW_SUMMARY);

      if (!g_hash_table_contains (self->summaries, &listed->number) &&
          list == (listed->number > 0 ? KEEP_LIST_TERRAIN
                                      : (int) keep_roster_number_get_kind (listed->number)))
        keep_repair_note (self->repair, KEEP_NOTE_LOST, "%s: %s", title, what);
    }
}

static char *
make_bare_header (Salvager *self)
{
  GString *header = g_string_new ("{\"terrain\":[]");

  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    if (self->records[kind]->len > 0)
      g_string_append_printf (header, ",\"%s\":[]", keep_kind_get_name (kind));
  keep_repair_note (self->repair, KEEP_NOTE_LOST,
                    _ ("Both copies of the header, and with them the count of what the room held"));
  self->repair->may_lack_members = TRUE;
  return g_string_free (g_string_append_c (header, '}'), FALSE);
}

static KeepSource *
assemble (Salvager *self)
{
  guint64 last_serial = self->header != NULL ? self->facts.last_serial : 0;
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autofree char *header = NULL;

  take_summaries (self);
  for (int list = 0; list < KEEP_N_LISTS; list++)
    {
      take_orphans (self, list);
      note_nameless_losses (self, list);
    }
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    {
      GPtrArray *records = self->records[kind];

      g_ptr_array_sort (records, keep_record_compare);
      g_ptr_array_add (lists, g_ptr_array_ref (records));
      if (records->len > 0)
        last_serial = MAX (last_serial, keep_handle_get_serial (keep_record_get_handle (
                                            records->pdata[records->len - 1])));
    }
  header = self->header != NULL ? g_strdup (self->header_text) : make_bare_header (self);
  return keep_memory_source_new (&(KeepSourceInfo){ header, .last_serial = last_serial },
                                 self->chunks, lists);
}

static gboolean
salvage_rows (KeepRepair *self, GPtrArray *rows, GError **error)
{
  g_auto (Salvager) salvager = start_salvager (self, rows);
  g_autoptr (KeepSource) source = NULL;

  if (salvager.header != NULL && salvager.facts.layout > KEEP_LAYOUT_VERSION)
    return keep_version_check_writable (
        (KeepVersion){ 0, KEEP_VERSION_UNSUPPORTED, (gint64) salvager.facts.layout }, error);
  self->whole = G_MAXUINT;
  self->n_damaged = 1;
  self->lost = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  source = assemble (&salvager);
  self->room = keep_room_new_for_source (source, self->profile);
  return TRUE;
}

/* Sets the room if the database is sound. FALSE for a fault that repair cannot help with. */
gboolean
keep_repair_try_database (KeepRepair *self, GBytes *image, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (KeepSource) source =
      keep_database_open_verified (image, self->path, self->progress, &fault);
  g_autoptr (GPtrArray) rows = g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_NOT_A_ROOM)
                                   ? keep_database_scan_pages (image, NULL, NULL)
                                   : NULL;
  g_autofree char *name = g_filename_display_name (self->path);

  self->is_needed = source == NULL;
  if (source != NULL)
    self->room = keep_room_new_for_source (source, self->profile);
  else if (rows != NULL && rows->len > 0)
    keep_repair_note (self, KEEP_NOTE_PROBLEM, _ ("The database has lost its application id"));
  else if (g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_DAMAGED))
    keep_repair_note (self, KEEP_NOTE_PROBLEM,
                      _ ("Parts of the database are not as they were written, so its rows were "
                         "gathered from the raw pages"));
  else
    {
      /* The caller names the file. */
      g_set_error_literal (error, fault->domain, fault->code,
                           fault->message +
                               (g_str_has_prefix (fault->message, name) ? strlen (name) + 2 : 0));
      return FALSE;
    }
  return TRUE;
}

gboolean
keep_repair_salvage_database (KeepRepair *self, GBytes *image, GError **error)
{
  g_autoptr (GPtrArray) rows = keep_database_scan_pages (image, self->progress, error);

  return rows != NULL && salvage_rows (self, rows, error) &&
         keep_repair_complete (self, NULL, error);
}

/* Whether an edit that only a backup has can have been lost, and not just removed since. */
gboolean
keep_repair_may_lack_cell (KeepRepair *self, gint32 x, gint32 y)
{
  g_autofree char *name = NULL;

  if (self->lost == NULL || g_hash_table_contains (self->lost, "terrain"))
    return TRUE;
  name = name_lost_chunk (
      keep_chunk_key_to_number ((KeepChunkKey){ x >> KEEP_CHUNK_BITS, y >> KEEP_CHUNK_BITS }));
  return g_hash_table_contains (self->lost, name);
}

gboolean
keep_repair_may_lack_record (KeepRepair *self, const KeepRecord *record)
{
  g_autofree char *name = NULL;
  g_auto (GStrv) names = NULL;

  if (self->lost == NULL ||
      g_hash_table_contains (self->lost, keep_kind_get_name (keep_record_get_kind (record))))
    return TRUE;
  name = keep_record_dup_roster_name (record);
  names = name_lost_record (keep_record_get_handle (record),
                            keep_record_get_bounds (record, self->profile), name);
  if (keep_json_member (keep_record_get_json (record), "id").text != NULL)
    return g_hash_table_contains (self->lost, names[0]);
  return g_hash_table_contains (self->lost, names[1]) ||
         g_hash_table_contains (self->lost, names[2]);
}
