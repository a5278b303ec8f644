#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-change-set-private.h"
#include "host/keep-masking-private.h"
#include "host/keep-room-content-private.h"
#include "model/keep-record-private.h"

/* How many times the size of its journal the entries may take while a room cannot be saved. */
#define MOST_WAITING_SHARE 4

/* The bits of `published`. */
enum
{
  IS_PERSISTENT = 1 << 0,
  HAS_UNSAVED = 1 << 1,
};

/* @on_modified is called on the game's thread, at the first change since the last save began. */
KeepRoomContent *
keep_room_content_new (KeepHostContext *context,
                       KeepTaskQueue *queue,
                       const char *id,
                       KeepInvokeFunc on_modified,
                       gpointer user_data)
{
  KeepRoomContent *self = g_new (KeepRoomContent, 1);

  *self = (KeepRoomContent){
    .context = context, .queue = queue, .id = id, .on_modified = on_modified, .user_data = user_data
  };
  keep_undo_log_init (&self->undo);
  self->index = keep_room_index_new (&self->undo);
  self->chunk_states = keep_chunk_states_new (&self->undo);
  self->observers = keep_observers_new ();
  self->transients = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free,
                                            (GDestroyNotify) keep_record_unref);
  return self;
}

void
keep_room_content_free (KeepRoomContent *self)
{
  keep_undo_log_clear (&self->undo);
  keep_room_journal_reset (&self->journal);
  g_hash_table_unref (self->transients);
  keep_observers_free (self->observers);
  keep_chunk_states_free (self->chunk_states);
  keep_room_index_free (self->index);
  g_clear_object (&self->room);
  g_clear_error (&self->closed);
  g_free (self);
}

/* Whether the room is saved at all. One that has just ceased to be persistent is written once more,
 * so that its file says so. */
gboolean
keep_room_content_is_written (KeepRoomContent *self)
{
  return self->is_persistent || self->is_file_persistent;
}

gboolean
keep_room_content_has_unsaved (KeepRoomContent *self)
{
  return keep_room_is_modified (self->room) && keep_room_content_is_written (self);
}

gboolean
keep_room_content_is_persistent (KeepRoomContent *self)
{
  return (g_atomic_int_get (&self->published) & IS_PERSISTENT) != 0;
}

/* Whether it has changes to save, or tasks on their way that may be such. */
gboolean
keep_room_content_is_dirty (KeepRoomContent *self)
{
  /* In this order, since a worker publishes a change before it counts its task as done. */
  gboolean may_change = keep_task_queue_has_edits (self->queue);
  int published = g_atomic_int_get (&self->published);

  return (published & HAS_UNSAVED) != 0 || (may_change && (published & IS_PERSISTENT) != 0);
}

/* After a change to the header, in the room or in its file. A game's own layout has no settings. */
static void
read_settings (KeepRoomContent *self)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  gboolean is_games = snapshot->game_text != NULL;

  self->filter = keep_save_filter_read (keep_snapshot_find_setting (snapshot, "/persist"));
  self->is_persistent = is_games || keep_header_is_persistent (snapshot->header_text);
  self->is_file_persistent =
      self->has_file && (is_games || keep_header_is_persistent (self->room->saved_header));
}

/* Lets the game's thread know the room's state. The report of a change is not held back with the
 * batch's posts, since a refusal would drop it, and it is sent only once. */
static void
publish (KeepRoomContent *self)
{
  gboolean has_unsaved = keep_room_content_has_unsaved (self);

  g_atomic_int_set (&self->published,
                    (self->is_persistent ? IS_PERSISTENT : 0) | (has_unsaved ? HAS_UNSAVED : 0));
  if (has_unsaved && !self->has_reported_change)
    keep_scheduler_invoke (self->context->scheduler, keep_task_queue_get_room (self->queue),
                           self->on_modified, self->user_data);
  self->has_reported_change |= has_unsaved;
}

static void
add_to_journal (KeepRoomContent *self,
                const KeepChangeSet *changes,
                KeepAuthor author,
                gint64 at,
                gboolean is_game)
{
  gboolean is_full =
      keep_room_journal_get_size (&self->journal) > MOST_WAITING_SHARE * self->journal_limits.size;

  if (is_full && !self->journal.has_missed && !self->journal.had_missed)
    keep_room_content_log (self, "%s",
                           _ ("So many changes wait to be saved that the journal will get only "
                              "their sum, without their authors"));
  if (self->journal_limits.is_on && keep_room_content_is_written (self) && !is_full)
    keep_room_journal_add (&self->journal, self->room->snapshot->profile, changes, author, at,
                           is_game);
  else
    keep_room_journal_skip (&self->journal);
}

