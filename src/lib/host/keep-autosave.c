/* When a room is saved, and one save's way: a worker takes the snapshot, the game may veto, a
 * writer writes, and a worker concludes. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-time.h"
#include "host/keep-host-private.h"
#include "storage/keep-save-private.h"
#include "storage/keep-stored-source-private.h"

/* A room rests this many times as long as its last save took, but no longer than this. */
#define REST_FACTOR 4
#define LONGEST_REST (5 * G_TIME_SPAN_MINUTE)
#define LONGEST_RETRY_SECONDS 60
#define ANSWER_SECONDS 5
#define CHUNKS_IN_A_BATCH 16

void
keep_autosave_init (KeepAutosave *self)
{
  self->first_change = self->deadline = self->retry = self->question_due = KEEP_NEVER;
  self->waiters = g_array_new (FALSE, FALSE, sizeof (KeepReply));
}

void
keep_autosave_clear (KeepAutosave *self)
{
  g_array_unref (self->waiters);
  g_free (self->failure);
}

static gboolean
is_database (KeepHostedRoom *room)
{
  return room->file != NULL && g_str_has_suffix (room->file, ".sqlite");
}

void
keep_autosave_note_change (KeepHostedRoom *room, gboolean is_setting)
{
  KeepAutosave *self = &room->autosave;
  KeepHost *host = room->host;

  self->first_change = MIN (self->first_change, host->now);
  /* A tenth of the time is left for the writing. */
  if (is_setting)
    self->deadline =
        MIN (self->deadline, keep_host_after (host, host->settings.settings_delay * 0.9));
  if (is_database (room))
    host->next_scan = MIN (host->next_scan, keep_host_after (host, host->settings.scan_period));
  keep_autosave_schedule (room);
}

/* When the next save may begin. Later changes do not put it off. */
gint64
keep_autosave_get_due (KeepHostedRoom *room)
{
  const KeepAutosave *self = &room->autosave;
  gint64 delay = keep_host_after (room->host, room->host->settings.save_delay);

  if (self->riders != NULL || room->is_loading ||
      (room->load_waiters != NULL && self->waiters->len == 0))
    return KEEP_NEVER;
  if (self->waiters->len > 0)
    return G_MININT64;
  if (self->retry != KEEP_NEVER)
    return self->retry;
  if (self->first_change == KEEP_NEVER || delay == KEEP_NEVER)
    return self->deadline;
  return MIN (self->deadline,
              self->first_change +
                  MAX (delay - room->host->now, MIN (REST_FACTOR * self->duration, LONGEST_REST)));
}

/* Whenever the room may have become due sooner. A tick looks at the rooms only once one is due. */
void
keep_autosave_schedule (KeepHostedRoom *room)
{
  room->host->next_save =
      MIN (room->host->next_save, MIN (keep_autosave_get_due (room), room->autosave.question_due));
}

static gboolean
encode_batch (KeepTask *task, GError **error)
{
  KeepSnapshot *snapshot = task->room->room->snapshot;

  /* The game's calls get their turn between two batches. */
  if (task->room->save == NULL &&
      keep_source_prepare (snapshot->source, snapshot, CHUNKS_IN_A_BATCH) == CHUNKS_IN_A_BATCH &&
      task->count > 0)
    keep_task_enqueue (keep_task_new (task->host, task->room,
                                      (KeepTask){ .run = encode_batch, .count = task->count - 1 }));
  return TRUE;
}

static gboolean
scan (KeepTask *task, GError **error)
{
  task->count = g_hash_table_size (task->room->room->snapshot->chunks) / CHUNKS_IN_A_BATCH;
  return encode_batch (task, error);
}

/* Returns whether it is a database with changes, and so wants the next scan too. */
gboolean
keep_autosave_scan (KeepHostedRoom *room)
{
  if (room->autosave.first_change == KEEP_NEVER || !is_database (room))
    return FALSE;
  keep_task_send (room, (KeepTask){ .run = scan });
  return TRUE;
}

