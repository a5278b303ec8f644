#pragma once

#include "store/keep-shelves-private.h"

/* What a write expects to find, and what becomes of that. */
typedef struct
{
  KeepFingerprint expected;
  KeepShelf shelf;
  KeepRetention retention;
  int mode; /* for a file that is new; 0 for the usual one */
} KeepPredecessor;

/* Without @content, the file is only put on its shelf and removed. @kept_as may be NULL. */
gboolean keep_replace_file (const char *path,
                            GBytes *content,
                            const KeepPredecessor *old,
                            char **kept_as,
                            KeepProgress *progress,
                            GError **error);
