/* Moves a save from the log of a database in WAL mode into the file itself, so that a copy of the
 * file alone is whole.
 *
 * A program that is reading can prevent that for as long as it likes. The file is then marked as
 * outdated, so that a copy without the log is not taken for the latest state. The mark is the
 * checksum of the outdated header row. It lies in bytes of the file's head that SQLite does not
 * use, and means nothing once the file has another header row. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "storage/sqlite/keep-checkpoint-private.h"
#include "storage/sqlite/keep-tables-private.h"

#define CHECKPOINT_MILLISECONDS 200

static guint64
read_mark (KeepConnection *self)
{
  char head[KEEP_OUTDATED_MARK_OFFSET + sizeof (guint64)];
  guint64 mark;

  keep_sqlite_read_head (self->db, head, sizeof head);
  memcpy (&mark, head + KEEP_OUTDATED_MARK_OFFSET, sizeof mark);
  return GUINT64_FROM_BE (mark);
}

/* The save is durable already, so a failure here is not its failure. */
static void
write_mark (KeepConnection *self, guint64 mark)
{
  sqlite3_file *file = keep_sqlite_get_file (self->db);
  guint64 stored = GUINT64_TO_BE (mark);

  if (mark != read_mark (self) &&
      file->pMethods->xWrite (file, &stored, sizeof stored, KEEP_OUTDATED_MARK_OFFSET) == SQLITE_OK)
    file->pMethods->xSync (file, SQLITE_SYNC_NORMAL);
}

/* The checksum of the header row that @self sees; 0 if there is none. @self may be NULL. */
static guint64
read_root (KeepConnection *self)
{
  g_autoptr (KeepRow) header = NULL;

  if (self != NULL)
    keep_connection_read (self, KEEP_TABLE_HEADER, KEEP_HEADER_NUMBER, &header, NULL);
  return header != NULL ? header->checksum : 0;
}

/* After a commit. */
void
keep_connection_checkpoint (KeepConnection *self)
{
  g_autoptr (KeepConnection) without_log = NULL;
  guint64 root_in_file;

  if (!keep_sqlite_has_log (self->db))
    return;
  sqlite3_busy_timeout (self->db, CHECKPOINT_MILLISECONDS);
  if (sqlite3_wal_checkpoint_v2 (self->db, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL) ==
      SQLITE_OK)
    {
      write_mark (self, 0);
      return;
    }
  without_log = keep_connection_open (self->path, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
  root_in_file = read_root (without_log);
  if (root_in_file != 0 && read_root (self) != 0 && root_in_file != read_root (self))
    write_mark (self, root_in_file);
}

/* Fails if the file is marked as outdated and has no log. @self holds a read lock. */
gboolean
keep_connection_require_log (KeepConnection *self, GError **error)
{
  /* The mark is read first, since it is written after the log. */
  guint64 mark = read_mark (self);

  if (mark == 0 || keep_sqlite_measure_log (self->db) > 0 || mark != read_root (self))
    return TRUE;
  keep_set_error (error, KEEP_ERROR_DAMAGED,
                  _ ("The database lacks its latest saves, which are in a “-wal” file that was not "
                     "copied with it. Put that file beside it, or let “tilekeep repair” accept the "
                     "older state"));
  keep_file_prefix_error (error, self->path);
  return FALSE;
}
