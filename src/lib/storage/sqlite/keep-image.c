/* An image is all of a database's bytes at one moment, in memory. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "storage/sqlite/keep-checkpoint-private.h"
#include "storage/sqlite/keep-image-private.h"
#include "storage/sqlite/keep-stale-log-private.h"
#include "storage/sqlite/keep-text-transfer-private.h"

/* SQLite reads less than 128 KiB at once. */
#define BLOCK_SIZE 65536
#define IN_MEMORY (SQLITE_OPEN_READWRITE | SQLITE_OPEN_MEMORY)

static void
set_log_flag (guchar *data, gboolean has_log)
{
  memset (data + KEEP_LOG_FLAG_OFFSET, has_log ? 2 : 1, 2);
}

static void
set_no_memory (GError **error)
{
  keep_set_error (error, KEEP_ERROR_LIMIT, _ ("There is no memory for a database of that size"));
}

static gboolean
has_log (GBytes *image)
{
  return keep_head_has_log (g_bytes_get_data (image, NULL), g_bytes_get_size (image));
}

/* Makes @schema a copy of @image that can be written. SQLite has no WAL in memory. */
gboolean
keep_connection_load_image (KeepConnection *self, const char *schema, GBytes *image, GError **error)
{
  gint64 size = (gint64) g_bytes_get_size (image);
  guchar *copy = sqlite3_malloc64 (size + 1);

  if (copy == NULL)
    {
      set_no_memory (error);
      return FALSE;
    }
  if (size > 0)
    memcpy (copy, g_bytes_get_data (image, NULL), size);
  if (has_log (image))
    set_log_flag (copy, FALSE);
  if (sqlite3_deserialize (self->db, schema, copy, size, size,
                           SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE) !=
      SQLITE_OK)
    return keep_connection_fail (self, error);
  sqlite3_file_control (self->db, schema, SQLITE_FCNTL_SIZE_LIMIT,
                        &(sqlite3_int64){ KEEP_MAX_DATABASE_SIZE });
  return TRUE;
}

/* From now on it reads @image. */
gboolean
keep_connection_move_to_image (KeepConnection *self, GBytes *image, GError **error)
{
  gint64 size = (gint64) g_bytes_get_size (image);

  keep_connection_disconnect (self);
  if (!keep_connection_connect (self, IN_MEMORY, error))
    return FALSE;
  self->image = g_bytes_ref (image);
  if (has_log (image))
    return keep_connection_load_image (self, "main", image, error);
  return sqlite3_deserialize (self->db, "main", (guchar *) g_bytes_get_data (image, NULL), size,
                              size, SQLITE_DESERIALIZE_READONLY) == SQLITE_OK ||
         keep_connection_fail (self, error);
}

/* A reader of a file's content. */
KeepConnection *
keep_connection_open_image (GBytes *image, const char *path, GError **error)
{
  g_autoptr (KeepConnection) self = g_new0 (KeepConnection, 1);

  self->path = g_strdup (path);
  return keep_connection_move_to_image (self, image, error) ? g_steal_pointer (&self) : NULL;
}

/* A database in memory that starts as @image, or without that as a new one. */
KeepConnection *
keep_connection_open_copy (GBytes *image, const char *path, GError **error)
{
  g_autoptr (KeepConnection) self = keep_connection_open (path, IN_MEMORY, error);

  if (self == NULL || (image != NULL && !keep_connection_load_image (self, "main", image, error)))
    return NULL;
  self->is_new = image == NULL;
  self->had_log = image != NULL && has_log (image);
  return g_steal_pointer (&self);
}

/* As of its last commit or, while it reads, of what it sees. */
GBytes *
keep_connection_dup_image (KeepConnection *self, GError **error)
{
  sqlite3_int64 size;
  guchar *data = sqlite3_serialize (self->db, "main", &size, 0);

  if (data == NULL)
    {
      set_no_memory (error);
      return NULL;
    }
  if (self->had_log)
    set_log_flag (data, TRUE);
  return g_bytes_new_with_free_func (data, size, sqlite3_free, data);
}

