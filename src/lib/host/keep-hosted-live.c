/* The editor and the commands, which follow a room and send it their changes. */

#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-merge.h"
#include "edit/keep-change-set-private.h"
#include "host/keep-host-private.h"
#include "storage/sqlite/keep-database-private.h"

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

GHashTable *
keep_followers_new (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, free_follower);
}

void
keep_followers_note (GHashTable *followers, const KeepChangeSet *changes)
{
  GHashTableIter iter;
  gpointer follower;

  for (g_hash_table_iter_init (&iter, followers); g_hash_table_iter_next (&iter, NULL, &follower);)
    keep_change_set_extend (((Follower *) follower)->changes, changes);
}

static void
start_following (KeepTask *task)
{
  g_hash_table_insert (
      task->room->followers, task->data,
      g_memdup2 (&(Follower){ keep_change_set_new ("", 0),
                              g_ref_string_acquire (task->room->room->snapshot->header_text) },
                 sizeof (Follower)));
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
open_room (KeepTask *task, GError **error)
{
  KeepSnapshot *snapshot = task->room->room->snapshot;
  const KeepEdition *edition = keep_source_get_edition (snapshot->source);
  g_autoptr (KeepChangeSet) changes =
      edition != NULL ? keep_snapshot_dup_unsaved (snapshot) : dup_everything (snapshot, error);
  g_autofree char *text = changes != NULL ? keep_change_set_dup_text (changes) : NULL;
  GString *out = g_string_append_c (keep_task_get_result (task), '{');

  if (text == NULL)
    return FALSE;
  keep_json_append (out, "'layout':%s,", keep_profile_get_layout_text (snapshot->profile));
  if (edition != NULL)
    keep_json_append (out, "'root':%l,", edition->header->checksum);
  g_string_append_printf (out, "\"changes\":%s}", text);
  start_following (task);
  return TRUE;
}

/* @follower only tells one from another. */
void
keep_hosted_room_follow (KeepHostedRoom *self, gpointer follower, KeepReply reply)
{
  keep_task_send (self, (KeepTask){ .run = open_room, .reply = reply, .data = follower });
}

static Follower *
find_follower (KeepTask *task, gpointer key, GError **error)
{
  Follower *follower = g_hash_table_lookup (task->room->followers, key);

  if (follower == NULL)
    keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("The room was loaded again"));
  return follower;
}

static gboolean
take_changes (KeepTask *task, GError **error)
{
  Follower *follower = find_follower (task, task->data, error);
  g_autofree char *text = NULL;

  if (follower == NULL)
    return FALSE;
  keep_change_set_note_header (follower->changes, follower->header,
                               task->room->room->snapshot->header_text);
  if (keep_change_set_is_empty (follower->changes))
    return TRUE;
  text = keep_change_set_dup_text (follower->changes);
  g_string_append (keep_task_get_result (task), text);
  start_following (task);
  return TRUE;
}

void
keep_hosted_room_take_changes (KeepHostedRoom *self, gpointer follower, KeepReply reply)
{
  keep_task_send (self, (KeepTask){ .run = take_changes, .reply = reply, .data = follower });
}

static gboolean
stop_following (KeepTask *task, GError **error)
{
  g_hash_table_remove (task->room->followers, task->data);
  return TRUE;
}

static void
ignore_failure (KeepTask *task)
{
  g_clear_error (&task->error);
}

void
keep_hosted_room_unfollow (KeepHostedRoom *self, gpointer follower)
{
  keep_task_send (self,
                  (KeepTask){ .run = stop_following, .finish = ignore_failure, .data = follower });
}

/* One change from outside, until it is durable or has been taken back. */
typedef struct
{
  KeepOutsideEdit edit;
  KeepHostedRoom *room;
  KeepReply reply;
  KeepChangeSet *done;
  GError *failure;
} Delivery;

static void
free_delivery (gpointer data)
{
  Delivery *self = data;

  g_clear_pointer (&self->done, keep_change_set_free);
  g_clear_error (&self->failure);
  g_object_unref (self->room);
  g_free (self);
}

static gboolean
tell_game (KeepTask *task, GError **error)
{
  if (!keep_change_set_is_empty (task->changes))
    keep_hosted_room_tell (task->room, "room.edited",
                           keep_hosted_room_describe_changes (task->room, task->changes));
  return TRUE;
}

static GPtrArray *
merge (KeepTask *task,
       KeepTransaction *transaction,
       const KeepChangeSet *changes,
       KeepMergeFlags flags,
       GError **error)
{
  keep_room_index_reserve (&task->room->index, task->room->room,
                           keep_change_set_count_records (changes));
  return keep_transaction_merge_changes (transaction, changes, NULL, flags, NULL, error);
}

