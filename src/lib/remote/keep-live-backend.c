#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-transaction-private.h"
#include "model/keep-room-private.h"
#include "remote/keep-live-private.h"
#include "rpc/keep-rpc-client.h"
#include "storage/file/keep-folder-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "json/keep-json-private.h"

/* The server may save between our reading its database and its naming the version. */
#define MOST_ATTEMPTS 100
#define ATTEMPT_MICROSECONDS 50000

G_DECLARE_FINAL_TYPE (KeepLiveBackend, keep_live_backend, KEEP, LIVE_BACKEND, GObject)

struct _KeepLiveBackend
{
  GObject parent_instance;

  char *path;
  GMutex lock; /* for the link and the mirror: a save may overtake a load that follows the game */
  KeepRpcClient *link;
  KeepRoom *mirror;
  KeepProfile *profile; /* that the mirror was last given */
  guint64 lineage;
  guint64 version;

  GMutex unseen_lock; /* never held while we wait */
  KeepDirtyRegion unseen;
};

static void
on_mirror_changed (KeepLiveBackend *self, const KeepDirtyRegion *changes)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->unseen_lock);

  self->unseen.tiles = keep_rect_union (self->unseen.tiles, changes->tiles);
  self->unseen.records = keep_rect_union (self->unseen.records, changes->records);
  self->unseen.kinds |= changes->kinds;
  self->unseen.header |= changes->header;
}

static gboolean
apply (KeepRoom *mirror, KeepJson json, GError **error)
{
  g_autoptr (KeepChangeSet) changes = keep_change_set_parse (json, error);
  g_autoptr (KeepTransaction) transaction =
      changes != NULL ? keep_transaction_new (mirror, "", error) : NULL;

  if (transaction == NULL || !keep_transaction_replay (transaction, changes, error))
    return FALSE;
  keep_change_set_free (keep_transaction_commit (transaction));
  return TRUE;
}

/* For a room of which the server has sent everything. */
static KeepRoom *
start_from_nothing (KeepJson changes, KeepProfile *profile, GError **error)
{
  g_autoptr (KeepRoom) room = keep_room_new_blank (profile);
  g_autoptr (KeepSource) source = apply (room, changes, error)
                                      ? keep_memory_source_new_from_snapshot (room->snapshot, error)
                                      : NULL;

  return source != NULL ? keep_room_new_for_source (source, profile) : NULL;
}

/* Of a database it sends only what is unsaved, and we read a copy of the rest. */
static KeepRoom *
start_from_database (KeepStoreState *place, KeepProfile *profile, KeepJson answer, GError **error)
{
  g_autoptr (GBytes) image = keep_database_read_image (place->path, NULL, error);
  g_autoptr (KeepSource) source =
      image != NULL ? keep_database_open (keep_connection_open_image (image, place->path, error),
                                          profile, place->cache_size, error)
                    : NULL;
  g_autoptr (KeepRoom) room = source != NULL ? keep_room_new_for_source (source, profile) : NULL;
  gint64 root = 0;

  keep_json_get_int (keep_json_member (answer, "root"), &root);
  if (room != NULL && keep_source_get_identity (source).revision != (guint64) root)
    keep_set_database_changed (error, place->path);
  else if (room != NULL && apply (room, keep_json_member (answer, "changes"), error))
    return g_steal_pointer (&room);
  return NULL;
}

/* The handles and the header are those of the server's layout, whatever the profile has come to say
 * since the server read it. */
