/* Puts a room together from the rows that the raw pages of a database still have.
 *
 * A row counts if the summary above it names its checksum. Where that summary is lost, its latest
 * version counts, since our saves leave no old row behind. */

#include "config.h"

#include "base/keep-file-private.h"
#include "model/keep-record-private.h"
#include "profile/keep-kind-private.h"
#include "repair/keep-repair-notes-private.h"
#include "repair/keep-repair-private.h"
#include "repair/keep-salvage-rows-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-row-content-private.h"
#include "storage/sqlite/keep-unfold-private.h"

/* What is counted: each of the database's kinds, and then the edits of all layers. */
#define EDITS KEEP_MAX_KINDS
#define N_LISTS (EDITS + 1)
/* Among the names of what was lost, this one stands for chunks whose place is unknown. No kind can
 * have this name. */
#define ANY_CHUNK "terrain"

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
  KeepHeaderMetadata metadata;
  KeepSummary *contents; /* NULL if they are lost */
  GHashTable *chunks;
  GPtrArray *records[KEEP_MAX_KINDS];
  /* For each list, the entries that were taken or are known to be lost. */
  guint64 n_known[N_LISTS];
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
  keep_legend_free (self->metadata.legend);
  for (KeepKind kind = 0; kind < KEEP_MAX_KINDS; kind++)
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

/* Without a header, the rows name their layers and kinds. */
static KeepLegend *
gather_legend (Salvager *self)
{
  KeepLegend *legend = keep_legend_new ();

  for (guint i = 0; i < self->rows->len; i++)
    {
      const KeepRow *row = self->rows->pdata[i];
      guint slot = keep_chunk_number_get_slot (row->number);
      KeepKind kind = keep_handle_get_kind (row->number);

      if (row->type == KEEP_ROW_CHUNK && slot > 0 && slot < KEEP_MAX_SLOTS)
        {
          g_array_set_size (legend->layers, MAX (legend->layers->len, slot + 1));
          g_array_index (legend->layers, KeepLayer, slot) = keep_row_get_layer (row);
        }
      if (row->type != KEEP_ROW_RECORD || kind >= KEEP_MAX_KINDS)
        continue;
      g_ptr_array_set_size (legend->kinds, (int) MAX (legend->kinds->len, kind + 1));
      if (legend->kinds->pdata[kind] == NULL)
        legend->kinds->pdata[kind] = keep_row_dup_kind_name (row);
    }
  for (guint i = 0; i < legend->kinds->len; i++)
    if (legend->kinds->pdata[i] == NULL)
      legend->kinds->pdata[i] = g_strdup_printf ("kind%u", i);
  return legend;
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

  for (KeepKind kind = 0; kind < KEEP_MAX_KINDS; kind++)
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
      keep_row_dup_header (get_latest (&self, KEEP_ROW_HEADER, KEEP_HEADER_NUMBER), &self.metadata);
  self.header =
      self.header_text != NULL ? get_latest (&self, KEEP_ROW_HEADER, KEEP_HEADER_NUMBER) : NULL;
  if (self.header == NULL)
    self.metadata.legend = gather_legend (&self);
  return self;
}

static const KeepRow *
find_referenced (Salvager *self, KeepRowType type, const KeepRowReference *reference)
{
  const KeepRow *row = g_hash_table_lookup (self->by_checksum, &reference->checksum);

  return keep_row_is (row, type, reference) ? row : NULL;
}

