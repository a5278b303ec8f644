/* The editor and the commands, which follow a room and send it their changes. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-change-set-private.h"
#include "model/keep-room-private.h"
#include "model/keep-snapshot-private.h"
#include "server/keep-follower-private.h"
#include "storage/keep-stored-source-private.h"
#include "json/keep-json-private.h"

/* Changes are merged until they are asked for, so a slow follower costs no more than the room. */
typedef struct
{
  KeepChangeSet *changes;
  GRefString *header;
} Follower;

static void
free_follower (gpointer data)
{
  Follower *self = data;

  keep_change_set_free (self->changes);
  g_ref_string_release (self->header);
  g_free (self);
}

static void
note_changes (const KeepChangeSet *changes, gpointer follower)
{
  keep_change_set_extend (((Follower *) follower)->changes, changes);
}

static void
start_following (KeepHostedRoom *room, gpointer key)
{
  static const KeepObserver observer = { .changed = note_changes, .free = free_follower };
  Follower *self = g_new (Follower, 1);

  self->changes = keep_change_set_new ("", 0);
  self->header = g_ref_string_acquire (keep_hosted_room_get_room (room)->snapshot->header_text);
  keep_hosted_room_add_observer (room, key, &observer, self);
}

/* The room, as a change to a blank one. */
static KeepChangeSet *
dup_everything (KeepSnapshot *snapshot, GError **error)
{
  g_autoptr (KeepChangeSet) changes = keep_change_set_new ("", 0);
  g_autoptr (KeepRoom) blank = keep_room_new_blank (snapshot->profile);
  g_autoptr (GArray) chunks =
      keep_snapshot_list_chunks (snapshot, KEEP_ALL_LAYERS, KEEP_RECT_EVERYWHERE, error);

  for (guint i = 0; chunks != NULL && i < chunks->len; i++)
    {
      g_autoptr (KeepChunk) empty =
          keep_chunk_new_empty (g_array_index (chunks, KeepChunkSummary, i).key);
      g_autoptr (KeepChunk) chunk = keep_snapshot_dup_chunk (snapshot, empty->summary.key, error);

      if (chunk == NULL)
        return NULL;
      keep_change_set_note_chunk (changes, empty, chunk);
    }
  for (KeepKind kind = 0; chunks != NULL && kind < snapshot->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_list_records (snapshot, kind, error);

      if (records == NULL)
        return NULL;
      for (guint i = 0; i < records->len; i++)
        keep_change_set_note_record (changes, keep_record_get_handle (records->pdata[i]), NULL,
                                     records->pdata[i]);
    }
  keep_change_set_note_header (changes, blank->snapshot->header_text, snapshot->header_text);
  return chunks != NULL ? g_steal_pointer (&changes) : NULL;
}

static gboolean
open_room (KeepHostedRoom *room, gpointer key, GString *result, GError **error)
{
  KeepSnapshot *snapshot = keep_hosted_room_get_room (room)->snapshot;
  KeepSourceIdentity stored = keep_source_get_identity (snapshot->source);
  g_autoptr (KeepChangeSet) changes =
      stored.lineage != 0 ? keep_snapshot_dup_unsaved (snapshot) : dup_everything (snapshot, error);
  g_autofree char *text = changes != NULL ? keep_change_set_dup_text (changes) : NULL;
  GString *out = g_string_append_c (result, '{');

  if (text == NULL)
    return FALSE;
  keep_json_append (out, "'layout':%s,", keep_profile_get_layout_text (snapshot->profile));
  if (stored.lineage != 0)
    keep_json_append (out, "'root':%l,", stored.revision);
  g_string_append_printf (out, "\"changes\":%s}", text);
  start_following (room, key);
  return TRUE;
}

/* @follower only tells one from another. */
void
keep_hosted_room_follow (KeepHostedRoom *self, gpointer follower, KeepReply reply)
{
  keep_hosted_room_invoke (self, open_room, follower, NULL, reply);
}

static Follower *
find_follower (KeepHostedRoom *room, gpointer key, GError **error)
{
  Follower *follower = keep_hosted_room_find_observer (room, key);

  if (follower == NULL)
    keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("The room was loaded again"));
  return follower;
}

static gboolean
take_changes (KeepHostedRoom *room, gpointer key, GString *result, GError **error)
{
  Follower *follower = find_follower (room, key, error);
  g_autofree char *text = NULL;

  if (follower == NULL)
    return FALSE;
  keep_change_set_note_header (follower->changes, follower->header,
                               keep_hosted_room_get_room (room)->snapshot->header_text);
  if (keep_change_set_is_empty (follower->changes))
    return TRUE;
  text = keep_change_set_dup_text (follower->changes);
  g_string_append (result, text);
  start_following (room, key);
  return TRUE;
}

void
keep_hosted_room_take_changes (KeepHostedRoom *self, gpointer follower, KeepReply reply)
{
  keep_hosted_room_invoke (self, take_changes, follower, NULL, reply);
}

static gboolean
stop_following (KeepHostedRoom *room, gpointer key, GString *result, GError **error)
{
  keep_hosted_room_remove_observer (room, key);
  return TRUE;
}

static void
ignore_reply (KeepJson result, const GError *error, gpointer user_data)
{
}

void
keep_hosted_room_unfollow (KeepHostedRoom *self, gpointer follower)
{
  keep_hosted_room_invoke (self, stop_following, follower, NULL, (KeepReply){ ignore_reply });
}

typedef struct
{
  gpointer follower;
  KeepJson changes;
  gboolean has_same_handles;
} Submission;

/* Where the sender's handles are not the room's, only a merge can tell which records are meant. */
static gboolean
make_changes (KeepHostedRoom *room, KeepTransaction *transaction, gpointer data, GError **error)
{
  const Submission *submission = data;
  const Follower *sender = find_follower (room, submission->follower, error);
  g_autoptr (KeepChangeSet) changes =
      sender != NULL ? keep_change_set_parse (submission->changes, error) : NULL;

  if (changes == NULL)
    return FALSE;
  if (submission->has_same_handles)
    return keep_hosted_room_rebase (room, transaction, changes, sender->changes, error);
  return keep_hosted_room_merge (room, transaction, changes, error);
}

/* Answers once the change is durable. The text of @changes must last until then. */
gboolean
keep_hosted_room_submit (KeepHostedRoom *self,
                         gpointer follower,
                         KeepJson changes,
                         gboolean has_same_handles,
                         gboolean needs_backup,
                         gboolean is_migration,
                         KeepReply reply,
                         GError **error)
{
  Submission submission = { follower, changes, has_same_handles };
  KeepOutsideEdit edit = { make_changes, g_memdup2 (&submission, sizeof submission), g_free,
                           needs_backup, is_migration };

  return keep_hosted_room_apply (self, &edit, reply, error);
}
