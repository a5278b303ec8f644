#pragma once

#include <glib.h>

/* Whether a log or a journal belongs to the file beside it. */
typedef enum
{
  KEEP_LOG_OWN,
  KEEP_LOG_DOUBTFUL,
  KEEP_LOG_FOREIGN,
} KeepLogOrigin;

KeepLogOrigin keep_judge_log_by_times (const char *path, const char *log_path);
