#pragma once

#include "storage/file/keep-build-file.h"

#define KEEP_MAX_BUILD_SIZE ((gsize) 1 << 30)

GStrv keep_list_waiting_builds (const char *rooms_folder);
char *keep_build_dup_taken_from (const char *path);
gboolean keep_build_restore (const char *path, GBytes *content, char **kept, GError **error);