static char *
describe_chunks (KeepHostedRoom *room, const GArray *keys)
{
  GString *out = g_string_new (NULL);

  keep_json_append (out, "{'room':%s,'chunks':[", room->id);
  for (guint i = 0; i < keys->len; i++)
    keep_json_append (out, "~[%d,%d]", g_array_index (keys, KeepChunkKey, i).x,
                      g_array_index (keys, KeepChunkKey, i).y);
  return g_string_free (g_string_append (out, "]}"), FALSE);
}

static void
report_failure (KeepHostedRoom *room, const GError *error)
{
  KeepAutosave *self = &room->autosave;
  guint seconds = MIN (1U << MIN (self->n_failures, 10), LONGEST_RETRY_SECONDS);
  g_autofree char *params =
      keep_json_format ("{'room':%s,'message':%s,'retryIn':%d}", room->id, error->message, seconds);

  self->n_failures++;
  self->retry = keep_host_after (room->host, seconds);
  if (room->host->is_stopping)
    return;
  keep_hosted_room_rescue_if_homeless (room);
  keep_host_log (room->host, room, G_LOG_LEVEL_WARNING,
                 _ ("Not saved; the next try is in %u s. %s"), seconds, error->message);
  keep_host_tell (room->host, room, "save.failed", params);
}

static void
finish (KeepTask *task)
{
  KeepHostedRoom *room = task->room;
  KeepAutosave *self = &room->autosave;
  g_autoptr (GArray) riders = g_steal_pointer (&self->riders);
  g_autoptr (GError) error = g_steal_pointer (&task->error);

  task->host->n_saves--;
  if (error != NULL)
    report_failure (room, error);
  else if (task->text != NULL)
    {
      if (self->n_failures > 0)
        keep_host_log (task->host, room, G_LOG_LEVEL_MESSAGE, _ ("Saved after all"));
      self->duration = task->host->now - self->began;
      keep_host_tell (task->host, room, "chunks.saved", task->text);
    }
  self->n_failures = error != NULL ? self->n_failures : 0;
  g_free (self->failure);
  self->failure = error != NULL ? g_strdup (error->message) : NULL;
  keep_autosave_schedule (room);
  for (guint i = 0; i < riders->len; i++)
    keep_reply_send (g_array_index (riders, KeepReply, i), NULL, error);
  keep_host_resume_load (room);
}

static gboolean
conclude (KeepTask *task, GError **error)
{
  KeepHostedRoom *room = task->room;
  g_autoptr (KeepSave) save = g_steal_pointer (&room->save);
  g_autoptr (GArray) keys = keep_room_index_turn_chunks (
      &room->index, task->data == NULL ? KEEP_CHUNK_ON_DISK : KEEP_CHUNK_DIRTY);

  if (task->data != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&task->data));
      return FALSE;
    }
  keep_save_conclude (save);
  room->has_file = TRUE;
  keep_hosted_room_drop_rescue (room);
  task->text = describe_chunks (room, keys);
  keep_hosted_room_read_persistence (room);
  keep_hosted_room_refresh (room);
  return TRUE;
}

/* Takes @failure, which is NULL for a save that is durable. */
static KeepTask
make_conclusion (GError *failure)
{
  return (KeepTask){
    .run = conclude, .finish = finish, .data = failure, .free_data = (GDestroyNotify) g_error_free
  };
}

/* The room's save and store are this writer's until it hands them back. */
static gboolean
write_room (KeepTask *task, GError **error)
{
  GError *failure = NULL;

  keep_save_run (task->room->save, task->room->store, &failure);
  /* Any number of saves may wait for a worker to conclude them. */
  if (!g_atomic_int_get (&task->room->stays_open))
    keep_save_disconnect (task->room->save);
  keep_task_enqueue (keep_task_new (task->host, task->room, make_conclusion (failure)));
  return TRUE;
}

/* Once the game has had its say. */
void
keep_autosave_proceed (KeepHostedRoom *room, gboolean is_vetoed)
{
  room->autosave.question = 0;
  room->autosave.question_due = KEEP_NEVER;
  if (is_vetoed)
    keep_task_send (
        room,
        make_conclusion (g_error_new_literal (
            KEEP_ERROR, KEEP_ERROR_BUSY,
            _ ("The game vetoed the saving of a chunk, so the whole room’s save is postponed"))));
  else
    keep_thread_pool_push (&room->host->writers,
                           keep_task_new (room->host, room, (KeepTask){ .run = write_room }));
}

