#pragma once

#include "storage/file/keep-folder-private.h"

/* The usual one, within the rooms folder. */
#define KEEP_BUILDS_FOLDER "builds"

gboolean keep_note_builds_folder (KeepFolder *ours, const char *builds_folder, GError **error);
char *keep_dup_noted_builds_folder (const char *rooms_folder);
char *keep_locate_builds_folder (const char *rooms_folder);
