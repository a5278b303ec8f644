/* A snapshot's life, its header, and the merging of its layer with its source. */

#include "config.h"

#include "base/keep-error-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "model/keep-snapshot-private.h"

#define SOURCE_CALL(self, method, ...)                                                             \
  (KEEP_SOURCE_GET_IFACE ((self)->source)->method ((self)->source, __VA_ARGS__))

typedef struct
{
  KeepHandle handle;
  KeepPlaced placed;
} ChangedRecord;

static void
free_changed_record (gpointer data)
{
  keep_record_unref (((ChangedRecord *) data)->placed.record);
  g_free (data);
}

static void
add_changed_record (KeepSnapshot *self, ChangedRecord changed)
{
  if (changed.placed.record != NULL)
    keep_record_ref (changed.placed.record);
  g_hash_table_add (self->records[keep_handle_get_kind (changed.handle)],
                    g_memdup2 (&changed, sizeof changed));
}

/* Takes its own references to what @fields points at, and starts with an empty layer. */
static KeepSnapshot *
allocate_snapshot (const KeepSnapshot *fields)
{
  KeepSnapshot *self = g_new0 (KeepSnapshot, 1);

  g_atomic_ref_count_init (&self->references);
  self->source = g_object_ref (fields->source);
  self->profile = g_object_ref (fields->profile);
  self->chunks = keep_chunk_table_new ((GDestroyNotify) keep_chunk_unref);
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    self->records[kind] =
        g_hash_table_new_full (g_int64_hash, g_int64_equal, free_changed_record, NULL);
  return self;
}

KeepSnapshot *
keep_snapshot_new (KeepSource *source, KeepProfile *profile)
{
  KeepSnapshot *self = allocate_snapshot (&(KeepSnapshot){ .source = source, .profile = profile });
  const KeepSourceInfo *info = keep_snapshot_get_source_info (self);
  g_autoptr (GRefString) header = g_ref_string_new (info->header);

  self->n_edits = info->n_edits;
  memcpy (self->n_records, info->n_records, sizeof self->n_records);
  keep_snapshot_set_header (self, header);
  return self;
}

KeepSnapshot *
keep_snapshot_copy (KeepSnapshot *self)
{
  KeepSnapshot *copy = allocate_snapshot (self);
  GHashTableIter iter;
  gpointer item;

  copy->revision = self->revision;
  copy->was_saved = self->was_saved;
  copy->header_text = g_ref_string_acquire (self->header_text);
  copy->header = self->header;
  copy->version = self->version;
  copy->base = keep_base_ref (self->base);
  copy->n_edits = self->n_edits;
  memcpy (copy->n_records, self->n_records, sizeof self->n_records);

  for (g_hash_table_iter_init (&iter, self->chunks); g_hash_table_iter_next (&iter, &item, NULL);)
    g_hash_table_add (copy->chunks, keep_chunk_ref (item));
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    for (g_hash_table_iter_init (&iter, self->records[kind]);
         g_hash_table_iter_next (&iter, &item, NULL);)
      add_changed_record (copy, *(ChangedRecord *) item);
  return copy;
}

KeepSnapshot *
keep_snapshot_ref (KeepSnapshot *self)
{
  g_atomic_ref_count_inc (&self->references);
  return self;
}

void
keep_snapshot_unref (KeepSnapshot *self)
{
  if (!g_atomic_ref_count_dec (&self->references))
    return;

  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    g_hash_table_unref (self->records[kind]);
  g_hash_table_unref (self->chunks);
  keep_base_unref (self->base);
  g_ref_string_release (self->header_text);
  g_object_unref (self->profile);
  g_object_unref (self->source);
  g_free (self);
}

void
keep_snapshot_set_header (KeepSnapshot *self, GRefString *text)
{
  G_GNUC_UNUSED g_autoptr (GRefString) old_text = self->header_text;

  self->header_text = g_ref_string_acquire (text);
  keep_json_parse (text, (gssize) g_ref_string_length (text), &self->header, NULL);
  self->version = keep_version_read (self->header, self->profile);
  g_clear_pointer (&self->base, keep_base_unref);
  self->base = keep_base_new (self->header, self->profile);
}

static KeepPlaced
place_record (KeepSnapshot *self, KeepRecord *record)
{
  return (KeepPlaced){ record, record != NULL ? keep_record_get_bounds (record, self->profile)
                                              : (KeepRect){ 0 } };
}