static int
get_list (KeepRowType type, gint64 number)
{
  return type == KEEP_ROW_CHUNK ? EDITS : (int) keep_handle_get_kind (number);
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

static const char *
get_list_name (Salvager *self, int list)
{
  GPtrArray *kinds = self->metadata.legend->kinds;

  if (list == EDITS)
    return ANY_CHUNK;
  return (guint) list < kinds->len ? kinds->pdata[list] : "";
}

static char *
name_lost_chunk (KeepChunkKey key)
{
  return g_strdup_printf ("%d,%d %u", key.x, key.y, key.layer);
}

/* The name of a lost chunk. If no row of its layer is left to identify the layer, the name fits
 * any. */
static char *
name_referenced_chunk (Salvager *self, gint64 number)
{
  guint slot = keep_chunk_number_get_slot (number);
  KeepLayer layer = keep_legend_get_layer (self->metadata.legend, slot);

  return slot > 0 && layer == KEEP_MAIN_LAYER
             ? g_strdup (ANY_CHUNK)
             : name_lost_chunk (keep_chunk_key_from_number (number, layer));
}

/* A backup may have other handles, or an older place, so a record is known by either. */
static GStrv
name_lost_record (const char *kind, KeepHandle handle, KeepRect bounds, const char *name)
{
  GStrv names = g_new0 (char *, 4);

  names[0] = g_strdup_printf ("=%s %s", kind, name);
  names[1] =
      g_strdup_printf ("#%" G_GUINT64_FORMAT " %s %s", keep_handle_get_serial (handle), kind, name);
  names[2] = g_strdup_printf ("@%s %" G_GINT64_FORMAT ",%" G_GINT64_FORMAT " %s", kind, bounds.x,
                              bounds.y, name);
  return names;
}

static void
note_loss (Salvager *self, KeepRowType type, const KeepRowReference *reference)
{
  g_autofree char *what = keep_row_reference_describe (reference, type, self->metadata.legend);
  g_autofree char *name =
      g_strndup (g_bytes_get_data (reference->note, NULL), g_bytes_get_size (reference->note));
  g_autofree GStrv names =
      type == KEEP_ROW_RECORD
          ? name_lost_record (get_list_name (self, get_list (type, reference->number)),
                              reference->number, reference->bounds, name != NULL ? name : "")
          : NULL;

  keep_repair_add_note (self->repair, KEEP_NOTE_LOST, "%s", what);

  if (names == NULL)
    g_hash_table_add (self->repair->lost, name_referenced_chunk (self, reference->number));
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
      const KeepRowReference *reference = keep_summary_get (summary, i);
      KeepRowType type = row->number > 0 ? KEEP_ROW_CHUNK : KEEP_ROW_RECORD;

      if (!g_hash_table_add (self->taken, dup_key (type, reference->number)))
        continue;
      self->n_known[get_list (type, reference->number)] += reference->count;
      if (!take_row (self, find_referenced (self, type, reference)))
        note_loss (self, type, reference);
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
          ? find_referenced (self, KEEP_ROW_SUMMARY,
                             &(KeepRowReference){ KEEP_CONTENTS_NUMBER, self->metadata.contents })
          : get_latest (self, KEEP_ROW_SUMMARY, KEEP_CONTENTS_NUMBER);

  self->contents = contents != NULL ? keep_row_dup_summary (contents) : NULL;
  for (guint i = 0; self->contents != NULL && i < self->contents->len; i++)
    take_summary (self,
                  find_referenced (self, KEEP_ROW_SUMMARY, keep_summary_get (self->contents, i)));
  for (guint i = 0; self->contents == NULL && i < self->rows->len; i++)
    {
      const KeepRow *row = self->rows->pdata[i];

      if (row->type == KEEP_ROW_SUMMARY && row->number != KEEP_CONTENTS_NUMBER &&
          is_latest (self, row))
        take_summary (self, row);
    }
}

/* Whether the summary that named this row is lost. */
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
  return list == EDITS ? self->metadata.n_edits : self->metadata.n_records[list];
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
  const char *title = list == EDITS ? _ ("Edits") : get_list_name (self, list);

  if (list < KEEP_N_OWN_KINDS)
    title = keep_kind_get_title (list);
  if (self->header != NULL && self->n_known[list] >= get_total (self, list))
    return;

  g_hash_table_add (self->repair->lost, g_strdup (get_list_name (self, list)));
  if (self->header == NULL)
    return;
  keep_repair_add_note (self->repair, KEEP_NOTE_LOST,
                        _ ("%s: %llu, whose names and places were lost with their summary"), title,
                        (unsigned long long) (get_total (self, list) - self->n_known[list]));
  for (guint i = 0; self->contents != NULL && i < self->contents->len; i++)
    {
      const KeepRowReference *listed = keep_summary_get (self->contents, i);
      g_autofree char *what = keep_row_reference_describe (listed, KEEP_ROW_SUMMARY, NULL);

      if (!g_hash_table_contains (self->summaries, &listed->number) &&
          list == (listed->number > 0 ? EDITS
                                      : (int) keep_record_group_number_get_kind (listed->number)))
        keep_repair_add_note (self->repair, KEEP_NOTE_LOST, "%s: %s", title, what);
    }
}

static char *
make_bare_header (Salvager *self)
{
  const KeepLegend *legend = self->metadata.legend;
  g_autoptr (GString) layers = g_string_new ("[");
  GString *header = g_string_new ("{\"terrain\":[]");

  for (guint slot = 1; slot < legend->layers->len; slot++)
    if (keep_legend_find_slot (legend, keep_legend_get_layer (legend, slot)) == slot)
      keep_json_append (layers, "~{'id':%s,'terrain':[]}",
                        keep_layer_get_id (keep_legend_get_layer (legend, slot)));
  if (layers->len > 1)
    g_string_append_printf (header, ",\"layers\":%s]", layers->str);
  for (KeepKind kind = 0; kind < legend->kinds->len; kind++)
    if (self->records[kind]->len > 0)
      keep_json_append (header, ",%s:[]", legend->kinds->pdata[kind]);
  keep_repair_add_note (
      self->repair, KEEP_NOTE_LOST,
      _ ("Both copies of the header, and with them the count of what the room held"));
  self->repair->may_lack_members = TRUE;
  return g_string_free (g_string_append_c (header, '}'), FALSE);
}