/* Fills @head with the first bytes of a regular file, and with zeros where it has none. */
void
keep_database_peek (const char *path, char *head, gsize size)
{
  g_autoptr (KeepConnection) self =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? keep_connection_new_reader (path) : NULL;

  keep_sqlite_read_head (self != NULL ? self->db : NULL, head, size);
}

/* The file's own bytes, without what its log holds. */
GBytes *
keep_connection_read_file (KeepConnection *self, KeepProgress *progress, GError **error)
{
  sqlite3_file *file = keep_sqlite_get_file (self->db);
  sqlite3_int64 size = 0;
  gboolean is_read = file != NULL && file->pMethods->xFileSize (file, &size) == SQLITE_OK;
  g_autofree char *data = NULL;

  if (size > KEEP_MAX_DATABASE_SIZE)
    {
      keep_set_error (error, KEEP_ERROR_LIMIT, _ ("The file is larger than the limit of %s"),
                      "2 GB");
      keep_file_prefix_error (error, self->path);
      return NULL;
    }
  data = g_malloc0 (size + 1);
  for (gint64 done = 0; is_read && done < size; done += BLOCK_SIZE)
    {
      if (!keep_progress_report (progress, (double) done / (double) size, error))
        return NULL;
      is_read = file->pMethods->xRead (file, data + done, (int) MIN (BLOCK_SIZE, size - done),
                                       done) == SQLITE_OK;
    }
  /* A save that came during the reading has marked the file, but this copy is of a moment before.
   */
  if (keep_sqlite_measure_log (self->db) > 0 && keep_sqlite_has_log (self->db))
    keep_image_drop_outdated_mark (data, size);
  if (is_read)
    return g_bytes_new_take (g_steal_pointer (&data), size);
  errno = EIO;
  keep_set_errno (error, _ ("Cannot read the file"), self->path);
  return NULL;
}

/* The file's bytes between two saves, with what its WAL holds, whether it is damaged or not. */
GBytes *
keep_database_read_image (const char *path, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepConnection) self = keep_connection_new_reader (path);
  g_autoptr (GError) fault = NULL;
  gint64 n_pages;

  if (!keep_connection_begin_reading (self, &fault) &&
      !g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_DAMAGED))
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return NULL;
    }
  if (fault == NULL && keep_sqlite_measure_log (self->db) > 0 &&
      keep_connection_run (self, "PRAGMA writable_schema = ON", NULL) &&
      keep_connection_ask_number (self, "PRAGMA page_count", &n_pages, NULL))
    return keep_connection_dup_image (self, error);
  return (fault != NULL ? keep_connection_read_transferred (self) : NULL)
             ?: keep_connection_read_file (self, progress, error);
}

/* Whether @image is of a database in WAL mode that was copied without its latest saves. */
gboolean
keep_image_lacks_log (GBytes *image)
{
  g_autoptr (KeepConnection) self = keep_connection_open_image (image, "", NULL);

  return self != NULL && !keep_connection_require_log (self, NULL);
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
  gboolean is_same;
  gboolean is_marked;
  gboolean is_done;

  if (to == NULL || !keep_connection_set_stale_logs_aside (to, error) ||
      !keep_connection_run (to, "PRAGMA synchronous = EXTRA", error))
    return FALSE;
  copy = sqlite3_backup_init (to->db, "main", from->db, "main");
  is_locked = copy != NULL && sqlite3_backup_step (copy, 0) == SQLITE_OK;
  present = is_locked ? keep_database_read_image (path, NULL, error) : NULL;
  is_same = present != NULL && g_bytes_equal (present, old);
  is_marked =
      is_same && keep_connection_announce_save (
                     to, (gint64) MAX (g_bytes_get_size (old), g_bytes_get_size (fresh)), error);
  is_done = is_marked && sqlite3_backup_step (copy, -1) == SQLITE_DONE;
  sqlite3_backup_finish (copy);
  if (is_done)
    keep_connection_checkpoint (to);
  else if (present != NULL && !is_same)
    keep_set_database_changed (error, path);
  else if (is_marked || !is_locked)
    keep_connection_fail (to, error);
  return is_done;
}
