/* Opening a database, its transactions, and its errors.
 *
 * The journal is SQLite's rollback journal, not its WAL: then a closed room is always one file, and
 * reading creates none. */

#include "config.h"

#include <glib/gstdio.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "storage/sqlite/keep-connection-private.h"
#include "storage/sqlite/keep-database-private.h"

#define BUSY_MILLISECONDS 10000
/* SQLite reads less than 128 KiB at once. */
#define BLOCK_SIZE 65536
/* The bytes of the file's header that say whether it has a WAL. */
#define JOURNAL_OFFSET 18
#define WAL_JOURNAL 2

/* @what names the part at fault. */
void
keep_set_damaged (GError **error, const char *path, const char *what)
{
  keep_set_error (error, KEEP_ERROR_DAMAGED,
                  _ ("The database is damaged (%s). It was left as it is, and “tilekeep repair” "
                     "can salvage it"),
                  what);
  keep_file_prefix_error (error, path);
}

/* Reports the last error, and is FALSE. */
gboolean
keep_connection_fail (KeepConnection *self, GError **error)
{
  int code = sqlite3_errcode (self->db) & 0xff;
  int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno (self->db) : 0;

  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR ||
      code == SQLITE_TOOBIG || code == SQLITE_CONSTRAINT)
    {
      keep_set_damaged (error, self->path, sqlite3_errmsg (self->db));
      return FALSE;
    }
  if (code == SQLITE_BUSY)
    keep_set_error (error, KEEP_ERROR_BUSY,
                    _ ("Another program holds this database; nothing was changed"));
  else if (code == SQLITE_FULL)
    g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
        _ ("The disk is full, or the database would pass the limit of 2 GB; nothing was changed"));
  else if (sqlite3_extended_errcode (self->db) == SQLITE_READONLY_ROLLBACK)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                         _ ("A save was interrupted. Open the room once as someone who may write "
                            "it, which undoes that save"));
  else
    g_set_error (error, G_IO_ERROR, (int) g_io_error_from_errno (cause),
                 _ ("Cannot use the database: %s"),
                 cause != 0 ? g_strerror (cause) : sqlite3_errmsg (self->db));
  keep_file_prefix_error (error, self->path);
  return FALSE;
}

static void
disconnect (KeepConnection *self)
{
  for (KeepTable table = 0; table < KEEP_N_TABLES; table++)
    {
      g_clear_pointer (&self->reads[table], sqlite3_finalize);
      g_clear_pointer (&self->writes[table], sqlite3_finalize);
    }
  g_clear_pointer (&self->db, sqlite3_close);
}

/* Closes a reader's file, which keep_connection_begin_reading() opens again. */
void
keep_connection_disconnect (KeepConnection *self)
{
  if (self->image == NULL)
    disconnect (self);
}

/* Whatever was not committed is undone. */
void
keep_connection_close (KeepConnection *self)
{
  disconnect (self);
  g_clear_pointer (&self->image, g_bytes_unref);
  g_free (self->path);
  g_free (self);
}

