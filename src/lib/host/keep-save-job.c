#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-time.h"
#include "host/keep-save-job-private.h"
#include "json/keep-json-private.h"

#define ANSWER_SECONDS 5

/* One thread has a job at a time, so it needs no lock. */
struct _KeepSaveJob
{
  KeepRoomContent *content;
  KeepRoomFile *file;
  KeepSaveDoneFunc on_done;
  gpointer user_data;

  GArray *keys; /* of the chunks being saved; NULL if there is nothing to save */
  char *chunks; /* the same, as the game is told of them */
  GError *error;

  /* The game's thread may read these at any time, and only it writes them. */
  gint64 question; /* the id that the game has yet to answer, or 0 */
  gint64 answer_due;
};

static KeepSaveJob *
get_job (KeepTask *task)
{
  return *(KeepSaveJob **) keep_task_get_args (task);
}

static void
complete_job (KeepTask *task)
{
  g_autofree KeepSaveJob *self = get_job (task);
  g_autoptr (GError) error = g_steal_pointer (&task->error);

  self->on_done (error == NULL ? self->chunks : NULL, error, self->user_data);
  g_clear_pointer (&self->keys, g_array_unref);
  g_clear_error (&self->error);
  g_free (self->chunks);
}

static gboolean
end_save (KeepTask *task, GError **error)
{
  KeepSaveJob *self = get_job (task);

  keep_chunk_states_end_save (self->content->chunk_states, self->error == NULL);
  keep_room_file_end_save (self->file, self->error == NULL);
  if (self->error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

static const KeepTaskType end_task = { .work = end_save,
                                       .complete = complete_job,
                                       .args_size = sizeof (KeepSaveJob *) };

static gboolean
write_room (KeepTask *task, GError **error)
{
  KeepSaveJob *self = get_job (task);

  keep_room_file_write (self->file, &self->error);
  keep_task_queue_push (self->content->queue, &end_task, &self);
  return TRUE;
}

static const KeepTaskType write_task = { .work = write_room, .args_size = sizeof (KeepSaveJob *) };

/* Lets the save go on, or fails it, once the game has had its say. */
void
keep_save_job_answer (KeepSaveJob *self, gboolean is_vetoed)
{
  KeepTaskQueue *queue = self->content->queue;

  self->question = 0;
  self->answer_due = KEEP_NEVER;
  if (!is_vetoed)
    {
      keep_scheduler_write (self->content->context->scheduler, keep_task_queue_get_room (queue),
                            &write_task, &self, KEEP_NO_REPLY);
      return;
    }
  keep_set_error (
      &self->error, KEEP_ERROR_BUSY,
      _ ("The game vetoed the saving of a chunk, so the whole room’s save is postponed"));
  keep_task_queue_send (queue, &end_task, &self, KEEP_NO_REPLY);
}

static void
ask_game (KeepTask *task)
{
  KeepSaveJob *self = get_job (task);
  KeepHostContext *context = self->content->context;
  gboolean is_allowed;

  if (self->keys == NULL)
    {
      complete_job (task);
      return;
    }
  is_allowed = context->events->allows_saving (context->host, task->room, self->keys);
  if (is_allowed && self->keys->len > 0)
    self->question = context->events->ask_to_save (context->host, self->chunks);
  if (self->question == 0)
    {
      keep_save_job_answer (self, !is_allowed);
      return;
    }
  self->answer_due = keep_host_context_after (context, ANSWER_SECONDS);
  context->saves.next_save = MIN (context->saves.next_save, self->answer_due);
}

static void
add_if_absent (KeepTransaction *transaction, const char *pointer, const char *json)
{
  if (keep_json_lookup (transaction->room->snapshot->header, pointer).text == NULL)
    keep_transaction_set_deep (transaction, pointer, json, NULL);
}

/* In our own format, a server always writes the member `saved`. This adds what it lacks; the save
 * itself brings its time and its revision up to date. */
static gboolean
add_save_metadata (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  KeepRoomContent *content = get_job (task)->content;
  const char *build = content->context->settings.build;
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  g_autofree char *time = keep_time_format (now);
  g_autofree char *time_json = keep_json_quote (time);
  g_autofree char *build_json = keep_json_format ("%s", build);

  keep_room_content_set_change_reported (content, TRUE);
  if (content->room->snapshot->game_text != NULL || !keep_room_content_has_unsaved (content))
    return TRUE;
  add_if_absent (transaction, "/saved/at", time_json);
  if (build != NULL)
    keep_transaction_set_deep (transaction, "/saved/build", build_json, NULL);
  add_if_absent (transaction, "/saved/rev", "1");
  return TRUE;
}

static char *
describe_chunks (const char *room_id, const GArray *keys)
{
  GString *out = g_string_new (NULL);

  keep_json_append (out, "{'room':%s,'chunks':[", room_id);
  for (guint i = 0; i < keys->len; i++)
    keep_json_append (out, "~[%d,%d]", g_array_index (keys, KeepChunkKey, i).x,
                      g_array_index (keys, KeepChunkKey, i).y);
  return g_string_free (g_string_append (out, "]}"), FALSE);
}

static gboolean
begin_save (KeepTask *task, GError **error)
{
  KeepSaveJob *self = get_job (task);

  keep_room_content_set_change_reported (self->content, FALSE);
  if (!keep_room_content_has_unsaved (self->content))
    return TRUE;
  if (!keep_room_file_begin_save (self->file, error))
    return FALSE;
  /* The metadata belongs to this save, and not to the next. */
  keep_room_content_journal (self->content, task, keep_journal_now ());
  g_clear_pointer (&task->changes, keep_change_set_free);
  keep_room_file_take_journal (self->file);
  self->keys = keep_chunk_states_begin_save (self->content->chunk_states);
  self->chunks = describe_chunks (self->content->id, self->keys);
  return TRUE;
}

static const KeepTaskType begin_task = { .edit = add_save_metadata,
                                         .work = begin_save,
                                         .complete = ask_game,
                                         .args_size = sizeof (KeepSaveJob *) };

/* Saves the room as it is after the tasks that were sent so far. */
KeepSaveJob *
keep_save_job_start (KeepRoomContent *content,
                     KeepRoomFile *file,
                     KeepSaveDoneFunc on_done,
                     gpointer user_data)
{
  KeepSaveJob *self = g_new (KeepSaveJob, 1);

  *self = (KeepSaveJob){ content, file, on_done, user_data, .answer_due = KEEP_NEVER };
  keep_task_queue_send (content->queue, &begin_task, &self, KEEP_NO_REPLY);
  return self;
}

/* The id of the question that the job waits for the game to answer, or 0. */
gint64
keep_save_job_get_question (const KeepSaveJob *self)
{
  return self->question;
}

/* When the job has waited long enough for that answer. */
gint64
keep_save_job_get_answer_due (const KeepSaveJob *self)
{
  return self->answer_due;
}
