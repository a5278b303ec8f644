/* SQLite writes nothing that ties a log to one file. But a file that has changed since its log last
 * did, and not by a checkpoint, is no longer the one that the log was written for. */

#include "config.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "storage/sqlite/keep-log-times-private.h"

#define NANOSECONDS G_GINT64_CONSTANT (1000000000)
/* Files that are copied together, or written by one commit, change within this time. */
#define TOGETHER (5 * NANOSECONDS)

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
  return time.tv_sec * NANOSECONDS + time.tv_nsec;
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

/* For a log of which no checkpoint has moved anything into the file @path, or for a journal. */
KeepLogOrigin
keep_judge_log_by_times (const char *path, const char *log_path)
{
  Times file = read_times (path);
  Times log = read_times (log_path);
  gboolean is_in_place = was_written_in_place (path, file, log);
  gboolean is_untouched = is_in_place && log.touched == log.written;

  if (is_in_place && MAX (file.created, file.written) > log.written)
    return KEEP_LOG_FOREIGN;
  return file.touched - log.touched > (is_untouched ? 0 : TOGETHER) ? KEEP_LOG_DOUBTFUL
                                                                    : KEEP_LOG_OWN;
}
