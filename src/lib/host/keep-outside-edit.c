/* A change by the editor or a command. It is made, saved, and taken back if the save fails. */

#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-merge.h"
#include "edit/keep-change-set-private.h"
#include "host/keep-host-private.h"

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

  if (self->edit.free_data != NULL)
    self->edit.free_data (self->edit.data);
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
merge (KeepHostedRoom *room,
       KeepTransaction *transaction,
       const KeepChangeSet *changes,
       KeepMergeFlags flags,
       GError **error)
{
  keep_room_index_reserve (&room->index, room->room, keep_change_set_count_records (changes));
  return keep_transaction_merge_changes (transaction, changes, NULL, flags, NULL, error);
}

/* Where the game has built on the change since, the game's side stays. */
static gboolean
take_back (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  g_autoptr (KeepChangeSet) reversed =
      keep_change_set_dup_reversed (((Delivery *) task->data)->done);
  g_autoptr (GPtrArray) conflicts =
      merge (task->room, transaction, reversed, KEEP_MERGE_SAME_HANDLES, error);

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

/* For @changes whose handles are not the room's. A conflict is a %KEEP_ERROR_CHANGED. */
gboolean
keep_hosted_room_merge (KeepHostedRoom *self,
                        KeepTransaction *transaction,
                        const KeepChangeSet *changes,
                        GError **error)
{
  g_autoptr (GPtrArray) conflicts = merge (self, transaction, changes, 0, error);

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
  g_autofree char *id =
      keep_json_dup_strict (keep_snapshot_find_setting (self->room->snapshot, "/id"));

  if (!keep_hosted_room_is_written (self))
    return keep_fail (error, KEEP_ERROR_READ_ONLY,
                      _ ("The server does not save the room “%s”, since it is not persistent; "
                         "nothing was changed"),
                      self->id);
  /* A restore may take what the file does not have yet. */
  if (edit->needs_backup && !keep_hosted_room_shelve_unsaved (self, error))
    return FALSE;
  if (!edit->func (self, transaction, edit->data, error))
    return FALSE;
  if (!keep_json_same_text (keep_json_wrap (id),
                            keep_snapshot_find_setting (self->room->snapshot, "/id")))
    return keep_fail (error, KEEP_ERROR_BUSY,
                      _ ("A room’s id cannot change while a server holds it"));
  self->room->causes |= KEEP_CAUSE_OUTSIDE_EDIT | (edit->needs_backup ? KEEP_CAUSE_RESTORE : 0) |
                        (edit->is_migration ? KEEP_CAUSE_MIGRATION : 0);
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

/* Answers once the change is durable. It takes the data of @edit, also if it fails. */
gboolean
keep_hosted_room_apply (KeepHostedRoom *self,
                        const KeepOutsideEdit *edit,
                        KeepReply reply,
                        GError **error)
{
  if (!keep_host_check_saving (self->host, error))
    {
      if (edit->free_data != NULL)
        edit->free_data (edit->data);
      return FALSE;
    }
  self->n_deliveries++;
  keep_task_send (self, (KeepTask){ apply, tell_game, finish_applying, reply,
                                    .data = g_memdup2 (&(Delivery){ *edit, g_object_ref (self) },
                                                       sizeof (Delivery)),
                                    .free_data = free_delivery, .is_foreign = TRUE });
  return TRUE;
}
