#include "config.h"

#include "model/keep-room-private.h"
#include "remote/keep-live-private.h"
#include "storage/backup/keep-version-note-private.h"
#include "storage/keep-backend-private.h"
#include "storage/keep-store-private.h"
#include "storage/sqlite/keep-database-private.h"

/**
 * KeepStore:
 *
 * A room's file. It does one load or save at a time, on any thread.
 */
G_DEFINE_FINAL_TYPE (KeepStore, keep_store, G_TYPE_OBJECT)

static void
keep_store_finalize (GObject *object)
{
  KeepStore *self = KEEP_STORE (object);

  g_clear_object (&self->backend);
  g_free (self->place.path);
  g_free (self->place.room);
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
 * @path: (type filename): a room's file, which need not exist. `FILE#ID` names one room of a file
 * with many.
 *
 * Returns: (transfer full): a store that has not touched the file yet
 */
KeepStore *
keep_store_new (const char *path)
{
  KeepStore *self = g_object_new (KEEP_TYPE_STORE, NULL);

  self->place.path = keep_path_split_room (path, &self->place.room);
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

  successor->place.room = g_strdup (self->place.room);
  successor->place.takes_any = self->place.takes_any;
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

/**
 * keep_store_set_takes_any:
 *
 * From the next load on, any sound JSON opens: by a guess of its layout where the profile has none
 * for it, or else as a plain tree. keep_profile_get_layout_origin() of the snapshot's profile says
 * which.
 */
void
keep_store_set_takes_any (KeepStore *self, gboolean takes_any)
{
  self->place.takes_any = takes_any;
}

/**
 * keep_store_set_pinned:
 *
 * From the next load on, a database stays readable as it was loaded, whatever other programs save,
 * until this store saves or is gone. When one of them has waited a second, it is copied into
 * memory. This suits a short job that only reads.
 */
void
keep_store_set_pinned (KeepStore *self, gboolean is_pinned)
{
  self->place.is_pinned = is_pinned;
}

KeepBackend *
keep_backend_new (KeepStorage storage)
{
  return storage == KEEP_STORAGE_SQLITE ? keep_sqlite_backend_new ()
                                        : keep_json_backend_new (storage);
}

/* Repair and drafts set what it knows, since their room did not come from a load. */
KeepStoreState *
keep_store_get_state (KeepStore *self)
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
    source = try_backend (self, keep_backend_new (keep_storage_from_file (self->place.path)),
                          progress, &fault);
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
 * Returns: (transfer full): the room. A fault's message names the file and the place, and
 *   keep_judge_load() says what it means.
 */
KeepRoom *
keep_store_load (KeepStore *self, KeepProfile *profile, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepProfile) found =
      profile != NULL ? g_object_ref (profile) : keep_profile_load_for (self->place.path);
  g_autoptr (KeepSource) source = NULL;
  KeepRoom *room;

  self->place.profile = found;
  source = open_source (self, progress, error);
  self->place.profile = NULL;
  room = source != NULL ? keep_room_new_for_source (source, found) : NULL;
  if (room != NULL)
    keep_recall_version (self->place.path, room);
  return room;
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

  if (keep_storage_from_file (self->place.path) != KEEP_STORAGE_SQLITE)
    return TRUE;
  image = keep_read_room_bytes (self->place.path, NULL, error);
  return image != NULL && keep_database_verify (image, self->place.path, progress, error);
}