void
keep_snapshot_set_profile (KeepSnapshot *self, KeepProfile *profile)
{
  GHashTableIter iter;
  gpointer item;

  g_set_object (&self->profile, profile);
  keep_snapshot_set_header (self, self->header_text);
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    for (g_hash_table_iter_init (&iter, self->records[kind]);
         g_hash_table_iter_next (&iter, &item, NULL);)
      ((ChangedRecord *) item)->placed =
          place_record (self, ((ChangedRecord *) item)->placed.record);
}

void
keep_snapshot_swap_chunk (KeepSnapshot *self, const KeepChunk *before, KeepChunk *after)
{
  self->n_edits += (gint64) after->summary.n_edits - before->summary.n_edits;
  g_hash_table_add (self->chunks, keep_chunk_ref (after));
}

void
keep_snapshot_swap_record (KeepSnapshot *self,
                           KeepHandle handle,
                           const KeepRecord *before,
                           KeepRecord *after)
{
  self->n_records[keep_handle_get_kind (handle)] += (after != NULL) - (before != NULL);
  add_changed_record (self, (ChangedRecord){ handle, place_record (self, after) });
}

const KeepSourceInfo *
keep_snapshot_get_source_info (KeepSnapshot *self)
{
  return KEEP_SOURCE_GET_IFACE (self->source)->get_info (self->source);
}

/* The file's text, while the room is still just that; else NULL. */
GBytes *
keep_snapshot_get_file_text (KeepSnapshot *self)
{
  return self->revision == 0 && !self->was_saved ? keep_snapshot_get_source_info (self)->text
                                                 : NULL;
}

/**
 * keep_snapshot_get_revision:
 *
 * Returns: a number that is the same for two snapshots of a room only if their content
 *   is; 0 as loaded. Undoing a change brings the earlier number back.
 */
guint64
keep_snapshot_get_revision (KeepSnapshot *self)
{
  return self->revision;
}

/**
 * keep_snapshot_get_profile:
 *
 * Returns: (transfer none):
 */
KeepProfile *
keep_snapshot_get_profile (KeepSnapshot *self)
{
  return self->profile;
}

/**
 * keep_snapshot_get_header:
 *
 * Returns: the room's top-level object. Members that pass keep_is_bulk_member() are
 *   hollow here; read those through their own functions.
 */
KeepJson
keep_snapshot_get_header (KeepSnapshot *self)
{
  return self->header;
}

KeepVersion
keep_snapshot_get_version (KeepSnapshot *self)
{
  return self->version;
}

const KeepBase *
keep_snapshot_get_base (KeepSnapshot *self)
{
  return self->base;
}

guint64
keep_snapshot_count_edits (KeepSnapshot *self)
{
  return self->n_edits;
}

guint64
keep_snapshot_count_records (KeepSnapshot *self, KeepKind kind)
{
  return self->n_records[kind];
}

/**
 * keep_snapshot_is_pending:
 *
 * Returns: whether reading @cells would have to wait for storage, which a window or a
 *   game's tick should leave to another thread
 */
gboolean
keep_snapshot_is_pending (KeepSnapshot *self, KeepRect cells)
{
  return KEEP_SOURCE_GET_IFACE (self->source)->is_pending != NULL &&
         SOURCE_CALL (self, is_pending, cells);
}

/* The summaries of the chunks that have edits in @cells, row by row. */
GArray *
keep_snapshot_list_chunks (KeepSnapshot *self, KeepRect cells, GError **error)
{
  g_autoptr (GArray) stored =
      SOURCE_CALL (self, list_chunks, keep_rect_intersection (cells, KEEP_RECT_EVERYWHERE), error);
  GArray *summaries;
  GHashTableIter iter;
  gpointer chunk;

  if (stored == NULL)
    return NULL;

  summaries = g_array_sized_new (FALSE, FALSE, sizeof (KeepChunkSummary), stored->len);
  for (guint i = 0; i < stored->len; i++)
    if (!g_hash_table_contains (self->chunks, &g_array_index (stored, KeepChunkSummary, i)))
      g_array_append_val (summaries, g_array_index (stored, KeepChunkSummary, i));
  for (g_hash_table_iter_init (&iter, self->chunks); g_hash_table_iter_next (&iter, &chunk, NULL);)
    if (keep_rect_overlaps (keep_chunk_summary_get_bounds (chunk), cells))
      g_array_append_vals (summaries, chunk, 1);
  g_array_sort (summaries, keep_chunk_key_compare);
  return summaries;
}