static KeepRoom *
start_from_answer (KeepStoreState *place, KeepJson answer, GError **error)
{
  g_autofree char *layout = keep_json_dup_string (keep_json_member (answer, "layout"));
  g_autoptr (KeepProfile) profile = NULL;

  if (place->room != NULL)
    {
      keep_set_error (error, KEEP_ERROR_NOT_FOUND,
                      _ ("The file holds only one room, so “#%s” names nothing"), place->room);
      return NULL;
    }
  profile =
      layout == NULL || (g_str_equal (layout, keep_profile_get_layout_text (place->profile)) &&
                         keep_profile_get_layout_origin (place->profile) != KEEP_LAYOUT_GUESSED)
          ? g_object_ref (place->profile)
          : keep_profile_new_with_layout (place->profile, layout, KEEP_LAYOUT_SAVED, error);
  if (profile == NULL)
    return NULL;
  return keep_json_member (answer, "root").text != NULL
             ? start_from_database (place, profile, answer, error)
             : start_from_nothing (keep_json_member (answer, "changes"), profile, error);
}

static gboolean
start_mirror (KeepLiveBackend *self, KeepStoreState *place, KeepProgress *progress, GError **error)
{
  g_autofree char *name = g_filename_display_basename (self->path);
  g_autofree char *params = keep_json_format ("{'file':%s}", name);

  for (int attempt = 1; self->mirror == NULL; attempt++)
    {
      g_autofree char *text =
          keep_rpc_client_call (self->link, "live.open", params, progress, error);
      g_autoptr (GError) fault = NULL;

      if (text == NULL)
        return FALSE;
      self->mirror = start_from_answer (place, keep_json_wrap (text), &fault);
      if (fault != NULL &&
          (!g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_CHANGED) || attempt == MOST_ATTEMPTS))
        {
          g_propagate_error (error, g_steal_pointer (&fault));
          return FALSE;
        }
      g_usleep (fault != NULL ? ATTEMPT_MICROSECONDS : 0);
    }
  self->profile = g_object_ref (place->profile);
  g_signal_connect_swapped (self->mirror, "changed", G_CALLBACK (on_mirror_changed), self);
  return TRUE;
}

/* A mirror that has missed a change is of no more use. */
static gboolean
catch_up (KeepLiveBackend *self, KeepProgress *progress, GError **error)
{
  g_autofree char *text = keep_rpc_client_call (self->link, "live.changes", "{}", progress, error);

  if (text == NULL || g_str_equal (text, "null"))
    return text != NULL;
  self->version++;
  if (apply (self->mirror, keep_json_wrap (text), error))
    return TRUE;
  g_clear_pointer (&self->link, keep_rpc_client_free);
  return FALSE;
}

static KeepSource *
open_room (KeepBackend *backend, KeepStoreState *place, KeepProgress *progress, GError **error)
{
  KeepLiveBackend *self = KEEP_LIVE_BACKEND (backend);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->link == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CLOSED, _ ("The server has gone away"));
  /* Also right after the start, which takes long enough for the game to have moved on. */
  if (self->link == NULL ||
      (self->mirror == NULL && !start_mirror (self, place, progress, error)) ||
      !catch_up (self, progress, error))
    return NULL;
  if (g_set_object (&self->profile, place->profile))
    keep_room_set_profile (self->mirror, place->profile);
  place->version = (KeepFingerprint){ TRUE, { self->lineage, self->version } };
  place->known = (KeepReplaceOptions){ 0 };
  return keep_live_source_new (self->mirror->snapshot, self->lineage);
}

/* Where the server is gone, the room's changes can be merged with the file, as after any other
 * writer. */
