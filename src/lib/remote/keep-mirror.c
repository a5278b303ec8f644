#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-change-set-private.h"
#include "edit/keep-transaction-private.h"
#include "model/keep-room-private.h"
#include "remote/keep-mirror-private.h"
#include "remote/keep-remote-source-private.h"
#include "rpc/keep-rpc-client-private.h"
#include "rpc/keep-rpc-error-private.h"

/* For how many revisions the mirror remembers what they changed. */
#define N_REMEMBERED 64
/* A server takes only so many clients, and a room that is read lazily keeps its connection. So a
 * program with more connections than this copies its further rooms. */
#define MANY_CONNECTIONS 16
/* How long a program waits for a place while it holds another, which may be the only one left. */
#define PLACE_TIMEOUT (30 * G_TIME_SPAN_SECOND)

struct _KeepMirror
{
  KeepRpcClient *client;
  char *path;
  /* A request whose answer has not been taken in. The server counts its changes as delivered, so it
   * is kept when the wait for it is cancelled. */
  KeepRpcCall *pending;
  KeepRoom *room;        /* NULL until the first update */
  KeepProfile *profile;  /* that the room was last given */
  KeepDirtyRegion dirty; /* since the last revision */

  GMutex history_lock; /* never held during a wait */
  guint64 revision;
  guint64 snapshot_revision; /* the one that began with the present snapshot */
  KeepDirtyRegion history[N_REMEMBERED];
};

KeepMirror *
keep_mirror_new (KeepRpcClient *client, const char *path)
{
  KeepMirror *self = g_new0 (KeepMirror, 1);

  self->client = keep_rpc_client_ref (client);
  self->path = g_strdup (path);
  g_mutex_init (&self->history_lock);
  return self;
}

void
keep_mirror_free (KeepMirror *self)
{
  g_clear_pointer (&self->pending, keep_rpc_call_free);
  g_clear_object (&self->room);
  g_clear_object (&self->profile);
  keep_rpc_client_unref (self->client);
  g_mutex_clear (&self->history_lock);
  g_free (self->path);
  g_free (self);
}

static void
on_room_changed (KeepMirror *self, const KeepDirtyRegion *changes)
{
  keep_dirty_region_add (&self->dirty, changes);
}

static void
add_revision (KeepMirror *self, gboolean has_new_snapshot)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->history_lock);

  self->revision++;
  if (has_new_snapshot)
    self->snapshot_revision = self->revision;
  self->history[self->revision % N_REMEMBERED] = self->dirty;
  self->dirty = (KeepDirtyRegion){ 0 };
}

/* The handles and the header are those of the server's layout, whatever the profile has come to say
 * since the server read it. */
static KeepProfile *
dup_servers_profile (KeepProfile *ours, KeepJson description, GError **error)
{
  g_autofree char *layout = keep_json_dup_string (keep_json_member (description, "layout"));

  if (layout == NULL)
    {
      keep_set_bad_answer (error);
      return NULL;
    }
  if (g_str_equal (layout, keep_profile_get_layout_text (ours)) &&
      keep_profile_get_layout_origin (ours) != KEEP_LAYOUT_GUESSED)
    return g_object_ref (ours);
  return keep_profile_new_with_layout (ours, layout, KEEP_LAYOUT_SAVED, error);
}

/* With many connections, the room is copied, so that it needs none once its store is gone. */
static KeepSource *
open_snapshot (KeepMirror *self,
               const KeepStoreState *state,
               KeepJson description,
               KeepProfile *profile,
               GError **error)
{
  g_autoptr (KeepSource) remote =
      keep_remote_source_new (self->client, description, profile, state->cache_size, error);
  g_autoptr (KeepSnapshot) snapshot = NULL;

  if (remote == NULL || keep_count_rpc_clients () <= MANY_CONNECTIONS)
    return g_steal_pointer (&remote);
  snapshot = keep_snapshot_new (remote, profile);
  return keep_memory_source_new_from_snapshot (snapshot, error);
}

static gboolean
take_snapshot (KeepMirror *self, const KeepStoreState *state, KeepJson description, GError **error)
{
  g_autoptr (KeepProfile) profile = dup_servers_profile (state->profile, description, error);
  g_autoptr (KeepSource) source = NULL;

  if (profile != NULL)
    source = open_snapshot (self, state, description, profile, error);
  if (source == NULL)
    return FALSE;
  g_clear_object (&self->room);
  self->room = keep_room_new_for_source (source, profile);
  g_signal_connect_swapped (self->room, "changed", G_CALLBACK (on_room_changed), self);
  g_set_object (&self->profile, state->profile);
  add_revision (self, TRUE);
  return TRUE;
}

