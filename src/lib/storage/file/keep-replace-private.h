#pragma once

#include "storage/backup/keep-shelves-private.h"

/* What a write expects to find, and what becomes of that. */
typedef struct
{
  KeepFingerprint expected;
  KeepShelf shelf;
  KeepRetention retention;
  int mode;              /* for a file that is new; 0 for the usual one */
  gboolean needs_backup; /* even if none is due */
  gboolean is_restore;   /* no backup is deleted, since any of them may be its source */
  gboolean is_hosted; /* a server writes: it holds the lock, and backs up only when that is due */
} KeepReplaceOptions;

/* Without @content, the file is only put on its shelf and removed. @kept_as may be NULL. */
gboolean keep_replace_file (const char *path,
                            GBytes *content,
                            const KeepReplaceOptions *old,
                            char **kept_as,
                            KeepProgress *progress,
                            GError **error);
gboolean
keep_require_replaceable (KeepFolder *folder, const char *name, const char *path, GError **error);
