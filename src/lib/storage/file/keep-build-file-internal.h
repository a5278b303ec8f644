#pragma once

#include "storage/file/keep-build-file.h"

char *keep_build_dup_file_name (const char *owner, gboolean is_gzipped);
gboolean keep_build_replace (const KeepBuild *self,
                             const char *path,
                             const char *owner,
                             const char *session,
                             char **kept,
                             GError **error);
gboolean keep_build_put_back (const char *path, const char *kept, GError **error);
