/* Writes a room's rows and brings their summaries up to date: all of them into a new database, or
 * only those that changed into the one that the room was read from. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-pack-private.h"

/* A summary that this save changes. */
typedef struct
{
  gint64 number;
  KeepSummary *summary;
  GBytes *note;
} Draft;

typedef struct
{
  KeepSnapshot *snapshot;
  KeepProgress *progress;
  KeepConnection *connection;
  KeepEdition *old; /* NULL for a new database */
  gint64 rev;
  KeepSummary *contents;
  GHashTable *drafts;       /* by number */
  GHashTable *open_rosters; /* the number of one that has room, by its note */
  guint64 last_roster;
  guint64 n_done;
  guint64 n_rows;
  KeepRow *header;
} Writer;

static void
free_draft (gpointer data)
{
  Draft *draft = data;

  g_array_unref (draft->summary);
  g_bytes_unref (draft->note);
  g_free (draft);
}

static void
open_roster (Writer *self, GBytes *note, gint64 number)
{
  g_hash_table_insert (self->open_rosters, g_bytes_ref (note), g_memdup2 (&number, sizeof number));
}

/* Takes @connection, which is NULL if it could not be opened. */
static Writer
start_writer (KeepSnapshot *snapshot,
              KeepEdition *old,
              KeepConnection *connection,
              KeepProgress *progress)
{
  Writer self = { snapshot,
                  progress,
                  connection,
                  old,
                  old != NULL ? old->header->rev + 1 : 1,
                  old != NULL ? keep_summary_copy (old->contents) : keep_summary_new (),
                  g_hash_table_new_full (g_int64_hash, g_int64_equal, free_draft, NULL),
                  g_hash_table_new_full (g_bytes_hash, g_bytes_equal,
                                         (GDestroyNotify) g_bytes_unref, g_free) };

  for (guint i = 0; i < self.contents->len && keep_summary_get (self.contents, i)->number < 0; i++)
    {
      const KeepMention *roster = keep_summary_get (self.contents, i);

      self.last_roster = MAX (self.last_roster, keep_handle_get_serial (-roster->number));
      if (roster->count < KEEP_ROSTER_LENGTH)
        open_roster (&self, roster->note, roster->number);
    }
  return self;
}

static void
clear_writer (Writer *self)
{
  g_clear_pointer (&self->connection, keep_connection_close);
  g_array_unref (self->contents);
  g_hash_table_unref (self->drafts);
  g_hash_table_unref (self->open_rosters);
  keep_row_unref (self->header);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Writer, clear_writer)

/* @note is for a summary that is new. */
static Draft *
get_draft (Writer *self, gint64 number, GBytes *note, GError **error)
{
  Draft *draft = g_hash_table_lookup (self->drafts, &number);
  const KeepMention *listed = draft == NULL ? keep_summary_find (self->contents, number) : NULL;
  KeepSummary *summary;

  if (draft != NULL)
    return draft;
  summary = listed != NULL ? keep_connection_read_summary (self->connection, listed, error)
                           : keep_summary_new ();
  if (summary == NULL)
    return NULL;
  if (listed != NULL)
    note = listed->note;
  draft = g_memdup2 (
      &(Draft){ number, summary, note != NULL ? g_bytes_ref (note) : g_bytes_new (NULL, 0) },
      sizeof *draft);
  g_hash_table_add (self->drafts, draft);
  return draft;
}

/* Sets @row to what the file has under that number, and leaves that with the old edition. */
static gboolean
retire (Writer *self, KeepRowType type, gint64 number, KeepRow **row, GError **error)
{
  *row = NULL;
  if (self->old == NULL)
    return TRUE;
  if (!keep_connection_read (self->connection, (KeepTable) type, number, row, error))
    return FALSE;
  keep_edition_retire (self->old, type, number, *row);
  return TRUE;
}

