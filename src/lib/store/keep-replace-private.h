/* Replaces a file atomically and durably: whatever fails, and whenever the power goes,
 * it holds its old content or its new. */

#pragma once

#include "store/keep-folder-private.h"

/* Tells one content of a file from another. Times would miss two writes in one tick. */
typedef struct
{
  gboolean exists;
  guint64 hash[2];
} KeepFingerprint;

KeepFingerprint keep_fingerprint (GBytes *content);

gboolean keep_replace_file (const char *path,
                            GBytes *content,
                            KeepFingerprint expected,
                            KeepProgress *progress,
                            GError **error);
