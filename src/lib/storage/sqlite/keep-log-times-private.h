#pragma once

#include <glib.h>

typedef enum
{
  KEEP_LOG_IN_PLACE, /* SQLite wrote it beside the file, which has not changed since */
  KEEP_LOG_AS_OLD,   /* as after both were copied */
  KEEP_LOG_OLDER,
} KeepLogAge;

KeepLogAge keep_compare_log_times (const char *path, const char *log_path);
