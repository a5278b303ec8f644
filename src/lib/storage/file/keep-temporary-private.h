/* A file that is written, synced and read back under a name of its own, and only then given its
 * real one. */

#pragma once

#include <sys/stat.h>

#include "storage/file/keep-folder-private.h"

/* Tells one content of a file from another. Times would miss two writes in one tick. */
typedef struct
{
  gboolean exists;
  guint64 hash[2];
} KeepFingerprint;

KeepFingerprint keep_fingerprint (GBytes *content);
gboolean keep_fingerprint_equal (KeepFingerprint a, KeepFingerprint b);
gboolean keep_fingerprint_file (int fd, KeepFingerprint *fingerprint);

typedef struct
{
  KeepFolder *folder;
  const char *path; /* the path that it will get, for messages */
  char *name;
  KeepFd fd;
  gboolean is_only; /* only one writer exists, so a fixed name replaces what a crash has left */
} KeepTemporary;

gboolean
keep_temporary_create (KeepTemporary *self, const char *name, int model, int mode, GError **error);
gboolean
keep_temporary_write (KeepTemporary *self, GBytes *content, KeepProgress *progress, GError **error);
void keep_temporary_clear (KeepTemporary *self);
gboolean keep_folder_put_file (
    KeepFolder *self, const char *name, GBytes *content, int mode, GError **error);
gboolean keep_has_same_permissions (int fd, int model);
void keep_limit_permissions (int fd, int model);
gboolean keep_is_temporary_name (const char *candidate, const char *name);
void keep_clear_temporaries (KeepFolder *folder, const char *name);
void keep_clear_all_temporaries (KeepFolder *folder, GPtrArray *names);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepTemporary, keep_temporary_clear)
