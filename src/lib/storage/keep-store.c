#include "config.h"

#include "base/keep-object-private.h"
#include "model/keep-room-private.h"
#include "storage/backup/keep-version-note-private.h"
#include "storage/journal/keep-journal-entry.h"
#include "storage/keep-backend-private.h"
#include "storage/keep-copy-internal.h"
#include "storage/keep-store-private.h"
#include "storage/keep-stored-source-private.h"

/**
 * KeepStore:
 *
 * Loads and saves one room, wherever that is kept: in a JSON file, in an SQLite database, or by a
 * running server. It does one load or save at a time, on any thread.
 */
G_DEFINE_ABSTRACT_TYPE (KeepStore, keep_store, G_TYPE_OBJECT)

static void
keep_store_finalize (GObject *object)
{
  KeepStore *self = KEEP_STORE (object);

  g_clear_object (&self->backend);
  g_mutex_clear (&self->backend_lock);
  g_weak_ref_clear (&self->source);
  g_clear_error (&self->journal_error);
  g_free (self->author);
  g_free (self->state.path);
  g_free (self->state.room);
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
  g_mutex_init (&self->backend_lock);
}

/**
 * keep_store_new:
 * @path: (type filename): a room's file, which need not exist, or an address that a catalog has
 *   listed. `FILE#ID` names one room of a file with many.
 *
 * Makes a store for one room. Nothing is read or written yet.
 *
 * Returns: (transfer full): the store
 */
KeepStore *
keep_store_new (const char *path)
{
  KeepStore *self;

  g_return_val_if_fail (path != NULL, NULL);

  self = keep_object_new (KEEP_TYPE_STORE);
  self->state.path = keep_path_split_room (path, &self->state.room);
  self->state.cache_size = KEEP_USUAL_CACHE_SIZE;
  return self;
}

/* A server's own store, for a room whose lease it holds. It never goes through a server. */
KeepStore *
keep_store_new_hosted (const char *path)
{
  KeepStore *self = keep_store_new (path);

  self->is_hosted = TRUE;
  return self;
}

/* A store to read the same room again. It keeps any connection to a server. */
KeepStore *
keep_store_new_successor (KeepStore *self)
{
  KeepStore *successor = keep_store_new (self->state.path);

  successor->state.room = g_strdup (self->state.room);
  successor->author = g_strdup (self->author);
  successor->state.takes_any = self->state.takes_any;
  successor->state.cache_size = self->state.cache_size;
  successor->backend = keep_backend_is_proxy (self->backend) ? g_object_ref (self->backend) : NULL;
  return successor;
}

/* The one that it last loaded or saved with. Before that, a new one for the room as it is stored.
 */
KeepBackend *
keep_store_dup_backend (KeepStore *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->backend_lock);

  return self->backend != NULL ? g_object_ref (self->backend)
                               : keep_backend_find (self->state.path, FALSE);
}

void
keep_store_set_backend (KeepStore *self, KeepBackend *backend)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->backend_lock);

  g_set_object (&self->backend, backend);
}

/**
 * keep_store_has_capability:
 * @self: a store
 * @capability: what to ask for
 *
 * Says what the store can do. Only a load finds out whether a server holds the room, so no store is
 * live before its first.
 *
 * Returns: whether it has all of @capability
 *
 * Since: 0.2
 */
gboolean
keep_store_has_capability (KeepStore *self, KeepCapabilities capability)
{
  g_autoptr (KeepBackend) backend = NULL;

  g_return_val_if_fail (KEEP_IS_STORE (self), FALSE);

  backend = keep_store_dup_backend (self);
  return (KEEP_BACKEND_GET_IFACE (backend)->capabilities & capability) == capability;
}

/* At least what differs between two sources of its room. @until is the one that it last loaded. */
KeepDirtyRegion
keep_store_get_changes (KeepStore *self, KeepSource *since, KeepSource *until)
{
  const KeepBackendInterface *iface = KEEP_BACKEND_GET_IFACE (self->backend);

  if (iface->get_changes != NULL && keep_source_has_lineage_of (since, until))
    return iface->get_changes (self->backend, since, until);
  return (KeepDirtyRegion){ KEEP_RECT_EVERYWHERE, KEEP_RECT_EVERYWHERE, KEEP_ALL_KINDS, TRUE };
}

/**
 * keep_store_set_cache_size:
 * @self: a store
 * @bytes: the limit; 64 MiB unless set
 *
 * Sets how much of a database stays in memory once it was read, from the next load on.
 */