static void
ask_game (KeepTask *task)
{
  KeepHostedRoom *room = task->room;
  const GArray *keys = task->data;
  gboolean is_allowed;

  if (keys == NULL)
    {
      finish (task);
      return;
    }
  is_allowed = keep_host_allows_saving (task->host, room, keys);
  room->autosave.question =
      is_allowed && keys->len > 0
          ? task->host->frontend->ask_to_save (task->host->frontend_data, task->text)
          : 0;
  if (room->autosave.question != 0)
    room->autosave.question_due = keep_host_after (task->host, ANSWER_SECONDS);
  else
    keep_autosave_proceed (room, !is_allowed);
  keep_autosave_schedule (room);
}

/* In our own format, a server always writes `saved`. The save itself brings what is there up to
 * date. */
static gboolean
add_stamps (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  KeepHostedRoom *room = task->room;
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  g_autofree char *time = keep_time_format (now);
  g_autofree char *at = keep_json_quote (time);
  g_autofree char *build = task->host->settings.build != NULL
                               ? keep_json_format ("%s", task->host->settings.build)
                               : NULL;
  const char *const stamps[][2] = { { "/saved/at", at },
                                    { "/saved/build", build },
                                    { "/saved/rev", "1" } };

  /* The stamps must not make another save due. */
  room->has_news = TRUE;
  if (room->room->snapshot->game_text != NULL)
    return TRUE;
  for (gsize i = 0; keep_room_is_modified (room->room) && keep_hosted_room_is_written (room) &&
                    i < G_N_ELEMENTS (stamps);
       i++)
    if (stamps[i][1] != NULL &&
        (stamps[i][1] == build ||
         keep_json_lookup (room->room->snapshot->header, stamps[i][0]).text == NULL))
      keep_transaction_set_deep (transaction, stamps[i][0], stamps[i][1], NULL);
  return TRUE;
}

static gboolean
take_snapshot (KeepTask *task, GError **error)
{
  KeepHostedRoom *room = task->room;

  room->has_news = FALSE;
  if (!keep_room_is_modified (room->room) || !keep_hosted_room_is_written (room))
    return TRUE;
  if (!keep_hosted_room_lock (room, error))
    return FALSE;
  room->save = keep_save_new (room->room, room->has_file ? KEEP_SAVE_CHANGES : KEEP_SAVE_NEW, NULL);
  task->data = keep_room_index_turn_chunks (&room->index, KEEP_CHUNK_SAVING);
  task->text = describe_chunks (room, task->data);
  return TRUE;
}

void
keep_autosave_begin (KeepHostedRoom *room)
{
  KeepAutosave *self = &room->autosave;

  self->riders = self->waiters;
  self->waiters = g_array_new (FALSE, FALSE, sizeof (KeepReply));
  self->first_change = self->deadline = self->retry = KEEP_NEVER;
  self->began = room->host->now;
  room->host->n_saves++;
  keep_hosted_room_encode (room);
  keep_task_send (room, (KeepTask){ add_stamps, take_snapshot, ask_game,
                                    .free_data = (GDestroyNotify) g_array_unref });
}

/**
 * keep_hosted_room_save:
 * @reply: (nullable) (scope async): once all the calls so far are durable, or with the reason
 *
 * A room that is not persistent has nothing to save.
 */
void
keep_hosted_room_save (KeepHostedRoom *self, KeepReplyFunc reply, gpointer user_data)
{
  GError *error = NULL;

  if (g_hash_table_lookup (self->host->rooms_by_id, self->id) != self)
    keep_set_error (&error, KEEP_ERROR_NOT_FOUND, _ ("There is no room “%s”"), self->id);
  if (error == NULL && keep_host_check_saving (self->host, &error))
    g_array_append_vals (self->autosave.waiters, &(KeepReply){ reply, user_data }, 1);
  else
    keep_task_post (self->host, self, (KeepTask){ .reply = { reply, user_data }, .error = error });
  keep_autosave_schedule (self);
}
