/* Writes a room in one transaction: into the database that it was read from, into a copy of that,
 * or into a new one. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "model/keep-record-private.h"
#include "storage/sqlite/keep-connection-write-private.h"
#include "storage/sqlite/keep-database-verify-private.h"
#include "storage/sqlite/keep-database-write-private.h"
#include "storage/sqlite/keep-image-private.h"
#include "storage/sqlite/keep-row-content-private.h"
#include "storage/sqlite/keep-tables-private.h"
#include "storage/sqlite/keep-user-tables-private.h"
#include "storage/sqlite/keep-writer-private.h"

/* Whether the database is in a layout that we write, and has the header with the checksum @root. */
gboolean
keep_database_require_root (KeepConnection *connection, guint64 root, GError **error)
{
  g_autoptr (KeepRow) header = NULL;
  gint64 layout;

  if (!keep_connection_require_our_database (connection, &layout, error) ||
      !keep_connection_read (connection, KEEP_TABLE_HEADER, KEEP_HEADER_NUMBER, &header, error))
    return FALSE;
  if (header == NULL)
    keep_set_damaged (error, connection->path, _ ("The header"));
  else if (header->checksum != root || layout > KEEP_LAYOUT_VERSION)
    keep_set_database_changed (error, connection->path);
  else
    return TRUE;
  return FALSE;
}

/* The unchanged records, if the profile may place them otherwise than their rows do; else none. */
static GPtrArray *
list_displaced (KeepSnapshot *snapshot, KeepRevision *old, GError **error)
{
  g_autoptr (GPtrArray) displaced = keep_record_list_new ();

  if (old->metadata.placement ==
      keep_profile_hash_placement (snapshot->profile, old->metadata.legend))
    return g_steal_pointer (&displaced);
  for (KeepKind kind = 0; kind < snapshot->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (snapshot, kind, error);

      if (records == NULL)
        return NULL;
      for (guint i = 0; i < records->len; i++)
        {
          const KeepRecordChange *change = g_hash_table_lookup (
              snapshot->records[kind], &(KeepHandle){ keep_record_get_handle (records->pdata[i]) });

          if (change == NULL || keep_record_change_is_empty (change))
            g_ptr_array_add (displaced, keep_record_ref (records->pdata[i]));
        }
    }
  return g_steal_pointer (&displaced);
}

/* Writes the changed rows, but does not commit. What it needs of the old revision is read before
 * the file is locked. */
static gboolean
write_changes (KeepWriter *self, GError **error)
{
  g_autoptr (GPtrArray) displaced =
      self->connection != NULL ? list_displaced (self->snapshot, self->old, error) : NULL;

  if (displaced == NULL ||
      !keep_connection_begin_writing (self->connection, self->progress, error) ||
      !keep_database_require_root (self->connection, self->old->header->checksum, error) ||
      (self->old->metadata.layout < KEEP_LAYOUT_VERSION &&
       !keep_connection_upgrade_schema (self->connection, error)))
    return FALSE;
  self->connection->metadata = &self->metadata;
  self->n_rows = displaced->len;
  for (guint i = 0; i < displaced->len; i++)
    if (!keep_writer_move_record (self, displaced->pdata[i], error))
      return FALSE;
  return keep_writer_put_changes (self, error);
}

/* An image of @base, with @snapshot in the place of its room. Without @base, a new database. */
static GBytes *
write_everything (
    KeepSnapshot *snapshot, GBytes *base, const char *path, KeepProgress *progress, GError **error)
{
  g_auto (KeepWriter) self = keep_writer_start (snapshot, NULL, progress);

  self.connection = keep_connection_open_copy (base, path, error);
  if (!keep_connection_begin_writing (self.connection, progress, error) ||
      (base != NULL && !keep_connection_drop_schema (self.connection, error)) ||
      !keep_connection_start_schema (self.connection, error) ||
      !keep_writer_put_everything (&self, error) || !keep_writer_commit (&self, error))
    return NULL;
  return keep_connection_dup_image (self.connection, error);
}

/* For a room that was read from an image: a copy of that, with the room's changes. */
static GBytes *
write_into_copy (KeepSnapshot *snapshot, const char *path, KeepProgress *progress, GError **error)
{
  g_auto (KeepWriter) self =
      keep_writer_start (snapshot, keep_database_source_get_revision (snapshot->source), progress);

  self.connection =
      keep_connection_open_copy (keep_source_get_image (snapshot->source), path, error);
  if (!write_changes (&self, error) || !keep_writer_commit (&self, error))
    return NULL;
  return keep_connection_dup_image (self.connection, error);
}

/* A file that was moved or removed can still be read where it is open. */
static GBytes *
dup_open_image (KeepRevision *revision)
{
  GBytes *image;

  if (revision == NULL || !keep_revision_hold (revision, NULL))
    return NULL;
  image = keep_connection_has_user_objects (revision->connection)
              ? keep_connection_dup_image (revision->connection, NULL)
              : NULL;
  keep_revision_release (revision);
  return image;
}

