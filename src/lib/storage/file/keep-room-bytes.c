#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "base/keep-gzip-private.h"
#include "base/keep-wording.h"
#include "guess/keep-read-any-private.h"
#include "layout/keep-layout-choice-private.h"
#include "layout/keep-room-text-private.h"
#include "profile/keep-profile-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "storage/keep-store.h"
#include "storage/keep-verdict.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-database-verify-private.h"
#include "storage/sqlite/keep-database-write-private.h"
#include "storage/sqlite/keep-image-private.h"

#define HEAD_SIZE 16

/* For a file that is yet to be made. */
KeepStorage
keep_storage_from_name (const char *path)
{
  if (keep_path_has_suffix (path, ".json.gz"))
    return KEEP_STORAGE_GZIP;
  return keep_path_has_suffix (path, ".sqlite") ? KEEP_STORAGE_SQLITE : KEEP_STORAGE_JSON;
}

/* The content decides, since git's copies have no extension. The name does only where the first
 * bytes are damaged. */
static KeepStorage
judge_head (const char head[HEAD_SIZE], const char *path)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (head, HEAD_SIZE);

  if (keep_is_gzip (bytes))
    return KEEP_STORAGE_GZIP;
  if (memcmp (head, KEEP_DATABASE_MAGIC, sizeof KEEP_DATABASE_MAGIC) == 0)
    return KEEP_STORAGE_SQLITE;
  return head[0] != '\0' && strchr ("{[/ \t\r\n\xef", head[0]) != NULL &&
                 g_utf8_validate_len (head, HEAD_SIZE, NULL)
             ? KEEP_STORAGE_JSON
             : keep_storage_from_name (path);
}

KeepStorage
keep_storage_from_file (const char *path)
{
  char head[HEAD_SIZE];

  keep_database_peek (path, head, sizeof head);
  return judge_head (head, path);
}

KeepStorage
keep_storage_from_bytes (GBytes *bytes, const char *path)
{
  char head[HEAD_SIZE] = { 0 };

  if (g_bytes_get_size (bytes) > 0)
    memcpy (head, g_bytes_get_data (bytes, NULL), MIN (sizeof head, g_bytes_get_size (bytes)));
  return judge_head (head, path);
}

GBytes *
keep_read_room_bytes (const char *path, KeepProgress *progress, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR) &&
      keep_storage_from_file (path) == KEEP_STORAGE_SQLITE)
    return keep_database_read_image (path, progress, error);
  return keep_file_read (path, KEEP_MAX_ROOM_SIZE, progress, error);
}

static gboolean
starts_with (GBytes *bytes, const char *magic)
{
  return g_bytes_get_size (bytes) >= strlen (magic) &&
         memcmp (g_bytes_get_data (bytes, NULL), magic, strlen (magic)) == 0;
}

/* The file's text, unpacked if it is compressed with gzip. */
GBytes *
keep_read_json_file (const char *path, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) bytes = keep_read_room_bytes (path, progress, error);
  GBytes *text =
      bytes != NULL ? keep_gunzip (bytes, KEEP_MAX_ROOM_SIZE, NULL, progress, error) : NULL;

  if (bytes != NULL && text == NULL)
    keep_file_prefix_error (error, path);
  return text;
}

/* The profile with all its layouts, for a file that need not have the one which @self was narrowed
 * to. */
KeepProfile *
keep_profile_get_whole (KeepProfile *self)
{
  return self != NULL && self->whole != NULL ? self->whole : self;
}

/* Refuses archives, images and XML. They are not damaged rooms, so advice to repair them would
 * mislead. */
gboolean
keep_require_json_format (GBytes *text, GError **error)
{
  if (keep_is_gzip (text) || starts_with (text, "PK\x03\x04"))
    return keep_fail (error, KEEP_ERROR_NOT_A_ROOM,
                      _ ("This is not a room file, but a compressed one; unpack it first"));
  if (starts_with (text, "\x89PNG") || starts_with (text, "<?xml"))
    return keep_fail (error, KEEP_ERROR_NOT_A_ROOM, _ ("This is not a room file: it is not JSON"));
  return TRUE;
}

/* Whether a file failed to load for a reason that repair may help with. */
gboolean
keep_error_is_damage (const GError *error)
{
  return g_error_matches (error, KEEP_ERROR, KEEP_ERROR_SYNTAX) ||
         g_error_matches (error, KEEP_ERROR, KEEP_ERROR_ENCODING) ||
         g_error_matches (error, KEEP_ERROR, KEEP_ERROR_DAMAGED);
}

