#include "config.h"

#include <xxhash.h>

#include "storage/backup/keep-backup-rotation-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "storage/journal/keep-journal-entry.h"
#include "storage/journal/keep-room-version-private.h"
#include "storage/sqlite/keep-database-open-private.h"
#include "storage/sqlite/keep-image-private.h"

/* Takes @connection. 1 for a database that does not open. */
static guint64
read_header_checksum (KeepConnection *connection)
{
  g_autoptr (KeepSource) source = keep_database_open (connection, NULL, 0, NULL);

  return source != NULL ? keep_database_source_get_revision (source)->header->checksum : 1;
}

/* @bytes is the content of the file @path, or NULL. */
guint64
keep_room_version_of_bytes (GBytes *bytes, const char *path)
{
  if (bytes == NULL)
    return 0;
  if (keep_storage_from_bytes (bytes, path) == KEEP_STORAGE_SQLITE)
    return read_header_checksum (keep_connection_open_image (bytes, path, NULL));
  return keep_fingerprint (bytes).hash[0];
}

guint64
keep_room_version_read (const char *path)
{
  g_auto (KeepFd) fd = -1;
  KeepFingerprint fingerprint;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return 0;
  if (keep_storage_from_file (path) == KEEP_STORAGE_SQLITE)
    return read_header_checksum (keep_connection_new_reader (path));
  fd = keep_file_open (path);
  return keep_fingerprint_file (fd, &fingerprint) ? fingerprint.hash[0] : 0;
}

/* While this stays the same, a look-up need not read a large file for its version. It is never 0.
 */
guint64
keep_room_mark (const struct stat *info)
{
  const gint64 facts[] = { (gint64) info->st_ino, info->st_size, info->st_ctim.tv_sec,
                           info->st_ctim.tv_nsec };

  return XXH3_64bits (facts, sizeof facts) | 1;
}

/* When the file was written, as a journal's time that is not in the future. */
gint64
keep_room_get_time (const struct stat *info)
{
  return CLAMP (keep_get_mtime (info) / G_TIME_SPAN_MILLISECOND, 0, keep_journal_now ());
}