/* Where the game has built on the change since, the game's side stays. */
static gboolean
take_back (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  g_autoptr (KeepChangeSet) reversed =
      keep_change_set_dup_reversed (((Delivery *) task->data)->done);
  g_autoptr (GPtrArray) conflicts =
      merge (task, transaction, reversed, KEEP_MERGE_SAME_HANDLES, error);

  return conflicts != NULL;
}

static void
finish_taking_back (KeepTask *task)
{
  const Delivery *delivery = task->data;

  keep_reply_send (delivery->reply, NULL, delivery->failure);
}

static void
on_saved (KeepJson result, const GError *error, gpointer user_data)
{
  Delivery *self = user_data;

  if (error == NULL)
    {
      keep_reply_send (self->reply, NULL, NULL);
      free_delivery (self);
      return;
    }
  self->failure = g_error_copy (error);
  /* That code would have the sender merge and try again. */
  if (g_error_matches (error, KEEP_ERROR, KEEP_ERROR_CHANGED))
    self->failure->code = KEEP_ERROR_BUSY;
  keep_task_send (self->room, (KeepTask){ take_back, tell_game, finish_taking_back, .data = self,
                                          .free_data = free_delivery, .is_foreign = TRUE });
}

/* Where the sender's handles are not the room's, only a merge can tell which records are meant. */
static gboolean
make_changes (KeepTask *task, KeepTransaction *transaction, const Follower *sender, GError **error)
{
  const KeepOutsideEdit *edit = &((Delivery *) task->data)->edit;
  g_autoptr (KeepChangeSet) changes = keep_change_set_parse (edit->changes, error);
  g_autoptr (GPtrArray) conflicts = NULL;

  if (changes == NULL)
    return FALSE;
  if (edit->has_same_handles)
    return keep_hosted_room_rebase (task->room, transaction, changes, sender->changes, error);
  conflicts = merge (task, transaction, changes, 0, error);
  return conflicts != NULL &&
         (conflicts->len == 0 ||
          keep_fail (error, KEEP_ERROR_CHANGED,
                     _ ("The game has changed this meanwhile, so nothing was changed. %s"),
                     ((KeepConflict *) conflicts->pdata[0])->message));
}

static gboolean
apply (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  const KeepOutsideEdit *edit = &((Delivery *) task->data)->edit;
  KeepHostedRoom *self = task->room;
  const Follower *sender = find_follower (task, edit->follower, error);
  g_autofree char *id =
      keep_json_dup_strict (keep_snapshot_find_setting (self->room->snapshot, "/id"));

  if (sender == NULL)
    return FALSE;
  if (!keep_hosted_room_is_written (self))
    return keep_fail (error, KEEP_ERROR_READ_ONLY,
                      _ ("The server does not save the room “%s”, since it is not persistent; "
                         "nothing was changed"),
                      self->id);
  /* A restore may take what the file does not have yet. */
  if (edit->needs_backup && !keep_hosted_room_shelve_unsaved (self, error))
    return FALSE;
  if (!make_changes (task, transaction, sender, error))
    return FALSE;
  if (!keep_json_same_text (keep_json_wrap (id),
                            keep_snapshot_find_setting (self->room->snapshot, "/id")))
    return keep_fail (error, KEEP_ERROR_BUSY,
                      _ ("A room’s id cannot change while a server holds it"));
  self->room->is_restored |= edit->needs_backup;
  /* As without a server, a JSON room is backed up before each such change. */
  self->room->needs_backup |= keep_source_get_edition (self->room->snapshot->source) == NULL;
  self->room->is_migrated |= edit->is_migration;
  return TRUE;
}

static void
finish_applying (KeepTask *task)
{
  Delivery *delivery = task->data;

  if (task->error == NULL)
    {
      delivery->done = g_steal_pointer (&task->changes);
      delivery->reply = task->reply;
      task->reply = (KeepReply){ 0 };
      keep_hosted_room_save (task->room, on_saved, g_steal_pointer (&task->data));
    }
  task->room->n_deliveries--;
  keep_host_resume_load (task->room);
}

/* Answers once the change is durable. The text of @edit lasts until then. */
gboolean
keep_hosted_room_apply (KeepHostedRoom *self,
                        const KeepOutsideEdit *edit,
                        KeepReply reply,
                        GError **error)
{
  if (!keep_host_check_saving (self->host, error))
    return FALSE;
  self->n_deliveries++;
  keep_task_send (self, (KeepTask){ apply, tell_game, finish_applying, reply,
                                    .data = g_memdup2 (&(Delivery){ *edit, g_object_ref (self) },
                                                       sizeof (Delivery)),
                                    .free_data = free_delivery, .is_foreign = TRUE });
  return TRUE;
}