/* The change set has each record as it was, so unlike a chunk, none has to be fetched. */
static void
swap_records (KeepMirror *self, GHashTable *records)
{
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, records); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const KeepRecordChange *change = item;

      if (keep_profile_has_kind (self->room->snapshot->profile,
                                 keep_handle_get_kind (change->handle)))
        keep_room_swap_record (self->room, change->handle, change->side[KEEP_BEFORE],
                               change->side[KEEP_AFTER], &self->dirty);
    }
}

/* After a failure the room is as it was. */
static gboolean
take_changes (KeepMirror *self, KeepJson json, GError **error)
{
  g_autoptr (KeepChangeSet) changes = keep_change_set_parse (json, error);
  g_autoptr (KeepTransaction) transaction = NULL;
  g_autoptr (GHashTable) records = NULL;

  if (changes == NULL)
    return FALSE;
  records = changes->records;
  changes->records = keep_record_changes_new ();
  transaction = keep_transaction_new (self->room, "", error);
  if (transaction == NULL || !keep_transaction_replay (transaction, changes, error))
    return FALSE;
  keep_change_set_free (keep_transaction_commit (transaction));
  swap_records (self, records);
  add_revision (self, FALSE);
  return TRUE;
}

static gboolean
take_answer (KeepMirror *self, const KeepStoreState *state, KeepJson answer, GError **error)
{
  KeepJson changes = keep_json_member (answer, "changes");

  if (self->room == NULL || (changes.text == NULL && keep_json_get_kind (answer) != KEEP_JSON_NULL))
    return take_snapshot (self, state, answer, error);
  return changes.text == NULL || take_changes (self, changes, error);
}

static gboolean
finish_pending (KeepMirror *self,
                const KeepStoreState *state,
                GCancellable *cancellable,
                GError **error)
{
  g_autoptr (GError) fault = NULL;
  gint64 end_time = G_MAXINT64;
  KeepJson answer;

  if (self->room == NULL && keep_count_rpc_clients () > 1)
    end_time = g_get_monotonic_time () + PLACE_TIMEOUT;
  if (keep_rpc_call_wait (self->pending, end_time, cancellable, &answer, &fault))
    take_answer (self, state, answer, &fault);
  if (fault == NULL)
    {
      g_clear_pointer (&self->pending, keep_rpc_call_free);
      return TRUE;
    }
  /* The snapshot can no longer be read, so this connection is of no more use. */
  if (g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_CHANGED))
    keep_set_server_gone (error);
  else if (end_time != G_MAXINT64 && g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    keep_set_error (error, KEEP_ERROR_BUSY,
                    _ ("The server does not answer. It may have all the clients that it takes, so "
                       "close some of the live rooms that are open"));
  else if (g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("The server in this folder runs another version of Tilekeep. Restart "
                            "it to work on its rooms"));
  else
    g_propagate_error (error, g_steal_pointer (&fault));
  return FALSE;
}

static KeepRpcCall *
send_request (KeepMirror *self, GError **error)
{
  g_autofree char *name = g_filename_display_basename (self->path);
  g_autofree char *params = keep_json_format ("{'file':%s}", name);

  return self->room == NULL
             ? keep_rpc_client_send (self->client, "live.follow", params, NULL, error)
             : keep_rpc_client_send (self->client, "live.changes", "{}", NULL, error);
}

/* Brings the mirror to the room as it is now, under the profile of @state. */
gboolean
keep_mirror_update (KeepMirror *self,
                    const KeepStoreState *state,
                    GCancellable *cancellable,
                    GError **error)
{
  if (self->pending != NULL && !finish_pending (self, state, cancellable, error))
    return FALSE;
  self->pending = send_request (self, error);
  if (self->pending == NULL || !finish_pending (self, state, cancellable, error))
    return FALSE;
  /* That changes how the room is shown, and is no revision. */
  if (g_set_object (&self->profile, state->profile))
    {
      keep_room_set_profile (self->room, state->profile);
      self->dirty = (KeepDirtyRegion){ 0 };
    }
  return TRUE;
}

KeepSnapshot *
keep_mirror_get_snapshot (KeepMirror *self)
{
  return self->room->snapshot;
}

/* It counts from 1, and rises with each update that brings a change. */
guint64
keep_mirror_get_revision (KeepMirror *self)
{
  return self->revision;
}

/* Any thread may call this, even during an update. Returns FALSE if the changes are not known. */
gboolean
keep_mirror_find_changes (KeepMirror *self, guint64 since, guint64 until, KeepDirtyRegion *changes)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->history_lock);

  if (since > until || until > self->revision || since < self->snapshot_revision ||
      self->revision - since > N_REMEMBERED)
    return FALSE;
  *changes = (KeepDirtyRegion){ 0 };
  for (guint64 revision = since + 1; revision <= until; revision++)
    keep_dirty_region_add (changes, &self->history[revision % N_REMEMBERED]);
  return TRUE;
}
