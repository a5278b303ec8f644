/* Opening a database, its transactions, and its errors.
 *
 * The journal is SQLite's rollback journal, not its WAL: then a closed room is always one file, and
 * reading creates none. People may switch a room to a WAL all the same: see keep-log.c. */

#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "base/keep-wording.h"
#include "storage/sqlite/keep-connection-private.h"
#include "storage/sqlite/keep-stale-log-private.h"

#define RETRY_MILLISECONDS 5

/* @what names the part at fault. */
void
keep_set_damaged (GError **error, const char *path, const char *what)
{
  keep_set_error (error, KEEP_ERROR_DAMAGED,
                  _ ("The database is damaged (%s). It was left as it is"), what);
  keep_error_advise (error, KEEP_ADVICE_SALVAGE, NULL);
  keep_file_prefix_error (error, path);
}

void
keep_set_database_changed (GError **error, const char *path)
{
  keep_set_error (error, KEEP_ERROR_CHANGED,
                  _ ("Another program changed the file since it was read; nothing was written"));
  keep_file_prefix_error (error, path);
}

gboolean
keep_connection_refuse (KeepConnection *self, const char *reason, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
               _ ("An index or a trigger that was added to this database refuses the change (%s); "
                  "nothing was written"),
               reason);
  keep_file_prefix_error (error, self->path);
  return FALSE;
}

/* Sets @error from SQLite's last error, and returns FALSE. */
gboolean
keep_connection_fail (KeepConnection *self, GError **error)
{
  int code = sqlite3_errcode (self->db) & 0xff;
  int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno (self->db) : 0;

  if (self->has_user_rules &&
      (code == SQLITE_CONSTRAINT || code == SQLITE_ERROR || code == SQLITE_AUTH))
    return keep_connection_refuse (self,
                                   code == SQLITE_AUTH
                                       ? _ ("A trigger would change the room’s own tables")
                                       : sqlite3_errmsg (self->db),
                                   error);
  if (code == SQLITE_INTERRUPT)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("Cancelled"));
      return FALSE;
    }
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR ||
      code == SQLITE_TOOBIG || code == SQLITE_CONSTRAINT)
    {
      keep_set_damaged (error, self->path, sqlite3_errmsg (self->db));
      return FALSE;
    }
  if (code == SQLITE_BUSY &&
      g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error))
    return FALSE;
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

