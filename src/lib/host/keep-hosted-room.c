/**
 * KeepHostedRoom:
 *
 * One room of a [class@Keep.Host].
 *
 * Its calls return at once. They take effect after the next tick, in the order that they were made.
 * If one of a tick's changes is refused, at once or in its reply, none of them is made. Once its
 * host is freed, a room takes no more calls.
 */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-object-private.h"
#include "host/keep-batch-private.h"
#include "host/keep-hosted-room-private.h"

G_DEFINE_ABSTRACT_TYPE (KeepHostedRoom, keep_hosted_room, G_TYPE_OBJECT)

static void
keep_hosted_room_finalize (GObject *object)
{
  KeepHostedRoom *self = KEEP_HOSTED_ROOM (object);

  g_hash_table_unref (self->players);
  g_hash_table_unref (self->unused_handles);
  keep_windows_free (self->windows);
  keep_residents_free (self->residents);
  keep_autosave_free (self->autosave);
  keep_room_codecs_free (self->codecs);
  keep_room_file_free (self->file);
  keep_room_content_free (self->content);
  keep_task_queue_clear (&self->queue);
  keep_host_context_unref (self->context);
  g_clear_pointer (&self->load_waiters, g_array_unref);
  g_free (self->file_name);
  g_free (self->id);
  G_OBJECT_CLASS (keep_hosted_room_parent_class)->finalize (object);
}

static void
keep_hosted_room_class_init (KeepHostedRoomClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_hosted_room_finalize;
}

static void
keep_hosted_room_init (KeepHostedRoom *self)
{
  self->unused_handles = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  self->players = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
run_batch (KeepTask *first)
{
  keep_batch_run (first, first->room->content);
  keep_room_file_spare_descriptor (first->room->file);
}

static void
on_modified (gpointer self)
{
  keep_autosave_note_change (KEEP_HOSTED_ROOM (self)->autosave, FALSE);
}

/* The room has no content until keep_hosted_room_reset(). */
KeepHostedRoom *
keep_hosted_room_new (KeepHostContext *context, const char *id)
{
  KeepHostedRoom *self = keep_object_new (KEEP_TYPE_HOSTED_ROOM);

  self->context = keep_host_context_ref (context);
  self->id = g_strdup (id);
  self->last_call = context->now;
  keep_task_queue_init (&self->queue, context->scheduler, self, run_batch);
  self->content = keep_room_content_new (context, &self->queue, self->id, on_modified, self);
  self->file = keep_room_file_new (self->content);
  self->codecs = keep_room_codecs_new (self->content);
  self->autosave = keep_autosave_new (self->content, self->file, self->codecs);
  self->residents = keep_residents_new (self->content);
  self->windows = keep_windows_new (&self->content->undo);
  return self;
}

/* Starts over with what was @loaded. This runs on the worker, or on the game's thread before the
 * room's first task. */
void
keep_hosted_room_reset (KeepHostedRoom *self, KeepLoadResult *loaded)
{
  keep_room_file_reset (self->file, loaded);
  keep_room_index_set_has_secret_fields (self->content->index, loaded->has_secret_fields);
  keep_room_content_reset (self->content, loaded->room, loaded->ids, loaded->has_file);
  keep_residents_reset (self->residents);
  keep_windows_reset (self->windows);
  g_hash_table_remove_all (self->unused_handles);
  for (guint i = 0; i < loaded->log->len; i++)
    keep_room_content_log (self->content, "%s", (char *) loaded->log->pdata[i]);
}

static gboolean
close_room (KeepTask *task, GError **error)
{
  const char *const *message = keep_task_get_args (task);
  g_autoptr (GError) reason = g_error_new_literal (KEEP_ERROR, KEEP_ERROR_NOT_FOUND, *message);

  keep_room_content_close (task->room->content, reason);
  keep_room_file_close (task->room->file);
  return TRUE;
}

/* Has the worker free the room's content and its lease. Later calls fail with @reason, a static
 * text. */
void
keep_hosted_room_close (KeepHostedRoom *self, const char *reason)
{
  static const KeepTaskType close_task = { .work = close_room, .args_size = sizeof reason };

  keep_task_queue_send (&self->queue, &close_task, &reason, KEEP_NO_REPLY);
}

/* Sends a call of the game. Unlike other tasks, that keeps the room from being idle. */
KeepTask *
keep_hosted_room_call (KeepHostedRoom *self,
                       const KeepTaskType *type,
                       gconstpointer args,
                       KeepReply reply)
{
  self->last_call = self->context->now;
  return keep_task_queue_call (&self->queue, type, args, reply);
}

/* For a change that is refused before it becomes a task. That refuses the rest of its batch. Sets
 * @error to @cause, and returns FALSE. */
gboolean
keep_hosted_room_refuse (KeepHostedRoom *self, const GError *cause, GError **error)
{
  static const KeepTaskType refusal_task = { .role = KEEP_TASK_REFUSAL };
  KeepTask *task = keep_hosted_room_call (self, &refusal_task, NULL, KEEP_NO_REPLY);

  task->error = g_error_copy (cause);
  g_propagate_error (error, g_error_copy (cause));
  return FALSE;
}

/**
 * keep_hosted_room_get_id:
 * @self: a hosted room
 *
 * Gives the id that the host and the protocol know the room by.
 *
 * Returns: the id
 */
const char *
keep_hosted_room_get_id (KeepHostedRoom *self)
{
  g_return_val_if_fail (KEEP_IS_HOSTED_ROOM (self), NULL);

  return self->id;
}

/**
 * keep_hosted_room_is_persistent:
 * @self: a hosted room
 *
 * A persistent room is saved. Any other is never written, and is freed when it is idle.
 *
 * Returns: whether it is persistent
 */
gboolean
keep_hosted_room_is_persistent (KeepHostedRoom *self)
{
  g_return_val_if_fail (KEEP_IS_HOSTED_ROOM (self), FALSE);

  return keep_room_content_is_persistent (self->content);
}

/**
 * keep_hosted_room_is_dirty:
 * @self: a hosted room
 *
 * A room is dirty while it has changes to save, or calls under way that may be such changes.
 *
 * Returns: whether it is dirty
 */
gboolean
keep_hosted_room_is_dirty (KeepHostedRoom *self)
{
  g_return_val_if_fail (KEEP_IS_HOSTED_ROOM (self), FALSE);

  return keep_room_content_is_dirty (self->content);
}

/**
 * keep_hosted_room_save:
 * @self: a hosted room
 * @reply: (scope async) (closure user_data) (nullable): called once all the calls so far are
 * durable, or
 * @user_data: passed to @reply
 *   with the reason why they are not
 *
 * Saves the room now. A room that is not persistent has nothing to save.
 */
void
keep_hosted_room_save (KeepHostedRoom *self, KeepReplyFunc reply, gpointer user_data)
{
  GError *error = NULL;

  g_return_if_fail (keep_hosted_room_has_host (self));

  if (self->is_removed)
    keep_set_error (&error, KEEP_ERROR_NOT_FOUND, _ ("There is no room “%s”"), self->id);
  if (error == NULL && keep_host_context_require_saving (self->context, &error))
    keep_autosave_request (self->autosave, (KeepReply){ reply, user_data });
  else
    keep_scheduler_post_reply (self->context->scheduler, self, (KeepReply){ reply, user_data },
                               error);
}
