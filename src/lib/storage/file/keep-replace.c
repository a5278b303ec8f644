/* The write path. Until the one rename, the old file is untouched; after it, the new one is whole.
 */

#include "config.h"

#include <fcntl.h>
#include <stdio.h>

#include "base/keep-error-private.h"
#include "storage/file/keep-replace-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "storage/journal/keep-room-version-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-image-private.h"

typedef struct
{
  const char *path; /* as the user knows it, for messages */
  int mode;
  gboolean is_hosted;
  KeepFolder *folder;
  char *name;
  KeepFd lock;
  KeepFd old; /* -1 for a new file */
  struct stat old_info;
  gboolean is_database;
  GBytes *old_content;
  KeepTemporary fresh;
  KeepBackupRotation rotation;
  char *kept_as;
} Replacement;

static void
clear_replacement (Replacement *self)
{
  keep_temporary_clear (&self->fresh);
  keep_backup_rotation_clear (&self->rotation);
  keep_fd_clear (&self->old);
  keep_fd_clear (&self->lock);
  g_clear_pointer (&self->old_content, g_bytes_unref);
  g_clear_pointer (&self->folder, keep_folder_close);
  g_free (self->name);
  g_free (self->kept_as);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Replacement, clear_replacement)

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
lock_target (Replacement *self, KeepProgress *progress, GError **error)
{
  g_autofree char *folder = keep_resolve_room_path (self->path, &self->name);

  self->folder = keep_folder_open (folder, error);
  if (self->folder != NULL && !self->is_hosted)
    self->lock = keep_folder_await_lock (self->folder, self->name, progress, error);
  return self->folder != NULL && (self->is_hosted || self->lock >= 0);
}

/* Whether a file that was read is still there, and may be written. */
gboolean
keep_require_replaceable (KeepFolder *folder, const char *name, const char *path, GError **error)
{
  if (faccessat (folder->parent, name, W_OK, AT_EACCESS) == 0)
    return TRUE;
  if (errno != ENOENT)
    return keep_fail_errno (error, _ ("The file is read-only"), path);
  keep_set_error (error, KEEP_ERROR_CHANGED,
                  _ ("The file was moved or deleted since it was read; nothing was written"));
  keep_file_prefix_error (error, path);
  return FALSE;
}

static gboolean
open_old (Replacement *self, KeepFingerprint expected, GError **error)
{
  if (!keep_require_replaceable (self->folder, self->name, self->path, error))
    return FALSE;
  /* Closing any other kind of descriptor would drop SQLite's locks. */
  self->is_database = keep_storage_from_file (self->path) == KEEP_STORAGE_SQLITE;
  self->old =
      openat (self->folder->parent, self->name,
              (self->is_database ? O_PATH : O_RDONLY | O_NONBLOCK) | O_NOFOLLOW | O_CLOEXEC);
  if (self->old < 0 || fstat (self->old, &self->old_info) != 0)
    return keep_fail_errno (error, _ ("Cannot read the file"), self->path);
  self->old_content = self->is_database ? keep_read_room_bytes (self->path, NULL, error)
                                        : keep_file_read_fd (self->old, self->path,
                                                             KEEP_MAX_DATABASE_SIZE, NULL, error);
  if (self->old_content == NULL)
    return FALSE;
  return keep_fingerprint_equal (keep_fingerprint (self->old_content), expected) ||
         refuse (self, error);
}

static gboolean
write_fresh (Replacement *self, GBytes *content, KeepProgress *progress, GError **error)
{
  self->fresh = (KeepTemporary){ self->folder, self->path,
                                 .is_only = self->is_hosted && self->old >= 0 && content != NULL };
  return keep_temporary_create (&self->fresh, self->name, self->old,
                                self->mode != 0 ? self->mode : 0666, error) &&
         (content == NULL || keep_temporary_write (&self->fresh, content, progress, error));
}

