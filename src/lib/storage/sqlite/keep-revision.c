#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "model/keep-record-private.h"
#include "storage/sqlite/keep-revision-private.h"

/* The rows that the save after a revision replaced. It leads on to those of the later saves. */
struct _KeepRetired
{
  gatomicrefcount references;
  GMutex lock;
  guint64 root;     /* the checksum of the revision's header */
  GHashTable *rows; /* by KeepRowKey; NULL for one that did not exist */
  KeepRetired *next;
};

/* In a loop, since the chain is as long as the saves have been many. */
static void
release_retired (KeepRetired *self)
{
  while (self != NULL && g_atomic_ref_count_dec (&self->references))
    {
      g_autofree KeepRetired *done = self;

      self = done->next;
      g_hash_table_unref (done->rows);
      g_mutex_clear (&done->lock);
    }
}

/* Takes the connection, the contents and the cache. @header is known to be sound. */
KeepRevision *
keep_revision_new (KeepConnection *connection,
                   KeepRow *header,
                   KeepSummary *contents,
                   KeepRowCache *cache)
{
  KeepRevision *self = g_new0 (KeepRevision, 1);

  g_rec_mutex_init (&self->lock);
  g_mutex_init (&self->encoded_lock);
  self->encoded = keep_encoded_table_new ();
  self->connection = connection;
  self->header = keep_row_ref (header);
  self->header_text = keep_row_dup_header (header, &self->metadata);
  connection->metadata = &self->metadata;
  self->contents = contents;
  self->cache = cache;
  self->retired = g_new0 (KeepRetired, 1);
  g_atomic_ref_count_init (&self->retired->references);
  g_mutex_init (&self->retired->lock);
  self->retired->root = header->checksum;
  self->retired->rows = g_hash_table_new_full (keep_row_key_hash, keep_row_key_equal, g_free,
                                               (GDestroyNotify) keep_row_unref);
  return self;
}

void
keep_revision_free (KeepRevision *self)
{
  release_retired (self->retired);
  keep_row_cache_unref (self->cache);
  g_array_unref (self->contents);
  g_free (self->header_text);
  keep_legend_free (self->metadata.legend);
  keep_row_unref (self->header);
  keep_connection_close (self->connection);
  g_rec_mutex_clear (&self->lock);
  g_hash_table_unref (self->encoded);
  g_mutex_clear (&self->encoded_lock);
  g_free (self);
}

/* For a revision of an image that has since become its file, and that nobody else uses yet. */
void
keep_revision_move_to_file (KeepRevision *self)
{
  g_autoptr (KeepConnection) in_memory = self->connection;

  self->connection = keep_connection_new_reader (in_memory->path);
  self->connection->metadata = &self->metadata;
}

/* @row is NULL for one that the next save adds. */
void
keep_revision_retire (KeepRevision *self, KeepRowType type, gint64 number, KeepRow *row)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->retired->lock);

  g_hash_table_insert (self->retired->rows,
                       g_memdup2 (&(KeepRowKey){ number, type }, sizeof (KeepRowKey)),
                       row != NULL ? keep_row_ref (row) : NULL);
}

/* Once the save that made @next is durable. */
void
keep_revision_precede (KeepRevision *self, KeepRevision *next)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->retired->lock);

  g_atomic_ref_count_inc (&next->retired->references);
  release_retired (self->retired->next);
  self->retired->next = next->retired;
}

/* Replaces @row if a later save of ours has. Otherwise @root is that of our last save. */
static void
look_back (KeepRevision *self, KeepRowKey key, KeepRow **row, guint64 *root)
{
  for (KeepRetired *retired = self->retired; retired != NULL;)
    {
      G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&retired->lock);
      gpointer old;

      *root = retired->root;
      if (g_hash_table_lookup_extended (retired->rows, &key, NULL, &old))
        {
          keep_row_unref (*row);
          *row = old != NULL ? keep_row_ref (old) : NULL;
          return;
        }
      retired = retired->next;
    }
}

/* Makes the reads until keep_revision_release() share one lock on the file. */
gboolean
keep_revision_hold (KeepRevision *self, GError **error)
{
  g_rec_mutex_lock (&self->lock);
  if (self->n_holds == 0 && !keep_connection_begin_reading (self->connection, error))
    {
      g_rec_mutex_unlock (&self->lock);
      return FALSE;
    }
  self->n_holds++;
  return TRUE;
}

void
keep_revision_release (KeepRevision *self)
{
  if (--self->n_holds == 0)
    keep_connection_end_reading (self->connection);
  g_rec_mutex_unlock (&self->lock);
}

/* Gives up the descriptor until the next read, unless the revision is held. */
void
keep_revision_disconnect (KeepRevision *self)
{
  g_rec_mutex_lock (&self->lock);
  if (self->n_holds == 0 && self->connection->image == NULL)
    keep_connection_disconnect (self->connection);
  g_rec_mutex_unlock (&self->lock);
}

void
keep_set_database_changed (GError **error, const char *path)
{
  keep_set_error (error, KEEP_ERROR_CHANGED,
                  _ ("Another program changed the file since it was read; nothing was written"));
  keep_file_prefix_error (error, path);
}

