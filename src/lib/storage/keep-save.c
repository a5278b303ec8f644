/* A store's save: what it checks, and which metadata it adds, before its backend commits. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "model/keep-room-private.h"
#include "model/keep-save-metadata-private.h"
#include "storage/keep-backend-private.h"
#include "storage/keep-catalog.h"
#include "storage/keep-copy.h"
#include "storage/keep-overwrite-private.h"
#include "storage/keep-save-private.h"
#include "storage/keep-store-private.h"
#include "storage/keep-stored-source-private.h"

struct _KeepSave
{
  KeepRoom *room;
  KeepSaveMode mode;
  KeepProgress *progress;
  gboolean is_needed;
  gboolean is_new_room;
  gsize load;
  KeepChangeCauses causes;
  KeepSnapshot *snapshot;
  KeepSharedText *last_header;
  KeepSharedText *written_header;
  KeepSource *source;
  GPtrArray *buffers;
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
  save->load = room->load;
  save->causes = room->causes;
  save->snapshot = keep_snapshot_ref (room->snapshot);
  save->last_header = keep_shared_text_ref (room->saved_header);
  return save;
}

void
keep_save_free (KeepSave *save)
{
  g_clear_object (&save->source);
  g_clear_pointer (&save->buffers, g_ptr_array_unref);
  g_clear_pointer (&save->written_header, keep_shared_text_unref);
  keep_shared_text_unref (save->last_header);
  keep_snapshot_unref (save->snapshot);
  g_clear_object (&save->progress);
  g_object_unref (save->room);
  g_free (save);
}

/* Gives the journal the unsaved changes one by one, as KeepJournalBuffer, and not their sum. */
void
keep_save_set_buffers (KeepSave *save, GPtrArray *buffers)
{
  save->buffers = buffers != NULL ? g_ptr_array_ref (buffers) : NULL;
}