/* A room that was just loaded has changes only if it was migrated. */
static void
reset_journal (KeepRoomContent *self)
{
  g_autoptr (KeepChangeSet) unsaved = keep_snapshot_dup_unsaved (self->room->snapshot);

  keep_room_journal_reset (&self->journal);
  self->journal_limits = keep_journal_limits_read (self->room->snapshot->profile);
  if (!keep_change_set_is_empty (unsaved))
    add_to_journal (self, unsaved,
                    (KeepAuthor){ KEEP_GAME_AUTHOR,
                                  self->has_file ? KEEP_OPERATION_MIGRATION : KEEP_OPERATION_EDIT },
                    keep_journal_now (), FALSE);
}

/* Notes the changes of a task whose batch stands. */
void
keep_room_content_journal (KeepRoomContent *self, const KeepTask *task, gint64 at)
{
  const char *by = task->type->cause != NULL ? task->type->cause : task->by;

  if (task->changes != NULL && !keep_change_set_is_empty (task->changes))
    add_to_journal (self, task->changes,
                    (KeepAuthor){ by != NULL ? by : KEEP_GAME_AUTHOR, task->operation }, at,
                    !task->type->is_foreign);
}

/* Takes a @room that was just loaded or made, with its @ids as for keep_room_index_reset(). The
 * game's thread may call this before the room's first task. */
void
keep_room_content_reset (KeepRoomContent *self, KeepRoom *room, GPtrArray *ids, gboolean has_file)
{
  g_set_object (&self->room, room);
  self->has_file = has_file;
  self->has_reported_change = FALSE;
  read_settings (self);
  reset_journal (self);
  keep_room_index_set_filter (self->index, self->filter);
  keep_room_index_reset (self->index, room, ids);
  keep_chunk_states_reset (self->chunk_states);
  keep_observers_remove_all (self->observers);
  g_hash_table_remove_all (self->transients);
  publish (self);
}

/* Frees the room. Later tasks fail with @reason. */
void
keep_room_content_close (KeepRoomContent *self, const GError *reason)
{
  g_clear_error (&self->closed);
  self->closed = g_error_copy (reason);
  keep_observers_remove_all (self->observers);
  g_hash_table_remove_all (self->transients);
  keep_room_journal_reset (&self->journal);
  g_clear_object (&self->room);
}

typedef struct
{
  KeepRoomContent *content;
  KeepChangeSet *changes;
} Commit;

static void
undo_commit (gpointer data)
{
  const Commit *commit = data;
  KeepRoomContent *self = commit->content;
  g_autoptr (KeepChangeSet) reversed = keep_change_set_dup_reversed (commit->changes);

  keep_change_set_restore (commit->changes, self->room, KEEP_BEFORE);
  keep_observers_note_changes (self->observers, reversed);
  read_settings (self);
  publish (self);
}

static void
free_commit (gpointer data)
{
  keep_change_set_free (((Commit *) data)->changes);
  g_free (data);
}

static gboolean
brings_secret_field (KeepRoomContent *self, const KeepChangeSet *changes)
{
  g_auto (KeepOutline) outline = { 0 };
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, changes->records);
       g_hash_table_iter_next (&iter, &item, NULL);)
    if (keep_json_has_secret_field (keep_record_change_get_json (item, KEEP_AFTER), &outline))
      return TRUE;
  return changes->header[KEEP_AFTER] != NULL &&
         keep_json_has_secret_field (self->room->snapshot->header, &outline);
}

/* A record that has left the room for the transients keeps its id. An entity that the game did not
 * add is exempt from the filter for as long as it exists. */
static void
index_changes (KeepRoomContent *self, const KeepChangeSet *changes, gboolean is_foreign)
{
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, changes->records);
       g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const KeepRecordChange *change = item;
      const KeepRecord *after = change->side[KEEP_AFTER] != NULL
                                    ? change->side[KEEP_AFTER]
                                    : g_hash_table_lookup (self->transients, &change->handle);

      keep_room_index_replace (self->index, change->side[KEEP_BEFORE], after);
      if (keep_handle_get_kind (change->handle) == KEEP_KIND_ENTITIES &&
          (after == NULL || (is_foreign && change->side[KEEP_BEFORE] == NULL)))
        keep_room_index_set_exempt (self->index, change->handle, after != NULL);
    }
}

/* A stricter filter applies only to entities that are not stored yet. So the room keeps the same
 * ones as if the server had been started again in between. */
static gboolean
exempt_stored_entities (KeepRoomContent *self, GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  g_autoptr (GPtrArray) entities = NULL;

  if (keep_save_filter_read (keep_snapshot_find_setting (snapshot, "/persist")) >= self->filter)
    return TRUE;
  entities = keep_snapshot_share_records (snapshot, KEEP_KIND_ENTITIES, error);
  for (guint i = 0; entities != NULL && i < entities->len; i++)
    if (!keep_room_index_is_exempt (self->index, keep_record_get_handle (entities->pdata[i])))
      keep_room_index_set_exempt (self->index, keep_record_get_handle (entities->pdata[i]), TRUE);
  return entities != NULL;
}