static gboolean
back_up_old (Replacement *self, KeepBackupKind kind, GError **error)
{
  if (keep_backup_rotation_open (&self->rotation, self->folder, self->name, error))
    self->kept_as =
        keep_backup_rotation_add_copy (&self->rotation, self->old_content, self->old, kind, error);
  return self->kept_as != NULL;
}

/* Whether @name in @folder is the file that was read, going by its size and time. */
static gboolean
is_old (Replacement *self, int folder, const char *name)
{
  const struct stat *then = &self->old_info;
  struct stat now;

  return fstatat (folder, name, &now, AT_SYMLINK_NOFOLLOW) == 0 && now.st_ino == then->st_ino &&
         now.st_size == then->st_size && keep_get_mtime (&now) == keep_get_mtime (then);
}

static int
rename_fresh (Replacement *self)
{
  int from = self->folder->fd;
  int to = self->folder->parent;
  int result;

  if (self->old >= 0)
    return renameat (from, self->fresh.name, to, self->name);
  result = renameat2 (from, self->fresh.name, to, self->name, RENAME_NOREPLACE);
  /* Network file systems refuse that flag, but a hard link replaces nothing either. */
  return result != 0 && errno == EINVAL ? linkat (from, self->fresh.name, to, self->name, 0)
                                        : result;
}

/* 0 if the file under the temporary name holds @content, and EEXIST if not; else why it cannot be
 * read. */
static int
compare_displaced (Replacement *self, GBytes *content)
{
  g_auto (KeepFd) fd =
      openat (self->folder->fd, self->fresh.name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  KeepFingerprint found;

  if (fd < 0 || !keep_fingerprint_file (fd, &found))
    return errno;
  return keep_fingerprint_equal (found, keep_fingerprint (content)) ? 0 : EEXIST;
}

static int
exchange (Replacement *self)
{
  return renameat2 (self->folder->fd, self->fresh.name, self->folder->parent, self->name,
                    RENAME_EXCHANGE);
}

/* Puts back a game's save that was displaced by @content, unless the game has since saved over
 * @content too. If that fails, the save stays among the leftovers, which are listed as backups. */
static void
put_back_displaced (Replacement *self, GBytes *content)
{
  int result = content != NULL ? exchange (self)
                               : renameat2 (self->folder->fd, self->fresh.name,
                                            self->folder->parent, self->name, RENAME_NOREPLACE);

  if (result == 0 && content != NULL)
    result = compare_displaced (self, content);
  if (result == EEXIST)
    result = exchange (self);
  keep_sync_folder (self->folder->parent);
  if (result == 0)
    return;
  keep_fd_clear (&self->fresh.fd);
  g_clear_pointer (&self->fresh.name, g_free);
}

/* A game that writes its own files takes no lock, and may save at the last moment. So the old file
 * is moved to the temporary name, and looked at there. EEXIST if it was not the one that was read.
 */
static int
displace_old (Replacement *self, GBytes *content)
{
  int cause = EEXIST;

  if ((content != NULL
           ? exchange (self)
           : renameat (self->folder->parent, self->name, self->folder->fd, self->fresh.name)) != 0)
    return content != NULL && (errno == EINVAL || errno == ENOSYS) ? rename_fresh (self) : -1;
  if (is_old (self, self->folder->fd, self->fresh.name))
    cause = self->is_database ? 0 : compare_displaced (self, self->old_content);
  if (cause == 0)
    return 0;
  put_back_displaced (self, content);
  errno = cause;
  return -1;
}

/* If the rename cannot be made durable, the old file comes back, so that a failure always means
 * that nothing changed. */
static gboolean
take_back (Replacement *self, GError **error)
{
  int cause = errno;
  gboolean is_undone;

  keep_temporary_clear (&self->fresh);
  if (self->old < 0)
    is_undone = unlinkat (self->folder->parent, self->name, 0) == 0;
  else
    is_undone = write_fresh (self, self->old_content, NULL, NULL) && rename_fresh (self) == 0;
  errno = cause;
  return keep_fail_errno (error,
                          is_undone ? _ ("Cannot put the new file in place")
                                    : _ ("The file was written, but may not survive a power cut"),
                          self->path);
}

/* SQLite would play the journal or the WAL of a database that had this name into the new one.
 * Reading the old file has already undone any save that the journal was of, and taken in the WAL.
 */
static gboolean
remove_journal (Replacement *self)
{
  g_autofree char *journal = g_strconcat (self->name, "-journal", NULL);

  if (self->old < 0 && faccessat (self->folder->parent, self->name, F_OK, 0) == 0)
    return TRUE;
  return (unlinkat (self->folder->parent, journal, 0) == 0 || errno == ENOENT ||
          errno == ENAMETOOLONG) &&
         keep_set_log_aside (self->folder->parent, self->name);
}

static gboolean
move_into_place (Replacement *self, GBytes *content, GError **error)
{
  g_autoptr (GError) fault = NULL;

  /* A database in WAL mode is replaced through SQLite. If SQLite cannot write it, it is replaced
   * like any other file. */
  if (content != NULL && self->is_database &&
      keep_head_has_log (g_bytes_get_data (self->old_content, NULL),
                         g_bytes_get_size (self->old_content)) &&
      keep_database_replace_through_log (self->path, self->old_content, content, &fault))
    return TRUE;
  if (g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_BUSY) ||
      g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_CHANGED))
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
  if (self->old >= 0 && !is_old (self, self->folder->parent, self->name))
    return refuse (self, error);
  if (!remove_journal (self) ||
      (self->old >= 0 ? displace_old (self, content) : rename_fresh (self)) != 0)
    return errno == EEXIST
               ? refuse (self, error)
               : keep_fail_errno (error, _ ("Cannot put the new file in place"), self->path);
  return keep_sync_folder (self->folder->parent) || take_back (self, error);
}

