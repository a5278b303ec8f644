/* The version of a room's file, by which its journal knows whether it has missed a change: a hash
 * of a JSON file's bytes, or the checksum of a database's header. A file that is gone has 0. */

#pragma once

#include <sys/stat.h>

#include <glib.h>

guint64 keep_room_version_of_bytes (GBytes *bytes, const char *path);
guint64 keep_room_version_read (const char *path);
guint64 keep_room_mark (const struct stat *info);
gint64 keep_room_get_time (const struct stat *info);
