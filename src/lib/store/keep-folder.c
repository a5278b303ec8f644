#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/keep-error-private.h"
#include "store/keep-folder-private.h"

gboolean
keep_write_all (int fd, const char *data, gsize length)
{
  while (length > 0)
    {
      gssize count = TEMP_FAILURE_RETRY (write (fd, data, length));

      if (count < 0)
        return FALSE;
      data += count;
      length -= count;
    }
  return TRUE;
}

/* Under sudo, what we create must stay usable by the server that owns the rooms. */
static gboolean
hand_to_owner (KeepFolder *self, int fd)
{
  struct stat rooms;

  return geteuid () != 0 ||
         (fstat (self->parent, &rooms) == 0 && fchown (fd, rooms.st_uid, rooms.st_gid) == 0);
}

/* Returns a descriptor for a file that did not exist, or -1 with errno set. */
int
keep_folder_create_file (KeepFolder *self, const char *name, int mode)
{
  int fd = openat (self->fd, name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);

  if (fd >= 0 && !hand_to_owner (self, fd))
    keep_fd_clear (&fd);
  return fd;
}

/* Whoever may write the rooms may write here, whatever the umask of the first to come. */
static gboolean
furnish (KeepFolder *self)
{
  static const char ignore_all[] = "*\n";
  g_auto (KeepFd) ignore = -1;
  struct stat rooms;

  if (fstat (self->parent, &rooms) != 0 || !hand_to_owner (self, self->fd))
    return FALSE;
  /* Some file systems have no modes, and that is no reason to refuse a save. */
  (void) !fchown (self->fd, -1, rooms.st_gid);
  fchmod (self->fd, rooms.st_mode & 07777);

  ignore = keep_folder_create_file (self, ".gitignore", 0666);
  return ignore >= 0 && keep_write_all (ignore, ignore_all, strlen (ignore_all));
}

KeepFolder *
keep_folder_open (const char *rooms_folder, GError **error)
{
  g_autoptr (KeepFolder) self = g_new (KeepFolder, 1);
  gboolean is_new = FALSE;

  self->path = g_build_filename (rooms_folder, KEEP_FOLDER_NAME, NULL);
  self->fd = -1;
  self->parent = open (rooms_folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (self->parent < 0 || faccessat (self->parent, ".", W_OK, AT_EACCESS) != 0)
    {
      keep_set_errno (error, _ ("Cannot write in this folder"), rooms_folder);
      return NULL;
    }

  is_new = mkdirat (self->parent, KEEP_FOLDER_NAME, 0700) == 0;
  if (is_new || errno == EEXIST)
    self->fd =
        openat (self->parent, KEEP_FOLDER_NAME, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (self->fd < 0 || (is_new && !furnish (self)))
    {
      keep_set_errno (error, _ ("Cannot use the folder for locks and temporary files"), self->path);
      return NULL;
    }
  return g_steal_pointer (&self);
}

void
keep_folder_close (KeepFolder *self)
{
  keep_fd_clear (&self->fd);
  keep_fd_clear (&self->parent);
  g_free (self->path);
  g_free (self);
}

/* Takes a room's writer's lock, which lasts until the descriptor is closed or the
 * process dies. The file stays: removing it would let two writers lock two files. */
int
keep_folder_lock (KeepFolder *self, const char *room_name, GError **error)
{
  g_autofree char *name = g_strdup_printf ("%.200s.lock", room_name);
  g_autofree char *path = g_build_filename (self->path, name, NULL);
  int fd = keep_folder_create_file (self, name, 0644);

  if (fd >= 0)
    fchmod (fd, 0644);
  else if (errno == EEXIST)
    fd = openat (self->fd, name, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  /* Reading is enough for a lock on a local disk, though not over NFS. */
  if (fd < 0 && errno == EACCES)
    fd = openat (self->fd, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (fd >= 0 && flock (fd, LOCK_EX | LOCK_NB) == 0)
    return fd;

  keep_fd_clear (&fd);
  if (errno == EWOULDBLOCK)
    {
      keep_set_error (error, KEEP_ERROR_BUSY,
                      _ ("Another program is writing this room; nothing was changed"));
      keep_file_prefix_error (error, room_name);
    }
  else
    keep_set_errno (error, _ ("Cannot lock the room"), path);
  return -1;
}
