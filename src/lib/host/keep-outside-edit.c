#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-merge.h"
#include "edit/keep-change-set-private.h"
#include "host/keep-announcement-private.h"
#include "host/keep-hosted-room-private.h"
#include "host/keep-outside-edit-private.h"
#include "host/keep-rebase-private.h"
#include "migrate/keep-migrate.h"
#include "json/keep-json-private.h"

/* One edit, until it is durable or has been taken back. */
typedef struct
{
  KeepOutsideEdit edit;
  KeepHostedRoom *room;
  KeepReply reply;
  KeepChangeSet *changes;
  GError *save_error;
  GRefString *by; /* may be NULL */
} PendingEdit;

static void
clear_pending (gpointer data)
{
  PendingEdit *self = data;

  if (self->edit.free_data != NULL)
    self->edit.free_data (self->edit.data);
  g_clear_pointer (&self->changes, keep_change_set_free);
  g_clear_error (&self->save_error);
  g_clear_pointer (&self->by, g_ref_string_release);
  g_object_unref (self->room);
}

static void
unref_pending (PendingEdit *self)
{
  g_atomic_rc_box_release_full (self, clear_pending);
}

/* The argument of each task here is a reference to its edit. */
static PendingEdit *
get_pending (KeepTask *task)
{
  return *(PendingEdit **) keep_task_get_args (task);
}

static void
clear_args (gpointer args)
{
  unref_pending (*(PendingEdit **) args);
}

/* It takes a reference to @self. */
static void
send_task (PendingEdit *self, const KeepTaskType *type, KeepOperation operation, KeepReply reply)
{
  KeepTask *task = keep_task_queue_send (&self->room->queue, type, &self, reply);

  task->by = self->by != NULL ? g_ref_string_acquire (self->by) : NULL;
  task->operation = operation;
}

/* See keep_rebase_changes(). */
gboolean
keep_hosted_room_rebase (KeepHostedRoom *self,
                         KeepTransaction *transaction,
                         const KeepChangeSet *changes,
                         const KeepChangeSet *unseen,
                         GError **error)
{
  return keep_rebase_changes (self->content, transaction, changes, unseen, error);
}

