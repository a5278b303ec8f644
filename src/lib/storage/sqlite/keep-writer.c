/* Writes a room's rows and brings their summaries up to date: all of them into a new database, or
 * only those that changed into the one that the room was read from. */

#include "config.h"

#include <fcntl.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "storage/keep-pack-private.h"
#include "storage/sqlite/keep-connection-write-private.h"
#include "storage/sqlite/keep-encoding-private.h"
#include "storage/sqlite/keep-row-content-private.h"
#include "storage/sqlite/keep-tables-private.h"
#include "storage/sqlite/keep-writer-numbers-private.h"
#include "storage/sqlite/keep-writer-private.h"

/* A summary that this save changes. */
typedef struct
{
  gint64 number;
  KeepSummary *summary;
  GBytes *note;
} ChangedSummary;

static void
free_changed_summary (gpointer data)
{
  ChangedSummary *changed = data;

  g_array_unref (changed->summary);
  g_bytes_unref (changed->note);
  g_free (changed);
}

static void
open_group (KeepWriter *self, GBytes *note, gint64 number)
{
  g_hash_table_insert (self->open_groups, g_bytes_ref (note), g_memdup2 (&number, sizeof number));
}

/* The caller gives it a connection. */
KeepWriter
keep_writer_start (KeepSnapshot *snapshot, KeepRevision *old, KeepProgress *progress)
{
  KeepWriter self = {
    snapshot,
    progress,
    NULL,
    old,
    old != NULL ? old->header->rev + 1 : 1,
    keep_gather_header_metadata (snapshot, old),
    old != NULL ? keep_summary_copy (old->contents) : keep_summary_new (),
    g_hash_table_new_full (g_int64_hash, g_int64_equal, free_changed_summary, NULL),
    g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, g_free),
    .deferred = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_row_unref)
  };

  for (guint i = 0; i < self.contents->len && keep_summary_get (self.contents, i)->number < 0; i++)
    {
      const KeepRowReference *group = keep_summary_get (self.contents, i);

      self.last_group = MAX (self.last_group, keep_handle_get_serial (-group->number));
      if (group->count < KEEP_RECORD_GROUP_LENGTH)
        open_group (&self, group->note, group->number);
    }
  return self;
}

void
keep_writer_clear (KeepWriter *self)
{
  g_clear_pointer (&self->connection, keep_connection_close);
  g_array_unref (self->contents);
  g_hash_table_unref (self->changed_summaries);
  g_hash_table_unref (self->open_groups);
  g_ptr_array_unref (self->deferred);
  keep_legend_free (self->metadata.legend);
  keep_row_unref (self->header);
}

/* @note is for a summary that is new. */
static ChangedSummary *
get_changed_summary (KeepWriter *self, gint64 number, GBytes *note, GError **error)
{
  ChangedSummary *changed = g_hash_table_lookup (self->changed_summaries, &number);
  const KeepRowReference *listed =
      changed == NULL ? keep_summary_find (self->contents, number) : NULL;
  KeepSummary *summary;

  if (changed != NULL)
    return changed;
  summary = listed != NULL ? keep_connection_read_summary (self->connection, listed, error)
                           : keep_summary_new ();
  if (summary == NULL)
    return NULL;
  if (listed != NULL)
    note = listed->note;
  changed =
      g_memdup2 (&(ChangedSummary){ number, summary,
                                    note != NULL ? g_bytes_ref (note) : g_bytes_new (NULL, 0) },
                 sizeof *changed);
  g_hash_table_add (self->changed_summaries, changed);
  return changed;
}

/* Sets @row to what the file has under that number, and leaves that with the old revision. */
static gboolean
retire (KeepWriter *self, KeepRowType type, gint64 number, KeepRow **row, GError **error)
{
  *row = NULL;
  if (self->old == NULL)
    return TRUE;
  if (!keep_connection_read (self->connection, (KeepTable) type, number, row, error))
    return FALSE;
  keep_retired_rows_add (self->old->retired, (KeepRowKey){ number, type }, *row);
  return TRUE;
}

/* Two records may swap a value that is to be unique, and then neither can be written first. */
static gboolean
write_or_defer (KeepWriter *self, KeepRow *row, GError **error)
{
  KeepConnection *connection = self->connection;
  g_autoptr (GError) fault = NULL;

  if (keep_connection_write (connection, (KeepTable) row->type, row, &fault))
    return TRUE;
  if (sqlite3_extended_errcode (connection->db) != SQLITE_CONSTRAINT_UNIQUE ||
      sqlite3_get_autocommit (connection->db))
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
  g_ptr_array_add (self->deferred, keep_row_ref (row));
  return keep_connection_delete (connection, (KeepTable) row->type, row->number, error);
}

