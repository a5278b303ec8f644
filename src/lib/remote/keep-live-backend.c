#include "config.h"

#include "base/keep-error-private.h"
#include "model/keep-snapshot-private.h"
#include "remote/keep-live-backend-private.h"
#include "remote/keep-live-source-private.h"
#include "remote/keep-mirror-private.h"
#include "rpc/keep-rpc-client-private.h"
#include "json/keep-json-private.h"

/* The revisions that a commit gives are counted from here. They are none of the mirror's, since the
 * server has made their changes in a room that may have changed otherwise too. */
#define FIRST_SENT_REVISION (G_GUINT64_CONSTANT (1) << 62)

G_DECLARE_FINAL_TYPE (KeepLiveBackend, keep_live_backend, KEEP, LIVE_BACKEND, GObject)

struct _KeepLiveBackend
{
  GObject parent_instance;

  KeepRpcClient *client;
  guint64 lineage;
  GMutex lock; /* for the rest: a save may begin while a load that follows the game still runs */
  KeepMirror *mirror;
  guint64 n_commits;
};

static KeepSource *
open_room (KeepBackend *backend, KeepStoreState *state, KeepProgress *progress, GError **error)
{
  KeepLiveBackend *self = KEEP_LIVE_BACKEND (backend);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GCancellable *cancellable =
      progress != NULL ? G_CANCELLABLE (progress) : g_cancellable_get_current ();
  KeepSourceIdentity identity = { self->lineage };

  /* A file with many rooms is never served. */
  if (state->room != NULL)
    {
      keep_set_error (error, KEEP_ERROR_NOT_FOUND,
                      _ ("The file holds only one room, so “#%s” names nothing"), state->room);
      return NULL;
    }
  if (!keep_mirror_update (self->mirror, state, cancellable, error))
    return NULL;
  identity.revision = keep_mirror_get_revision (self->mirror);
  state->version = (KeepFingerprint){ TRUE, { identity.lineage, identity.revision } };
  state->known = (KeepReplaceOptions){ 0 };
  return keep_live_source_new (keep_mirror_get_snapshot (self->mirror), identity);
}

static KeepRpcCall *
send_changes (KeepLiveBackend *self,
              const KeepStoreState *state,
              KeepSnapshot *snapshot,
              KeepProgress *progress,
              GError **error)
{
  g_autoptr (KeepChangeSet) unsaved = keep_snapshot_dup_unsaved (snapshot);
  g_autofree char *changes = keep_change_set_dup_text (unsaved);
  g_autoptr (GString) params = g_string_new ("{\"changes\":");

  g_string_append (params, changes);
  keep_json_append (params, ",'by':%s,'operation':%d,'sameHandles':%b,'backup':%b,'migration':%b}",
                    state->author.name, (int) state->author.operation,
                    keep_source_shares_handles (snapshot->source, unsaved),
                    (state->known.causes & (KEEP_CAUSE_RESTORE | KEEP_CAUSE_MIGRATION)) != 0,
                    (state->known.causes & KEEP_CAUSE_MIGRATION) != 0);
  return keep_rpc_client_send (self->client, "live.apply", params->str, G_CANCELLABLE (progress),
                               error);
}

/* With %KEEP_ERROR_CHANGED, the caller merges its changes with the file, as after any other writer.
 * That is safe only if the server has surely not made them. */
static void
explain_failed_commit (const GError *fault, gboolean was_sent, GError **error)
{
  gboolean is_gone = g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_CLOSED);

  if (is_gone && was_sent)
    keep_set_error (error, KEEP_ERROR_UNCONFIRMED,
                    _ ("The server went away before it confirmed the change, which it may or may "
                       "not have made"));
  else if (is_gone || fault == NULL || g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_NOT_FOUND))
    keep_set_error (error, KEEP_ERROR_CHANGED,
                    _ ("The server has let go of the room, so nothing was changed"));
  else if (was_sent && g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("The wait was cancelled, but the server may still make the change"));
  else
    g_propagate_error (error, g_error_copy (fault));
}