/* Takes @content, which is cached so that nobody has to read back what was just saved. */
static gboolean
write_row (Writer *self, const KeepRow *row, gpointer content, GError **error)
{
  g_autoptr (KeepDecoded) decoded = keep_decoded_new (row, content);

  if (self->old != NULL)
    keep_row_cache_put (self->old->cache, decoded);
  return keep_connection_write (self->connection, (KeepTable) row->type, row, error) &&
         (!keep_row_needs_spare (row) ||
          keep_connection_write (self->connection, KEEP_TABLE_SPARE_CHUNKS, row, error));
}

static gboolean
advance (Writer *self, GError **error)
{
  return keep_progress_report (self->progress,
                               (double) self->n_done++ / (double) (self->n_rows + 1), error);
}

static gboolean
put_chunk (Writer *self, KeepChunk *chunk, GError **error)
{
  gint64 number = keep_chunk_key_to_number (chunk->summary.key);
  Draft *district = get_draft (self, keep_chunk_number_get_district (number), NULL, error);
  g_autoptr (KeepRow) old = NULL;
  g_autoptr (KeepRow) row = NULL;
  g_autoptr (GBytes) packed = NULL;
  KeepMention mention;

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
  packed = keep_edition_encode (self->old, chunk);
  row = keep_row_new_chunk (self->rev, chunk, packed, &mention);
  keep_summary_put (district->summary, mention);
  return write_row (self, row, keep_chunk_ref (chunk), error);
}

static Draft *
choose_roster (Writer *self, KeepKind kind, KeepRect bounds, GError **error)
{
  KeepChunkKey corner = { (gint32) (bounds.x >> KEEP_CHUNK_BITS),
                          (gint32) (bounds.y >> KEEP_CHUNK_BITS) };
  GByteArray *group = g_byte_array_new ();
  g_autoptr (GBytes) note = NULL;
  const gint64 *number;
  Draft *roster;

  keep_pack_number (group, kind);
  keep_pack_number (group, keep_rect_is_empty (bounds) ? 0
                                                       : keep_chunk_number_get_district (
                                                             keep_chunk_key_to_number (corner)));
  note = g_byte_array_free_to_bytes (group);
  number = g_hash_table_lookup (self->open_rosters, note);
  roster = number != NULL ? get_draft (self, *number, note, error) : NULL;
  if (number != NULL && (roster == NULL || roster->summary->len < KEEP_ROSTER_LENGTH))
    return roster;
  roster = get_draft (self, -(gint64) keep_handle_new (kind, ++self->last_roster), note, error);
  if (roster != NULL)
    open_roster (self, note, roster->number);
  return roster;
}

static gboolean
strike_record (Writer *self, const KeepRecordChange *change, GError **error)
{
  g_autoptr (KeepRow) old = NULL;
  Draft *roster;

  if (!retire (self, KEEP_ROW_RECORD, (gint64) change->handle, &old, error))
    return FALSE;
  if (change->side[KEEP_BEFORE] == NULL)
    return TRUE;
  if (old == NULL || old->type != KEEP_ROW_RECORD || keep_row_get_parent (old) >= 0)
    {
      keep_set_damaged (error, self->connection->path, _ ("A record that was changed"));
      return FALSE;
    }
  roster = get_draft (self, keep_row_get_parent (old), NULL, error);
  if (roster == NULL)
    return FALSE;
  keep_summary_remove (roster->summary, old->number);
  open_roster (self, roster->note, roster->number);
  return change->side[KEEP_AFTER] != NULL ||
         keep_connection_delete (self->connection, KEEP_TABLE_RECORDS, old->number, error);
}

static gboolean
put_record (Writer *self, KeepRecord *record, KeepRect bounds, GError **error)
{
  Draft *roster = choose_roster (self, keep_record_get_kind (record), bounds, error);
  g_autoptr (KeepRow) row = NULL;
  KeepMention mention;

  if (roster == NULL || !advance (self, error))
    return FALSE;
  row = keep_row_new_record (self->rev, record, bounds, roster->number, &mention);
  keep_summary_put (roster->summary, mention);
  return write_row (self, row, keep_record_ref (record), error);
}