static void
point_to_repair (GError **error)
{
  char *message;

  if (error == NULL || !keep_error_is_damage (*error))
    return;
  /* Translators: %s says what is wrong with the file. */
  message = g_strdup_printf (_ ("%s. The file was left as it is"), (*error)->message);
  g_free ((*error)->message);
  (*error)->message = message;
  keep_error_advise (error, KEEP_ADVICE_SALVAGE, NULL);
}

/* The room, if all of it is sound. A fault's message names @path. */
KeepSource *
keep_decode_room (GBytes *bytes,
                  const char *path,
                  const KeepReading *reading,
                  KeepProgress *progress,
                  GError **error)
{
  g_autoptr (GBytes) text = keep_gunzip (bytes, KEEP_MAX_ROOM_SIZE, NULL, progress, error);
  KeepSource *source = NULL;

  if (text != NULL && keep_require_json_format (text, error))
    {
      if (keep_storage_from_bytes (bytes, path) == KEEP_STORAGE_SQLITE)
        return keep_database_open_verified (bytes, path, reading->profile, progress, error);
      if (starts_with (text, KEEP_DATABASE_MAGIC))
        keep_set_error (error, KEEP_ERROR_NOT_A_ROOM,
                        _ ("This is not a room file, but a compressed one; unpack it first"));
      else if (reading->takes_any)
        source = keep_read_any_room (text, reading->profile, reading->room, progress, error);
      else
        source = keep_read_room (text, reading->profile, reading->room, progress, error);
    }
  if (source == NULL)
    {
      point_to_repair (error);
      keep_file_prefix_error (error, path);
    }
  return source;
}

/* NULL if @bytes are NULL, or do not load. */
KeepSnapshot *
keep_decode_snapshot (GBytes *bytes, const char *path, const KeepReading *reading)
{
  g_autoptr (KeepSource) source =
      bytes != NULL ? keep_decode_room (bytes, path, reading, NULL, NULL) : NULL;

  return source != NULL ? keep_snapshot_new (source, reading->profile) : NULL;
}

/* Saves get lost when a program writes what it cannot read. */
static gboolean
require_reads_back (
    GBytes *bytes, KeepSnapshot *snapshot, const char *path, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepSource) source =
      keep_decode_room (bytes, path, &(KeepReading){ snapshot->profile }, progress, error);
  const KeepSourceInfo *info =
      source != NULL ? KEEP_SOURCE_GET_IFACE (source)->get_info (source) : NULL;

  if (info == NULL || (info->n_edits == snapshot->n_edits &&
                       memcmp (info->n_records, snapshot->n_records, sizeof info->n_records) == 0))
    return info != NULL;
  keep_set_error (error, KEEP_ERROR_SYNTAX,
                  _ ("The room did not read back as it was written; nothing was changed"));
  keep_file_prefix_error (error, path);
  return FALSE;
}

/* The content for the file @path, once it has read back. */
GBytes *
keep_encode_room (KeepSnapshot *snapshot,
                  KeepStorage storage,
                  const char *path,
                  KeepProgress *progress,
                  GError **error)
{
  gboolean is_games = keep_profile_has_games_layout (snapshot->profile);
  g_autoptr (GBytes) bytes = NULL;

  if (storage == KEEP_STORAGE_SQLITE && is_games)
    {
      keep_set_error (error, KEEP_ERROR_INVALID,
                      _ ("Only a room in Tilekeep’s own format can be stored in SQLite. This file "
                         "has a layout of its own, which its game reads as JSON"));
      keep_file_prefix_error (error, path);
      return NULL;
    }
  keep_progress_set_stage (progress, 0, 0.4);
  bytes = storage == KEEP_STORAGE_SQLITE
              ? keep_database_write_image (snapshot, path, progress, error)
              : keep_snapshot_dup_text (snapshot, progress, error);
  if (bytes != NULL && storage != KEEP_STORAGE_SQLITE &&
      g_bytes_get_size (bytes) > KEEP_MAX_ROOM_SIZE)
    {
      keep_set_error (error, KEEP_ERROR_LIMIT,
                      _ ("The room would be larger than the limit of 1 GiB; nothing was written"));
      keep_file_prefix_error (error, path);
      return NULL;
    }
  keep_progress_set_stage (progress, 0.4, 0.7);
  /* The writer of a game's layout has read its text back already. */
  if (bytes == NULL || (!is_games && !require_reads_back (bytes, snapshot, path, progress, error)))
    return NULL;
  keep_progress_set_stage (progress, 0.7, 1);
  return storage == KEEP_STORAGE_GZIP ? keep_gzip (bytes, progress, error)
                                      : g_steal_pointer (&bytes);
}
