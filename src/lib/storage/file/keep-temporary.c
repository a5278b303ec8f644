#include "config.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/xattr.h>
#include <xxhash.h>

#include "base/keep-error-private.h"
#include "storage/file/keep-temporary-private.h"

#define BLOCK_SIZE ((gsize) 1 << 20)
#define ACL_ATTRIBUTE "system.posix_acl_access"

KeepFingerprint
keep_fingerprint (GBytes *content)
{
  XXH128_hash_t hash = XXH3_128bits (g_bytes_get_data (content, NULL), g_bytes_get_size (content));

  return (KeepFingerprint){ TRUE, { hash.low64, hash.high64 } };
}

gboolean
keep_fingerprint_equal (KeepFingerprint a, KeepFingerprint b)
{
  return a.exists == b.exists && a.hash[0] == b.hash[0] && a.hash[1] == b.hash[1];
}

/* FALSE with errno set if the file cannot be read. */
gboolean
keep_fingerprint_file (int fd, KeepFingerprint *fingerprint)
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
  *fingerprint = (KeepFingerprint){ TRUE, { hash.low64, hash.high64 } };
  return count == 0;
}

/* A descriptor opened with O_PATH gives its attributes only by name. */
static gssize
read_access_list (int fd, char *list, gsize size)
{
  g_autofree char *name = g_strdup_printf ("/proc/self/fd/%d", fd);

  return (fcntl (fd, F_GETFL) & O_PATH) != 0 ? getxattr (name, ACL_ATTRIBUTE, list, size)
                                             : fgetxattr (fd, ACL_ATTRIBUTE, list, size);
}

/* With an access list, the mode alone would give the group more than it had. */
static gboolean
copy_access_list (int from, int to)
{
  gssize size = read_access_list (from, NULL, 0);
  g_autofree char *list = size > 0 ? g_malloc (size) : NULL;

  if (list == NULL)
    return fremovexattr (to, ACL_ATTRIBUTE) == 0 || errno == ENODATA || errno == ENOTSUP;
  return read_access_list (from, list, size) == size &&
         fsetxattr (to, ACL_ATTRIBUTE, list, size, 0) == 0;
}

static gboolean
copy_permissions (KeepTemporary *self, int model, GError **error)
{
  struct stat old;
  struct stat fresh;

  if (fstat (model, &old) != 0 || fstat (self->fd, &fresh) != 0 ||
      ((fresh.st_uid != old.st_uid || fresh.st_gid != old.st_gid) &&
       fchown (self->fd, old.st_uid, old.st_gid) != 0))
    return keep_fail_errno (
        error, _ ("Cannot keep the file’s owner and group; save as that user or through sudo"),
        self->path);
  if (!copy_access_list (model, self->fd) ||
      (fresh.st_mode != old.st_mode && fchmod (self->fd, old.st_mode & 07777) != 0))
    return keep_fail_errno (error, _ ("Cannot keep the file’s permissions"), self->path);
  return TRUE;
}

gboolean
keep_has_same_permissions (int fd, int model)
{
  struct stat ours;
  struct stat theirs;

  return fstat (fd, &ours) == 0 && fstat (model, &theirs) == 0 && ours.st_gid == theirs.st_gid &&
         (ours.st_mode & 0666) == (theirs.st_mode & 0666);
}

/* Gives a file the owner and permissions of @model as far as we may, and never wider ones. */
void
keep_limit_permissions (int fd, int model)
{
  struct stat info;
  gboolean has_group;

  if (fstat (model, &info) != 0)
    return;
  has_group = fchown (fd, info.st_uid, info.st_gid) == 0 || fchown (fd, -1, info.st_gid) == 0;
  fchmod (fd, info.st_mode & (has_group && copy_access_list (model, fd) ? 0666 : 0600));
}