static gboolean
put_summary (Writer *self, const Draft *draft, GError **error)
{
  KeepMention listed = { draft->number };
  g_autoptr (KeepRow) old = NULL;
  g_autoptr (KeepRow) row = NULL;

  if (!retire (self, KEEP_ROW_SUMMARY, draft->number, &old, error))
    return FALSE;
  if (draft->summary->len == 0)
    {
      keep_summary_remove (self->contents, draft->number);
      return keep_connection_delete (self->connection, KEEP_TABLE_SUMMARIES, draft->number, error);
    }
  row = keep_row_new_summary (self->rev, draft->number, draft->summary);
  for (guint i = 0; i < draft->summary->len; i++)
    {
      listed.bounds = keep_rect_union (listed.bounds, keep_summary_get (draft->summary, i)->bounds);
      listed.count += keep_summary_get (draft->summary, i)->count;
    }
  listed.checksum = row->checksum;
  listed.note = g_bytes_ref (draft->note);
  keep_summary_put (self->contents, listed);
  return write_row (self, row, g_array_ref (draft->summary), error);
}

/* For anything that starts with its number. */
static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static gboolean
put_roots (Writer *self, GError **error)
{
  KeepSnapshot *snapshot = self->snapshot;
  g_autoptr (GList) drafts = g_list_sort (g_hash_table_get_keys (self->drafts), compare_numbers);
  g_autoptr (KeepRow) contents = NULL;
  KeepFacts facts = { KEEP_LAYOUT_VERSION, 0, keep_profile_sum_placement (snapshot->profile),
                      .last_serial = snapshot->last_serial, .n_edits = snapshot->n_edits };

  for (const GList *link = drafts; link != NULL; link = link->next)
    if (!put_summary (self, link->data, error))
      return FALSE;
  contents = keep_row_new_summary (self->rev, KEEP_CONTENTS_NUMBER, self->contents);
  facts.contents = contents->checksum;
  facts.lineage = self->old != NULL ? self->old->facts.lineage : contents->checksum;
  memcpy (facts.n_records, snapshot->n_records, sizeof facts.n_records);
  self->header = keep_row_new_header (self->rev, snapshot->header_text, &facts);

  /* Each copy is deleted before it is written, or a long one would take the other's pages. */
  return keep_connection_write (self->connection, KEEP_TABLE_SUMMARIES, contents, error) &&
         keep_connection_delete (self->connection, KEEP_TABLE_HEADER, KEEP_HEADER_NUMBER, error) &&
         keep_connection_write (self->connection, KEEP_TABLE_HEADER, self->header, error) &&
         (self->old != NULL ? keep_connection_renew_spare_header (self->connection, error)
                            : keep_connection_finish_schema (self->connection, error)) &&
         keep_connection_write (self->connection, KEEP_TABLE_SPARE_HEADER, self->header, error) &&
         keep_progress_report (self->progress, 1, error) &&
         keep_connection_run (self->connection, "COMMIT", error);
}

static int
compare_chunk_numbers (gconstpointer a, gconstpointer b)
{
  return compare_numbers (&(gint64){ keep_chunk_key_to_number (*(const KeepChunkKey *) a) },
                          &(gint64){ keep_chunk_key_to_number (*(const KeepChunkKey *) b) });
}

