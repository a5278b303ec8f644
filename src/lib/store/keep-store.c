#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "database/keep-database-private.h"
#include "model/keep-room-private.h"
#include "model/keep-stamp-private.h"
#include "store/keep-backend-private.h"
#include "store/keep-link.h"
#include "store/keep-live-private.h"
#include "store/keep-store-private.h"

/**
 * KeepStore:
 *
 * A room's file. It does one load or save at a time, on any thread.
 */
struct _KeepStore
{
  GObject parent_instance;

  KeepPlace place;
  KeepBackend *backend; /* NULL until it has loaded or saved */
  gboolean is_hosted;
};

G_DEFINE_FINAL_TYPE (KeepStore, keep_store, G_TYPE_OBJECT)

struct _KeepSave
{
  KeepRoom *room;
  KeepSaveMode mode;
  KeepProgress *progress;
  gboolean is_needed;
  gboolean is_new_room;
  KeepShelf shelf;
  gboolean needs_backup;
  KeepSnapshot *snapshot;
  GRefString *last_header;
  GRefString *stamped_header;
  KeepSource *source;
};

static void
keep_store_finalize (GObject *object)
{
  KeepStore *self = KEEP_STORE (object);

  g_clear_object (&self->backend);
  g_free (self->place.path);
  G_OBJECT_CLASS (keep_store_parent_class)->finalize (object);
}

static void
keep_store_class_init (KeepStoreClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_store_finalize;
}

static void
keep_store_init (KeepStore *self)
{
}

/**
 * keep_store_new:
 * @path: (type filename): a room's file, which need not exist
 *
 * Returns: (transfer full): a store that has not touched the file yet
 */
KeepStore *
keep_store_new (const char *path)
{
  KeepStore *self = g_object_new (KEEP_TYPE_STORE, NULL);

  self->place.path = g_strdup (path);
  self->place.cache_size = KEEP_USUAL_CACHE_SIZE;
  return self;
}

/* A server's own, for a room whose lock it holds. */
KeepStore *
keep_store_new_hosted (const char *path)
{
  KeepStore *self = keep_store_new (path);

  self->is_hosted = TRUE;
  return self;
}

/* One to read the same room again. It goes on with any link to a server. */
KeepStore *
keep_store_new_successor (KeepStore *self)
{
  KeepStore *successor = keep_store_new (self->place.path);

  successor->place.cache_size = self->place.cache_size;
  successor->backend = keep_store_is_live (self) ? g_object_ref (self->backend) : NULL;
  return successor;
}

KeepBackend *
keep_store_get_backend (KeepStore *self)
{
  return self->backend;
}

/**
 * keep_store_is_live:
 *
 * Returns: whether it loaded the room from a running server, which its saves then go to
 */
gboolean
keep_store_is_live (KeepStore *self)
{
  return keep_backend_is_live (self->backend);
}

/**
 * keep_store_set_cache_size:
 * @bytes: how much of a database stays in memory once it was read; 64 MiB unless set
 *
 * Takes effect with the next load.
 */
void
keep_store_set_cache_size (KeepStore *self, gsize bytes)
{
  self->place.cache_size = bytes;
}

static KeepBackend *
new_backend (KeepStorage storage)
{
  return storage == KEEP_STORAGE_SQLITE ? keep_sqlite_backend_new () : keep_json_backend_new ();
}

/* Repair and drafts set what it knows, since their room did not come from a load. */
KeepPlace *
keep_store_get_place (KeepStore *self)
{
  return &self->place;
}

const char *
keep_store_get_path (KeepStore *self)
{
  return self->place.path;
}

/* Takes @backend, which may be NULL. Without a source or an error, the next is to be tried. */
static KeepSource *
try_backend (KeepStore *self, KeepBackend *backend, KeepProgress *progress, GError **error)
{
  G_GNUC_UNUSED g_autoptr (KeepBackend) owned = backend;
  g_autoptr (GError) fault = NULL;
  KeepSource *source =
      backend != NULL
          ? KEEP_BACKEND_GET_IFACE (backend)->open (backend, &self->place, progress, &fault)
          : NULL;

  if (source != NULL)
    g_set_object (&self->backend, backend);
  else if (fault != NULL &&
           !(keep_backend_is_live (backend) && keep_error_means_not_served (fault)))
    g_propagate_error (error, g_steal_pointer (&fault));
  return source;
}

/* From the server that it has, from one that has started since, or else from the file. */
static KeepSource *
open_source (KeepStore *self, KeepProgress *progress, GError **error)
{
  g_autofree char *target = realpath (self->place.path, NULL);
  GError *fault = NULL;
  KeepSource *source = keep_store_is_live (self)
                           ? try_backend (self, g_object_ref (self->backend), progress, &fault)
                           : NULL;

  if (source == NULL && fault == NULL && !self->is_hosted)
    source = try_backend (self, keep_live_backend_new (self->place.path), progress, &fault);
  if (source == NULL && fault == NULL && !self->is_hosted && target != NULL &&
      g_file_test (self->place.path, G_FILE_TEST_IS_SYMLINK))
    source = try_backend (self, keep_live_backend_new (target), progress, &fault);
  if (source == NULL && fault == NULL)
    source = try_backend (self, new_backend (keep_storage_from_file (self->place.path)), progress,
                          &fault);
  if (fault != NULL)
    g_propagate_error (error, fault);
  return source;
}

