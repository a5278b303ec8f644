/* A store's save: what it checks and stamps before its backend commits. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "model/keep-room-private.h"
#include "model/keep-save-metadata-private.h"
#include "remote/keep-live-private.h"
#include "rpc/keep-rpc-client.h"
#include "storage/backup/keep-backup-private.h"
#include "storage/backup/keep-version-note-private.h"
#include "storage/keep-backend-private.h"
#include "storage/keep-store-private.h"
#include "storage/keep-verdict-private.h"
#include "storage/sqlite/keep-database-private.h"

struct _KeepSave
{
  KeepRoom *room;
  KeepSaveMode mode;
  KeepProgress *progress;
  gboolean is_needed;
  gboolean is_new_room;
  KeepShelf shelf;
  gboolean needs_backup;
  gboolean is_restore;
  KeepSnapshot *snapshot;
  GRefString *last_header;
  GRefString *written_header;
  KeepSource *source;
};

KeepSave *
keep_save_new (KeepRoom *room, KeepSaveMode mode, KeepProgress *progress)
{
  KeepSave *save = g_new0 (KeepSave, 1);

  save->room = g_object_ref (room);
  save->mode = mode;
  save->progress = progress != NULL ? g_object_ref (progress) : NULL;
  save->is_needed = mode != KEEP_SAVE_CHANGES || keep_room_is_modified (room);
  save->is_new_room = room->is_new;
  save->shelf = room->is_migrated ? KEEP_SHELF_MIGRATION : KEEP_SHELF_RECENT;
  save->needs_backup = room->needs_backup || room->is_migrated || room->is_restored;
  save->is_restore = room->is_restored;
  save->snapshot = keep_snapshot_ref (room->snapshot);
  save->last_header = g_ref_string_acquire (room->saved_header);
  return save;
}

void
keep_save_free (KeepSave *save)
{
  g_clear_object (&save->source);
  g_clear_pointer (&save->written_header, g_ref_string_release);
  g_ref_string_release (save->last_header);
  keep_snapshot_unref (save->snapshot);
  g_clear_object (&save->progress);
  g_object_unref (save->room);
  g_free (save);
}

/* Rooms without our stamp are another game's, whose generator may differ from ours. */
static gboolean
has_foreign_neighbours (KeepStore *self, const KeepSave *save)
{
  g_autofree char *folder = g_path_get_dirname (self->place.path);
  g_auto (GStrv) paths = keep_list_room_files (folder, NULL);

  for (gsize i = 0;
       paths != NULL && paths[i] != NULL && keep_progress_report (save->progress, 0, NULL); i++)
    {
      g_autoptr (KeepStore) store = keep_store_new_hosted (paths[i]);
      g_autoptr (KeepRoom) room = keep_store_load (store, save->snapshot->profile, NULL, NULL);

      if (room != NULL && !keep_snapshot_has_our_base (room->snapshot))
        return TRUE;
    }
  return FALSE;
}

/* Even with the user's word, neither a damaged room nor a newer one is ever saved over. */
static gboolean
read_what_is_replaced (KeepStore *self, const KeepSave *save, GError **error)
{
  g_autoptr (GBytes) bytes = keep_read_room_bytes (self->place.path, NULL, error);
  g_autoptr (KeepRoom) old = NULL;
  gboolean is_room =
      bytes != NULL &&
      keep_judge_bytes (bytes, self->place.path, keep_profile_get_whole (save->snapshot->profile),
                        &old, NULL, error) == KEEP_VERDICT_ROOM;

  /* Plain JSON may replace its like. */
  if (old != NULL && keep_profile_get_layout_origin (save->snapshot->profile) == KEEP_LAYOUT_NONE)
    g_clear_error (error);
  else if (!is_room)
    g_clear_object (&old);
  if (old != NULL && keep_version_check_writable (old->snapshot->version, error))
    {
      self->place.known.expected = keep_fingerprint (bytes);
      return TRUE;
    }
  if (old != NULL)
    keep_file_prefix_error (error, self->place.path);
  g_prefix_error (error, _ ("Only a sound room can be replaced. "));
  return FALSE;
}

static gboolean
prepare_copy (KeepStore *self, const KeepSave *save, GError **error)
{
  if (!self->place.version.exists &&
      !keep_require_whole_file (self->place.path, self->place.room, error))
    return FALSE;
  g_free (self->place.room);
  g_clear_object (&self->backend);
  self->backend = keep_backend_new (keep_storage_from_name (self->place.path));
  self->place =
      (KeepStoreState){ self->place.path, .cache_size = self->place.cache_size,
                        .room = g_strdup (keep_profile_get_room (save->snapshot->profile)),
                        .takes_any = self->place.takes_any ||
                                     keep_profile_has_games_layout (save->snapshot->profile) };
  if (save->mode == KEEP_SAVE_REPLACE && g_file_test (self->place.path, G_FILE_TEST_EXISTS))
    return read_what_is_replaced (self, save, error);
  return keep_require_new_room_path (self->place.path, error);
}

/* Whether a server runs in the folder, and @method succeeds there for the room of this file's name.
 */
static gboolean
call_server (KeepStore *self, const char *method)
{
  g_autofree char *folder = g_path_get_dirname (self->place.path);
  g_autoptr (KeepRpcClient) link = self->is_hosted ? NULL : keep_rpc_client_new (folder, NULL);
  g_autofree char *id = keep_path_dup_room_id (self->place.path);
  g_autofree char *params = keep_json_format ("{'room':%s}", id);
  g_autofree char *result =
      link != NULL ? keep_rpc_client_call (link, method, params, NULL, NULL) : NULL;

  return result != NULL;
}

