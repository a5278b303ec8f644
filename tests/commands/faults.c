/* Preloaded into a command, this makes its Nth file operation in the rooms folder fail, or kills it
 * there. FAULT_AT is N, FAULT_IN the folder, and FAULT_KILLS chooses the kill.
 *
 * The file FAULT_SAVES_FROM takes the place of the room just before that is replaced, as a game's
 * save. */

#define _GNU_SOURCE

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static int
lies_in_rooms (int fd)
{
  const char *folder = getenv ("FAULT_IN");
  char link[32];
  char path[PATH_MAX] = "";

  (void) snprintf (link, sizeof link, "/proc/self/fd/%d", fd);
  return folder != NULL && readlink (link, path, sizeof path - 1) > 0 &&
         strncmp (path, folder, strlen (folder)) == 0;
}

static int
is_due (int fd, const char *name, int cause)
{
  static long count;
  const char *at = getenv ("FAULT_AT");

  if (at == NULL || !lies_in_rooms (fd) || ++count != strtol (at, NULL, 10))
    return 0;
  (void) fprintf (stderr, "fault: %s\n", name);
  if (getenv ("FAULT_KILLS") != NULL)
    (void) raise (SIGKILL);
  errno = cause;
  return 1;
}

#define PASS_ON(name, fd, cause, ...)                                                              \
  (is_due (fd, #name, cause) ? -1 : ((__typeof__ (&(name))) dlsym (RTLD_NEXT, #name)) (__VA_ARGS__))

/* The C library's own names for these parameters are reserved ones. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int
openat64 (int folder, const char *name, int flags, ...)
{
  va_list args;
  int mode;

  va_start (args, flags);
  /* The analyzer sees va_start only in the first file of a run. */
  /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized) */
  mode = (flags & O_CREAT) != 0 ? va_arg (args, int) : 0;
  va_end (args);
  return PASS_ON (openat64, folder, EMFILE, folder, name, flags, mode);
}

ssize_t
read (int fd, void *data, size_t size)
{
  return PASS_ON (read, fd, EIO, fd, data, size);
}

ssize_t
pread64 (int fd, void *data, size_t size, off64_t offset)
{
  return PASS_ON (pread64, fd, EIO, fd, data, size, offset);
}

ssize_t
write (int fd, const void *data, size_t size)
{
  return PASS_ON (write, fd, ENOSPC, fd, data, size);
}

ssize_t
pwrite64 (int fd, const void *data, size_t size, off64_t offset)
{
  return PASS_ON (pwrite64, fd, ENOSPC, fd, data, size, offset);
}

int
fdatasync (int fd)
{
  return PASS_ON (fdatasync, fd, EIO, fd);
}

int
fsync (int fd)
{
  return PASS_ON (fsync, fd, EIO, fd);
}

int
fchmod (int fd, mode_t mode)
{
  return PASS_ON (fchmod, fd, EIO, fd, mode);
}

int
flock (int fd, int operation)
{
  return PASS_ON (flock, fd, ENOLCK, fd, operation);
}

int
mkdirat (int folder, const char *name, mode_t mode)
{
  return PASS_ON (mkdirat, folder, ENOSPC, folder, name, mode);
}

int
renameat (int from, const char *old_name, int to, const char *new_name)
{
  return PASS_ON (renameat, from, EIO, from, old_name, to, new_name);
}

int
renameat2 (int from, const char *old_name, int to, const char *new_name, unsigned int flags)
{
  const char *save = getenv ("FAULT_SAVES_FROM");

  if (save != NULL)
    (void) renameat (AT_FDCWD, save, to, new_name);
  return PASS_ON (renameat2, from, EIO, from, old_name, to, new_name, flags);
}

int
unlinkat (int folder, const char *name, int flags)
{
  return PASS_ON (unlinkat, folder, EIO, folder, name, flags);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