/**
 * keep_store_load:
 * @profile: (nullable): %NULL for the one that governs the file's folder
 * @progress: (nullable):
 *
 * Reads the room, and changes nothing on disk. A database is read as its parts are needed, so any
 * later read can find it damaged, or changed by another program. A room that a running server holds
 * comes from that server, unsaved changes and all.
 *
 * Returns: (transfer full): the room. A fault's message names the file and the place.
 */
KeepRoom *
keep_store_load (KeepStore *self, KeepProfile *profile, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepProfile) found =
      profile != NULL ? g_object_ref (profile) : keep_profile_load_for (self->place.path);
  g_autoptr (KeepSource) source = NULL;

  self->place.profile = found;
  source = open_source (self, progress, error);
  self->place.profile = NULL;
  return source != NULL ? keep_room_new_for_source (source, found) : NULL;
}

/**
 * keep_store_verify:
 * @progress: (nullable):
 *
 * Reads all that a load leaves unread. Any thread may do this, even during a save.
 *
 * Returns: whether the file is sound
 */
gboolean
keep_store_verify (KeepStore *self, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) image = NULL;
  g_autoptr (KeepSource) source = NULL;

  if (keep_storage_from_file (self->place.path) != KEEP_STORAGE_SQLITE)
    return TRUE;
  image = keep_read_room_bytes (self->place.path, NULL, error);
  source = image != NULL ? keep_decode_room (image, self->place.path, progress, error) : NULL;
  return source != NULL;
}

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
  save->needs_backup = room->is_migrated || room->is_restored;
  save->snapshot = keep_snapshot_ref (room->snapshot);
  save->last_header = g_ref_string_acquire (room->saved_header);
  return save;
}

void
keep_save_free (KeepSave *save)
{
  g_clear_object (&save->source);
  g_clear_pointer (&save->stamped_header, g_ref_string_release);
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

      if (room != NULL &&
          !keep_json_is_string (keep_json_member (room->snapshot->header, "genStamp"),
                                KEEP_GENERATOR_STAMP))
        return TRUE;
    }
  return FALSE;
}

/* Even with the user's word, neither a damaged room nor a newer one is ever saved over. */
static gboolean
read_what_is_replaced (KeepStore *self, const KeepSave *save, GError **error)
{
  g_autoptr (GBytes) bytes = keep_read_room_bytes (self->place.path, NULL, error);
  g_autoptr (KeepSource) source =
      bytes != NULL ? keep_decode_room (bytes, self->place.path, NULL, error) : NULL;
  g_autoptr (KeepRoom) old =
      source != NULL ? keep_room_new_for_source (source, save->snapshot->profile) : NULL;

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
  g_clear_object (&self->backend);
  self->backend = new_backend (keep_storage_from_name (self->place.path));
  self->place = (KeepPlace){ self->place.path, .cache_size = self->place.cache_size };
  if (save->mode == KEEP_SAVE_REPLACE && g_file_test (self->place.path, G_FILE_TEST_EXISTS))
    return read_what_is_replaced (self, save, error);
  return keep_check_new_room_path (self->place.path, error);
}

/* A server that runs in the folder takes a new room in. If it cannot, it logs why. */
static void
introduce_to_server (KeepStore *self, const char *id)
{
  g_autofree char *folder = g_path_get_dirname (self->place.path);
  g_autoptr (KeepLink) link = keep_link_new (folder, NULL);
  g_autofree char *params = keep_json_format ("{'room':%s}", id);

  if (link != NULL)
    g_free (keep_link_call (link, "room.load", params, NULL, NULL));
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
  KeepStampOptions options = { id };

  if (!save->is_needed)
    return TRUE;
  if (!keep_version_check_writable (save->snapshot->version, error) ||
      (is_copy && !prepare_copy (self, save, error)))
    return FALSE;

  options.disown_base = save->is_new_room &&
                        keep_json_is_string (keep_json_member (save->snapshot->header, "genStamp"),
                                             KEEP_GENERATOR_STAMP) &&
                        has_foreign_neighbours (self, save);
  /* A server stamps what it saves. */
  save->stamped_header = keep_store_is_live (self)
                             ? g_ref_string_acquire (save->snapshot->header_text)
                             : keep_stamp_header (save->snapshot, save->last_header, &options);
  stamped = keep_snapshot_copy (save->snapshot);
  keep_snapshot_set_header (stamped, save->stamped_header);
  if (self->backend == NULL)
    self->backend = new_backend (keep_storage_from_file (self->place.path));
  self->place.known.retention = keep_retention_read (stamped->profile);
  self->place.known.shelf = MAX (self->place.known.shelf, save->shelf);
  self->place.known.needs_backup = save->needs_backup;
  self->place.known.is_hosted = self->is_hosted;
  save->source = KEEP_BACKEND_GET_IFACE (self->backend)
                     ->commit (self->backend, &self->place, stamped, save->progress, error);
  if (save->source != NULL && save->mode == KEEP_SAVE_NEW && !self->is_hosted)
    introduce_to_server (self, id);
  if (!is_copy && !self->is_hosted && !keep_store_is_live (self) && error != NULL &&
      g_error_matches (*error, KEEP_ERROR, KEEP_ERROR_BUSY))
    explain_busy (self, error);
  return save->source != NULL;
}

gboolean
keep_save_conclude (KeepSave *save)
{
  if (save->is_needed && save->shelf == KEEP_SHELF_MIGRATION)
    save->room->is_migrated = FALSE;
  if (save->is_needed && save->needs_backup)
    save->room->is_restored = FALSE;
  if (save->is_needed)
    keep_room_mark_saved (save->room, save->snapshot, save->source, save->stamped_header);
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
