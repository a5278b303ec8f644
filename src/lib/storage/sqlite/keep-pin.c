/* Keeps a revision readable while other programs save. It holds the file's read lock, which costs
 * nothing. Once a writer has waited a while for that, it copies the file and lets go. */

#include "config.h"

#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-image-private.h"
#include "storage/sqlite/keep-pin-private.h"
#include "storage/sqlite/keep-tables-private.h"

#define PAUSE (100 * G_TIME_SPAN_MILLISECOND)
#define MOST_PAUSES 10

struct _KeepPin
{
  KeepSource *source;
  GAsyncQueue *wake;
  GThread *thread;
};

static gboolean
is_writer_waiting (KeepRevision *revision)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&revision->lock);
  sqlite3_file *file = keep_sqlite_get_file (revision->connection->db);
  int is_reserved = FALSE;

  file->pMethods->xCheckReservedLock (file, &is_reserved);
  return is_reserved;
}

static gpointer
hold (gpointer data)
{
  KeepPin *self = data;
  KeepRevision *revision = keep_database_source_get_revision (self->source);
  g_autoptr (GBytes) image = NULL;
  int n_pauses = 0;

  while (n_pauses < MOST_PAUSES && g_async_queue_timeout_pop (self->wake, PAUSE) == NULL)
    n_pauses += is_writer_waiting (revision);

  g_rec_mutex_lock (&revision->lock);
  image = n_pauses == MOST_PAUSES ? keep_connection_dup_image (revision->connection, NULL) : NULL;
  if (image != NULL)
    keep_connection_move_to_image (revision->connection, image, NULL);
  keep_revision_release (revision);
  return NULL;
}

/* KEEP_ERROR_CHANGED if the file has been saved since @source was opened. */
KeepPin *
keep_pin_new (KeepSource *source, GError **error)
{
  KeepRevision *revision = keep_database_source_get_revision (source);
  g_autoptr (KeepRow) header = NULL;
  KeepPin *self;

  if (!keep_revision_hold (revision, error))
    return NULL;
  keep_connection_read (revision->connection, KEEP_TABLE_HEADER, KEEP_HEADER_NUMBER, &header, NULL);
  if (header == NULL || header->checksum != revision->header->checksum)
    {
      keep_set_database_changed (error, revision->connection->path);
      keep_revision_release (revision);
      return NULL;
    }
  /* The hold stays, for the thread to release. */
  g_rec_mutex_unlock (&revision->lock);
  self = g_memdup2 (&(KeepPin){ g_object_ref (source), g_async_queue_new () }, sizeof *self);
  self->thread = g_thread_new ("pin", hold, self);
  return self;
}

void
keep_pin_free (KeepPin *self)
{
  g_async_queue_push (self->wake, self);
  g_thread_join (self->thread);
  g_async_queue_unref (self->wake);
  g_object_unref (self->source);
  g_free (self);
}
