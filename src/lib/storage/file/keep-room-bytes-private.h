/* A room's file as a whole, in any storage: for copies, backups and conversions. */

#pragma once

#include "model/keep-snapshot-private.h"

typedef enum
{
  KEEP_STORAGE_JSON,
  KEEP_STORAGE_SQLITE,
  KEEP_STORAGE_GZIP, /* JSON, compressed */
} KeepStorage;

KeepStorage keep_storage_from_name (const char *path);
KeepStorage keep_storage_from_file (const char *path);
KeepStorage keep_storage_from_bytes (GBytes *bytes, const char *path);
GBytes *keep_read_room_bytes (const char *path, KeepProgress *progress, GError **error);
gboolean keep_require_json_format (GBytes *text, GError **error);

KeepProfile *keep_profile_get_whole (KeepProfile *self);

/* How a file is to be read. */
typedef struct
{
  KeepProfile *profile;
  const char *room;   /* of a file with many; may be NULL */
  gboolean takes_any; /* what has no known layout is guessed, or read as a plain tree */
} KeepReading;

KeepSnapshot *keep_decode_snapshot (GBytes *bytes, const char *path, const KeepReading *reading);
KeepSource *keep_decode_room (GBytes *bytes,
                              const char *path,
                              const KeepReading *reading,
                              KeepProgress *progress,
                              GError **error);
GBytes *keep_encode_room (KeepSnapshot *snapshot,
                          KeepStorage storage,
                          const char *path,
                          KeepProgress *progress,
                          GError **error);