/* Rooms without our `genStamp` are another game's, whose generator may differ from ours. */
static gboolean
has_foreign_neighbours (KeepStore *self, const KeepSave *save)
{
  g_autofree char *folder = g_path_get_dirname (self->state.path);
  g_autoptr (KeepCatalog) catalog = keep_catalog_new (folder);
  g_auto (GStrv) paths = keep_catalog_list (catalog, NULL);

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

static gboolean
prepare_copy (KeepStore *self, const KeepSave *save, GError **error)
{
  g_autoptr (KeepBackend) backend = keep_backend_find (self->state.path, TRUE);

  if (!self->state.version.exists &&
      !keep_require_whole_file (self->state.path, self->state.room, error))
    return FALSE;
  g_free (self->state.room);
  keep_store_set_backend (self, backend);
  self->state =
      (KeepStoreState){ self->state.path, .cache_size = self->state.cache_size,
                        .room = g_strdup (keep_profile_get_room (save->snapshot->profile)),
                        .takes_any = self->state.takes_any ||
                                     keep_profile_has_games_layout (save->snapshot->profile) };
  return KEEP_BACKEND_GET_IFACE (backend)->claim (backend, &self->state, save->snapshot,
                                                  save->mode == KEEP_SAVE_REPLACE, error);
}

/* For a server that runs where the room is stored, unless the store is that server's own. */
static KeepBackend *
find_proxy (KeepStore *self)
{
  return self->is_hosted ? NULL : keep_backend_find_proxy (self->state.path);
}

/* The room's lock was taken. If a server runs, loading the room again leads to that server, so the
 * error becomes the one for any other writer's change. */
static void
explain_busy (KeepStore *self, GError **error)
{
  g_autoptr (KeepBackend) proxy = find_proxy (self);

  if (proxy == NULL)
    return;
  g_clear_error (error);
  keep_set_error (error, KEEP_ERROR_CHANGED,
                  _ ("A server has taken this room over since it was read; nothing was written"));
  keep_file_prefix_error (error, self->state.path);
}

/* @id is the one that a copy gets, or NULL. */
static KeepSharedText *
dup_written_header (KeepStore *self, const KeepSave *save, const char *id)
{
  KeepSaveMetadata options = { id };

  /* A server adds the metadata to what it saves. */
  if (keep_backend_is_proxy (self->backend))
    return keep_shared_text_ref (save->snapshot->header_text);
  options.disown_base = save->is_new_room && keep_snapshot_has_our_base (save->snapshot) &&
                        has_foreign_neighbours (self, save);
  return keep_save_metadata_apply (save->snapshot, save->last_header, &options);
}

/* Where the room does not go back to what the file holds, the two are compared. The id that a new
 * file gives its room is no change. */
static KeepJournalSave *
new_journal_save (KeepStore *self, const KeepSave *save, KeepSnapshot *written)
{
  g_autoptr (KeepSource) stored = g_weak_ref_get (&self->source);
  const KeepStoreState *state = &self->state;
  gboolean creates = !state->version.exists && !state->known.expected.exists;
  g_autoptr (KeepRoom) replaced = NULL;
  KeepJournalSave *journal;

  if (creates ? save->is_new_room || self->is_hosted
              : state->version.exists && stored == written->source && !written->is_detached)
    journal = keep_journal_save_new_for_changes (state->path, save->snapshot,
                                                 creates ? save->snapshot : written, state->author,
                                                 save->buffers, save->progress);
  else
    {
      replaced = creates ? NULL : keep_load_whole (state->path, written->profile, NULL, NULL);
      journal = keep_journal_save_new_for_replacement (state->path,
                                                       replaced != NULL ? replaced->snapshot : NULL,
                                                       written, state->author, save->progress);
    }
  if (creates)
    keep_journal_save_set_creates (journal);
  return journal;
}

static gboolean
commit (KeepStore *self, KeepSave *save, const char *id, GError **error)
{
  g_autoptr (KeepBackend) backend = keep_store_dup_backend (self);
  g_autoptr (KeepSnapshot) written = keep_snapshot_copy (save->snapshot);
  g_autoptr (KeepJournalSave) journal = NULL;

  keep_store_set_backend (self, backend);
  save->written_header = dup_written_header (self, save, id);
  keep_snapshot_set_header (written, save->written_header);
  self->state.author = keep_author_for_causes (self->is_hosted ? KEEP_GAME_AUTHOR : self->author,
                                               self->is_hosted ? 0 : save->causes);
  journal = keep_backend_is_proxy (backend) ? NULL : new_journal_save (self, save, written);
  self->state.known.retention = keep_retention_read (written->profile);
  self->state.known.causes = save->causes;
  self->state.known.is_hosted = self->is_hosted;
  self->state.known.journal = journal;
  save->source = KEEP_BACKEND_GET_IFACE (backend)->commit (backend, &self->state, written,
                                                           save->progress, error);
  self->state.known.journal = NULL;
  if (save->source == NULL)
    return FALSE;
  self->load = save->load;
  keep_store_remember (self, save->source);
  g_clear_error (&self->journal_error);
  self->journal_error = keep_journal_save_steal_error (journal);
  return TRUE;
}

static gboolean
save_copy (KeepStore *self, KeepSave *save, GError **error)
{
  g_autofree char *id = keep_path_dup_room_id (self->state.path);
  g_autoptr (KeepBackend) proxy = NULL;

  if (!prepare_copy (self, save, error))
    return FALSE;
  proxy = find_proxy (self);
  if (proxy != NULL && KEEP_BACKEND_GET_IFACE (proxy)->holds_room (proxy, id))
    return keep_fail (error, KEEP_ERROR_BUSY,
                      _ ("The server that runs in this folder has a room “%s” already"), id);
  g_clear_object (&proxy);
  if (!commit (self, save, id, error))
    return FALSE;
  /* A server may have started while the room was written. */
  proxy = find_proxy (self);
  if (proxy != NULL)
    KEEP_BACKEND_GET_IFACE (proxy)->offer_room (proxy, id);
  return TRUE;
}

gboolean
keep_save_run (KeepSave *save, KeepStore *self, GError **error)
{
  /* A store that has neither loaded nor saved does not hold the room yet. */
  save->is_needed |= self->backend == NULL;
  if (!save->is_needed)
    return TRUE;
  if (!keep_version_require_writable (save->snapshot->version, error))
    return FALSE;
  if (save->mode != KEEP_SAVE_CHANGES)
    return save_copy (self, save, error);
  if (commit (self, save, NULL, error))
    return TRUE;
  if (!keep_backend_is_proxy (self->backend) && error != NULL &&
      g_error_matches (*error, KEEP_ERROR, KEEP_ERROR_BUSY))
    explain_busy (self, error);
  return FALSE;
}

/* Frees the descriptors of a save that has run, and may wait long to be concluded. */
void
keep_save_disconnect (KeepSave *save)
{
  keep_source_disconnect (save->snapshot->source);
  if (save->source != NULL)
    keep_source_disconnect (save->source);
}

gboolean
keep_save_conclude (KeepSave *save)
{
  if (!save->is_needed)
    return TRUE;
  save->room->causes &= ~save->causes;
  keep_room_mark_saved (save->room, save->snapshot, save->source, save->written_header);
  return TRUE;
}

/* A store checks its file against what it last read, which proves nothing about another room. */
static gboolean
begin_saving (KeepStore *self, KeepRoom *room, KeepSaveMode mode, GError **error)
{
  if (!g_atomic_int_compare_and_exchange (&self->is_saving, FALSE, TRUE))
    keep_set_error (error, KEEP_ERROR_BUSY, _ ("Another save of this store is still under way"));
  else if (mode != KEEP_SAVE_CHANGES || self->load == 0 || room->load == 0 ||
           self->load == room->load)
    return TRUE;
  else
    {
      g_atomic_int_set (&self->is_saving, FALSE);
      keep_set_error (
          error, KEEP_ERROR_OTHER_ROOM,
          _ ("This is not the room that the store last loaded or saved; nothing was written"));
    }
  keep_file_prefix_error (error, self->state.path);
  return FALSE;
}

static gboolean
finish_saving (KeepStore *self, KeepSave *save, GError **error)
{
  gboolean is_saved = keep_save_run (save, self, error);

  g_atomic_int_set (&self->is_saving, FALSE);
  return is_saved;
}

/**
 * keep_store_save:
 * @self: a store
 * @room: the room to save
 * @mode: what the save expects to find
 * @progress: (nullable): to follow and cancel the work
 *
 * Writes the room atomically and durably. It fails with %KEEP_ERROR_CHANGED rather than overwrite a
 * version of the file that this store has not read. Changes are saved only for the room that the
 * store last loaded or saved. After a failure the file is whole and the room is still modified.
 *
 * Returns: whether the file now holds the room
 */
gboolean
keep_store_save (
    KeepStore *self, KeepRoom *room, KeepSaveMode mode, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepSave) save = NULL;

  g_return_val_if_fail (KEEP_IS_STORE (self), FALSE);
  g_return_val_if_fail (KEEP_IS_ROOM (room), FALSE);

  if (room->in_transaction)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("Commit the open transaction, or roll it back, before you save the room"));
  if (!begin_saving (self, room, mode, error))
    return FALSE;
  save = keep_save_new (room, mode, progress);
  return finish_saving (self, save, error) && keep_save_conclude (save);
}

