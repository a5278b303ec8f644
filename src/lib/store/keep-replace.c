#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/keep-error-private.h"
#include "store/keep-replace-private.h"

#define BLOCK_SIZE ((gsize) 1 << 20)
#define ACL_ATTRIBUTE "system.posix_acl_access"

typedef struct
{
  const char *path; /* as the user knows it, for messages */
  KeepProgress *progress;
  KeepFolder *folder;
  char *name;
  KeepFd lock;
  KeepFd old; /* -1 for a new file */
  struct stat old_info;
  char *temporary_name;
  KeepFd temporary;
} Replacement;

static void
clear_replacement (Replacement *self)
{
  if (self->temporary_name != NULL)
    unlinkat (self->folder->fd, self->temporary_name, 0);
  keep_fd_clear (&self->temporary);
  keep_fd_clear (&self->old);
  keep_fd_clear (&self->lock);
  g_clear_pointer (&self->folder, keep_folder_close);
  g_free (self->temporary_name);
  g_free (self->name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Replacement, clear_replacement)

KeepFingerprint
keep_fingerprint (GBytes *content)
{
  XXH128_hash_t hash = XXH3_128bits (g_bytes_get_data (content, NULL), g_bytes_get_size (content));

  return (KeepFingerprint){ TRUE, { hash.low64, hash.high64 } };
}

/* Sets @matches; FALSE with errno set if the file cannot be read. */
static gboolean
compare_content (int fd, KeepFingerprint expected, gboolean *matches)
{
  g_autofree char *block = g_malloc (BLOCK_SIZE);
  XXH3_state_t *state = XXH3_createState ();
  XXH128_hash_t hash;
  off_t offset = 0;
  gssize count;

  XXH3_128bits_reset (state);
  for (; (count = TEMP_FAILURE_RETRY (pread (fd, block, BLOCK_SIZE, offset))) > 0; offset += count)
    XXH3_128bits_update (state, block, count);
  hash = XXH3_128bits_digest (state);
  XXH3_freeState (state);

  *matches = hash.low64 == expected.hash[0] && hash.high64 == expected.hash[1];
  return count == 0;
}

static gboolean
refuse (Replacement *self, GError **error)
{
  if (self->old >= 0)
    keep_set_error (error, KEEP_ERROR_CHANGED,
                    _ ("Another program changed the file since it was read; nothing was written"));
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("The file already exists"));
  keep_file_prefix_error (error, self->path);
  return FALSE;
}

/* A link stays a link: it is the file behind it that is replaced. */
static gboolean
lock_target (Replacement *self, GError **error)
{
  g_autofree char *resolved = realpath (self->path, NULL);
  const char *target = resolved != NULL ? resolved : self->path;
  g_autofree char *folder = g_path_get_dirname (target);

  self->name = g_path_get_basename (target);
  self->folder = keep_folder_open (folder, error);
  if (self->folder != NULL)
    self->lock = keep_folder_lock (self->folder, self->name, error);
  return self->lock >= 0;
}