/* The database whose users' tables go with the room: the one that it came from, or else the one
 * that it replaces. NULL if there is none. */
static GBytes *
dup_user_tables_image (KeepSnapshot *snapshot, const char *path)
{
  KeepRevision *revision = keep_database_source_get_revision (snapshot->source);
  const char *file = revision != NULL ? revision->connection->path : path;
  g_autoptr (KeepConnection) reader = NULL;

  if (keep_source_get_image (snapshot->source) != NULL)
    return g_bytes_ref (keep_source_get_image (snapshot->source));
  if (!g_file_test (file, G_FILE_TEST_IS_REGULAR))
    return dup_open_image (revision);
  reader = keep_connection_new_reader (file);
  return keep_connection_begin_reading (reader, NULL) && keep_connection_has_user_objects (reader)
             ? keep_connection_dup_image (reader, NULL)
             : NULL;
}

/* The content of a file @path for @snapshot. */
GBytes *
keep_database_write_image (KeepSnapshot *snapshot,
                           const char *path,
                           KeepProgress *progress,
                           GError **error)
{
  g_autoptr (GStrvBuilder) failed = g_strv_builder_new ();
  g_autoptr (GBytes) user_tables = NULL;
  g_autoptr (GBytes) carried = NULL;
  g_autoptr (GBytes) image = NULL;
  g_auto (GStrv) lost = NULL;

  if (keep_source_get_image (snapshot->source) != NULL &&
      keep_database_source_get_revision (snapshot->source) != NULL)
    return write_into_copy (snapshot, path, progress, error);
  image = write_everything (snapshot, NULL, path, progress, error);
  user_tables = image != NULL ? dup_user_tables_image (snapshot, path) : NULL;
  if (user_tables == NULL)
    return g_steal_pointer (&image);
  carried = keep_database_carry_user_tables (image, user_tables, path, failed, error);
  lost = g_strv_builder_end (failed);
  if (carried == NULL || lost[0] == NULL ||
      !keep_database_verify (user_tables, path, progress, NULL))
    return g_steal_pointer (&carried);

  /* A table that needs a module or a collation of its owner's program cannot be made here. So it
   * stays where it is, and the room is written around it. */
  g_bytes_unref (image);
  image = write_everything (snapshot, user_tables, path, progress, error);
  return image != NULL ? keep_database_carry_user_tables (image, user_tables, path, NULL, error)
                       : NULL;
}

/* The same without people's rules: no trigger runs, and an index that the room breaks is left out.
 */
GBytes *
keep_database_write_backup_image (KeepSnapshot *snapshot,
                                  const char *path,
                                  KeepProgress *progress,
                                  GError **error)
{
  g_autoptr (GBytes) image = write_everything (snapshot, NULL, path, progress, error);
  g_autoptr (GBytes) user_tables = image != NULL ? dup_user_tables_image (snapshot, path) : NULL;

  return user_tables != NULL ? keep_database_carry_fitting_tables (image, user_tables, path, error)
                             : g_steal_pointer (&image);
}

/* A commit can fail in its last step, the sync of the folder, when the file already has it. */
static gboolean
finish_commit (const char *path, guint64 root)
{
  g_autoptr (KeepConnection) reader = keep_connection_new_reader (path);
  g_autofree char *folder = NULL;
  g_auto (KeepFd) fd = -1;

  if (!keep_connection_begin_reading (reader, NULL) ||
      !keep_database_require_root (reader, root, NULL))
    return FALSE;
  folder = g_path_get_dirname (sqlite3_db_filename (reader->db, "main"));
  fd = keep_file_open (folder);
  return fsync (fd) == 0;
}

/* Writes the changes of @snapshot, whose source is the file @path, in one transaction. Returns the
 * source that the file now is. */
KeepSource *
keep_database_commit (KeepSnapshot *snapshot,
                      const char *path,
                      KeepJournalSave *journal,
                      KeepProgress *progress,
                      GError **error)
{
  KeepRevision *old = keep_database_source_get_revision (snapshot->source);
  g_auto (KeepWriter) self = keep_writer_start (snapshot, old, progress);
  KeepRevision *revision;

  self.journal = journal;
  self.connection = keep_connection_open (path, SQLITE_OPEN_READWRITE, error);
  if (!write_changes (&self, error))
    return NULL;
  if (!keep_writer_commit (&self, error))
    {
      g_clear_pointer (&self.connection, keep_connection_close);
      if (self.header == NULL || !finish_commit (path, self.header->checksum))
        return NULL;
      g_clear_error (error);
    }
  revision = keep_revision_new (keep_connection_new_reader (path), self.header,
                                g_array_ref (self.contents), keep_row_cache_ref (old->cache));
  keep_retired_rows_link (old->retired, revision->retired);
  return keep_database_source_new (revision, snapshot->profile, 0);
}