KeepChunk *
keep_snapshot_dup_chunk (KeepSnapshot *self, KeepChunkKey key, GError **error)
{
  KeepChunk *changed = g_hash_table_lookup (self->chunks, &key);

  return changed != NULL ? keep_chunk_ref (changed) : SOURCE_CALL (self, read_chunk, key, error);
}

static gboolean
has_changed (KeepSnapshot *self, const KeepRecord *record)
{
  KeepHandle handle = keep_record_get_handle (record);

  return g_hash_table_contains (self->records[keep_handle_get_kind (handle)], &handle);
}

/**
 * keep_snapshot_list_records:
 *
 * Returns: (transfer full) (element-type KeepRecord): the records of a kind, in the
 *   room's order. The array may be shared: do not change it.
 */
GPtrArray *
keep_snapshot_list_records (KeepSnapshot *self, KeepKind kind, GError **error)
{
  g_autoptr (GPtrArray) stored = SOURCE_CALL (self, list_records, kind, error);
  GPtrArray *records;
  GHashTableIter iter;
  gpointer item;

  if (stored == NULL || g_hash_table_size (self->records[kind]) == 0)
    return g_steal_pointer (&stored);

  records = keep_record_list_new ();
  for (guint i = 0; i < stored->len; i++)
    if (!has_changed (self, stored->pdata[i]))
      g_ptr_array_add (records, keep_record_ref (stored->pdata[i]));
  for (g_hash_table_iter_init (&iter, self->records[kind]);
       g_hash_table_iter_next (&iter, &item, NULL);)
    if (((ChangedRecord *) item)->placed.record != NULL)
      g_ptr_array_add (records, keep_record_ref (((ChangedRecord *) item)->placed.record));
  g_ptr_array_sort (records, keep_record_compare);
  return records;
}

/**
 * keep_snapshot_dup_record:
 *
 * Returns: (transfer full): the record, or %NULL with %KEEP_ERROR_NOT_FOUND if it is gone
 */
KeepRecord *
keep_snapshot_dup_record (KeepSnapshot *self, KeepHandle handle, GError **error)
{
  gboolean is_handle = keep_handle_get_kind (handle) < KEEP_N_KINDS;
  const ChangedRecord *changed =
      is_handle ? g_hash_table_lookup (self->records[keep_handle_get_kind (handle)], &handle)
                : NULL;
  KeepRecord *record = NULL;

  if (changed != NULL && changed->placed.record != NULL)
    return keep_record_ref (changed->placed.record);
  if (changed == NULL && is_handle && !SOURCE_CALL (self, read_record, handle, &record, error))
    return NULL;

  if (record == NULL)
    keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no such record"));
  return record;
}

static void
clear_placed (gpointer data)
{
  keep_record_unref (((KeepPlaced *) data)->record);
}

static GArray *
new_placed_array (void)
{
  GArray *array = g_array_new (FALSE, FALSE, sizeof (KeepPlaced));

  g_array_set_clear_func (array, clear_placed);
  return array;
}

static void
add_placed (GArray *found, const KeepPlaced *placed)
{
  keep_record_ref (placed->record);
  g_array_append_vals (found, placed, 1);
}

/**
 * keep_snapshot_find_records:
 *
 * Returns: (transfer full) (element-type KeepPlaced): the records of @kinds whose bounds
 *   meet @cells, each kind in the room's order
 */
GArray *
keep_snapshot_find_records (KeepSnapshot *self, KeepKinds kinds, KeepRect cells, GError **error)
{
  g_autoptr (GArray) stored = new_placed_array ();
  GArray *found;
  GHashTableIter iter;
  gpointer item;

  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    if ((kinds & KEEP_KIND_BIT (kind)) != 0 &&
        !SOURCE_CALL (self, find_records, self->profile, kind, cells, stored, error))
      return NULL;

  found = new_placed_array ();
  for (guint i = 0; i < stored->len; i++)
    if (!has_changed (self, g_array_index (stored, KeepPlaced, i).record))
      add_placed (found, &g_array_index (stored, KeepPlaced, i));
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    for (g_hash_table_iter_init (&iter, self->records[kind]);
         (kinds & KEEP_KIND_BIT (kind)) != 0 && g_hash_table_iter_next (&iter, &item, NULL);)
      if (keep_rect_overlaps (((ChangedRecord *) item)->placed.bounds, cells))
        add_placed (found, &((ChangedRecord *) item)->placed);
  g_array_sort (found, keep_record_compare);
  return found;
}