/* Takes @content, which is cached so that nobody has to read back what was just saved. */
static gboolean
write_row (KeepWriter *self, KeepRow *row, gpointer content, GError **error)
{
  g_autoptr (KeepDecoded) decoded = keep_decoded_new (row, content);

  if (self->old != NULL)
    keep_row_cache_put (self->old->cache, decoded);
  return write_or_defer (self, row, error) &&
         (!keep_row_needs_spare (row) ||
          keep_connection_write (self->connection, KEEP_TABLE_SPARE_CHUNKS, row, error));
}

static gboolean
advance (KeepWriter *self, GError **error)
{
  return keep_progress_report (self->progress,
                               (double) self->n_done++ / (double) (self->n_rows + 1), error);
}

static gboolean
put_chunk (KeepWriter *self, KeepChunk *chunk, GError **error)
{
  gint64 number = 0;
  ChangedSummary *district =
      keep_writer_number_chunk (self, chunk->summary.key, &number, error)
          ? get_changed_summary (self, keep_chunk_number_get_district (number), NULL, error)
          : NULL;
  g_autoptr (KeepRow) old = NULL;
  g_autoptr (KeepRow) row = NULL;
  g_autoptr (GBytes) packed = NULL;
  KeepRowReference reference;

  if (district == NULL || !advance (self, error) ||
      !retire (self, KEEP_ROW_CHUNK, number, &old, error) ||
      (self->old != NULL &&
       !keep_connection_delete (self->connection, KEEP_TABLE_SPARE_CHUNKS, number, error)))
    return FALSE;
  if (chunk->summary.n_edits == 0)
    {
      keep_summary_remove (district->summary, number);
      return keep_connection_delete (self->connection, KEEP_TABLE_CHUNKS, number, error);
    }
  packed = keep_revision_encode (self->old, chunk);
  row = keep_row_new_chunk (self->rev, number, chunk, packed, &reference);
  keep_summary_put (district->summary, reference);
  return write_row (self, row, keep_chunk_ref (chunk), error);
}

static ChangedSummary *
choose_group (KeepWriter *self, KeepKind kind, KeepRect bounds, GError **error)
{
  KeepChunkKey corner = { (gint32) (bounds.x >> KEEP_CHUNK_BITS),
                          (gint32) (bounds.y >> KEEP_CHUNK_BITS) };
  GByteArray *packed = g_byte_array_new ();
  g_autoptr (GBytes) note = NULL;
  const gint64 *number;
  ChangedSummary *group;

  keep_pack_number (packed, kind);
  keep_pack_number (packed,
                    keep_rect_is_empty (bounds)
                        ? 0
                        : keep_chunk_number_get_district (keep_chunk_key_to_number (corner, 0)));
  note = g_byte_array_free_to_bytes (packed);
  number = g_hash_table_lookup (self->open_groups, note);
  group = number != NULL ? get_changed_summary (self, *number, note, error) : NULL;
  if (number != NULL && (group == NULL || group->summary->len < KEEP_RECORD_GROUP_LENGTH))
    return group;
  group =
      get_changed_summary (self, -(gint64) keep_handle_new (kind, ++self->last_group), note, error);
  if (group != NULL)
    open_group (self, note, group->number);
  return group;
}

/* The record group that lists a record which the file has. */
static ChangedSummary *
retire_record (KeepWriter *self, gint64 number, GError **error)
{
  g_autoptr (KeepRow) old = NULL;

  if (!retire (self, KEEP_ROW_RECORD, number, &old, error))
    return NULL;
  if (old != NULL && old->type == KEEP_ROW_RECORD && keep_row_get_parent (old) < 0)
    return get_changed_summary (self, keep_row_get_parent (old), NULL, error);
  keep_set_damaged (error, self->connection->path, _ ("A record that was changed"));
  return NULL;
}

static void
unlist (KeepWriter *self, ChangedSummary *group, gint64 number)
{
  keep_summary_remove (group->summary, number);
  open_group (self, group->note, group->number);
}