/* The file may be a stranger's, so nothing that it defines is run. */
static gboolean
connect_to (KeepConnection *self, int flags, GError **error)
{
  /* SQLite reads some relative names as URIs, or as no file at all. */
  g_autofree char *folder = g_get_current_dir ();
  g_autofree char *absolute =
      g_build_filename (g_path_is_absolute (self->path) ? "/" : folder, self->path, NULL);

  if (sqlite3_open_v2 ((flags & SQLITE_OPEN_MEMORY) != 0 ? ":memory:" : absolute, &self->db,
                       flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK)
    {
      keep_connection_fail (self, error);
      disconnect (self);
      return FALSE;
    }
  sqlite3_busy_timeout (self->db, BUSY_MILLISECONDS);
  sqlite3_db_config (self->db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
  sqlite3_db_config (self->db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
  sqlite3_db_config (self->db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
  return TRUE;
}

static KeepConnection *
open_with (const char *path, int flags, GError **error)
{
  g_autoptr (KeepConnection) self = g_new0 (KeepConnection, 1);

  self->path = g_strdup (path);
  return connect_to (self, flags, error) ? g_steal_pointer (&self) : NULL;
}

/* If the file cannot be opened, keep_connection_begin_reading() tries again and says why. */
KeepConnection *
keep_connection_new_reader (const char *path)
{
  KeepConnection *self = g_new0 (KeepConnection, 1);

  self->path = g_strdup (path);
  connect_to (self, SQLITE_OPEN_READONLY, NULL);
  return self;
}

/* A reader of a file's content. */
KeepConnection *
keep_connection_open_image (GBytes *image, const char *path, GError **error)
{
  g_autoptr (KeepConnection) self =
      open_with (path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_MEMORY, error);
  gsize size;
  const guint8 *data = g_bytes_get_data (image, &size);

  if (self == NULL)
    return NULL;
  if (size > JOURNAL_OFFSET + 1 && data[JOURNAL_OFFSET + 1] == WAL_JOURNAL)
    {
      guint8 *copy = g_memdup2 (data, size);

      /* Someone has switched it to a WAL, which SQLite does not support in memory. */
      copy[JOURNAL_OFFSET] = copy[JOURNAL_OFFSET + 1] = 1;
      self->image = g_bytes_new_take (copy, size);
    }
  else
    self->image = g_bytes_ref (image);
  if (sqlite3_deserialize (self->db, "main", (guchar *) g_bytes_get_data (self->image, NULL),
                           (gint64) size, (gint64) size, SQLITE_DESERIALIZE_READONLY) != SQLITE_OK)
    {
      keep_connection_fail (self, error);
      return NULL;
    }
  return g_steal_pointer (&self);
}

gboolean
keep_connection_run (KeepConnection *self, const char *sql, GError **error)
{
  return sqlite3_exec (self->db, sql, NULL, NULL, NULL) == SQLITE_OK ||
         keep_connection_fail (self, error);
}

/* The first value that @sql gives, as a text that is empty if there is none. */
char *
keep_connection_ask (KeepConnection *self, const char *sql, GError **error)
{
  g_autoptr (sqlite3_stmt) statement = NULL;
  int result = sqlite3_prepare_v2 (self->db, sql, -1, &statement, NULL) == SQLITE_OK
                   ? sqlite3_step (statement)
                   : SQLITE_ERROR;
  const char *answer =
      result == SQLITE_ROW ? (const char *) sqlite3_column_text (statement, 0) : NULL;

  if (result == SQLITE_ROW || result == SQLITE_DONE)
    return g_strdup (answer != NULL ? answer : "");
  keep_connection_fail (self, error);
  return NULL;
}

gboolean
keep_connection_ask_number (KeepConnection *self, const char *sql, gint64 *number, GError **error)
{
  g_autofree char *answer = keep_connection_ask (self, sql, error);

  *number = answer != NULL ? g_ascii_strtoll (answer, NULL, 10) : 0;
  return answer != NULL;
}

/* A writer, within its transaction: of the file, or with @is_in_memory of a new database.
 *
 * What is deleted is overwritten, so that salvage can never take an old row for a current one. */
KeepConnection *
keep_connection_begin_writing (const char *path, gboolean is_in_memory, GError **error)
{
  g_autoptr (KeepConnection) self =
      open_with (path, SQLITE_OPEN_READWRITE | (is_in_memory ? SQLITE_OPEN_MEMORY : 0), error);
  g_autofree char *limit = NULL;
  gint64 page_size;

  if (self == NULL ||
      !keep_connection_run (self,
                            "PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA; PRAGMA "
                            "secure_delete = ON; PRAGMA cell_size_check = ON; BEGIN IMMEDIATE",
                            error) ||
      !keep_connection_ask_number (self, "PRAGMA page_size", &page_size, error))
    return NULL;
  limit = g_strdup_printf ("PRAGMA max_page_count = %d",
                           (int) (KEEP_MAX_DATABASE_SIZE / MAX (page_size, 1)));
  return keep_connection_run (self, limit, error) ? g_steal_pointer (&self) : NULL;
}

/* Of a writer in memory, once it has committed. */
GBytes *
keep_connection_dup_image (KeepConnection *self, GError **error)
{
  sqlite3_int64 size;
  guchar *data = sqlite3_serialize (self->db, "main", &size, 0);

  if (data != NULL)
    return g_bytes_new_with_free_func (data, size, sqlite3_free, data);
  keep_set_error (error, KEEP_ERROR_LIMIT, _ ("There is no memory for a database of that size"));
  return NULL;
}

static gboolean
take_read_lock (KeepConnection *self)
{
  return sqlite3_exec (self->db, "BEGIN; PRAGMA schema_version", NULL, NULL, NULL) == SQLITE_OK;
}

/* A reader never undoes an interrupted save itself. If its file has been replaced since it was
 * opened, the journal of that name is the new file's. */
static gboolean
recover (KeepConnection *self, GError **error)
{
  g_autoptr (KeepConnection) writer = open_with (self->path, SQLITE_OPEN_READWRITE, NULL);

  if (writer != NULL)
    take_read_lock (writer);
  disconnect (self);
  return connect_to (self, SQLITE_OPEN_READONLY, error);
}

/* Until keep_connection_end_reading(), the file does not change, and so writers must wait. */
gboolean
keep_connection_begin_reading (KeepConnection *self, GError **error)
{
  if (self->db == NULL && !connect_to (self, SQLITE_OPEN_READONLY, error))
    return FALSE;
  if (take_read_lock (self))
    return TRUE;
  if (sqlite3_extended_errcode (self->db) == SQLITE_READONLY_ROLLBACK)
    {
      if (!recover (self, error))
        return FALSE;
      if (take_read_lock (self))
        return TRUE;
    }
  keep_connection_fail (self, error);
  keep_connection_end_reading (self);
  return FALSE;
}

void
keep_connection_end_reading (KeepConnection *self)
{
  sqlite3_exec (self->db, "ROLLBACK", NULL, NULL, NULL);
}

/* Any close() of a file drops all of the process's locks on it, and only SQLite knows when that is
 * safe. So a file that may be a database is read through SQLite's own descriptor. */
static sqlite3_file *
get_file (KeepConnection *self)
{
  sqlite3_file *file = NULL;

  if (self->db != NULL)
    sqlite3_file_control (self->db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
  return file != NULL && file->pMethods != NULL ? file : NULL;
}

/* Fills @head with the first bytes of a regular file, and with zeros where it has none. */
void
keep_database_peek (const char *path, char *head, gsize size)
{
  g_autoptr (KeepConnection) self =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? keep_connection_new_reader (path) : NULL;
  sqlite3_file *file = self != NULL ? get_file (self) : NULL;

  memset (head, 0, size);
  if (file != NULL)
    file->pMethods->xRead (file, head, (int) size, 0);
}

static gboolean
check_copyable (KeepConnection *self, gint64 size, GError **error)
{
  g_autofree char *log = g_strconcat (sqlite3_db_filename (self->db, "main"), "-wal", NULL);
  GStatBuf info;

  if (size > KEEP_MAX_DATABASE_SIZE)
    keep_set_error (error, KEEP_ERROR_LIMIT, _ ("The file is larger than the limit of %s"), "2 GB");
  else if (g_stat (log, &info) == 0 && info.st_size > 0)
    keep_set_error (error, KEEP_ERROR_BUSY,
                    _ ("Another program has left changes in this database’s “-wal” file. Close "
                       "that program, or run “PRAGMA journal_mode = DELETE” in it"));
  else
    return TRUE;
  keep_file_prefix_error (error, self->path);
  return FALSE;
}

/* The file's bytes between two saves, whether it is damaged or not. */
GBytes *
keep_database_read_image (const char *path, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepConnection) self = keep_connection_new_reader (path);
  g_autoptr (GError) fault = NULL;
  g_autofree char *data = NULL;
  sqlite3_int64 size = 0;
  sqlite3_file *file;
  gboolean is_read;

  if (!keep_connection_begin_reading (self, &fault) &&
      !g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_DAMAGED))
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return NULL;
    }
  file = get_file (self);
  is_read = file != NULL && file->pMethods->xFileSize (file, &size) == SQLITE_OK;
  if (!check_copyable (self, size, error))
    return NULL;
  data = g_malloc0 (size + 1);
  for (gint64 done = 0; is_read && done < size; done += BLOCK_SIZE)
    {
      if (!keep_progress_report (progress, (double) done / (double) size, error))
        return NULL;

      is_read = file->pMethods->xRead (file, data + done, (int) MIN (BLOCK_SIZE, size - done),
                                       done) == SQLITE_OK;
    }
  if (is_read)
    return g_bytes_new_take (g_steal_pointer (&data), size);
  errno = EIO;
  keep_set_errno (error, _ ("Cannot read the file"), path);
  return NULL;
}