void
keep_store_set_cache_size (KeepStore *self, gsize bytes)
{
  g_return_if_fail (KEEP_IS_STORE (self));

  self->state.cache_size = bytes;
}

/**
 * keep_store_set_takes_any:
 * @self: a store
 * @takes_any: %FALSE, the default, to refuse JSON that has no known layout
 *
 * From the next load on, any sound JSON opens: by a guess of its layout where the profile has none
 * for it, or else as a plain tree.
 *
 * Since: 0.2
 */
void
keep_store_set_takes_any (KeepStore *self, gboolean takes_any)
{
  g_return_if_fail (KEEP_IS_STORE (self));

  self->state.takes_any = takes_any;
}

/**
 * keep_store_set_author:
 * @self: a store
 * @author: (nullable): a name of up to 256 bytes; %NULL, the default, for the login name
 *
 * Says whom the room's journal names for the changes that this store saves.
 *
 * Returns: whether that is a name which a journal can hold
 *
 * Since: 0.2
 */
gboolean
keep_store_set_author (KeepStore *self, const char *author, GError **error)
{
  g_return_val_if_fail (KEEP_IS_STORE (self), FALSE);

  if (author != NULL && !keep_author_require_valid (author, error))
    return FALSE;
  g_free (self->author);
  self->author = g_strdup (author);
  return TRUE;
}

/* Why the last save, which succeeded all the same, could not write the journal; mostly NULL. */
GError *
keep_store_steal_journal_error (KeepStore *self)
{
  return g_steal_pointer (&self->journal_error);
}

/* After a load or a save. */
void
keep_store_remember (KeepStore *self, KeepSource *source)
{
  g_weak_ref_set (&self->source, source);
  self->seen_at = keep_journal_now ();
}

/* From the next load on, a database stays readable as it was loaded, whatever other programs save,
 * until this store saves or is gone. When one of them has waited a second, it is copied into
 * memory. This suits a short job that only reads. */
void
keep_store_set_pinned (KeepStore *self, gboolean is_pinned)
{
  self->state.is_pinned = is_pinned;
}

/* Repair and drafts use this to say which file a save replaces, since their room did not come from
 * a load. */
KeepStoreState *
keep_store_get_state (KeepStore *self)
{
  return &self->state;
}

/**
 * keep_store_get_path:
 * @self: a store
 *
 * Says where the room is stored.
 *
 * Returns: (type filename): the path that the store was made with, without any `#ID`
 */
const char *
keep_store_get_path (KeepStore *self)
{
  g_return_val_if_fail (KEEP_IS_STORE (self), NULL);

  return self->state.path;
}

/* The backends that a store tries, in order. */
typedef enum
{
  TURN_KNOWN_PROXY,  /* to the server that it last loaded from */
  TURN_NEW_PROXY,    /* to one that has started since */
  TURN_LINKED_PROXY, /* to one in the folder that a symbolic link leads to */
  TURN_STORED,
} Turn;

/* One way to read the room through a backend. Returns NULL for a failure. */
typedef gpointer (*ReadFunc) (KeepBackend *backend,
                              KeepStoreState *state,
                              KeepProgress *progress,
                              GError **error);

/* NULL if there is no backend to try in this turn. */
static KeepBackend *
dup_candidate (KeepStore *self, Turn turn)
{
  const char *path = self->state.path;
  g_autofree char *target = NULL;

  if (turn == TURN_STORED)
    return keep_backend_find (path, FALSE);
  if (self->is_hosted)
    return NULL;
  if (turn == TURN_KNOWN_PROXY)
    return keep_backend_is_proxy (self->backend) ? g_object_ref (self->backend) : NULL;
  if (turn == TURN_NEW_PROXY)
    return keep_backend_find_proxy (path);
  if (g_file_test (path, G_FILE_TEST_IS_SYMLINK))
    target = realpath (path, NULL);
  return target != NULL ? keep_backend_find_proxy (target) : NULL;
}

static gboolean
means_not_held (const GError *error)
{
  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CLOSED) ||
         g_error_matches (error, KEEP_ERROR, KEEP_ERROR_NOT_FOUND);
}