static void
save_in_thread (GTask *task, gpointer self, gpointer save, GCancellable *cancellable)
{
  GError *error = NULL;
  KeepSnapshot *saved = ((KeepSave *) save)->snapshot;

  if (!finish_saving (self, save, &error))
    {
      g_task_return_error (task, error);
      return;
    }
  keep_memory_source_index_like (((KeepSave *) save)->source, saved->profile, saved->source);
  g_task_return_boolean (task, TRUE);
}

/**
 * keep_store_save_async:
 * @self: a store
 * @room: the room to save
 * @mode: what the save expects to find
 * @progress: (nullable): to follow and cancel the work
 * @callback: (scope async) (closure user_data) (nullable): called when the save has ended
 * @user_data: (nullable): for @callback
 *
 * Like keep_store_save(), on a worker thread. The room may be edited meanwhile; such edits stay
 * unsaved.
 */
void
keep_store_save_async (KeepStore *self,
                       KeepRoom *room,
                       KeepSaveMode mode,
                       KeepProgress *progress,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  GError *error = NULL;

  g_return_if_fail (KEEP_IS_STORE (self));
  g_return_if_fail (KEEP_IS_ROOM (room));

  task = g_task_new (self, NULL, callback, user_data);
  if (!begin_saving (self, room, mode, &error))
    {
      g_task_return_error (task, error);
      return;
    }
  g_task_set_task_data (task, keep_save_new (room, mode, progress),
                        (GDestroyNotify) keep_save_free);
  g_task_run_in_thread (task, save_in_thread);
}

/**
 * keep_store_save_finish:
 * @self: a store
 * @result: what the callback got
 *
 * Ends a save that keep_store_save_async() began, and marks the room as saved.
 *
 * Returns: whether the file now holds the room as it was when the save began
 */
gboolean
keep_store_save_finish (KeepStore *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (KEEP_IS_STORE (self), FALSE);
  g_return_val_if_fail (g_task_is_valid (result, self), FALSE);

  return g_task_propagate_boolean (G_TASK (result), error) &&
         keep_save_conclude (g_task_get_task_data (G_TASK (result)));
}