static gboolean
remove_old_record (KeepWriter *self, const KeepRecordChange *change, GError **error)
{
  gint64 number = keep_writer_number_record (self, change->handle);
  g_autoptr (KeepRow) none = NULL;
  ChangedSummary *group;

  if (change->side[KEEP_BEFORE] == NULL)
    return retire (self, KEEP_ROW_RECORD, number, &none, error);
  group = retire_record (self, number, error);
  if (group == NULL)
    return FALSE;
  unlist (self, group, number);
  return change->side[KEEP_AFTER] != NULL ||
         keep_connection_delete (self->connection, KEEP_TABLE_RECORDS, number, error);
}

static gboolean
put_record (KeepWriter *self, KeepRecord *record, KeepRect bounds, GError **error)
{
  KeepRowReference reference = { keep_writer_number_record (self, keep_record_get_handle (record)),
                                 .bounds = bounds };
  ChangedSummary *group =
      choose_group (self, keep_handle_get_kind (reference.number), bounds, error);
  g_autoptr (KeepRow) row = NULL;

  if (group == NULL || !advance (self, error))
    return FALSE;
  row = keep_row_new_record (self->rev, record, self->snapshot->profile, group->number, &reference);
  keep_summary_put (group->summary, reference);
  return write_row (self, row, keep_record_ref (record), error);
}

/* Writes a record that has not changed again, if the profile puts it somewhere else. */
gboolean
keep_writer_move_record (KeepWriter *self, KeepRecord *record, GError **error)
{
  gint64 number = keep_writer_number_record (self, keep_record_get_handle (record));
  KeepRect bounds = keep_record_get_bounds (record, self->snapshot->profile);
  ChangedSummary *group = retire_record (self, number, error);
  const KeepRowReference *reference =
      group != NULL ? keep_summary_find (group->summary, number) : NULL;

  if (group == NULL ||
      (reference != NULL && memcmp (&reference->bounds, &bounds, sizeof bounds) == 0))
    return group != NULL;
  unlist (self, group, number);
  return put_record (self, record, bounds, error);
}

static gboolean
put_summary (KeepWriter *self, const ChangedSummary *changed, GError **error)
{
  KeepRowReference listed = { changed->number };
  g_autoptr (KeepRow) old = NULL;
  g_autoptr (KeepRow) row = NULL;

  if (!retire (self, KEEP_ROW_SUMMARY, changed->number, &old, error))
    return FALSE;
  if (changed->summary->len == 0)
    {
      keep_summary_remove (self->contents, changed->number);
      return keep_connection_delete (self->connection, KEEP_TABLE_SUMMARIES, changed->number,
                                     error);
    }
  row = keep_row_new_summary (self->rev, changed->number, changed->summary);
  for (guint i = 0; i < changed->summary->len; i++)
    {
      listed.bounds =
          keep_rect_union (listed.bounds, keep_summary_get (changed->summary, i)->bounds);
      listed.count += keep_summary_get (changed->summary, i)->count;
    }
  listed.checksum = row->checksum;
  listed.note = g_bytes_ref (changed->note);
  keep_summary_put (self->contents, listed);
  return write_row (self, row, g_array_ref (changed->summary), error);
}

/* Compares two structures whose first field is a row number. */
static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static gboolean
commit_after_journal (KeepWriter *self, GError **error)
{
  if (self->journal != NULL && self->old != NULL)
    {
      /* Closing any other kind of descriptor would drop SQLite's locks. */
      g_auto (KeepFd) room = open (self->connection->path, O_PATH | O_CLOEXEC);

      keep_journal_save_prepare (self->journal, self->old->header->checksum, self->header->checksum,
                                 room);
    }
  return keep_connection_commit (self->connection, error);
}

gboolean
keep_writer_commit (KeepWriter *self, GError **error)
{
  KeepSnapshot *snapshot = self->snapshot;
  g_autoptr (GList) changed_summaries =
      g_list_sort (g_hash_table_get_keys (self->changed_summaries), compare_numbers);
  g_autoptr (KeepRow) contents = NULL;

  for (const GList *link = changed_summaries; link != NULL; link = link->next)
    if (!put_summary (self, link->data, error))
      return FALSE;
  contents = keep_row_new_summary (self->rev, KEEP_CONTENTS_NUMBER, self->contents);
  self->metadata.contents = contents->checksum;
  self->metadata.lineage = self->old != NULL ? self->old->metadata.lineage : contents->checksum;
  for (guint i = 0; i < self->deferred->len; i++)
    if (!keep_connection_write (self->connection,
                                (KeepTable) ((KeepRow *) self->deferred->pdata[i])->type,
                                self->deferred->pdata[i], error))
      return FALSE;
  self->header = keep_row_new_header (self->rev, snapshot->header_text, &self->metadata);

  /* Each copy is deleted before it is written, or a long one would take the other's pages. */
  return keep_connection_write (self->connection, KEEP_TABLE_SUMMARIES, contents, error) &&
         keep_connection_delete (self->connection, KEEP_TABLE_HEADER, KEEP_HEADER_NUMBER, error) &&
         keep_connection_write (self->connection, KEEP_TABLE_HEADER, self->header, error) &&
         (self->old != NULL ? keep_connection_renew_spare_header (self->connection, error)
                            : keep_connection_finish_schema (self->connection, error)) &&
         keep_connection_write (self->connection, KEEP_TABLE_SPARE_HEADER, self->header, error) &&
         keep_progress_report (self->progress, 1, error) && commit_after_journal (self, error);
}

