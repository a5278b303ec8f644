/* A whole room into a file and out of it, without a store. */

#include "config.h"

#include "base/keep-error-private.h"
#include "model/keep-room-private.h"
#include "storage/backup/keep-backup-load-private.h"
#include "storage/backup/keep-version-note-private.h"
#include "storage/file/keep-replace-private.h"
#include "storage/journal/keep-carried-journal-private.h"
#include "storage/journal/keep-room-version-private.h"
#include "storage/keep-backend-private.h"
#include "storage/keep-copy-internal.h"
#include "storage/keep-current-copy-private.h"
#include "storage/keep-overwrite-private.h"
#include "storage/keep-verdict-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-database-write-private.h"
#include "storage/sqlite/keep-user-tables-private.h"

/**
 * keep_load_whole:
 * @path: (type filename): a room's file
 * @profile: (nullable): %NULL for the one that governs the file's folder
 * @progress: (nullable): to follow and cancel the work
 *
 * Reads all of a file at one moment, and checks all of it. No server is asked for its unsaved
 * changes. Unlike a database that a store has loaded, the result owes nothing to what becomes of
 * the file.
 *
 * Returns: (transfer full): the room, if it is sound
 */
KeepRoom *
keep_load_whole (const char *path, KeepProfile *profile, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepRoom) room = NULL;

  g_return_val_if_fail (path != NULL, NULL);

  return keep_judge_file (path, profile, &room, progress, error) == KEEP_VERDICT_ROOM
             ? g_steal_pointer (&room)
             : NULL;
}

/* What the file @path would hold. Its content, or else its name, says how to store the room. */
GBytes *
keep_snapshot_dup_bytes (KeepSnapshot *self,
                         const char *path,
                         KeepProgress *progress,
                         GError **error)
{
  return keep_encode_room (self, keep_storage_from_file (path), path, progress, error);
}

/* The same for a backup, which must not fail over a rule that people have added to a database. A
 * unique index that the room breaks is left out. */
GBytes *
keep_snapshot_dup_backup_bytes (KeepSnapshot *self,
                                const char *path,
                                KeepProgress *progress,
                                GError **error)
{
  g_autoptr (GError) fault = NULL;
  GBytes *bytes = keep_snapshot_dup_bytes (self, path, progress, &fault);

  if (g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_FAILED) &&
      keep_storage_from_file (path) == KEEP_STORAGE_SQLITE)
    return keep_database_write_backup_image (self, path, progress, error);
  if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));
  return bytes;
}

static GBytes *
get_image (KeepSnapshot *snapshot)
{
  return keep_source_get_image (snapshot->source);
}

/* Like keep_snapshot_dup_bytes(), but also merges what people have added to a database. @self is
 * our side, into which the change from @base to @theirs has been merged, and all three were read by
 * keep_backup_load(). @conflicts gets the tables, indexes, views and triggers in which the sides
 * clash. */
GBytes *
keep_snapshot_dup_merged_bytes (KeepSnapshot *self,
                                KeepSnapshot *base,
                                KeepSnapshot *theirs,
                                KeepMergeFlags flags,
                                const char *path,
                                GStrv *conflicts,
                                KeepProgress *progress,
                                GError **error)
{
  KeepImages sides = { get_image (base), get_image (self), get_image (theirs),
                       (flags & KEEP_MERGE_THEIRS) != 0 };
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (GBytes) bytes = keep_snapshot_dup_bytes (self, path, progress, error);
  GBytes *merged = bytes != NULL && sides.ours != NULL && sides.theirs != NULL &&
                           keep_storage_from_bytes (bytes, "") == KEEP_STORAGE_SQLITE
                       ? keep_database_merge_user_tables (bytes, &sides, path, names, error)
                       : g_steal_pointer (&bytes);

  *conflicts = g_strv_builder_end (names);
  return merged;
}

/**
 * keep_write_copy:
 * @snapshot: the room to write
 * @path: (type filename): whose extension says how the room is stored
 * @may_replace: whether a file that is there may go to the backups
 * @progress: (nullable): to follow and cancel the work
 *
 * Writes the room as it is, which converts it between JSON and SQLite. Unlike a save, this changes
 * neither its id nor the time at which it was saved.
 *
 * Returns: whether it was done
 */
gboolean
keep_write_copy (KeepSnapshot *snapshot,
                 const char *path,
                 gboolean may_replace,
                 KeepProgress *progress,
                 GError **error)
{
  g_return_val_if_fail (snapshot != NULL, FALSE);
  g_return_val_if_fail (path != NULL, FALSE);

  return keep_write_copy_with_journal (snapshot, NULL, path, may_replace, progress, error);
}

/* As keep_backup_load(). If that is a room's file, @journal gets its journal, or else NULL. A
 * server that holds the room saves it first, so that the journal has the authors of all changes. */
KeepRoom *
keep_backup_load_with_journal (const KeepBackup *self,
                               KeepProfile *profile,
                               KeepCarriedJournal **journal,
                               KeepProgress *progress,
                               GError **error)
{
  g_auto (KeepCurrentCopy) copy = { 0 };
  g_autoptr (KeepBackend) proxy = NULL;
  KeepRoom *room;

  *journal = NULL;
  if (self->member != NULL || !keep_path_names_room (self->path))
    return keep_backup_load (self, profile, progress, error);
  proxy = keep_backend_find_proxy (self->path);
  if (proxy != NULL)
    KEEP_BACKEND_GET_IFACE (proxy)->request_save (proxy, self->path);
  keep_progress_set_stage (progress, 0, 0.2);
  copy = keep_current_copy_read (self->path, FALSE, progress, error);
  keep_progress_set_stage (progress, 0.2, 1);
  room = keep_backup_decode (self, copy.content, profile, progress, error);
  if (room != NULL)
    *journal = keep_current_copy_dup_journal (&copy, room->snapshot);
  return room;
}

/* The copy gets @journal. Without one, or if it is the file's own, the write is a change in the
 * journal that is there. */
gboolean
keep_write_copy_with_journal (KeepSnapshot *snapshot,
                              KeepCarriedJournal *journal,
                              const char *path,
                              gboolean may_replace,
                              KeepProgress *progress,
                              GError **error)
{
  gboolean carries = journal != NULL && !keep_carried_journal_is_of (journal, path);
  g_autoptr (KeepRoom) present = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *room = NULL;
  g_autofree char *file = NULL;
  KeepReplaceOptions old;

  file = keep_path_split_room (path, &room);
  if (!keep_version_require_writable (snapshot->version, error) ||
      !keep_require_whole_file (file, room, error) ||
      (!may_replace && !keep_require_new_room_path (path, error)) ||
      !keep_replace_options_init (path, snapshot->profile, &old, &present, error))
    return FALSE;
  bytes = keep_encode_room (snapshot,
                            keep_path_names_room (path) ? keep_storage_from_name (path)
                                                        : keep_storage_from_file (path),
                            path, progress, error);
  if (bytes != NULL)
    keep_note_lost_versions (file, snapshot);
  if (bytes == NULL || !keep_replace_room (path, bytes, old, present, carries ? NULL : snapshot,
                                           NULL, progress, error))
    return FALSE;
  if (carries)
    keep_carried_journal_install (journal, path, keep_room_version_of_bytes (bytes, path));
  keep_note_room (path, snapshot);
  return TRUE;
}
