#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-change-set-private.h"
#include "remote/keep-live-encoding-private.h"
#include "server/keep-follower-private.h"

/* A snapshot keeps alive what the game has replaced since, and its client piles the changes on top
 * of it. So once the changes have cost as much as reading a new snapshot would, within these
 * bounds, the client gets one. */
#define LEAST_RENEWAL_BYTES ((gsize) 8 << 20)
#define MOST_RENEWAL_BYTES ((gsize) 128 << 20)
/* What a fetch of changes counts for, beyond its text. */
#define FETCH_BYTES 4096
/* Changes that take more memory than this, or touch more chunks, are not sent, and a new snapshot
 * stands for them. A client fetches each chunk that it is sent a change to. */
#define MOST_CHANGED_CHUNKS 1024
#define MOST_CHANGE_BYTES ((gsize) 32 << 20)

/* The room's worker holds a reference too, for as long as it observes the room. */
struct _KeepFollower
{
  KeepHeldSnapshots *snapshots;
  KeepHostedRoom *room; /* the game thread's; NULL until it follows one */

  GMutex lock;
  KeepPeer *peer; /* NULL once the client has gone */

  /* The worker's. The changes are merged until they are fetched, so a slow client costs no more
   * memory than the room. */
  KeepRoom *observed;
  KeepChangeSet *changes;
  KeepSharedText *header; /* as the client has it */
  gboolean is_told;
  gsize n_change_bytes; /* since the newest snapshot */
};

KeepFollower *
keep_follower_new (KeepPeer *peer)
{
  KeepFollower *self = g_atomic_rc_box_new0 (KeepFollower);

  g_mutex_init (&self->lock);
  self->snapshots = keep_held_snapshots_new ();
  self->peer = peer;
  return self;
}

static void
clear_follower (gpointer data)
{
  KeepFollower *self = data;

  keep_held_snapshots_free (self->snapshots);
  g_mutex_clear (&self->lock);
}

static void
unref_follower (gpointer data)
{
  g_atomic_rc_box_release_full (data, clear_follower);
}

/* From any thread. */
KeepHeldSnapshots *
keep_follower_get_snapshots (KeepFollower *self)
{
  return self->snapshots;
}

/* The client is told once, however much more changes before it fetches. */
static void
tell_client (KeepFollower *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->peer != NULL && !self->is_told)
    keep_peer_send_call (self->peer, 0, "live.changed", "{}");
  self->is_told = TRUE;
}

static void
note_changes (const KeepChangeSet *changes, gpointer data)
{
  KeepFollower *self = data;

  keep_change_set_extend (self->changes, changes);
}

/* A save changes the header without a change set, so the header is compared here. */
static void
tell_if_changed (gpointer data)
{
  KeepFollower *self = data;

  if (!self->is_told && (!keep_change_set_is_empty (self->changes) ||
                         self->header != self->observed->snapshot->header_text))
    tell_client (self);
}

static void
forget_changes (KeepFollower *self)
{
  g_clear_pointer (&self->changes, keep_change_set_free);
  g_clear_pointer (&self->header, keep_shared_text_unref);
}

/* The client has all changes up to now. */
static void
restart_changes (KeepFollower *self)
{
  forget_changes (self);
  self->changes = keep_change_set_new ("", 0);
  self->header = keep_shared_text_ref (self->observed->snapshot->header_text);
  self->is_told = FALSE;
}

/* Also when the room is loaded again or freed, which the client's next fetch finds out. */
static void
stop_observing (gpointer data)
{
  KeepFollower *self = data;

  tell_client (self);
  forget_changes (self);
  g_clear_object (&self->observed);
  unref_follower (self);
}

static void
give_snapshot (KeepFollower *self, GString *result)
{
  KeepSnapshot *snapshot = self->observed->snapshot;

  keep_live_describe_snapshot (result, snapshot,
                               keep_held_snapshots_add (self->snapshots, snapshot));
  self->n_change_bytes = 0;
}

static gboolean
start_observing (KeepHostedRoom *room, gpointer data, GString *result, GError **error)
{
  static const KeepObserver observer = { note_changes, tell_if_changed, stop_observing };
  KeepFollower *self = data;

  self->observed = g_object_ref (keep_hosted_room_get_room (room));
  restart_changes (self);
  keep_hosted_room_add_observer (room, self, &observer, g_atomic_rc_box_acquire (self));
  give_snapshot (self, result);
  return TRUE;
}

static void
invoke_on_worker (KeepFollower *self, KeepHostedRoomFunc func, KeepReply reply)
{
  keep_hosted_room_invoke (self->room, func, g_atomic_rc_box_acquire (self), unref_follower, reply);
}