static KeepSource *
commit (KeepBackend *backend,
        KeepStoreState *place,
        KeepSnapshot *snapshot,
        KeepProgress *progress,
        GError **error)
{
  KeepLiveBackend *self = KEEP_LIVE_BACKEND (backend);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (KeepChangeSet) unsaved = keep_snapshot_dup_unsaved (snapshot);
  g_autofree char *changes = keep_change_set_dup_text (unsaved);
  g_autoptr (GError) fault = NULL;
  g_autofree char *params = NULL;
  g_autofree char *answer = NULL;

  if (self->link != NULL && keep_source_get_identity (snapshot->source).lineage == self->lineage)
    {
      params = keep_json_format (
          "{'changes':%j,'sameHandles':%b,'backup':%b,'migration':%b}", keep_json_wrap (changes),
          keep_source_shares_handles (snapshot->source, unsaved),
          (place->known.causes & (KEEP_CAUSE_RESTORE | KEEP_CAUSE_MIGRATION)) != 0,
          (place->known.causes & KEEP_CAUSE_MIGRATION) != 0);
      answer = keep_rpc_client_call (self->link, "live.apply", params, progress, &fault);
    }
  place->known = (KeepReplaceOptions){ 0 };
  if (answer != NULL)
    return keep_live_source_new (snapshot, self->lineage);
  if (g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_CLOSED))
    keep_set_error (error, KEEP_ERROR_UNCONFIRMED,
                    _ ("The server went away before it confirmed the change, which it may or may "
                       "not have made"));
  else if (fault == NULL || g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_NOT_FOUND))
    keep_set_error (error, KEEP_ERROR_CHANGED,
                    _ ("The server has let go of the room, so nothing was changed"));
  else if (g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("The wait was cancelled, but the server may still make the change"));
  else
    g_propagate_error (error, g_steal_pointer (&fault));
  return NULL;
}

static gboolean
attach (KeepBackend *backend, const char *path, gboolean is_new)
{
  KeepLiveBackend *self = KEEP_LIVE_BACKEND (backend);
  g_autofree char *folder = g_path_get_dirname (path);

  self->path = g_strdup (path);
  self->link = keep_rpc_client_new (folder, NULL);
  return self->link != NULL;
}

/* What has changed in the mirror since this was last asked. */
static KeepDirtyRegion
get_changes (KeepBackend *backend, KeepSource *since, KeepSource *until)
{
  KeepLiveBackend *self = KEEP_LIVE_BACKEND (backend);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->unseen_lock);
  KeepDirtyRegion changes = self->unseen;

  self->unseen = (KeepDirtyRegion){ 0 };
  return changes;
}

static void
list_watched_files (const char *path, GStrvBuilder *files)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *socket = keep_rpc_client_locate_socket (folder);

  g_strv_builder_add (files, socket);
}

static gboolean
call_for_room (KeepBackend *backend, const char *method, const char *id)
{
  g_autofree char *params = keep_json_format ("{'room':%s}", id);
  g_autofree char *result =
      keep_rpc_client_call (KEEP_LIVE_BACKEND (backend)->link, method, params, NULL, NULL);

  return result != NULL;
}

static gboolean
holds_room (KeepBackend *backend, const char *id)
{
  return call_for_room (backend, "room.get", id);
}

static void
offer_room (KeepBackend *backend, const char *id)
{
  call_for_room (backend, "room.load", id);
}

static void
backend_iface_init (KeepBackendInterface *iface)
{
  iface->capabilities = KEEP_CAPABILITY_LIVE | KEEP_CAPABILITY_INCREMENTAL;
  iface->is_proxy = TRUE;
  iface->attach = attach;
  iface->get_changes = get_changes;
  iface->list_watched_files = list_watched_files;
  iface->holds_room = holds_room;
  iface->offer_room = offer_room;
  iface->open = open_room;
  iface->commit = commit;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (KeepLiveBackend,
                               keep_live_backend,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (KEEP_TYPE_BACKEND, backend_iface_init))

static void
keep_live_backend_finalize (GObject *object)
{
  KeepLiveBackend *self = KEEP_LIVE_BACKEND (object);

  g_clear_pointer (&self->link, keep_rpc_client_free);
  g_clear_object (&self->mirror);
  g_clear_object (&self->profile);
  g_mutex_clear (&self->lock);
  g_mutex_clear (&self->unseen_lock);
  g_free (self->path);
  G_OBJECT_CLASS (keep_live_backend_parent_class)->finalize (object);
}

static void
keep_live_backend_class_init (KeepLiveBackendClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_live_backend_finalize;
}

static void
keep_live_backend_init (KeepLiveBackend *self)
{
  g_mutex_init (&self->lock);
  g_mutex_init (&self->unseen_lock);
  self->lineage = (guint64) g_random_int () << 32 | g_random_int () | 1;
}