static void
follow_changes (KeepRoomContent *self, KeepChangeSet *changes, gboolean is_foreign)
{
  Commit commit = { self, g_atomic_rc_box_acquire (changes) };

  keep_undo_log_add (&self->undo, undo_commit, g_memdup2 (&commit, sizeof commit), free_commit);
  index_changes (self, changes, is_foreign);
  if (changes->header[KEEP_AFTER] != NULL)
    read_settings (self);
  /* When the game sets the filter, its own thread tells the index, at once. */
  if (is_foreign && changes->header[KEEP_AFTER] != NULL)
    keep_room_index_set_filter (self->index, self->filter);
  if (is_foreign && brings_secret_field (self, changes))
    keep_room_index_set_has_secret_fields (self->index, TRUE);
  if (keep_room_content_is_written (self))
    keep_chunk_states_mark_changes (self->chunk_states, changes, self->room->snapshot->profile);
  keep_observers_note_changes (self->observers, changes);
  publish (self);
}

/* Commits @transaction, unless the room could then not start again. @is_foreign if the game did not
 * make the records that it brings. Returns what has changed. */
KeepChangeSet *
keep_room_content_commit (KeepRoomContent *self,
                          KeepTransaction *transaction,
                          gboolean is_foreign,
                          GError **error)
{
  KeepChangeSet *changes;

  if (transaction->done->header[KEEP_AFTER] != NULL &&
      !(keep_require_map (self->room->snapshot, NULL, error) &&
        exempt_stored_entities (self, error)))
    return NULL;
  keep_transaction_announce (transaction);
  changes = keep_transaction_commit (transaction);
  if (!keep_change_set_is_empty (changes))
    follow_changes (self, changes, is_foreign);
  return changes;
}

/* Makes a save due, though nothing has changed. */
void
keep_room_content_mark_modified (KeepRoomContent *self)
{
  keep_room_get_writable (self->room)->revision = ++self->room->last_revision;
  publish (self);
}

/* While this is TRUE, a change does not call `on_modified`. A save sets it around its own changes
 * to the header, which must not make another save due. */
void
keep_room_content_set_change_reported (KeepRoomContent *self, gboolean is_reported)
{
  self->has_reported_change = is_reported;
}

/* After a save has been concluded. */
void
keep_room_content_mark_saved (KeepRoomContent *self)
{
  self->has_file = TRUE;
  keep_room_journal_mark_saved (&self->journal);
  read_settings (self);
  publish (self);
}

/* Gives the index the header's filter back, after the game's change to it was refused. */
void
keep_room_content_restore_filter (KeepRoomContent *self)
{
  keep_room_index_set_filter (self->index, self->filter);
}

KeepHandle
keep_room_content_make_handle (KeepRoomContent *self, KeepKind kind)
{
  keep_room_index_reserve (self->index, self->room, 1);
  self->room->last_serial++;
  return keep_handle_new (kind, self->room->last_serial);
}

/* @record is NULL to remove the transient under @handle. */
void
keep_room_content_put_transient (KeepRoomContent *self, KeepHandle handle, KeepRecord *record)
{
  keep_room_index_replace (self->index, g_hash_table_lookup (self->transients, &handle), record);
  keep_undo_log_put (&self->undo, self->transients, &handle, sizeof handle,
                     record != NULL ? keep_record_ref (record) : NULL,
                     (GDestroyNotify) keep_record_unref);
}

/* Returns whether there was a transient under @handle. */
gboolean
keep_room_content_drop_transient (KeepRoomContent *self, KeepHandle handle)
{
  if (!g_hash_table_contains (self->transients, &handle))
    return FALSE;
  keep_room_content_put_transient (self, handle, NULL);
  return TRUE;
}

typedef struct
{
  KeepRoomContent *content;
  const char *name; /* of the notification; NULL for a line of the log */
  char *text;
} Message;

static void
deliver_message (KeepTask *task)
{
  const Message *message = keep_task_get_args (task);
  KeepHostContext *context = message->content->context;

  if (message->name != NULL)
    keep_host_context_notify (context, task->room, message->name, message->text);
  else
    keep_host_context_log (context, message->content->id, G_LOG_LEVEL_MESSAGE, "%s", message->text);
}

static void
clear_message (gpointer message)
{
  g_free (((Message *) message)->text);
}

static const KeepTaskType message_task = { .complete = deliver_message,
                                           .clear_args = clear_message,
                                           .args_size = sizeof (Message) };

/* Sends the game a notification, unless the batch is refused. @name is static, and @params is
 * taken. */
void
keep_room_content_notify (KeepRoomContent *self, const char *name, char *params)
{
  keep_task_queue_post (self->queue, &message_task, &(Message){ self, name, params });
}

/* Writes a line to the log, unless the batch is refused. */
void
keep_room_content_log (KeepRoomContent *self, const char *format, ...)
{
  Message message = { self };
  va_list args;

  va_start (args, format);
  message.text = g_strdup_vprintf (format, args);
  va_end (args);
  keep_task_queue_post (self->queue, &message_task, &message);
}