static gboolean
open_old (Replacement *self, KeepFingerprint expected, GError **error)
{
  gboolean matches;

  self->old =
      openat (self->folder->parent, self->name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (self->old < 0 && errno == ENOENT)
    {
      keep_set_error (error, KEEP_ERROR_CHANGED,
                      _ ("The file was moved or deleted since it was read; nothing was written"));
      keep_file_prefix_error (error, self->path);
      return FALSE;
    }
  if (self->old < 0 || fstat (self->old, &self->old_info) != 0 ||
      !compare_content (self->old, expected, &matches))
    return keep_fail_errno (error, _ ("Cannot read the file"), self->path);
  if (!matches)
    return refuse (self, error);
  if (faccessat (self->folder->parent, self->name, W_OK, AT_EACCESS) != 0)
    return keep_fail_errno (error, _ ("The file is read-only"), self->path);
  return TRUE;
}

/* With an access list, the mode alone would give the group more than it had. */
static gboolean
copy_access_list (int from, int to)
{
  gssize size = fgetxattr (from, ACL_ATTRIBUTE, NULL, 0);
  g_autofree char *list = size > 0 ? g_malloc (size) : NULL;

  if (list == NULL)
    return fremovexattr (to, ACL_ATTRIBUTE) == 0 || errno == ENODATA || errno == ENOTSUP;
  return fgetxattr (from, ACL_ATTRIBUTE, list, size) == size &&
         fsetxattr (to, ACL_ATTRIBUTE, list, size, 0) == 0;
}

static gboolean
copy_permissions (Replacement *self, GError **error)
{
  const struct stat *old = &self->old_info;
  struct stat fresh;

  if (fstat (self->temporary, &fresh) != 0 ||
      ((fresh.st_uid != old->st_uid || fresh.st_gid != old->st_gid) &&
       fchown (self->temporary, old->st_uid, old->st_gid) != 0))
    return keep_fail_errno (
        error, _ ("Cannot keep the file’s owner and group; save as that user or through sudo"),
        self->path);
  if (!copy_access_list (self->old, self->temporary) ||
      (fresh.st_mode != old->st_mode && fchmod (self->temporary, old->st_mode & 07777) != 0))
    return keep_fail_errno (error, _ ("Cannot keep the file’s permissions"), self->path);
  return TRUE;
}

static gboolean
write_temporary (Replacement *self, GBytes *content, GError **error)
{
  g_autofree char *name = g_strdup_printf ("%.200s.%08x.tmp", self->name, g_random_int ());
  gsize size;
  const char *data = g_bytes_get_data (content, &size);
  gboolean matches;

  self->temporary = keep_folder_create_file (self->folder, name, self->old >= 0 ? 0600 : 0666);
  if (self->temporary < 0)
    return keep_fail_errno (error, _ ("Cannot create a temporary file"), self->folder->path);
  self->temporary_name = g_steal_pointer (&name);
  if (self->old >= 0 && !copy_permissions (self, error))
    return FALSE;

  for (gsize done = 0; done < size; done += BLOCK_SIZE)
    {
      if (!keep_progress_report (self->progress, (double) done / (double) size, error))
        return FALSE;
      if (!keep_write_all (self->temporary, data + done, MIN (BLOCK_SIZE, size - done)))
        return keep_fail_errno (error, _ ("Cannot write the file"), self->path);
    }
  if (fsync (self->temporary) != 0 ||
      !compare_content (self->temporary, keep_fingerprint (content), &matches))
    return keep_fail_errno (error, _ ("Cannot write the file"), self->path);
  if (!matches)
    {
      errno = EIO;
      return keep_fail_errno (error, _ ("What was written did not read back the same"), self->path);
    }
  return keep_progress_report (self->progress, 1, error);
}

/* A game that writes its own files takes no lock, and may have saved while we wrote. */
static gboolean
old_is_untouched (Replacement *self)
{
  const struct stat *then = &self->old_info;
  struct stat now;

  return fstatat (self->folder->parent, self->name, &now, AT_SYMLINK_NOFOLLOW) == 0 &&
         now.st_ino == then->st_ino && now.st_size == then->st_size &&
         now.st_mtim.tv_sec == then->st_mtim.tv_sec && now.st_mtim.tv_nsec == then->st_mtim.tv_nsec;
}

static gboolean
move_into_place (Replacement *self, GError **error)
{
  int from = self->folder->fd;
  int to = self->folder->parent;
  int result;

  if (self->old >= 0 && !old_is_untouched (self))
    return refuse (self, error);

  result = self->old >= 0
               ? renameat (from, self->temporary_name, to, self->name)
               : renameat2 (from, self->temporary_name, to, self->name, RENAME_NOREPLACE);
  /* Network file systems refuse that flag, but a hard link replaces nothing either. */
  if (result != 0 && errno == EINVAL && self->old < 0)
    result = linkat (from, self->temporary_name, to, self->name, 0);
  if (result != 0)
    return errno == EEXIST
               ? refuse (self, error)
               : keep_fail_errno (error, _ ("Cannot put the new file in place"), self->path);
  if (fsync (to) != 0 && errno != EINVAL)
    return keep_fail_errno (error, _ ("The file was written, but may not survive a power cut"),
                            self->path);
  return TRUE;
}

/* Writes @content only if the file still is as @expected, or is still absent. */
gboolean
keep_replace_file (const char *path,
                   GBytes *content,
                   KeepFingerprint expected,
                   KeepProgress *progress,
                   GError **error)
{
  g_auto (Replacement) self = { path, progress, .lock = -1, .old = -1, .temporary = -1 };
  return lock_target (&self, error) && (!expected.exists || open_old (&self, expected, error)) &&
         write_temporary (&self, content, error) && move_into_place (&self, error);
}
