/* Unsaved work that cannot go to its file is kept elsewhere, and the log says where. */

#include "config.h"

#include <glib/gstdio.h>

#include "base/keep-error-private.h"
#include "edit/keep-change-set-private.h"
#include "host/keep-host-private.h"
#include "storage/keep-copy.h"

static gboolean
has_unsaved (KeepHostedRoom *self)
{
  return keep_room_is_modified (self->room) && keep_hosted_room_is_written (self);
}

static gboolean
is_our_folder (KeepHost *host, const char *path)
{
  struct stat held;
  struct stat named;

  return path != NULL && fstat (host->ours->parent, &held) == 0 && stat (path, &named) == 0 &&
         held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

/* Where the room's file is now, though its folder was renamed; NULL if that was removed. */
static char *
locate_file (KeepHostedRoom *self)
{
  g_autofree char *link = g_strdup_printf ("/proc/self/fd/%d", self->host->ours->parent);
  g_autofree char *folder = g_file_read_link (link, NULL);
  g_autofree char *name = g_path_get_basename (keep_store_get_path (self->store));

  return is_our_folder (self->host, folder) ? g_build_filename (folder, name, NULL) : NULL;
}

/* The content of a file that is @base with the room's unsaved changes. */
static GBytes *
encode_over (KeepHostedRoom *self, KeepRoom *base, GError **error)
{
  g_autoptr (KeepChangeSet) unsaved = keep_snapshot_dup_unsaved (self->room->snapshot);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (base, "", error);

  if (transaction == NULL)
    return NULL;
  keep_transaction_put_header_text (transaction, self->room->snapshot->header_text);
  if (!keep_transaction_replay (transaction, unsaved, error))
    return NULL;
  return keep_snapshot_dup_bytes (base->snapshot, keep_store_get_path (self->store), NULL, error);
}

/* A database that was not open when its folder was renamed must be read from @file, its new path,
 * which may be NULL. */
static GBytes *
encode_whole (KeepHostedRoom *self, const char *file, GError **error)
{
  const char *path = keep_store_get_path (self->store);
  gboolean has_moved = file != NULL && !g_str_equal (file, path);
  GBytes *bytes =
      keep_snapshot_dup_bytes (self->room->snapshot, path, NULL, has_moved ? NULL : error);
  g_autoptr (KeepStore) store = NULL;
  g_autoptr (KeepRoom) stored = NULL;

  if (bytes != NULL || !has_moved)
    return bytes;
  store = keep_store_new_hosted (file);
  stored = keep_store_load (store, self->room->snapshot->profile, NULL, error);
  return stored != NULL ? encode_over (self, stored, error) : NULL;
}

static gboolean
shelve (KeepHostedRoom *self, const char *file, KeepBackupKind shelf, GError **error)
{
  g_autoptr (GBytes) bytes = encode_whole (self, file, error);
  g_autofree char *kept_as =
      bytes != NULL ? keep_add_backup (file, bytes, TRUE, shelf,
                                       keep_retention_read (self->host->profile), error)
                    : NULL;

  if (kept_as != NULL)
    keep_hosted_room_say (
        self, g_strdup_printf (_ ("Its unsaved changes were kept in the backup %s"), kept_as));
  return kept_as != NULL;
}

/* Keeps the room as a backup, if it has changes that are about to be lost. */
gboolean
keep_hosted_room_shelve_unsaved (KeepHostedRoom *self, GError **error)
{
  return !has_unsaved (self) ||
         shelve (self, keep_store_get_path (self->store), KEEP_BACKUP_RECENT, error);
}

/* Returns the copy's path. Each run of a server has a folder of its own in @parent. */
static char *
write_copy (KeepHostedRoom *self, const char *parent, GBytes *bytes, GError **error)
{
  g_autofree char *rooms = g_path_get_basename (self->host->folder);
  g_autofree char *name = g_path_get_basename (keep_store_get_path (self->store));
  g_autofree char *folder =
      g_strdup_printf ("%s/unsaved-%.100s-%s", parent, rooms, self->host->session);
  g_autofree char *path = g_build_filename (folder, name, NULL);

  g_mkdir_with_parents (folder, 0700);
  return g_file_set_contents_full (
             path, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes),
             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error)
             ? g_steal_pointer (&path)
             : NULL;
}

/* Of a database that can no longer be read, only the changes are left. A service may have no home.
 */
static gboolean
keep_outside (KeepHostedRoom *self, const char *file, GError **error)
{
  g_autofree char *state = g_build_filename (g_get_user_state_dir (), "tilekeep", NULL);
  g_autoptr (GBytes) bytes = encode_whole (self, file, NULL);
  g_autoptr (KeepRoom) blank =
      bytes == NULL ? keep_room_new_blank (self->room->snapshot->profile) : NULL;
  g_autofree char *path = NULL;

  if (blank != NULL && (bytes = encode_over (self, blank, error)) == NULL)
    return FALSE;
  path = write_copy (self, state, bytes, NULL);
  if (path == NULL && (path = write_copy (self, g_get_tmp_dir (), bytes, error)) == NULL)
    return FALSE;
  keep_hosted_room_say (
      self, g_strdup_printf (blank == NULL
                                 ? _ ("The room was kept, with its unsaved changes, as %s")
                                 : _ ("Its database can no longer be read, so only the tiles and "
                                      "records that changed were kept, as %s"),
                             path));
  g_free (self->rescue_path);
  self->rescue_path = g_steal_pointer (&path);
  return TRUE;
}

static gboolean
rescue (KeepTask *task, GError **error)
{
  KeepHostedRoom *self = task->room;
  g_autofree char *file = NULL;

  if (self->room == NULL || !has_unsaved (self))
    return TRUE;
  file = locate_file (self);
  if (file != NULL && shelve (self, file, KEEP_BACKUP_UNSAVED, NULL))
    keep_hosted_room_drop_rescue (self);
  else if (!keep_outside (self, file, error))
    g_prefix_error (error, _ ("Its unsaved changes are lost. "));
  return *error == NULL;
}

/* At the stop: among the room's backups, or else outside its folder. */
void
keep_hosted_room_rescue (KeepHostedRoom *self)
{
  keep_task_send (self, (KeepTask){ .run = rescue });
}

static gboolean
rescue_if_homeless (KeepTask *task, GError **error)
{
  g_autofree char *file = NULL;

  if (!has_unsaved (task->room) || is_our_folder (task->host, task->host->folder))
    return TRUE;
  file = locate_file (task->room);
  return keep_outside (task->room, file, error);
}

/* After a failed save, since a server whose folder is gone may be killed before it is stopped. */
void
keep_hosted_room_rescue_if_homeless (KeepHostedRoom *self)
{
  keep_task_send (self, (KeepTask){ .run = rescue_if_homeless });
}

/* Once a later state is safe, the copy outside the folder could only mislead. */
void
keep_hosted_room_drop_rescue (KeepHostedRoom *self)
{
  g_autofree char *path = g_steal_pointer (&self->rescue_path);

  if (path != NULL && g_unlink (path) == 0)
    keep_hosted_room_say (self, g_strdup_printf (_ ("The copy %s is no longer needed"), path));
}
