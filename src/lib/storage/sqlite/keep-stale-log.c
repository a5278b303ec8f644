/* SQLite finds a write-ahead log or a rollback journal by its name alone, and plays it into
 * whatever file lies beside it. One that a crash has left is tried out in memory first, since
 * someone may have copied another database over the one that it belongs to.
 *
 * A file that is not sound by itself may have been half written, and so always keeps its log. */

#include "config.h"

#include <errno.h>
#include <fcntl.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "storage/file/keep-temporary-private.h"
#include "storage/sqlite/keep-checkpoint-private.h"
#include "storage/sqlite/keep-database-open-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-database-verify-private.h"
#include "storage/sqlite/keep-image-private.h"
#include "storage/sqlite/keep-log-times-private.h"
#include "storage/sqlite/keep-replay-private.h"
#include "storage/sqlite/keep-stale-log-private.h"
#include "storage/sqlite/keep-text-transfer-private.h"
#include "storage/sqlite/keep-user-tables-private.h"

/* Which save of which room a database holds. All 0 if that cannot be read. */
typedef struct
{
  guint64 root;
  guint64 lineage;
  guint64 layout;
  gint64 rev;
} Save;

static Save
read_save (GBytes *image)
{
  g_autoptr (KeepSource) source =
      keep_database_open (keep_connection_open_image (image, "", NULL), NULL, 0, NULL);
  const KeepRevision *revision = source != NULL ? keep_database_source_get_revision (source) : NULL;

  if (revision == NULL)
    return (Save){ 0 };
  return (Save){ revision->header->checksum, revision->metadata.lineage, revision->metadata.layout,
                 revision->header->rev };
}

/* A file is marked before a save goes into its log, so the log of one without a mark changes only
 * what people have added. Tilekeep 0.1, which wrote layout 1, made no marks. */
static gboolean
fits_log (const Save *in_file, const Save *played)
{
  return played->root == in_file->root ||
         (played->layout == 1 && played->lineage == in_file->lineage && played->rev > in_file->rev);
}

/* A journal undoes at most one save. */
static gboolean
fits_journal (const Save *in_file, const Save *played)
{
  return played->root == in_file->root ||
         (played->lineage == in_file->lineage && played->rev + 1 == in_file->rev);
}

/* Whether a log belongs to the file beside it. */
typedef enum
{
  LOG_OWN,
  LOG_LIKELY, /* they were copied together, which is all that speaks for it */
  LOG_DOUBTFUL,
  LOG_FOREIGN,
} LogOrigin;

/* What a kind of log is, and how it is tried out. */
typedef struct
{
  const char *suffix;
  GBytes *(*replay) (GBytes *image, GBytes *log);
  gboolean (*fits) (const Save *in_file, const Save *played);
  gboolean (*set_aside) (int folder, const char *database); /* sets errno */
  gboolean (*is_awaited) (KeepConnection *connection);      /* NULL if no file says so */
} LogKind;

static gboolean
set_journal_aside (int folder, const char *database)
{
  g_autofree char *name = g_strconcat (database, "-journal", NULL);

  return keep_rename_to_stale (folder, name);
}

static const LogKind write_ahead = { "-wal", keep_replay_log, fits_log, keep_set_log_aside,
                                     keep_connection_awaits_log };
static const LogKind rollback = { "-journal", keep_replay_journal, fits_journal,
                                  set_journal_aside };

/* A save shows which file it belongs to. A change to people's own tables does not. */
static LogOrigin
judge_log (KeepConnection *locked, const LogKind *kind)
{
  const char *path = sqlite3_db_filename (locked->db, "main");
  g_autofree char *name = g_strconcat (path, kind->suffix, NULL);
  g_autoptr (GBytes) log = keep_file_read (name, KEEP_MAX_DATABASE_SIZE, NULL, NULL);
  g_autoptr (GBytes) image = log != NULL ? keep_connection_read_file (locked, NULL, NULL) : NULL;
  g_autoptr (GBytes) played = image != NULL ? kind->replay (image, log) : NULL;
  KeepLogAge age = keep_compare_log_times (path, name);
  LogOrigin origin = LOG_OWN;
  Save in_file;
  Save after;

  if (played == NULL || (kind->is_awaited != NULL && kind->is_awaited (locked)))
    return LOG_OWN;
  in_file = read_save (image);
  after = read_save (played);
  if (in_file.root == 0 || in_file.layout > KEEP_LAYOUT_VERSION)
    return LOG_OWN;
  if (!kind->fits (&in_file, &after) || !keep_database_verify (played, "", NULL, NULL))
    origin = LOG_FOREIGN;
  else if (after.root == in_file.root && !keep_log_has_reached (log, image) &&
           age != KEEP_LOG_IN_PLACE && keep_images_differ_in_user_objects (image, played))
    origin = age == KEEP_LOG_OLDER ? LOG_DOUBTFUL : LOG_LIKELY;
  return origin != LOG_OWN && keep_database_verify (image, "", NULL, NULL) ? origin : LOG_OWN;
}

static gboolean
is_read_only (KeepConnection *self)
{
  return sqlite3_db_readonly (self->db, "main") == 1;
}

/* Keeps all others from the file, until it is closed. NULL if any has it in use, in which case the
 * log is that program's. SQLite itself asks in this way before it removes a log.
 *
 * One who may not write the file cannot lock it so, and only keeps a journal's writer away. */
