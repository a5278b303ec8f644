/* Reads all of a database, and stops at the first thing that is not as it was written. */

#include "config.h"

#include "base/keep-error-private.h"
#include "storage/keep-backend-private.h"
#include "storage/sqlite/keep-database-open-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-database-verify-private.h"
#include "storage/sqlite/keep-image-private.h"
#include "storage/sqlite/keep-row-content-private.h"
#include "storage/sqlite/keep-tables-private.h"
#include "storage/sqlite/keep-unfold-private.h"
#include "storage/sqlite/keep-user-tables-private.h"

typedef struct
{
  KeepConnection *connection;
  gint64 n_rows[KEEP_N_TABLES];
  guint64 n_edits;
  guint64 n_records[KEEP_MAX_KINDS];
} Verifier;

/* Sets @error unless @is_sound. */
static gboolean
require (Verifier *self, gboolean is_sound, const char *what, GError **error)
{
  if (!is_sound)
    keep_set_damaged (error, self->connection->path, what);
  return is_sound;
}

static gboolean
verify_spare (Verifier *self, KeepTable table, const KeepRow *original, GError **error)
{
  g_autoptr (KeepRow) spare = NULL;

  self->n_rows[table]++;
  return keep_connection_read (self->connection, table, original->number, &spare, error) &&
         require (self, spare != NULL && spare->checksum == original->checksum,
                  _ ("The spare copy of a row"), error);
}

static gboolean
verify_row (Verifier *self, gint64 parent, const KeepRowReference *reference, GError **error)
{
  KeepRowType type = parent > 0 ? KEEP_ROW_CHUNK : KEEP_ROW_RECORD;
  g_autoptr (GError) fault = NULL;
  g_autoptr (KeepRow) row =
      keep_connection_read_referenced (self->connection, type, reference, &fault);
  g_autoptr (KeepDecoded) decoded = row != NULL ? keep_decoded_new (row, NULL) : NULL;

  if (decoded == NULL || keep_row_get_parent (row) != parent ||
      (type == KEEP_ROW_CHUNK &&
       decoded->chunk->summary.key.layer !=
           keep_legend_get_layer (self->connection->metadata->legend,
                                  keep_chunk_number_get_slot (row->number))))
    {
      keep_set_row_damaged (error, self->connection, type, reference);
      return FALSE;
    }
  self->n_rows[type]++;
  if (type == KEEP_ROW_CHUNK)
    self->n_edits += decoded->chunk->summary.n_edits;
  else
    self->n_records[keep_handle_get_kind (reference->number)]++;
  return !keep_row_needs_spare (row) || verify_spare (self, KEEP_TABLE_SPARE_CHUNKS, row, error);
}

static gboolean
verify_rows (Verifier *self, KeepSummary *contents, KeepProgress *progress, GError **error)
{
  for (guint i = 0; i < contents->len; i++)
    {
      const KeepRowReference *listed = keep_summary_get (contents, i);
      g_autoptr (GArray) summary = keep_connection_read_summary (self->connection, listed, error);

      if (summary == NULL || !keep_progress_report (progress, (double) i / contents->len, error))
        return FALSE;
      for (guint j = 0; j < summary->len; j++)
        if (!verify_row (self, listed->number, keep_summary_get (summary, j), error))
          return FALSE;
    }
  return TRUE;
}

static gboolean
verify_counts (Verifier *self, const KeepHeaderMetadata *metadata, GError **error)
{
  gint64 count;

  for (KeepTable table = 0; table < KEEP_N_TABLES; table++)
    if (!keep_connection_count (self->connection, table, &count, error) ||
        !require (self, count == self->n_rows[table],
                  _ ("It has rows that are no part of the room"), error))
      return FALSE;
  return require (self,
                  self->n_edits == metadata->n_edits &&
                      memcmp (self->n_records, metadata->n_records, sizeof self->n_records) == 0,
                  _ ("The header"), error);
}

/* The rows come first, since a fault in them can be named for people. */
static gboolean
verify (KeepRevision *revision, KeepProgress *progress, GError **error)
{
  Verifier self = {
    revision->connection,
    { [KEEP_TABLE_HEADER] = 1, [KEEP_TABLE_SUMMARIES] = revision->contents->len + 1 }
  };
  g_autoptr (GError) fault = NULL;
  g_autofree char *verdict = NULL;

  if (!verify_rows (&self, revision->contents, progress, error) ||
      !verify_spare (&self, KEEP_TABLE_SPARE_HEADER, revision->header, error) ||
      !verify_counts (&self, &revision->metadata, error) ||
      !keep_connection_require_schema (self.connection, error))
    return FALSE;
  verdict = keep_connection_ask (self.connection, "PRAGMA integrity_check (1)", &fault);
  if (verdict != NULL)
    return require (&self, g_str_equal (verdict, "ok"), g_strdelimit (verdict, "\n", ' '), error);
  /* People's indexes may need a function or a collation that only their program has. */
  if (sqlite3_errcode (self.connection->db) == SQLITE_ERROR &&
      keep_connection_has_user_objects (self.connection))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&fault));
  return FALSE;
}

/* Of a newer layout, only what is read later can be checked. */
static KeepSource *
open_verified (
    GBytes *image, const char *path, KeepProfile *profile, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepSource) source = keep_database_open (
      keep_connection_open_image (image, path, error), profile, KEEP_USUAL_CACHE_SIZE, error);

  if (source == NULL || KEEP_SOURCE_GET_IFACE (source)->get_info (source)->newer_layout != 0)
    return g_steal_pointer (&source);
  return verify (keep_database_source_get_revision (source), progress, error)
             ? g_steal_pointer (&source)
             : NULL;
}

gboolean
keep_database_verify (GBytes *image, const char *path, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepSource) source = open_verified (image, path, NULL, progress, error);

  return source != NULL;
}

/* The room in a file's content, if all of that is sound. */
KeepSource *
keep_database_open_verified (
    GBytes *image, const char *path, KeepProfile *profile, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepSource) stored = open_verified (image, path, profile, progress, error);
  KeepSource *source =
      stored != NULL
          ? keep_source_dup_unfolded (stored, &keep_database_source_get_revision (stored)->metadata,
                                      progress, error)
          : NULL;

  if (source != NULL)
    keep_source_set_image (source, image);
  return source;
}