/* The last connection to close removes the log, but only if it may write. */
static void
remove_empty_log (const char *path)
{
  sqlite3 *db = NULL;

  if (sqlite3_open_v2 (path, &db, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
      keep_sqlite_has_log (db))
    sqlite3_exec (db, "PRAGMA schema_version", NULL, NULL, NULL);
  sqlite3_close (db);
}

void
keep_connection_disconnect (KeepConnection *self)
{
  gboolean leaves_log = self->has_read && keep_sqlite_measure_log (self->db) == 0;
  g_autofree char *path = leaves_log ? g_strdup (sqlite3_db_filename (self->db, "main")) : NULL;

  for (KeepTable table = 0; table < KEEP_N_TABLES; table++)
    {
      g_clear_pointer (&self->reads[table], sqlite3_finalize);
      g_clear_pointer (&self->inserts[table], sqlite3_finalize);
      g_clear_pointer (&self->updates[table], sqlite3_finalize);
    }
  g_clear_pointer (&self->db, sqlite3_close);
  self->has_read = FALSE;
  if (leaves_log)
    remove_empty_log (path);
}

/* Whatever was not committed is undone. */
void
keep_connection_close (KeepConnection *self)
{
  keep_connection_disconnect (self);
  g_clear_pointer (&self->image, g_bytes_unref);
  g_free (self->path);
  g_free (self);
}

static int
wait_for_lock (void *milliseconds, int tries)
{
  if (tries * RETRY_MILLISECONDS >= GPOINTER_TO_INT (milliseconds) ||
      g_cancellable_is_cancelled (g_cancellable_get_current ()))
    return FALSE;
  g_usleep (RETRY_MILLISECONDS * G_TIME_SPAN_MILLISECOND);
  return TRUE;
}

/* Unlike SQLite's own wait, this one ends when the current cancellable is cancelled. */
void
keep_connection_wait_for_locks (KeepConnection *self, int milliseconds)
{
  sqlite3_busy_handler (self->db, wait_for_lock, GINT_TO_POINTER (milliseconds));
}

/* With SQLITE_OPEN_URI, the file is taken to be one that nobody changes.
 *
 * People's indexes may call any of SQLite's functions, which reach nothing outside the database. */
gboolean
keep_connection_connect (KeepConnection *self, int flags, GError **error)
{
  /* SQLite reads some relative names as URIs, or as no file at all. */
  g_autofree char *folder = g_get_current_dir ();
  g_autofree char *absolute =
      g_build_filename (g_path_is_absolute (self->path) ? "/" : folder, self->path, NULL);
  g_autofree char *uri =
      (flags & SQLITE_OPEN_URI) != 0 ? g_filename_to_uri (absolute, NULL, NULL) : NULL;
  g_autofree char *name =
      uri != NULL ? g_strconcat (uri, "?immutable=1", NULL) : g_strdup (absolute);

  if (sqlite3_open_v2 ((flags & SQLITE_OPEN_MEMORY) != 0 ? ":memory:" : name, &self->db,
                       flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK)
    {
      keep_connection_fail (self, error);
      keep_connection_disconnect (self);
      return FALSE;
    }
  keep_connection_wait_for_locks (self, KEEP_BUSY_MILLISECONDS);
  sqlite3_db_config (self->db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 1, NULL);
  sqlite3_db_config (self->db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
  sqlite3_db_config (self->db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
  return TRUE;
}

KeepConnection *
keep_connection_open (const char *path, int flags, GError **error)
{
  g_autoptr (KeepConnection) self = g_new0 (KeepConnection, 1);

  self->path = g_strdup (path);
  return keep_connection_connect (self, flags, error) ? g_steal_pointer (&self) : NULL;
}

/* If the file cannot be opened, keep_connection_begin_reading() tries again and says why. */
KeepConnection *
keep_connection_new_reader (const char *path)
{
  KeepConnection *self = g_new0 (KeepConnection, 1);

  self->path = g_strdup (path);
  keep_connection_connect (self, SQLITE_OPEN_READONLY, NULL);
  return self;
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
  g_autoptr (KeepConnection) writer =
      keep_connection_open (self->path, SQLITE_OPEN_READWRITE, NULL);

  if (writer != NULL && !keep_connection_set_stale_logs_aside (writer, error))
    return FALSE;
  if (writer != NULL)
    take_read_lock (writer);
  keep_connection_disconnect (self);
  return keep_connection_connect (self, SQLITE_OPEN_READONLY, error);
}

/* In WAL mode even a reader makes files, which it cannot in a read-only folder. */
static gboolean
lacks_room_for_log (KeepConnection *self)
{
  int code = sqlite3_errcode (self->db) & 0xff;

  return (code == SQLITE_READONLY || code == SQLITE_CANTOPEN) && keep_sqlite_has_log (self->db) &&
         keep_sqlite_measure_log (self->db) <= 0;
}

/* Those files would get the database's mode and the reader's name, and stay in the way of saves. */
static gboolean
would_leave_log (KeepConnection *self)
{
  return keep_sqlite_has_log (self->db) && keep_sqlite_measure_log (self->db) < 0 &&
         self->image == NULL && faccessat (AT_FDCWD, self->path, W_OK, AT_EACCESS) != 0 &&
         errno == EACCES;
}

static gboolean
read_without_log (KeepConnection *self, GError **error)
{
  keep_connection_disconnect (self);
  return keep_connection_connect (self, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, error);
}

/* Until keep_connection_end_reading(), the file does not change, and so writers must wait. */
gboolean
keep_connection_begin_reading (KeepConnection *self, GError **error)
{
  gboolean is_interrupted;

  if (self->db == NULL && !keep_connection_connect (self, SQLITE_OPEN_READONLY, error))
    return FALSE;
  if (!self->has_read && (!keep_connection_set_stale_logs_aside (self, error) ||
                          (would_leave_log (self) && !read_without_log (self, error))))
    return FALSE;
  self->has_read = TRUE;
  if (take_read_lock (self))
    return TRUE;
  is_interrupted = sqlite3_extended_errcode (self->db) == SQLITE_READONLY_ROLLBACK;
  if (is_interrupted || lacks_room_for_log (self))
    {
      gboolean is_reopened =
          is_interrupted ? recover (self, error) : read_without_log (self, error);

      if (!is_reopened)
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
