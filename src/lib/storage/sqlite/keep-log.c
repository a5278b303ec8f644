/* A database that people have switched to a write-ahead log, or WAL. SQLite finds the log by its
 * name alone, and plays it into whatever file lies beside it. */

#include "config.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/keep-error-private.h"
#include "storage/sqlite/keep-database-private.h"

#define HEAD_SIZE (KEEP_LOG_FLAG_OFFSET + 2)
#define CHECKPOINT_MILLISECONDS 200

gboolean
keep_head_has_log (const char *head, gsize size)
{
  return size >= HEAD_SIZE && memcmp (head, KEEP_DATABASE_MAGIC, sizeof KEEP_DATABASE_MAGIC) == 0 &&
         head[KEEP_LOG_FLAG_OFFSET + 1] == 2;
}

static void
read_head (KeepConnection *self, char head[HEAD_SIZE])
{
  sqlite3_file *file = keep_connection_get_file (self);

  memset (head, 0, HEAD_SIZE);
  if (file != NULL)
    file->pMethods->xRead (file, head, HEAD_SIZE, 0);
}

gboolean
keep_connection_has_log (KeepConnection *self)
{
  char head[HEAD_SIZE];

  read_head (self, head);
  return keep_head_has_log (head, sizeof head);
}

/* The size of the log beside the file; -1 if there is none. */
gint64
keep_connection_measure_log (KeepConnection *self)
{
  const char *path = self->db != NULL ? sqlite3_db_filename (self->db, "main") : NULL;
  g_autofree char *log =
      path != NULL && g_path_is_absolute (path) ? g_strconcat (path, "-wal", NULL) : NULL;
  struct stat info;

  return log != NULL && stat (log, &info) == 0 ? info.st_size : -1;
}

static gboolean
is_gone (int result)
{
  return result == 0 || errno == ENOENT || errno == ENAMETOOLONG;
}

/* Takes the log and its index away from the name @name. A log that is not empty is only renamed,
 * since it may hold the last changes of a database that was moved without it. Sets errno. */
gboolean
keep_set_log_aside (int folder, const char *name)
{
  g_autofree char *log = g_strconcat (name, "-wal", NULL);
  g_autofree char *index = g_strconcat (name, "-shm", NULL);
  g_autofree char *aside = g_strdup_printf ("%s.%08x.stale", log, g_random_int ());
  struct stat info;

  return is_gone (fstatat (folder, log, &info, 0) == 0 && info.st_size > 0
                      ? renameat (folder, log, folder, aside)
                      : unlinkat (folder, log, 0)) &&
         is_gone (unlinkat (folder, index, 0));
}

/* A log beside a database that is not in WAL mode is another file's. */
gboolean
keep_connection_shun_stale_log (KeepConnection *self, GError **error)
{
  char head[HEAD_SIZE];

  if (keep_connection_measure_log (self) <= 0)
    return TRUE;
  read_head (self, head);
  return head[KEEP_LOG_FLAG_OFFSET + 1] != 1 ||
         keep_set_log_aside (AT_FDCWD, sqlite3_db_filename (self->db, "main")) ||
         keep_fail_errno (
             error,
             _ ("Cannot set aside the “-wal” file that another database has left under this name"),
             self->path);
}

/* So that the file alone holds the save, for whoever copies it. A long reader only delays that. */
void
keep_connection_empty_log (KeepConnection *self)
{
  sqlite3_busy_timeout (self->db, CHECKPOINT_MILLISECONDS);
  sqlite3_wal_checkpoint_v2 (self->db, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
}

/* The last connection to close removes the log, but only if it may write. */
void
keep_database_tidy_log (const char *path)
{
  g_autoptr (KeepConnection) last = keep_connection_open (path, SQLITE_OPEN_READWRITE, NULL);

  if (last == NULL || !keep_connection_has_log (last))
    return;
  sqlite3_busy_timeout (last->db, 0);
  keep_connection_run (last, "PRAGMA schema_version", NULL);
}

/* Makes a database in WAL mode hold @fresh in one transaction, if it still holds @old. Programs
 * that have it open would not notice a rename, and would go on writing to a file without a name. */
gboolean
keep_database_replace_through_log (const char *path, GBytes *old, GBytes *fresh, GError **error)
{
  g_autoptr (KeepConnection) from = keep_connection_open_image (fresh, path, error);
  g_autoptr (KeepConnection) to =
      from != NULL ? keep_connection_open (path, SQLITE_OPEN_READWRITE, error) : NULL;
  g_autoptr (GBytes) present = NULL;
  sqlite3_backup *copy;
  gboolean is_locked;
  gboolean is_done;

  if (to == NULL || !keep_connection_run (to, "PRAGMA synchronous = EXTRA", error))
    return FALSE;
  copy = sqlite3_backup_init (to->db, "main", from->db, "main");
  is_locked = copy != NULL && sqlite3_backup_step (copy, 0) == SQLITE_OK;
  present = is_locked ? keep_database_read_image (path, NULL, error) : NULL;
  is_done = present != NULL && g_bytes_equal (present, old) &&
            sqlite3_backup_step (copy, -1) == SQLITE_DONE;
  sqlite3_backup_finish (copy);
  if (is_done)
    keep_connection_empty_log (to);
  else if (present != NULL && !g_bytes_equal (present, old))
    keep_set_database_changed (error, path);
  else if (present != NULL || !is_locked)
    keep_connection_fail (to, error);
  return is_done;
}
