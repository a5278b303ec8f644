/**
 * KeepHostedRoom:
 *
 * One room of a #KeepHost. Its calls return at once; they take effect after the next tick, in the
 * order that they were made. If one of a tick's changes is refused, at once or in its reply, none
 * of them is made.
 */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-change-set-private.h"
#include "host/keep-host-private.h"
#include "model/keep-record-private.h"

G_DEFINE_FINAL_TYPE (KeepHostedRoom, keep_hosted_room, G_TYPE_OBJECT)

typedef struct
{
  const KeepObserver *funcs;
  gpointer data;
} Observer;

static void
free_observer (gpointer data)
{
  Observer *observer = data;

  observer->funcs->free (observer->data);
  g_free (observer);
}

static void
notify_observers (KeepHostedRoom *self, const KeepChangeSet *changes)
{
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->followers);
       g_hash_table_iter_next (&iter, NULL, &item);)
    ((Observer *) item)->funcs->changed (changes, ((Observer *) item)->data);
}

static void
keep_hosted_room_finalize (GObject *object)
{
  KeepHostedRoom *self = KEEP_HOSTED_ROOM (object);

  g_hash_table_unref (self->followers);
  g_hash_table_unref (self->windows);
  g_hash_table_unref (self->residents);
  g_hash_table_unref (self->transients);
  g_hash_table_unref (self->unborn);
  keep_undo_log_clear (&self->undo);
  g_free (self->rescue_path);
  g_clear_pointer (&self->lock, keep_room_lock_free);
  g_clear_object (&self->store);
  g_clear_object (&self->room);
  g_clear_error (&self->failure);
  g_hash_table_unref (self->players);
  g_hash_table_unref (self->marks);
  keep_autosave_clear (&self->autosave);
  keep_room_index_clear (&self->index);
  g_mutex_clear (&self->tasks_lock);
  g_free (self->file);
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
  g_mutex_init (&self->tasks_lock);
  keep_undo_log_init (&self->undo);
  keep_room_index_init (&self->index, &self->undo);
  keep_autosave_init (&self->autosave);
  self->marks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->players = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->unborn = keep_handle_set_new ();
  self->transients = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free,
                                            (GDestroyNotify) keep_record_unref);
  self->residents = keep_residents_new ();
  self->windows = keep_windows_new ();
  self->followers = g_hash_table_new_full (NULL, NULL, NULL, free_observer);
}

KeepHostedRoom *
keep_hosted_room_new (KeepHost *host, const char *id)
{
  KeepHostedRoom *self = g_object_new (KEEP_TYPE_HOSTED_ROOM, NULL);

  self->host = host;
  self->id = g_strdup (id);
  self->last_call = host->now;
  return self;
}

/* On a worker. */
KeepHandle
keep_hosted_room_make_handle (KeepHostedRoom *self, KeepKind kind)
{
  keep_room_index_reserve (&self->index, self->room, 1);
  return keep_handle_new (kind, ++self->room->last_serial);
}

GHashTable *
keep_handle_set_new (void)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
}

void
keep_handle_set_add (GHashTable *self, KeepHandle handle)
{
  g_hash_table_add (self, g_memdup2 (&handle, sizeof handle));
}

const char *
keep_hosted_room_get_id (KeepHostedRoom *self)
{
  return self->id;
}

/**
 * keep_hosted_room_is_persistent:
 *
 * Returns: whether it is saved, and spared when idle
 */
gboolean
keep_hosted_room_is_persistent (KeepHostedRoom *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->index.lock);

  return self->index.is_persistent;
}

/**
 * keep_hosted_room_is_dirty:
 *
 * Returns: whether it has changes to save, or calls under way that may be such
 */
gboolean
keep_hosted_room_is_dirty (KeepHostedRoom *self)
{
  /* First, since a worker notes its change before it counts the call as done. */
  gboolean may_change = g_atomic_int_get (&self->n_edits_under_way) > 0;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->index.lock);

  return self->index.is_modified || (may_change && self->index.is_persistent);
}