static KeepConnection *
open_alone (const char *path)
{
  g_autoptr (KeepConnection) self = keep_connection_open (path, SQLITE_OPEN_READWRITE, NULL);
  sqlite3_file *file = self != NULL ? keep_sqlite_get_file (self->db) : NULL;
  int is_written = FALSE;

  if (file == NULL || file->pMethods->xCheckReservedLock (file, &is_written) != SQLITE_OK ||
      is_written || file->pMethods->xLock (file, SQLITE_LOCK_SHARED) != SQLITE_OK ||
      (!is_read_only (self) && file->pMethods->xLock (file, SQLITE_LOCK_EXCLUSIVE) != SQLITE_OK))
    return NULL;
  return g_steal_pointer (&self);
}

static gboolean
fail_to_set_aside (KeepConnection *self, const LogKind *kind, GError **error)
{
  int code = errno;
  g_autofree char *what = g_strdup_printf (
      _ ("Cannot set aside the “%s” file that another database has left under this name"),
      kind->suffix);

  errno = code;
  return keep_fail_errno (error, what, self->path);
}

static gboolean
fail_in_doubt (KeepConnection *self, const LogKind *kind, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
               _ ("A program has left a “%s” file with changes to your own tables, and the "
                  "database may have been replaced since. If it was, move that file elsewhere. If "
                  "not, open the database once with that program, or with sqlite3"),
               kind->suffix);
  keep_file_prefix_error (error, self->path);
  return FALSE;
}

static gboolean
has_copy (KeepFolder *ours, const char *name, GBytes *image)
{
  g_auto (KeepFd) fd = openat (ours->fd, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  g_autoptr (GBytes) copy = keep_file_read_fd (fd, name, g_bytes_get_size (image), NULL, NULL);

  return copy != NULL && g_bytes_equal (copy, image);
}

/* If the log should be another file's after all, the tables that it overwrites are not lost. The
 * copy is none of the rotating backups, whose lock the caller may hold. */
static void
copy_without_log (KeepConnection *locked, const char *path)
{
  g_autofree char *name = NULL;
  g_autofree char *parent = keep_resolve_room_path (path, &name);
  g_autofree char *copy = g_strconcat (name, ".without-log.bak", NULL);
  g_autoptr (KeepFolder) ours = keep_folder_open (parent, NULL);
  g_autoptr (GBytes) image = ours != NULL ? keep_connection_read_file (locked, NULL, NULL) : NULL;

  if (image != NULL && !has_copy (ours, copy, image))
    keep_folder_put_file (ours, copy, image, 0600, NULL);
}

static gboolean
settle_log (KeepConnection *self, const char *path, const LogKind *kind, GError **error)
{
  g_autoptr (KeepConnection) locked = open_alone (path);
  LogOrigin origin = locked != NULL ? judge_log (locked, kind) : LOG_OWN;

  /* Without the lock, a save may have come between the reading of the log and that of the file. */
  if (origin != LOG_OWN && is_read_only (locked))
    origin = judge_log (locked, kind);
  if (origin == LOG_LIKELY && !is_read_only (locked))
    copy_without_log (locked, path);
  if (origin == LOG_OWN || origin == LOG_LIKELY)
    return TRUE;
  if (origin == LOG_DOUBTFUL)
    return fail_in_doubt (self, kind, error);
  /* A log is not taken from a file that we may not write, since another program may be using both.
   */
  errno = EACCES;
  return (!is_read_only (locked) && kind->set_aside (AT_FDCWD, path)) ||
         fail_to_set_aside (self, kind, error);
}

static gboolean
settle_write_ahead_log (KeepConnection *self, const char *path, GError **error)
{
  g_autoptr (GBytes) transferred = keep_connection_read_transferred (self);
  char head[KEEP_LOG_FLAG_OFFSET + 2];

  if (transferred != NULL)
    {
      keep_set_damaged (error, self->path, _ ("it or its “-wal” file was transferred as text"));
      return FALSE;
    }
  if (keep_sqlite_measure_log (self->db) <= 0)
    return TRUE;
  keep_sqlite_read_head (self->db, head, sizeof head);
  if (head[KEEP_LOG_FLAG_OFFSET + 1] == 1)
    return keep_set_log_aside (AT_FDCWD, path) || fail_to_set_aside (self, &write_ahead, error);
  return keep_connection_awaits_log (self) || settle_log (self, path, &write_ahead, error);
}

static gboolean
has_hot_journal (const char *path)
{
  g_autofree char *name = g_strconcat (path, rollback.suffix, NULL);
  char head[sizeof KEEP_JOURNAL_MAGIC - 1];

  return keep_read_log_head (name, head, sizeof head) &&
         memcmp (head, KEEP_JOURNAL_MAGIC, sizeof head) == 0;
}

/* Before @self first reads. */
gboolean
keep_connection_set_stale_logs_aside (KeepConnection *self, GError **error)
{
  const char *path = sqlite3_db_filename (self->db, "main");

  if (self->image != NULL || path == NULL || !g_path_is_absolute (path))
    return TRUE;
  return (!has_hot_journal (path) || settle_log (self, path, &rollback, error)) &&
         settle_write_ahead_log (self, path, error);
}
