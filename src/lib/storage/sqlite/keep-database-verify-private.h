#pragma once

#include "storage/sqlite/keep-database-private.h"

gboolean
keep_database_verify (GBytes *image, const char *path, KeepProgress *progress, GError **error);
KeepSource *keep_database_open_verified (
    GBytes *image, const char *path, KeepProfile *profile, KeepProgress *progress, GError **error);