/* Rows that come in the order of their numbers fill their pages. */
static gboolean
put_everything (Writer *self, GError **error)
{
  g_autoptr (GArray) chunks =
      keep_snapshot_list_chunks (self->snapshot, KEEP_ALL_LAYERS, KEEP_RECT_EVERYWHERE, error);
  g_autoptr (GPtrArray) records = keep_record_list_new ();

  for (KeepKind kind = 0; chunks != NULL && kind < KEEP_N_KINDS; kind++)
    {
      g_autoptr (GPtrArray) list = keep_snapshot_list_records (self->snapshot, kind, error);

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

/* The content of a new file for @snapshot. @path is for messages. */
GBytes *
keep_database_write_image (KeepSnapshot *snapshot,
                           const char *path,
                           KeepProgress *progress,
                           GError **error)
{
  g_auto (Writer) self =
      start_writer (snapshot, NULL, keep_connection_begin_writing (path, TRUE, error), progress);

  if (self.connection == NULL || !keep_connection_start_schema (self.connection, error) ||
      !put_everything (&self, error) || !put_roots (&self, error))
    return NULL;
  return keep_connection_dup_image (self.connection, error);
}

static gboolean
put_changes (Writer *self, GError **error)
{
  GHashTableIter iter;
  gpointer item;

  self->n_rows = g_hash_table_size (self->snapshot->chunks);
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    self->n_rows += g_hash_table_size (self->snapshot->records[kind]);

  for (g_hash_table_iter_init (&iter, self->snapshot->chunks);
       g_hash_table_iter_next (&iter, &item, NULL);)
    if (!keep_chunk_change_is_empty (item) &&
        !put_chunk (self, ((KeepChunkChange *) item)->side[KEEP_AFTER], error))
      return FALSE;
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    for (g_hash_table_iter_init (&iter, self->snapshot->records[kind]);
         g_hash_table_iter_next (&iter, &item, NULL);)
      {
        const KeepRecordChange *change = item;

        if (keep_record_change_is_empty (change))
          continue;
        if (!strike_record (self, change, error) ||
            (change->side[KEEP_AFTER] != NULL &&
             !put_record (self, change->side[KEEP_AFTER], change->bounds, error)))
          return FALSE;
      }
  return TRUE;
}

/* Whether the database is in our layout, and has the header with the checksum @root. */
gboolean
keep_database_check_root (KeepConnection *connection, guint64 root, GError **error)
{
  g_autoptr (KeepRow) header = NULL;
  gint64 layout;

  if (!keep_connection_check_marks (connection, &layout, error) ||
      !keep_connection_read (connection, KEEP_TABLE_HEADER, KEEP_HEADER_NUMBER, &header, error))
    return FALSE;
  if (header == NULL)
    keep_set_damaged (error, connection->path, _ ("The header"));
  else if (header->checksum != root || layout != KEEP_LAYOUT_VERSION)
    keep_set_database_changed (error, connection->path);
  else
    return TRUE;
  return FALSE;
}

/* A commit can fail in its last step, the sync of the folder, when the file already has it. */
static gboolean
finish_commit (const char *path, guint64 root)
{
  g_autoptr (KeepConnection) reader = keep_connection_new_reader (path);
  g_autofree char *folder = NULL;
  g_auto (KeepFd) fd = -1;

  if (!keep_connection_begin_reading (reader, NULL) ||
      !keep_database_check_root (reader, root, NULL))
    return FALSE;
  folder = g_path_get_dirname (sqlite3_db_filename (reader->db, "main"));
  fd = keep_file_open (folder);
  return fsync (fd) == 0;
}

/* Writes the layer of @snapshot, whose source is the file @path, in one transaction. Returns the
 * source that the file now is. */
KeepSource *
keep_database_commit (KeepSnapshot *snapshot,
                      const char *path,
                      KeepProgress *progress,
                      GError **error)
{
  KeepEdition *old = keep_source_get_edition (snapshot->source);
  g_auto (Writer) self =
      start_writer (snapshot, old, keep_connection_begin_writing (path, FALSE, error), progress);
  KeepEdition *edition;

  if (self.connection == NULL ||
      !keep_database_check_root (self.connection, old->header->checksum, error) ||
      !put_changes (&self, error))
    return NULL;
  if (!put_roots (&self, error))
    {
      g_clear_pointer (&self.connection, keep_connection_close);
      if (self.header == NULL || !finish_commit (path, self.header->checksum))
        return NULL;
      g_clear_error (error);
    }
  edition = keep_edition_new (keep_connection_new_reader (path), self.header,
                              g_array_ref (self.contents), keep_row_cache_ref (old->cache));
  keep_edition_precede (old, edition);
  return keep_database_source_new (edition);
}
