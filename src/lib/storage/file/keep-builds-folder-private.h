#pragma once

#include "storage/file/keep-folder-private.h"

gboolean keep_note_builds_folder (KeepFolder *ours, const char *builds_folder, GError **error);
char *keep_dup_noted_builds_folder (const char *rooms_folder);
char *keep_choose_builds_folder (const char *rooms_folder, const char *builds_folder);
char *keep_locate_builds_folder (const char *rooms_folder);