/* A value of the header that our format gives a meaning. In a game's own layout none has one. */
KeepJson
keep_snapshot_find_setting (KeepSnapshot *snapshot, const char *pointer)
{
  return snapshot->game_text == NULL ? keep_json_lookup (snapshot->header, pointer)
                                     : KEEP_JSON_NONE;
}

static gboolean
says_persistent (const char *text)
{
  KeepJson header = KEEP_JSON_NONE;

  keep_json_parse (text, -1, &header, NULL);
  return !keep_json_same_text (keep_json_member (header, "persistent"), keep_json_wrap ("false"));
}

/* Whenever the header or the file has changed. */
void
keep_hosted_room_read_persistence (KeepHostedRoom *self)
{
  gboolean is_games = self->room->snapshot->game_text != NULL;

  self->is_persistent = is_games || says_persistent (self->room->snapshot->header_text);
  self->is_file_persistent =
      self->has_file && (is_games || says_persistent (self->room->saved_header));
}

/* One that has just ceased to be persistent is written once more, so that its file says so. */
gboolean
keep_hosted_room_is_written (KeepHostedRoom *self)
{
  return self->is_persistent || self->is_file_persistent;
}

static void
take_news (KeepTask *task)
{
  keep_autosave_note_change (task->room, FALSE);
}

/* Brings the index up to date, and tells the game's thread once that the room is dirty. */
void
keep_hosted_room_refresh (KeepHostedRoom *self)
{
  gboolean is_modified = keep_room_is_modified (self->room) && keep_hosted_room_is_written (self);

  g_mutex_lock (&self->index.lock);
  self->index.is_persistent = self->is_persistent;
  self->index.is_modified = is_modified;
  g_mutex_unlock (&self->index.lock);
  if (is_modified && !self->has_news)
    keep_task_post (self->host, self, (KeepTask){ .finish = take_news });
  self->has_news |= is_modified;
}

typedef struct
{
  KeepHostedRoom *room;
  KeepChangeSet *changes;
} Done;

static void
undo_changes (gpointer data)
{
  Done *done = data;
  g_autoptr (KeepChangeSet) reversed = keep_change_set_dup_reversed (done->changes);

  keep_change_set_restore (done->changes, done->room->room, KEEP_BEFORE);
  notify_observers (done->room, reversed);
  keep_hosted_room_read_persistence (done->room);
  keep_hosted_room_refresh (done->room);
}

static void
free_done (gpointer data)
{
  keep_change_set_free (((Done *) data)->changes);
  g_free (data);
}

static gboolean
brings_secret_field (KeepHostedRoom *self, const KeepChangeSet *changes)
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

/* After each transaction. */
void
keep_hosted_room_note (KeepHostedRoom *self, KeepChangeSet *changes, gboolean is_foreign)
{
  if (keep_change_set_is_empty (changes))
    return;
  keep_undo_log_add (&self->undo, undo_changes,
                     g_memdup2 (&(Done){ self, g_atomic_rc_box_acquire (changes) }, sizeof (Done)),
                     free_done);
  keep_room_index_note (&self->index, changes, is_foreign, self->transients);
  if (changes->header[KEEP_AFTER] != NULL)
    keep_hosted_room_read_persistence (self);
  if (is_foreign && changes->header[KEEP_AFTER] != NULL)
    keep_room_index_set_filter (&self->index,
                                keep_snapshot_find_setting (self->room->snapshot, "/persist"));
  if (is_foreign && brings_secret_field (self, changes))
    g_atomic_int_set (&self->index.has_secret_fields, TRUE);
  if (keep_hosted_room_is_written (self))
    keep_room_index_dirty_changes (&self->index, changes);
  notify_observers (self, changes);
  keep_hosted_room_refresh (self);
}

static void
deliver_event (KeepTask *task)
{
  keep_host_tell (task->host, task->room, task->data, task->text);
}