/* Reads the room from the server that holds it, or else from where it is stored. */
static gpointer
read_room (
    KeepStore *self, ReadFunc read, KeepProfile *profile, KeepProgress *progress, GError **error)
{
  gpointer result = NULL;

  self->state.profile = profile;
  for (Turn turn = 0; result == NULL; turn++)
    {
      g_autoptr (KeepBackend) backend = dup_candidate (self, turn);
      g_autoptr (GError) fault = NULL;

      if (backend == NULL)
        continue;
      result = read (backend, &self->state, progress, &fault);
      if (result != NULL)
        keep_store_set_backend (self, backend);
      else if (turn == TURN_STORED || !means_not_held (fault))
        {
          g_propagate_error (error, g_steal_pointer (&fault));
          break;
        }
    }
  self->state.profile = NULL;
  return result;
}

static gpointer
open_source (KeepBackend *backend, KeepStoreState *state, KeepProgress *progress, GError **error)
{
  return KEEP_BACKEND_GET_IFACE (backend)->open (backend, state, progress, error);
}

static gpointer
dup_backup (KeepBackend *backend, KeepStoreState *state, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepProfile) profile = NULL;
  g_autoptr (KeepSource) source = NULL;
  g_autoptr (KeepRoom) room = NULL;

  if (KEEP_BACKEND_GET_IFACE (backend)->dup_backup != NULL)
    return KEEP_BACKEND_GET_IFACE (backend)->dup_backup (backend, state, progress, error);
  profile = keep_profile_load_for (state->path);
  state->profile = profile;
  source = open_source (backend, state, progress, error);
  if (source == NULL)
    return NULL;
  room = keep_room_new_for_source (source, state->profile);
  return keep_snapshot_dup_backup_bytes (room->snapshot, state->path, progress, error);
}

/* The content of a room file that holds the room at @path as it is now, which may be damaged.
 * Unless it is wanted @as_stored, that includes what a running server has not saved yet. */
GBytes *
keep_dup_current_content (const char *path,
                          gboolean as_stored,
                          KeepProgress *progress,
                          GError **error)
{
  g_autoptr (KeepStore) self = as_stored ? keep_store_new_hosted (path) : keep_store_new (path);

  return read_room (self, dup_backup, NULL, progress, error);
}

/* The id that a server knows @room by. In a game's own layout, an “id” may mean anything. */
char *
keep_room_dup_served_id (KeepRoom *room, const char *path)
{
  char *id = room->snapshot->game_text == NULL ? keep_snapshot_dup_id (room->snapshot) : NULL;

  return id != NULL ? id : keep_path_dup_room_id (path);
}

/* Whether a running server holds the room. Unlike a load, this never reads the room's file.
 * @profile may be NULL. */
gboolean
keep_room_is_served (const char *path, KeepProfile *profile)
{
  g_autoptr (KeepStore) self = keep_store_new (path);
  g_autoptr (KeepProfile) builtin = profile == NULL ? keep_profile_new_builtin () : NULL;
  g_autoptr (KeepSource) source = NULL;

  self->state.profile = profile != NULL ? profile : builtin;
  for (Turn turn = 0; turn < TURN_STORED && source == NULL; turn++)
    {
      g_autoptr (KeepBackend) proxy = dup_candidate (self, turn);

      if (proxy != NULL)
        source = open_source (proxy, &self->state, NULL, NULL);
    }
  return source != NULL;
}

/**
 * keep_store_load:
 * @self: a store
 * @profile: (nullable): %NULL for the one that governs the file's folder
 * @progress: (nullable): to follow and cancel the work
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
  g_autoptr (KeepProfile) found = NULL;
  g_autoptr (KeepSource) source = NULL;
  KeepRoom *room;

  g_return_val_if_fail (KEEP_IS_STORE (self), NULL);

  found = profile != NULL ? g_object_ref (profile) : keep_profile_load_for (self->state.path);
  source = read_room (self, open_source, found, progress, error);
  room = source != NULL ? keep_room_new_for_source (source, found) : NULL;
  if (room == NULL)
    return NULL;
  self->load = room->load = room->identity;
  keep_store_remember (self, source);
  keep_recall_version (self->state.path, room);
  return room;
}

/**
 * keep_store_verify:
 * @self: a store
 * @progress: (nullable): to follow and cancel the work
 *
 * Reads and checks all that a load leaves unread. Any thread may do this, even during a save.
 *
 * Returns: whether that is sound
 */
gboolean
keep_store_verify (KeepStore *self, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepBackend) backend = NULL;
  const KeepBackendInterface *iface;

  g_return_val_if_fail (KEEP_IS_STORE (self), FALSE);

  backend = keep_store_dup_backend (self);
  iface = KEEP_BACKEND_GET_IFACE (backend);
  return iface->verify == NULL || iface->verify (backend, self->state.path, progress, error);
}
