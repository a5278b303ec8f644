/* SQLite writes nothing that ties a log to one file. But a file that has changed since its log last
 * did, and not by a checkpoint, may no longer be the one that the log was written for. */

#include "config.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "storage/sqlite/keep-log-times-private.h"

#define SECOND G_GINT64_CONSTANT (1000000000)
/* Files that are copied together, or written by one commit, change within this time. */
#define TOGETHER SECOND

/* In nanoseconds; 0 where the file system does not tell. */
typedef struct
{
  gint64 created;
  gint64 written;
  gint64 touched; /* also by a rename, or a change of owner or mode */
} Times;

static gint64
to_nanoseconds (struct statx_timestamp time)
{
  return time.tv_sec * SECOND + time.tv_nsec;
}

static Times
read_times (const char *path)
{
  struct statx info;

  if (statx (AT_FDCWD, path, 0, STATX_BTIME | STATX_MTIME | STATX_CTIME, &info) != 0)
    return (Times){ 0 };
  return (Times){ (info.stx_mask & STATX_BTIME) != 0 ? to_nanoseconds (info.stx_btime) : 0,
                  to_nanoseconds (info.stx_mtime), to_nanoseconds (info.stx_ctime) };
}

/* SQLite creates the index after the log, and before it fills the log. A copy is made one file at
 * a time. Within one tick of the clock those look alike, and a file older than its log settles it.
 */
static gboolean
was_written_in_place (const char *path, Times file, Times log)
{
  g_autofree char *index_path = g_strconcat (path, "-shm", NULL);
  Times index = read_times (index_path);

  return log.created != 0 && log.created <= index.created &&
         (index.created < log.written ||
          (index.created == log.written && file.created < log.created));
}

/* Some copies keep the time of writing, and a rename changes only that of touching. */
static gboolean
is_newer (Times file, Times log, gint64 slack)
{
  return file.touched - log.touched > slack || file.written - log.written > slack;
}

KeepLogAge
keep_compare_log_times (const char *path, const char *log_path)
{
  Times file = read_times (path);
  Times log = read_times (log_path);

  if (was_written_in_place (path, file, log) && log.touched == log.written)
    return is_newer (file, log, 0) ? KEEP_LOG_OLDER : KEEP_LOG_IN_PLACE;
  return is_newer (file, log, TOGETHER) ? KEEP_LOG_OLDER : KEEP_LOG_AS_OLD;
}
