#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/keep-error-private.h"
#include "storage/file/keep-folder-private.h"

#define ROOM_MARK "room\n"
#define PATIENCE (5 * G_TIME_SPAN_SECOND)
#define MOST_PATIENCE G_TIME_SPAN_MINUTE
#define PAUSE (10 * G_TIME_SPAN_MILLISECOND)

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

/* Whoever may write the rooms may write here, whatever the umask of the user who made the folder.
 */
static gboolean
share (KeepFolder *self)
{
  struct stat rooms;

  if (fstat (self->parent, &rooms) != 0 || !hand_to_owner (self, self->fd))
    return FALSE;
  /* Some file systems have no modes, and that is no reason to refuse a save. */
  (void) !fchown (self->fd, -1, rooms.st_gid);
  fchmod (self->fd, rooms.st_mode & 07777);
  return TRUE;
}

/* Some file systems cannot sync a folder, and need not. */
gboolean
keep_sync_folder (int fd)
{
  return fsync (fd) == 0 || errno == EINVAL;
}

/* Opens @name in @within as this folder, making it if need be. */
static gboolean
enter (KeepFolder *self, int within, const char *name, GError **error)
{
  gboolean is_new = mkdirat (within, name, 0700) == 0;

  if (is_new || errno == EEXIST)
    self->fd = openat (within, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (self->fd < 0 || (is_new && (!share (self) || !keep_sync_folder (within))))
    return keep_fail_errno (
        error, _ ("Cannot use the folder for locks, backups and temporary files"), self->path);
  return TRUE;
}

/* A failure here is no reason to refuse a save, and the next one tries again. */
static void
hide_from_git (KeepFolder *self)
{
  g_auto (KeepFd) ignore = keep_folder_create_file (self, ".gitignore", 0666);

  if (ignore >= 0 && !keep_write_all (ignore, "*\n", 2))
    unlinkat (self->fd, ".gitignore", 0);
}

static KeepFolder *
open_parent (const char *parent, char *path, GError **error)
{
  g_autoptr (KeepFolder) self = g_memdup2 (&(KeepFolder){ path, -1, -1 }, sizeof (KeepFolder));

  self->parent = open (parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (self->parent >= 0 && faccessat (self->parent, ".", W_OK, AT_EACCESS) == 0)
    return g_steal_pointer (&self);
  keep_set_errno (error, _ ("Cannot write in this folder"), parent);
  return NULL;
}

KeepFolder *
keep_folder_open (const char *rooms_folder, GError **error)
{
  g_autoptr (KeepFolder) self =
      open_parent (rooms_folder, g_build_filename (rooms_folder, KEEP_FOLDER_NAME, NULL), error);

  if (self == NULL || !enter (self, self->parent, KEEP_FOLDER_NAME, error))
    return NULL;
  hide_from_git (self);
  return g_steal_pointer (&self);
}

KeepFolder *
keep_folder_open_child (KeepFolder *self, const char *name, GError **error)
{
  KeepFolder fields = { g_build_filename (self->path, name, NULL),
                        fcntl (self->parent, F_DUPFD_CLOEXEC, 0), -1 };
  g_autoptr (KeepFolder) child = g_memdup2 (&fields, sizeof fields);

  return enter (child, self->fd, name, error) ? g_steal_pointer (&child) : NULL;
}

/* A folder that the user has named, made if need be. What root creates in it goes to its owner. */
KeepFolder *
keep_folder_open_outside (const char *path, GError **error)
{
  KeepFolder *self;

  g_mkdir_with_parents (path, 0777);
  self = open_parent (path, g_strdup (path), error);
  if (self != NULL)
    self->fd = fcntl (self->parent, F_DUPFD_CLOEXEC, 0);
  return self;
}

/* The folder and the name of the file behind any link: that is where its lock and backups are. */
char *
keep_resolve_room_path (const char *path, char **name)
{
  g_autofree char *resolved = realpath (path, NULL);

  *name = g_path_get_basename (resolved != NULL ? resolved : path);
  return g_path_get_dirname (resolved != NULL ? resolved : path);
}

void
keep_folder_close (KeepFolder *self)
{
  keep_fd_clear (&self->fd);
  keep_fd_clear (&self->parent);
  g_free (self->path);
  g_free (self);
}

static char *
name_lock (const char *room_name)
{
  return g_strdup_printf ("%.200s.lock", room_name);
}

static char *
locate_lock (const char *room_path)
{
  g_autofree char *room_name = NULL;
  g_autofree char *folder = keep_resolve_room_path (room_path, &room_name);
  g_autofree char *name = name_lock (room_name);

  return g_build_filename (folder, KEEP_FOLDER_NAME, name, NULL);
}

/* Records that the file holds a room. The mark is written into the room's lock file, which is never
 * removed. */
void
keep_mark_room_file (const char *path)
{
  g_autofree char *room_name = NULL;
  g_autofree char *parent = keep_resolve_room_path (path, &room_name);
  g_autofree char *name = name_lock (room_name);
  g_autoptr (KeepFolder) folder = keep_folder_open (parent, NULL);
  g_auto (KeepFd) fd =
      folder != NULL ? openat (folder->fd, name, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)
                     : -1;
  struct stat info;

  if (fd >= 0 && fstat (fd, &info) == 0 && info.st_size == 0 && info.st_nlink == 1)
    keep_write_all (fd, ROOM_MARK, strlen (ROOM_MARK));
}

gboolean
keep_room_file_is_marked (const char *path)
{
  g_autofree char *lock = locate_lock (path);
  struct stat info;

  return stat (lock, &info) == 0 && info.st_size == strlen (ROOM_MARK);
}

/* Takes a room's writer's lock, which lasts until the descriptor is closed or the
 * process dies. The file stays: removing it would let two writers lock two files. */
int
keep_folder_lock (KeepFolder *self, const char *room_name, GError **error)
{
  g_autofree char *name = name_lock (room_name);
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

static gint64
get_change_time (KeepFolder *self, const char *room_name)
{
  struct stat info = { 0 };

  fstatat (self->parent, room_name, &info, 0);
  return info.st_ctim.tv_sec * G_USEC_PER_SEC + info.st_ctim.tv_nsec / 1000;
}

/* As keep_folder_lock(), but waits some seconds for the holder, and longer while others take their
 * turns with the room. */
int
keep_folder_await_lock (KeepFolder *self,
                        const char *room_name,
                        KeepProgress *progress,
                        GError **error)
{
  gint64 start = g_get_monotonic_time ();
  gint64 last_turn = start;
  gint64 seen = get_change_time (self, room_name);

  for (;; g_usleep (PAUSE))
    {
      g_autoptr (GError) fault = NULL;
      int lock = keep_folder_lock (self, room_name, &fault);
      gint64 changed = get_change_time (self, room_name);
      gint64 now = g_get_monotonic_time ();

      last_turn = changed != seen ? now : last_turn;
      seen = changed;
      if (lock >= 0)
        return lock;
      if (!g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_BUSY) || now - last_turn > PATIENCE ||
          now - start > MOST_PATIENCE)
        {
          g_propagate_error (error, g_steal_pointer (&fault));
          return -1;
        }
      if (!keep_progress_report (progress, 0, error))
        return -1;
    }
}