static void
explain_mismatch (KeepRevision *self,
                  KeepRowType type,
                  const KeepRowReference *reference,
                  guint64 root,
                  GError **error)
{
  g_autoptr (KeepRow) header = NULL;

  keep_connection_read (self->connection, KEEP_TABLE_HEADER, KEEP_HEADER_NUMBER, &header, NULL);
  if (header != NULL && header->checksum != root)
    keep_set_database_changed (error, self->connection->path);
  else
    keep_set_row_damaged (error, self->connection, type, reference);
}

/* With @is_optional, the checksum is not known, and a row that is missing is no error. */
static gboolean
fetch (KeepRevision *self,
       KeepRowType type,
       const KeepRowReference *reference,
       gboolean is_optional,
       KeepDecoded **decoded,
       GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (KeepRow) row = NULL;
  guint64 root = 0;

  *decoded = NULL;
  if (!keep_revision_hold (self, error))
    return FALSE;
  /* The file first: a save retires a row before it replaces it. */
  keep_connection_read (self->connection, (KeepTable) type, reference->number, &row, &fault);
  look_back (self, (KeepRowKey){ reference->number, type }, &row, &root);
  if (is_optional ? row != NULL && row->type == type : keep_row_is (row, type, reference))
    *decoded = keep_decoded_new (row, NULL);

  if (*decoded != NULL)
    keep_row_cache_put (self->cache, *decoded);
  else if (fault != NULL &&
           (is_optional || !g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_DAMAGED)))
    g_propagate_error (error, g_error_copy (fault));
  else if (!is_optional)
    explain_mismatch (self, type, reference, root, error);
  keep_revision_release (self);
  return *decoded != NULL || (is_optional && fault == NULL);
}

/* NULL if it would have to be read. */
KeepDecoded *
keep_revision_peek (KeepRevision *self, KeepRowType type, const KeepRowReference *reference)
{
  g_autoptr (KeepDecoded) decoded = keep_row_cache_dup (self->cache, type, reference->number);

  return decoded != NULL && decoded->checksum == reference->checksum ? g_steal_pointer (&decoded)
                                                                     : NULL;
}

KeepDecoded *
keep_revision_load (KeepRevision *self,
                    KeepRowType type,
                    const KeepRowReference *reference,
                    GError **error)
{
  KeepDecoded *decoded = keep_revision_peek (self, type, reference);

  if (decoded == NULL)
    fetch (self, type, reference, FALSE, &decoded, error);
  return decoded;
}

/* Sets @is_current to whether this version of a record is the revision's. */
static gboolean
check_record (KeepRevision *self, const KeepDecoded *record, gboolean *is_current, GError **error)
{
  const KeepRowReference *listed = record != NULL && record->parent < 0
                                       ? keep_summary_find (self->contents, record->parent)
                                       : NULL;
  g_autoptr (KeepDecoded) group =
      listed != NULL ? keep_revision_load (self, KEEP_ROW_SUMMARY, listed, error) : NULL;
  const KeepRowReference *reference =
      group != NULL ? keep_summary_find (group->summary, record->key.number) : NULL;

  *is_current = reference != NULL && reference->checksum == record->checksum;
  return listed == NULL || group != NULL;
}

/* A row that is missing or changed cannot say which record group lists it, so all of its kind are
 * asked.
 */
static gboolean
search_groups (KeepRevision *self, KeepHandle handle, KeepDecoded **found, GError **error)
{
  for (guint i = 0; i < self->contents->len && keep_summary_get (self->contents, i)->number < 0;
       i++)
    {
      const KeepRowReference *listed = keep_summary_get (self->contents, i);
      g_autoptr (KeepDecoded) group = NULL;
      const KeepRowReference *reference;

      if (keep_record_group_number_get_kind (listed->number) != keep_handle_get_kind (handle))
        continue;
      group = keep_revision_load (self, KEEP_ROW_SUMMARY, listed, error);
      if (group == NULL)
        return FALSE;
      reference = keep_summary_find (group->summary, (gint64) handle);
      if (reference != NULL)
        {
          *found = keep_revision_load (self, KEEP_ROW_RECORD, reference, error);
          return *found != NULL;
        }
    }
  return TRUE;
}

/* Sets @record to NULL if the revision has none with that handle. */
gboolean
keep_revision_find_record (KeepRevision *self,
                           KeepHandle handle,
                           KeepRecord **record,
                           GError **error)
{
  g_autoptr (KeepDecoded) decoded =
      keep_row_cache_dup (self->cache, KEEP_ROW_RECORD, (gint64) handle);
  gboolean is_current = FALSE;

  *record = NULL;
  if (handle == 0 || keep_handle_get_serial (handle) > self->metadata.last_serial)
    return TRUE;
  if ((decoded == NULL && !fetch (self, KEEP_ROW_RECORD, &(KeepRowReference){ (gint64) handle },
                                  TRUE, &decoded, error)) ||
      !check_record (self, decoded, &is_current, error))
    return FALSE;
  if (!is_current)
    g_clear_pointer (&decoded, keep_decoded_unref);
  if (!is_current && !search_groups (self, handle, &decoded, error))
    return FALSE;
  *record = decoded != NULL ? keep_record_ref (decoded->record) : NULL;
  return TRUE;
}
