#pragma once

#include <glib.h>

gboolean keep_file_is_newer_than_log (const char *path, const char *log_path);