/* The reply describes a snapshot of @room. */
gboolean
keep_follower_follow (KeepFollower *self, KeepHostedRoom *room, KeepReply reply, GError **error)
{
  if (self->room != NULL)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("This connection follows a room already"));
  self->room = g_object_ref (room);
  invoke_on_worker (self, start_observing, reply);
  return TRUE;
}

static gboolean
require_following (KeepFollower *self, GError **error)
{
  return self->room != NULL ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("Call “live.follow” first"));
}

static gboolean
require_observing (KeepFollower *self, GError **error)
{
  return self->observed != NULL ||
         keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The room was loaded again"));
}

static gboolean
needs_new_snapshot (KeepFollower *self)
{
  gsize n_read = keep_held_snapshots_get_sent (self->snapshots);

  return !keep_held_snapshots_is_full (self->snapshots) &&
         (self->n_change_bytes > CLAMP (n_read, LEAST_RENEWAL_BYTES, MOST_RENEWAL_BYTES) ||
          g_hash_table_size (self->changes->chunks) > MOST_CHANGED_CHUNKS ||
          keep_change_set_get_size (self->changes) > MOST_CHANGE_BYTES);
}

static void
give_changes (KeepFollower *self, GString *result)
{
  g_autofree char *text = keep_change_set_dup_text (self->changes);

  g_string_append (result, "{\"changes\":");
  g_string_append (result, text);
  g_string_append_c (result, '}');
  self->n_change_bytes += result->len + FETCH_BYTES;
}

static gboolean
take_changes (KeepHostedRoom *room, gpointer data, GString *result, GError **error)
{
  KeepFollower *self = data;

  if (!require_observing (self, error))
    return FALSE;
  keep_change_set_note_header (self->changes, self->header, self->observed->snapshot->header_text);
  if (keep_change_set_is_empty (self->changes))
    g_string_append (result, "null");
  else if (needs_new_snapshot (self))
    give_snapshot (self, result);
  else
    give_changes (self, result);
  restart_changes (self);
  return TRUE;
}

/* The reply is null, or has the `changes` since the last one, or describes a new snapshot. */
gboolean
keep_follower_take_changes (KeepFollower *self, KeepReply reply, GError **error)
{
  if (!require_following (self, error))
    return FALSE;
  invoke_on_worker (self, take_changes, reply);
  return TRUE;
}

typedef struct
{
  KeepFollower *follower;
  KeepSubmission submission;
} Edit;

/* Where the sender's handles are not the room's, only a merge can tell which records are meant. */
static gboolean
make_changes (KeepHostedRoom *room, KeepTransaction *transaction, gpointer data, GError **error)
{
  const Edit *edit = data;
  g_autoptr (KeepChangeSet) changes = NULL;

  if (require_observing (edit->follower, error))
    changes = keep_change_set_parse (edit->submission.changes, error);
  if (changes == NULL)
    return FALSE;
  if (edit->submission.has_same_handles)
    return keep_hosted_room_rebase (room, transaction, changes, edit->follower->changes, error);
  return keep_hosted_room_merge (room, transaction, changes, error);
}

/* The reply comes once the change is durable. The follower outlives it, since a client is dropped
 * only when all its calls are answered. */
gboolean
keep_follower_submit (KeepFollower *self,
                      const KeepSubmission *submission,
                      KeepReply reply,
                      GError **error)
{
  Edit data = { self, *submission };
  KeepOutsideEdit edit = {
    make_changes,         NULL, g_free, submission->needs_backup, submission->is_migration,
    submission->operation
  };

  if (!require_following (self, error))
    return FALSE;
  edit.data = g_memdup2 (&data, sizeof data);
  return keep_hosted_room_apply (self->room, &edit, reply, error);
}

static gboolean
remove_observer (KeepHostedRoom *room, gpointer data, GString *result, GError **error)
{
  keep_hosted_room_remove_observer (room, data);
  return TRUE;
}

/* Without a reply, the failure on a room that has been freed would be logged. */
static void
ignore_reply (KeepJson result, const GError *error, gpointer user_data)
{
}

/* The peer may be freed after this. */
void
keep_follower_free (KeepFollower *self)
{
  g_mutex_lock (&self->lock);
  self->peer = NULL;
  g_mutex_unlock (&self->lock);
  if (self->room != NULL)
    invoke_on_worker (self, remove_observer, (KeepReply){ ignore_reply });
  g_clear_object (&self->room);
  unref_follower (self);
}