static gboolean
move_with_journal (Replacement *self, GBytes *content, KeepJournalSave *journal, GError **error)
{
  gboolean is_moved;

  keep_journal_save_set_contents (journal, self->old_content, content);
  if (journal != NULL)
    keep_journal_save_prepare (journal, keep_room_version_of_bytes (self->old_content, self->path),
                               keep_room_version_of_bytes (content, self->path), self->fresh.fd);
  is_moved = move_into_place (self, content, error);
  keep_journal_save_finish (journal, is_moved);
  return is_moved;
}

/* What the policy says about the file @path, which is about to be written. */
KeepBackupPlan
keep_replace_options_plan_backup (const KeepReplaceOptions *self,
                                  const char *path,
                                  gboolean is_incremental)
{
  KeepBackupOccasion occasion = { self->kind, self->causes, self->is_hosted, is_incremental,
                                  self->retention.interval };

  return keep_backup_policy_decide (path, &occasion);
}

/* Writes @content only if the file still is as expected, or is still absent. */
gboolean
keep_replace_file (const char *path,
                   GBytes *content,
                   const KeepReplaceOptions *old,
                   char **kept_as,
                   KeepProgress *progress,
                   GError **error)
{
  g_auto (Replacement) self = { path, old->mode, old->is_hosted, .lock = -1, .old = -1 };
  gboolean exists = old->expected.exists;
  KeepBackupPlan backup = exists ? keep_replace_options_plan_backup (old, path, old->is_small_step)
                                 : (KeepBackupPlan){ 0 };

  if (!lock_target (&self, progress, error) ||
      (exists && !open_old (&self, old->expected, error)) ||
      !write_fresh (&self, content, progress, error) ||
      (backup.is_wanted && !back_up_old (&self, backup.kind, error)) ||
      !move_with_journal (&self, content, old->journal, error))
    return FALSE;

  if (backup.may_prune)
    {
      keep_backup_rotation_prune (&self.rotation, old->retention);
      /* Listing the folder for each of a server's rooms would take time that grows with their
       * square, so it clears them all as it starts. */
      if (!old->is_hosted)
        keep_clear_temporaries (self.folder, self.name);
    }
  if (kept_as != NULL)
    *kept_as = g_steal_pointer (&self.kept_as);
  return TRUE;
}
