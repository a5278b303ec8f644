/* Opening a database reads two rows: its header, and its contents, which list the summaries. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "storage/sqlite/keep-checkpoint-private.h"
#include "storage/sqlite/keep-database-open-private.h"
#include "storage/sqlite/keep-row-content-private.h"
#include "storage/sqlite/keep-tables-private.h"

static KeepSummary *
read_roots (KeepConnection *connection, KeepRow **header, GError **error)
{
  g_autofree char *text = NULL;
  KeepHeaderMetadata metadata;

  if (!keep_connection_read (connection, KEEP_TABLE_HEADER, KEEP_HEADER_NUMBER, header, error))
    return NULL;
  text = keep_row_dup_header (*header, &metadata);
  keep_legend_free (metadata.legend);
  if (text != NULL)
    return keep_connection_read_summary (
        connection, &(KeepRowReference){ KEEP_CONTENTS_NUMBER, metadata.contents }, error);
  keep_set_damaged (error, connection->path, _ ("The header"));
  return NULL;
}

/* Takes @connection. @profile may be NULL, as for keep_database_source_new(). Only the header and
 * the contents are read. */
KeepSource *
keep_database_open (KeepConnection *connection,
                    KeepProfile *profile,
                    gsize cache_size,
                    GError **error)
{
  g_autoptr (KeepConnection) owned = connection;
  g_autoptr (GError) fault = NULL;
  g_autoptr (KeepRow) header = NULL;
  g_autoptr (KeepProfile) complete = NULL;
  KeepSummary *contents = NULL;
  KeepRevision *revision;

  gint64 layout = 0;

  if (connection == NULL || !keep_connection_begin_reading (connection, error))
    return NULL;
  if (keep_connection_require_our_database (connection, &layout, error) &&
      keep_connection_require_log (connection, error))
    contents = read_roots (connection, &header, &fault);
  keep_connection_end_reading (connection);

  if (layout > KEEP_LAYOUT_VERSION && g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_DAMAGED))
    {
      keep_set_error (
          error, KEEP_ERROR_READ_ONLY,
          _ ("A newer Tilekeep wrote this database, in layout %lld, which this one cannot read"),
          (long long) layout);
      keep_file_prefix_error (error, connection->path);
    }
  else if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));
  if (contents == NULL)
    return NULL;

  revision = keep_revision_new (g_steal_pointer (&owned), header, contents,
                                keep_row_cache_new (cache_size));
  if (profile != NULL)
    complete = keep_legend_dup_profile (revision->metadata.legend, profile, error);
  if (profile != NULL && complete == NULL)
    {
      keep_file_prefix_error (error, connection->path);
      keep_revision_free (revision);
      return NULL;
    }
  return keep_database_source_new (revision, complete, layout > KEEP_LAYOUT_VERSION ? layout : 0);
}