static GPtrArray *
merge (KeepHostedRoom *room,
       KeepTransaction *transaction,
       const KeepChangeSet *changes,
       KeepMergeFlags flags,
       GError **error)
{
  keep_room_index_reserve (room->content->index, room->content->room,
                           keep_change_set_count_records (changes));
  return keep_transaction_merge_changes (transaction, changes, NULL, flags, NULL, error);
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
notify_game (KeepTask *task, GError **error)
{
  KeepHostedRoom *room = task->room;

  if (!keep_change_set_is_empty (task->changes))
    keep_room_content_notify (room->content, "room.edited",
                              keep_describe_changes (room->content, room->codecs, task->changes));
  return TRUE;
}

/* Where the game has built on the change since, the game's side stays. */
static gboolean
take_back (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  g_autoptr (KeepChangeSet) reversed = keep_change_set_dup_reversed (get_pending (task)->changes);
  g_autoptr (GPtrArray) conflicts =
      merge (task->room, transaction, reversed, KEEP_MERGE_SAME_HANDLES, error);

  return conflicts != NULL;
}

static void
send_save_error (KeepTask *task)
{
  const PendingEdit *self = get_pending (task);

  keep_reply_send (self->reply, NULL, self->save_error);
}

static void
on_saved (KeepJson result, const GError *error, gpointer user_data)
{
  static const KeepTaskType take_back_task = { .edit = take_back,
                                               .work = notify_game,
                                               .complete = send_save_error,
                                               .clear_args = clear_args,
                                               .args_size = sizeof (PendingEdit *),
                                               .is_foreign = TRUE };
  PendingEdit *self = user_data;

  if (error == NULL)
    {
      keep_reply_send (self->reply, NULL, NULL);
      unref_pending (self);
      return;
    }
  self->save_error = g_error_copy (error);
  /* “Changed” would make the sender merge and try again, which cannot help. */
  if (g_error_matches (error, KEEP_ERROR, KEEP_ERROR_CHANGED))
    self->save_error->code = KEEP_ERROR_BUSY;
  send_task (self, &take_back_task, KEEP_OPERATION_ROLLBACK, KEEP_NO_REPLY);
}

/* A whole room comes back in its own versions, and the game reads only the newest. */
static gboolean
migrate_restored (KeepRoomContent *content, KeepTransaction *transaction, GError **error)
{
  g_auto (GStrv) lines = keep_transaction_migrate (transaction, NULL, error);

  for (gsize i = 0; lines != NULL && lines[i] != NULL; i++)
    keep_room_content_log (content, _ ("Migrated %s"), lines[i]);
  return lines != NULL;
}

static gboolean
make_edit (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  const KeepOutsideEdit *edit = &get_pending (task)->edit;
  KeepRoomContent *content = task->room->content;
  g_autofree char *id =
      keep_json_dup_strict (keep_snapshot_find_setting (content->room->snapshot, "/id"));

  if (!keep_room_content_is_written (content))
    return keep_fail (error, KEEP_ERROR_READ_ONLY,
                      _ ("The server does not save the room “%s”, since it is not persistent; "
                         "nothing was changed"),
                      content->id);
  /* A restore may replace what the file does not have yet. */
  if (edit->needs_backup &&
      !keep_rescue_back_up_unsaved (keep_room_file_get_rescue (task->room->file), error))
    return FALSE;
  if (!edit->func (task->room, transaction, edit->data, error) ||
      (edit->needs_backup && !migrate_restored (content, transaction, error)))
    return FALSE;
  if (!keep_json_same_text (keep_json_wrap (id),
                            keep_snapshot_find_setting (content->room->snapshot, "/id")))
    return keep_fail (error, KEEP_ERROR_BUSY,
                      _ ("A room’s id cannot change while a server holds it"));
  /* The backup policy reads these at the next save. */
  content->room->causes |= KEEP_CAUSE_OUTSIDE_EDIT | (edit->needs_backup ? KEEP_CAUSE_RESTORE : 0) |
                           (edit->is_migration ? KEEP_CAUSE_MIGRATION : 0);
  return TRUE;
}

static void
save_edit (KeepTask *task)
{
  PendingEdit *self = get_pending (task);

  if (task->error == NULL)
    {
      self->changes = g_steal_pointer (&task->changes);
      self->reply = keep_task_steal_reply (task);
      keep_hosted_room_save (task->room, on_saved, g_atomic_rc_box_acquire (self));
    }
  keep_autosave_add_expected_requests (task->room->autosave, -1);
}

/* Answers once the change is durable. It takes the data of @edit, also if it fails. */
gboolean
keep_hosted_room_apply (KeepHostedRoom *self,
                        const KeepOutsideEdit *edit,
                        KeepReply reply,
                        GError **error)
{
  static const KeepTaskType edit_task = { .edit = make_edit,
                                          .work = notify_game,
                                          .complete = save_edit,
                                          .clear_args = clear_args,
                                          .args_size = sizeof (PendingEdit *),
                                          .is_foreign = TRUE };
  PendingEdit *pending = g_atomic_rc_box_new (PendingEdit);

  *pending = (PendingEdit){ *edit, g_object_ref (self),
                            .by = keep_scheduler_dup_author (self->context->scheduler) };
  if (!keep_host_context_require_saving (self->context, error))
    {
      unref_pending (pending);
      return FALSE;
    }
  /* What only the game has so far belongs in the backup of unsaved changes too. */
  if (edit->needs_backup)
    keep_room_codecs_encode (self->codecs, FALSE);
  keep_autosave_add_expected_requests (self->autosave, 1);
  send_task (pending, &edit_task, edit->operation, reply);
  return TRUE;
}