/* The records that were taken, numbered by the kinds of @profile. */
static GPtrArray *
list_records (Salvager *self, KeepProfile *profile, guint64 *last_serial)
{
  GPtrArray *lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  for (KeepKind kind = 0; kind < keep_profile_count_kinds (profile); kind++)
    {
      KeepKind stored = keep_legend_find_kind (self->metadata.legend, profile, kind);
      GPtrArray *records = keep_record_list_new ();

      for (guint i = 0; stored != KEEP_NO_KIND && i < self->records[stored]->len; i++)
        {
          g_ptr_array_add (records,
                           keep_record_dup_as_kind (self->records[stored]->pdata[i], kind));
          *last_serial = MAX (*last_serial,
                              keep_handle_get_serial (keep_record_get_handle (records->pdata[i])));
        }
      g_ptr_array_sort (records, keep_record_compare);
      g_ptr_array_add (lists, records);
    }
  return lists;
}

/* The room that @rows make. It notes what was lost, and gives the repair a profile with all kinds.
 */
KeepSource *
keep_salvage_rows (KeepRepair *repair, GPtrArray *rows, GError **error)
{
  g_auto (Salvager) self = start_salvager (repair, rows);
  KeepSourceInfo info = { .last_serial = self.header != NULL ? self.metadata.last_serial : 0 };
  g_autoptr (KeepProfile) profile = NULL;
  g_autoptr (GPtrArray) lists = NULL;
  g_autoptr (KeepSource) source = NULL;

  if (self.header != NULL && self.metadata.layout > KEEP_LAYOUT_VERSION)
    {
      keep_version_require_writable (
          (KeepVersion){ 0, KEEP_VERSION_UNSUPPORTED, (gint64) self.metadata.layout }, error);
      return NULL;
    }
  profile = keep_legend_dup_profile (self.metadata.legend, repair->profile, error);
  if (profile == NULL)
    return NULL;
  g_set_object (&repair->profile, profile);
  repair->lost = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  take_summaries (&self);
  for (int list = 0; list < N_LISTS; list++)
    if (list == EDITS || (guint) list < self.metadata.legend->kinds->len)
      {
        take_orphans (&self, list);
        note_nameless_losses (&self, list);
      }
  lists = list_records (&self, profile, &info.last_serial);
  if (self.header == NULL)
    self.header_text = make_bare_header (&self);
  info.header = self.header_text;
  info.profile = profile;
  source = keep_memory_source_new (&info, self.chunks, lists);
  return keep_source_dup_unfolded (source, &self.metadata, NULL, error);
}

/* Whether an edit that only a backup has can have been lost, and not just removed since. */
gboolean
keep_repair_may_lack_cell (KeepRepair *self, KeepLayer layer, gint32 x, gint32 y)
{
  g_autofree char *name = NULL;

  if (self->lost == NULL || g_hash_table_contains (self->lost, ANY_CHUNK))
    return TRUE;
  name = name_lost_chunk (keep_chunk_key_in (layer, x, y));
  return g_hash_table_contains (self->lost, name);
}

/* @record is of a room that was read under the repair's profile. */
gboolean
keep_repair_may_lack_record (KeepRepair *self, const KeepRecord *record)
{
  KeepKind kind = keep_record_get_kind (record);
  g_autofree char *name = NULL;
  g_auto (GStrv) names = NULL;

  if (self->lost == NULL || self->may_lack_members)
    return TRUE;
  if (kind >= keep_profile_count_kinds (self->profile))
    return FALSE;
  if (g_hash_table_contains (self->lost, keep_profile_get_kind_name (self->profile, kind)))
    return TRUE;
  name = keep_record_dup_group_name (record, self->profile);
  names = name_lost_record (keep_profile_get_kind_name (self->profile, kind),
                            keep_record_get_handle (record),
                            keep_record_get_bounds (record, self->profile), name);
  if (keep_profile_find_field (self->profile, kind, keep_record_get_json (record), KEEP_ROLE_ID)
          .text != NULL)
    return g_hash_table_contains (self->lost, names[0]);
  return g_hash_table_contains (self->lost, names[1]) ||
         g_hash_table_contains (self->lost, names[2]);
}