static KeepSource *
commit_room (KeepBackend *backend,
             KeepStoreState *state,
             KeepSnapshot *snapshot,
             KeepProgress *progress,
             GError **error)
{
  KeepLiveBackend *self = KEEP_LIVE_BACKEND (backend);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (KeepRpcCall) call = NULL;
  g_autoptr (GError) fault = NULL;
  KeepJson result;

  if (keep_source_get_identity (snapshot->source).lineage == self->lineage)
    call = send_changes (self, state, snapshot, progress, &fault);
  state->known = (KeepReplaceOptions){ 0 };
  if (call == NULL ||
      !keep_rpc_call_wait (call, G_MAXINT64, G_CANCELLABLE (progress), &result, &fault))
    {
      explain_failed_commit (fault, call != NULL, error);
      return NULL;
    }
  self->n_commits++;
  return keep_live_source_new (
      snapshot, (KeepSourceIdentity){ self->lineage, FIRST_SENT_REVISION + self->n_commits });
}

/* On the client's thread, which may outlive the backend: a source keeps the connection open. */
static void
on_notification (const char *method, gpointer weak_ref)
{
  g_autoptr (KeepBackend) backend = g_weak_ref_get (weak_ref);

  if (backend != NULL)
    keep_backend_emit_changed (backend);
}

static void
free_weak_ref (gpointer weak_ref)
{
  g_weak_ref_clear (weak_ref);
  g_free (weak_ref);
}

static gboolean
attach_to_server (KeepBackend *backend, const char *path, gboolean is_new)
{
  KeepLiveBackend *self = KEEP_LIVE_BACKEND (backend);
  g_autofree char *folder = g_path_get_dirname (path);
  GWeakRef *weak_ref;

  self->client = keep_rpc_client_new (folder, NULL);
  if (self->client == NULL)
    return FALSE;
  self->mirror = keep_mirror_new (self->client, path);
  weak_ref = g_new (GWeakRef, 1);
  g_weak_ref_init (weak_ref, self);
  keep_rpc_client_set_notify_func (self->client, on_notification, weak_ref, free_weak_ref);
  return TRUE;
}

static KeepDirtyRegion
get_changes (KeepBackend *backend, KeepSource *since, KeepSource *until)
{
  KeepDirtyRegion changes = { KEEP_RECT_EVERYWHERE, KEEP_RECT_EVERYWHERE, KEEP_ALL_KINDS, TRUE };

  keep_mirror_find_changes (KEEP_LIVE_BACKEND (backend)->mirror,
                            keep_source_get_identity (since).revision,
                            keep_source_get_identity (until).revision, &changes);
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
  g_autofree char *result = keep_rpc_client_call (KEEP_LIVE_BACKEND (backend)->client, method,
                                                  params, g_cancellable_get_current (), NULL);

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
request_save (KeepBackend *backend, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *params = keep_json_format ("{'file':%s}", name);

  g_free (keep_rpc_client_call (KEEP_LIVE_BACKEND (backend)->client, "live.save", params,
                                g_cancellable_get_current (), NULL));
}

static GStrv
list_held (KeepBackend *backend)
{
  g_autofree char *result = keep_rpc_client_call (KEEP_LIVE_BACKEND (backend)->client, "live.files",
                                                  "{}", g_cancellable_get_current (), NULL);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (KeepJsonIter iter = keep_json_iter (keep_json_wrap (result)); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_text (iter.value);

      g_strv_builder_add (names, name);
    }
  return g_strv_builder_end (names);
}

static void
backend_iface_init (KeepBackendInterface *iface)
{
  iface->capabilities = KEEP_CAPABILITY_LIVE | KEEP_CAPABILITY_LAZY | KEEP_CAPABILITY_INCREMENTAL;
  iface->is_proxy = TRUE;
  iface->attach = attach_to_server;
  iface->get_changes = get_changes;
  iface->list_watched_files = list_watched_files;
  iface->holds_room = holds_room;
  iface->offer_room = offer_room;
  iface->list_held = list_held;
  iface->request_save = request_save;
  iface->open = open_room;
  iface->commit = commit_room;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (KeepLiveBackend,
                               keep_live_backend,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (KEEP_TYPE_BACKEND, backend_iface_init))

static void
keep_live_backend_finalize (GObject *object)
{
  KeepLiveBackend *self = KEEP_LIVE_BACKEND (object);

  g_clear_pointer (&self->mirror, keep_mirror_free);
  g_clear_pointer (&self->client, keep_rpc_client_unref);
  g_mutex_clear (&self->lock);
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
  self->lineage = (guint64) g_random_int () << 32 | g_random_int () | 1;
}
