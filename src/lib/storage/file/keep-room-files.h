#pragma once

#include <glib.h>

gboolean keep_path_has_suffix (const char *path, const char *suffix);
gboolean keep_path_names_room (const char *path);
gboolean keep_require_new_room_path (const char *path, GError **error);
char *keep_path_split_room (const char *path, char **room);
char *keep_path_dup_room_id (const char *path);
GStrv keep_list_room_files_with (const char *folder, GStrv names, GError **error);
GStrv keep_list_room_files (const char *folder, GError **error);
gboolean keep_path_names_zip (const char *path);
