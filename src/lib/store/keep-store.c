#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "database/keep-database-private.h"
#include "model/keep-room-private.h"
#include "model/keep-stamp-private.h"
#include "store/keep-backend-private.h"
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
};

G_DEFINE_FINAL_TYPE (KeepStore, keep_store, G_TYPE_OBJECT)

/* One save. It is begun and concluded on the room's thread, and run on any. */
typedef struct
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
} Save;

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

/**
 * keep_store_load:
 * @profile: (nullable): %NULL for the one that governs the file's folder
 * @progress: (nullable):
 *
 * Reads the room, and changes nothing on disk. A database is read as its parts are needed, so any
 * later read can find it damaged, or changed by another program.
 *
 * Returns: (transfer full): the room. A fault's message names the file and the place.
 */
KeepRoom *
keep_store_load (KeepStore *self, KeepProfile *profile, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepBackend) backend = new_backend (keep_storage_from_file (self->place.path));
  g_autoptr (KeepSource) source =
      KEEP_BACKEND_GET_IFACE (backend)->open (backend, &self->place, progress, error);
  g_autoptr (KeepProfile) found = NULL;

  if (source == NULL)
    return NULL;
  g_set_object (&self->backend, backend);
  found = profile == NULL ? keep_profile_load_for (self->place.path) : NULL;
  return keep_room_new_for_source (source, profile != NULL ? profile : found);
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

static Save *
begin_save (KeepRoom *room, KeepSaveMode mode, KeepProgress *progress)
{
  Save *save = g_new0 (Save, 1);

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

static void
free_save (Save *save)
{
  g_clear_object (&save->source);
  g_clear_pointer (&save->stamped_header, g_ref_string_release);
  g_ref_string_release (save->last_header);
  keep_snapshot_unref (save->snapshot);
  g_clear_object (&save->progress);
  g_object_unref (save->room);
  g_free (save);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Save, free_save)

/* Rooms without our stamp are another game's, whose generator may differ from ours. */
static gboolean
has_foreign_neighbours (KeepStore *self, const Save *save)
{
  g_autofree char *folder = g_path_get_dirname (self->place.path);
  g_auto (GStrv) paths = keep_list_room_files (folder, NULL);

  for (gsize i = 0;
       paths != NULL && paths[i] != NULL && keep_progress_report (save->progress, 0, NULL); i++)
    {
      g_autoptr (KeepStore) store = keep_store_new (paths[i]);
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
read_what_is_replaced (KeepStore *self, const Save *save, GError **error)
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
prepare_copy (KeepStore *self, const Save *save, GError **error)
{
  g_clear_object (&self->backend);
  self->backend = new_backend (keep_storage_from_name (self->place.path));
  self->place = (KeepPlace){ self->place.path, .cache_size = self->place.cache_size };
  if (save->mode == KEEP_SAVE_REPLACE && g_file_test (self->place.path, G_FILE_TEST_EXISTS))
    return read_what_is_replaced (self, save, error);
  return keep_check_new_room_path (self->place.path, error);
}

static gboolean
run_save (KeepStore *self, Save *save, GError **error)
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
  save->stamped_header = keep_stamp_header (save->snapshot, save->last_header, &options);
  stamped = keep_snapshot_copy (save->snapshot);
  keep_snapshot_set_header (stamped, save->stamped_header);
  if (self->backend == NULL)
    self->backend = new_backend (keep_storage_from_file (self->place.path));
  self->place.known.retention = keep_retention_read (stamped->profile);
  self->place.known.shelf = MAX (self->place.known.shelf, save->shelf);
  self->place.known.needs_backup = save->needs_backup;
  save->source = KEEP_BACKEND_GET_IFACE (self->backend)
                     ->commit (self->backend, &self->place, stamped, save->progress, error);
  return save->source != NULL;
}

static gboolean
conclude_save (Save *save)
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
  g_autoptr (Save) save = begin_save (room, mode, progress);

  return run_save (self, save, error) && conclude_save (save);
}

static void
save_in_thread (GTask *task, gpointer self, gpointer save, GCancellable *cancellable)
{
  GError *error = NULL;

  if (run_save (self, save, &error))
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

  g_task_set_task_data (task, begin_save (room, mode, progress), (GDestroyNotify) free_save);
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
         conclude_save (g_task_get_task_data (G_TASK (result)));
}