/* Loading the room again leads to the server, so this is like any other writer's change. */
static void
explain_busy (KeepStore *self, GError **error)
{
  g_autoptr (KeepBackend) live = keep_live_backend_new (self->place.path);

  if (live == NULL)
    return;
  g_clear_error (error);
  keep_set_error (error, KEEP_ERROR_CHANGED,
                  _ ("A server has taken this room over since it was read; nothing was written"));
  keep_file_prefix_error (error, self->place.path);
}

gboolean
keep_save_run (KeepSave *save, KeepStore *self, GError **error)
{
  gboolean is_copy = save->mode != KEEP_SAVE_CHANGES;
  g_autofree char *id = is_copy ? keep_path_dup_room_id (self->place.path) : NULL;
  g_autoptr (KeepSnapshot) stamped = NULL;
  KeepSaveMetadata options = { id };

  if (!save->is_needed)
    return TRUE;
  if (!keep_version_check_writable (save->snapshot->version, error) ||
      (is_copy && !prepare_copy (self, save, error)))
    return FALSE;

  if (is_copy && call_server (self, "room.get"))
    return keep_fail (error, KEEP_ERROR_BUSY,
                      _ ("The server that runs in this folder has a room “%s” already"), id);
  options.disown_base = save->is_new_room && keep_snapshot_has_our_base (save->snapshot) &&
                        has_foreign_neighbours (self, save);
  /* A server stamps what it saves. */
  save->written_header =
      keep_store_is_live (self)
          ? g_ref_string_acquire (save->snapshot->header_text)
          : keep_save_metadata_apply (save->snapshot, save->last_header, &options);
  stamped = keep_snapshot_copy (save->snapshot);
  keep_snapshot_set_header (stamped, save->written_header);
  if (self->backend == NULL)
    self->backend = keep_backend_new (keep_storage_from_file (self->place.path));
  self->place.known.retention = keep_retention_read (stamped->profile);
  self->place.known.shelf = MAX (self->place.known.shelf, save->shelf);
  self->place.known.needs_backup =
      save->needs_backup || self->place.known.shelf == KEEP_SHELF_MIGRATION;
  self->place.known.is_restore = save->is_restore;
  self->place.known.is_hosted = self->is_hosted;
  if (!keep_store_is_live (self))
    keep_note_version (self->place.path, stamped, save->shelf == KEEP_SHELF_MIGRATION);
  save->source = KEEP_BACKEND_GET_IFACE (self->backend)
                     ->commit (self->backend, &self->place, stamped, save->progress, error);
  if (save->source != NULL && is_copy)
    keep_note_room (self->place.path, stamped);
  /* A server takes a new room in. */
  if (save->source != NULL && is_copy)
    call_server (self, "room.load");
  if (!is_copy && !self->is_hosted && !keep_store_is_live (self) && error != NULL &&
      g_error_matches (*error, KEEP_ERROR, KEEP_ERROR_BUSY))
    explain_busy (self, error);
  return save->source != NULL;
}

/* For one that has run, and may wait long for its conclusion. */
void
keep_save_disconnect (KeepSave *save)
{
  keep_edition_disconnect (keep_source_get_edition (save->snapshot->source));
  if (save->source != NULL)
    keep_edition_disconnect (keep_source_get_edition (save->source));
}

gboolean
keep_save_conclude (KeepSave *save)
{
  if (save->is_needed && save->shelf == KEEP_SHELF_MIGRATION)
    save->room->is_migrated = FALSE;
  if (save->is_needed && save->needs_backup)
    save->room->needs_backup = FALSE;
  if (save->is_needed && save->is_restore)
    save->room->is_restored = FALSE;
  if (save->is_needed)
    keep_room_mark_saved (save->room, save->snapshot, save->source, save->written_header);
  return TRUE;
}

/**
 * keep_store_save:
 * @progress: (nullable):
 *
 * Writes the room atomically and durably. It fails with %KEEP_ERROR_CHANGED rather than
 * overwrite a version of the file that this store has not read. After a failure the
 * file is whole and the room is still modified.
 *
 * Returns: whether the file now holds the room
 */
gboolean
keep_store_save (
    KeepStore *self, KeepRoom *room, KeepSaveMode mode, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepSave) save = keep_save_new (room, mode, progress);

  return keep_save_run (save, self, error) && keep_save_conclude (save);
}

static void
save_in_thread (GTask *task, gpointer self, gpointer save, GCancellable *cancellable)
{
  GError *error = NULL;

  if (keep_save_run (save, self, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

/**
 * keep_store_save_async:
 * @progress: (nullable): also the way to cancel
 *
 * Like keep_store_save(), on a worker thread. The room may be edited meanwhile; such
 * edits stay unsaved.
 */
void
keep_store_save_async (KeepStore *self,
                       KeepRoom *room,
                       KeepSaveMode mode,
                       KeepProgress *progress,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, user_data);

  g_task_set_task_data (task, keep_save_new (room, mode, progress),
                        (GDestroyNotify) keep_save_free);
  g_task_run_in_thread (task, save_in_thread);
}

/**
 * keep_store_save_finish:
 *
 * Returns: whether the file now holds the room as it was when the save began
 */
gboolean
keep_store_save_finish (KeepStore *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error) &&
         keep_save_conclude (g_task_get_task_data (G_TASK (result)));
}