static int
compare_chunk_numbers (gconstpointer a, gconstpointer b)
{
  const KeepChunkKey *first = a;
  const KeepChunkKey *second = b;

  /* By id, so that the same room gives the same file in any process. */
  if (first->layer != second->layer)
    return strcmp (first->layer != KEEP_MAIN_LAYER ? keep_layer_get_id (first->layer) : "",
                   second->layer != KEEP_MAIN_LAYER ? keep_layer_get_id (second->layer) : "");
  return compare_numbers (&(gint64){ keep_chunk_key_to_number (*first, 0) },
                          &(gint64){ keep_chunk_key_to_number (*second, 0) });
}

/* Rows that come in the order of their numbers fill their pages. */
gboolean
keep_writer_put_everything (KeepWriter *self, GError **error)
{
  g_autoptr (GArray) chunks =
      keep_snapshot_list_chunks (self->snapshot, KEEP_ALL_LAYERS, KEEP_RECT_EVERYWHERE, error);
  g_autoptr (GPtrArray) records = keep_record_list_new ();

  for (KeepKind kind = 0; chunks != NULL && kind < self->snapshot->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) list = keep_snapshot_share_records (self->snapshot, kind, error);

      if (list == NULL)
        return FALSE;
      for (guint i = 0; i < list->len; i++)
        g_ptr_array_add (records, keep_record_ref (list->pdata[i]));
    }
  if (chunks == NULL)
    return FALSE;
  g_array_sort (chunks, compare_chunk_numbers);
  g_ptr_array_sort (records, keep_record_compare);
  self->n_rows = chunks->len + records->len;

  for (guint i = 0; i < chunks->len; i++)
    {
      g_autoptr (KeepChunk) chunk = keep_snapshot_dup_chunk (
          self->snapshot, g_array_index (chunks, KeepChunkSummary, i).key, error);

      if (chunk == NULL || !put_chunk (self, chunk, error))
        return FALSE;
    }
  for (guint i = 0; i < records->len; i++)
    if (!put_record (self, records->pdata[i],
                     keep_record_get_bounds (records->pdata[i], self->snapshot->profile), error))
      return FALSE;
  return TRUE;
}

static gboolean
put_changed_records (KeepWriter *self, gboolean are_removed, GError **error)
{
  GHashTableIter iter;
  gpointer item;

  for (KeepKind kind = 0; kind < self->snapshot->n_kinds; kind++)
    for (g_hash_table_iter_init (&iter, self->snapshot->records[kind]);
         g_hash_table_iter_next (&iter, &item, NULL);)
      {
        const KeepRecordChange *change = item;

        if (keep_record_change_is_empty (change) ||
            (change->side[KEEP_AFTER] == NULL) != are_removed)
          continue;
        if (!remove_old_record (self, change, error) ||
            (!are_removed && !put_record (self, change->side[KEEP_AFTER], change->bounds, error)))
          return FALSE;
      }
  return TRUE;
}

gboolean
keep_writer_put_changes (KeepWriter *self, GError **error)
{
  GHashTableIter iter;
  gpointer item;

  self->n_rows += g_hash_table_size (self->snapshot->chunks);
  for (KeepKind kind = 0; kind < self->snapshot->n_kinds; kind++)
    self->n_rows += g_hash_table_size (self->snapshot->records[kind]);

  for (g_hash_table_iter_init (&iter, self->snapshot->chunks);
       g_hash_table_iter_next (&iter, &item, NULL);)
    if (!keep_chunk_change_is_empty (item) &&
        !put_chunk (self, ((KeepChunkChange *) item)->side[KEEP_AFTER], error))
      return FALSE;
  return put_changed_records (self, TRUE, error) && put_changed_records (self, FALSE, error);
}