/* It gets the owner and permissions of the file @model or, if that is -1, @mode less the umask. */
gboolean
keep_temporary_create (KeepTemporary *self, const char *name, int model, int mode, GError **error)
{
  g_autofree char *unique =
      g_strdup_printf ("%.200s.%08x.tmp", name, self->is_only ? 0 : g_random_int ());

  if (self->is_only)
    unlinkat (self->folder->fd, unique, 0);
  self->fd = keep_folder_create_file (self->folder, unique, model >= 0 ? 0600 : mode);
  if (self->fd < 0)
    return keep_fail_errno (error, _ ("Cannot create a temporary file"), self->folder->path);
  self->name = g_steal_pointer (&unique);
  return model < 0 || copy_permissions (self, model, error);
}

gboolean
keep_temporary_write (KeepTemporary *self, GBytes *content, KeepProgress *progress, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (content, &size);
  KeepFingerprint written;

  for (gsize done = 0; done < size; done += BLOCK_SIZE)
    {
      if (!keep_progress_report (progress, (double) done / (double) size, error))
        return FALSE;
      if (!keep_write_all (self->fd, data + done, MIN (BLOCK_SIZE, size - done)))
        return keep_fail_errno (error, _ ("Cannot write the file"), self->path);
    }
  if (fsync (self->fd) != 0 || !keep_fingerprint_file (self->fd, &written))
    return keep_fail_errno (error, _ ("Cannot write the file"), self->path);
  errno = EIO;
  if (!keep_fingerprint_equal (written, keep_fingerprint (content)))
    return keep_fail_errno (error, _ ("What was written did not read back the same"), self->path);
  return keep_progress_report (progress, 1, error);
}

/* Removes the file, unless it has been renamed. */
void
keep_temporary_clear (KeepTemporary *self)
{
  if (self->name == NULL)
    return;
  unlinkat (self->folder->fd, self->name, 0);
  keep_fd_clear (&self->fd);
  g_clear_pointer (&self->name, g_free);
}

/* Writes a file of our own whole, or leaves it as it was. */
gboolean
keep_folder_put_file (KeepFolder *self, const char *name, GBytes *content, int mode, GError **error)
{
  g_auto (KeepTemporary) file = { self, self->path };

  return keep_temporary_create (&file, name, -1, mode, error) &&
         keep_temporary_write (&file, content, NULL, error) &&
         ((renameat (self->fd, file.name, self->fd, name) == 0 && keep_sync_folder (self->fd)) ||
          keep_fail_errno (error, _ ("Cannot write the file"), self->path));
}

gboolean
keep_is_temporary_name (const char *candidate, const char *name)
{
  g_autofree char *prefix = g_strdup_printf ("%.200s.", name);
  const char *rest = g_str_has_prefix (candidate, prefix) ? candidate + strlen (prefix) : "";

  return strspn (rest, "0123456789abcdef") == 8 && g_str_equal (rest + 8, ".tmp");
}

/* Removes what crashed writers of @name left. Only whoever holds its lock may do that. */
void
keep_clear_temporaries (KeepFolder *folder, const char *name)
{
  g_autoptr (GDir) dir = g_dir_open (folder->path, 0, NULL);

  for (const char *entry; dir != NULL && (entry = g_dir_read_name (dir)) != NULL;)
    if (keep_is_temporary_name (entry, name))
      unlinkat (folder->fd, entry, 0);
}

/* The same for all of @names, with one look at the folder. */
void
keep_clear_all_temporaries (KeepFolder *folder, GPtrArray *names)
{
  g_autoptr (GHashTable) stems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder->path, 0, NULL);
  gsize tail = strlen (".01234567.tmp");

  for (guint i = 0; i < names->len; i++)
    g_hash_table_add (stems, g_strdup_printf ("%.200s", (const char *) names->pdata[i]));
  for (const char *entry; dir != NULL && (entry = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *stem = g_strndup (entry, MAX (strlen (entry), tail) - tail);

      if (g_hash_table_contains (stems, stem) && keep_is_temporary_name (entry, stem))
        unlinkat (folder->fd, entry, 0);
    }
}