/* From a worker. @name is static, and @json is taken. */
void
keep_hosted_room_tell (KeepHostedRoom *self, const char *name, char *json)
{
  keep_hosted_room_post (
      self, (KeepTask){ .finish = deliver_event, .text = json, .data = (gpointer) name });
}

static void
deliver_line (KeepTask *task)
{
  keep_host_log (task->host, task->room, G_LOG_LEVEL_MESSAGE, "%s", task->text);
}

/* Likewise, for the log. */
void
keep_hosted_room_say (KeepHostedRoom *self, char *line)
{
  keep_hosted_room_post (self, (KeepTask){ .finish = deliver_line, .text = line });
}

static gboolean
forget (KeepTask *task, GError **error)
{
  KeepHostedRoom *self = task->room;

  keep_set_error (&self->failure, KEEP_ERROR_NOT_FOUND, "%s", task->text);
  g_hash_table_remove_all (self->followers);
  g_hash_table_remove_all (self->transients);
  g_clear_object (&self->room);
  g_clear_object (&self->store);
  g_clear_pointer (&self->lock, keep_room_lock_free);
  if (g_atomic_int_compare_and_exchange (&self->stays_open, TRUE, FALSE))
    g_atomic_int_inc (&self->host->shares.n_databases);
  return TRUE;
}

/* Frees the room's content, on a worker. Later calls fail with @reason. */
void
keep_hosted_room_forget (KeepHostedRoom *self, const char *reason)
{
  keep_task_send (self, (KeepTask){ .run = forget, .text = g_strdup (reason) });
}

/* It takes the place of another with that @key. It is dropped when the room is loaded again or
 * freed. */
void
keep_hosted_room_add_observer (KeepHostedRoom *self,
                               gconstpointer key,
                               const KeepObserver *observer,
                               gpointer data)
{
  g_hash_table_insert (self->followers, (gpointer) key,
                       g_memdup2 (&(Observer){ observer, data }, sizeof (Observer)));
}

/* Returns its data, or NULL. */
gpointer
keep_hosted_room_find_observer (KeepHostedRoom *self, gconstpointer key)
{
  const Observer *observer = g_hash_table_lookup (self->followers, key);

  return observer != NULL ? observer->data : NULL;
}

void
keep_hosted_room_remove_observer (KeepHostedRoom *self, gconstpointer key)
{
  g_hash_table_remove (self->followers, key);
}

KeepRoom *
keep_hosted_room_get_room (KeepHostedRoom *self)
{
  return self->room;
}

typedef struct
{
  KeepHostedRoomFunc func;
  gpointer data;
  GDestroyNotify free_data;
} Invocation;

static void
free_invocation (gpointer data)
{
  Invocation *call = data;

  if (call->free_data != NULL)
    call->free_data (call->data);
  g_free (call);
}

static gboolean
run_invocation (KeepTask *task, GError **error)
{
  const Invocation *call = task->data;
  gboolean is_done = call->func (task->room, call->data, keep_task_get_result (task), error);

  if (task->result->len == 0)
    g_string_append (task->result, "null");
  return is_done;
}

/* Has @func run on the room's worker, after the calls so far and outside their batches. For a room
 * that is gone, the reply fails instead. @free_data may be NULL. */
void
keep_hosted_room_invoke (KeepHostedRoom *self,
                         KeepHostedRoomFunc func,
                         gpointer data,
                         GDestroyNotify free_data,
                         KeepReply reply)
{
  keep_task_send (self, (KeepTask){ .run = run_invocation,
                                    .reply = reply,
                                    .free_data = free_invocation,
                                    .data = g_memdup2 (&(Invocation){ func, data, free_data },
                                                       sizeof (Invocation)) });
}

void
keep_hosted_room_flush_observers (KeepHostedRoom *self)
{
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->followers);
       g_hash_table_iter_next (&iter, NULL, &item);)
    if (((Observer *) item)->funcs->flush != NULL)
      ((Observer *) item)->funcs->flush (((Observer *) item)->data);
}
