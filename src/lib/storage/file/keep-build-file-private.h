#pragma once

#include "storage/file/keep-build-file.h"

/* Where a server keeps players' builds, within its rooms folder. */
#define KEEP_BUILDS_FOLDER "builds"

GStrv keep_list_waiting_builds (const char *rooms_folder);
gboolean keep_build_restore (const char *path, GBytes *content, char **kept, GError **error);
