#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-autosave-private.h"
#include "host/keep-save-job-private.h"
#include "json/keep-json-private.h"

/* A room rests this many times as long as its last save took, but no longer than LONGEST_REST. */
#define REST_FACTOR 4
#define LONGEST_REST (5 * G_TIME_SPAN_MINUTE)
#define LONGEST_RETRY_SECONDS 60
/* The share of `settings_delay` that passes before the save begins. The rest is for the writing. */
#define WAITING_SHARE 0.9
#define CHUNKS_IN_A_STEP 16

struct _KeepAutosave
{
  KeepHostContext *context;
  KeepRoomContent *content;
  KeepRoomFile *file;
  KeepRoomCodecs *codecs;

  /* Each is KEEP_NEVER where there is none. */
  gint64 first_change;
  gint64 deadline;
  gint64 retry;

  GArray *waiters; /* for the next save */
  int n_expected;  /* requests that tasks on their way are yet to make */

  KeepSaveJob *job; /* the save under way */
  GArray *job_waiters;
  gint64 began;

  gint64 last_duration;
  guint n_failures;   /* in a row */
  char *last_failure; /* NULL if the last save succeeded */

  KeepInvokeFunc on_paused; /* set while a pause is asked for, and has not begun */
  gpointer pause_data;
  gboolean is_paused;
};

KeepAutosave *
keep_autosave_new (KeepRoomContent *content, KeepRoomFile *file, KeepRoomCodecs *codecs)
{
  KeepAutosave *self = g_new (KeepAutosave, 1);

  *self = (KeepAutosave){ content->context,
                          content,
                          file,
                          codecs,
                          .first_change = KEEP_NEVER,
                          .deadline = KEEP_NEVER,
                          .retry = KEEP_NEVER,
                          .waiters = keep_reply_list_new () };
  return self;
}

void
keep_autosave_free (KeepAutosave *self)
{
  g_array_unref (self->waiters);
  g_free (self->last_failure);
  g_free (self);
}

gboolean
keep_autosave_is_saving (const KeepAutosave *self)
{
  return self->job != NULL;
}

/* How many saves have failed in a row. @last_reason is set to NULL if none has. */
guint
keep_autosave_get_failures (const KeepAutosave *self, const char **last_reason)
{
  *last_reason = self->last_failure;
  return self->n_failures;
}

/* When the next save may begin. Later changes do not put it off. */
static gint64
get_due (const KeepAutosave *self)
{
  double delay = self->context->settings.save_delay;
  gint64 rest = MIN (REST_FACTOR * self->last_duration, LONGEST_REST);

  if (self->job != NULL || self->is_paused)
    return KEEP_NEVER;
  if (self->waiters->len > 0)
    return G_MININT64;
  if (self->on_paused != NULL)
    return KEEP_NEVER;
  if (self->retry != KEEP_NEVER)
    return self->retry;
  if (self->first_change == KEEP_NEVER || !(delay > 0))
    return self->deadline;
  return MIN (self->deadline, self->first_change + MAX (keep_seconds_to_time_span (delay), rest));
}

/* Called whenever the room may have become due sooner. */
static void
schedule (KeepAutosave *self)
{
  KeepSaveSchedule *saves = &self->context->saves;

  saves->next_save = MIN (saves->next_save, get_due (self));
}

/* @is_setting for a change to the header outside `world`, which has a deadline of its own. */
void
keep_autosave_note_change (KeepAutosave *self, gboolean is_setting)
{
  KeepHostContext *context = self->context;

  self->first_change = MIN (self->first_change, context->now);
  if (is_setting)
    self->deadline =
        MIN (self->deadline,
             keep_host_context_after (context, context->settings.settings_delay * WAITING_SHARE));
  if (keep_room_file_is_incremental (self->file))
    context->saves.next_scan = MIN (
        context->saves.next_scan, keep_host_context_after (context, context->settings.scan_period));
  schedule (self);
}

/* Makes a save due now, if the room is dirty. */
void
keep_autosave_hurry (KeepAutosave *self)
{
  if (keep_room_content_is_dirty (self->content))
    self->deadline = self->context->now;
  schedule (self);
}

/* Has a save begin with the next tick, or after the one under way. @reply comes when it has ended.
 */
void
keep_autosave_request (KeepAutosave *self, KeepReply reply)
{
  g_array_append_val (self->waiters, reply);
  schedule (self);
}

static void
pause_if_idle (KeepAutosave *self)
{
  KeepInvokeFunc on_paused = self->on_paused;

  if (on_paused == NULL || self->job != NULL || self->waiters->len > 0 || self->n_expected > 0)
    return;
  self->on_paused = NULL;
  self->is_paused = TRUE;
  on_paused (self->pause_data);
}

/* A task that will request a save when it completes adds 1 as it is sent, and -1 after that
 * request. A pause waits for it. */
void
keep_autosave_add_expected_requests (KeepAutosave *self, int count)
{
  self->n_expected += count;
  pause_if_idle (self);
}

/* Calls @on_paused, perhaps at once, when the saves that are under way or requested have ended. No
 * other save begins until keep_autosave_resume(). */
void
keep_autosave_pause (KeepAutosave *self, KeepInvokeFunc on_paused, gpointer user_data)
{
  self->on_paused = on_paused;
  self->pause_data = user_data;
  pause_if_idle (self);
}

void
keep_autosave_resume (KeepAutosave *self)
{
  self->is_paused = FALSE;
  schedule (self);
}

static KeepRescue *
get_rescue (KeepTask *task)
{
  return keep_room_file_get_rescue (*(KeepRoomFile **) keep_task_get_args (task));
}

static gboolean
rescue_if_folder_is_gone (KeepTask *task, GError **error)
{
  return keep_rescue_if_folder_is_gone (get_rescue (task), error);
}

static void
handle_failure (KeepAutosave *self, const GError *error)
{
  static const KeepTaskType rescue_task = { .work = rescue_if_folder_is_gone,
                                            .args_size = sizeof (KeepRoomFile *) };
  const char *id = self->content->id;
  guint seconds = MIN (1U << MIN (self->n_failures, 10), LONGEST_RETRY_SECONDS);
  g_autofree char *params =
      keep_json_format ("{'room':%s,'message':%s,'retryIn':%d}", id, error->message, seconds);

  self->n_failures++;
  g_free (self->last_failure);
  self->last_failure = g_strdup (error->message);
  self->retry = keep_host_context_after (self->context, seconds);
  if (self->context->is_stopping)
    return;
  keep_task_queue_send (self->content->queue, &rescue_task, &self->file, KEEP_NO_REPLY);
  keep_host_context_log (self->context, id, G_LOG_LEVEL_WARNING,
                         _ ("Not saved; the next try is in %u s. %s"), seconds, error->message);
  keep_host_context_notify (self->context, keep_task_queue_get_room (self->content->queue),
                            "save.failed", params);
}

static void
handle_success (KeepAutosave *self, const char *chunks)
{
  gboolean has_failed_before = self->n_failures > 0;

  self->n_failures = 0;
  g_clear_pointer (&self->last_failure, g_free);
  if (chunks == NULL)
    return;
  if (has_failed_before)
    keep_host_context_log (self->context, self->content->id, G_LOG_LEVEL_MESSAGE,
                           _ ("Saved after all"));
  self->last_duration = self->context->now - self->began;
  keep_host_context_notify (self->context, keep_task_queue_get_room (self->content->queue),
                            "chunks.saved", chunks);
}

static void
on_save_done (const char *chunks, const GError *error, gpointer user_data)
{
  KeepAutosave *self = user_data;
  g_autoptr (GArray) waiters = g_steal_pointer (&self->job_waiters);

  self->job = NULL;
  self->context->saves.n_saves--;
  if (error != NULL)
    handle_failure (self, error);
  else
    handle_success (self, chunks);
  schedule (self);
  keep_reply_list_send (waiters, NULL, error);
  pause_if_idle (self);
}

static void
begin_save (KeepAutosave *self)
{
  /* First, since a codec may ask for a save, which this one then answers. */
  keep_room_codecs_encode (self->codecs, FALSE);
  self->job_waiters = self->waiters;
  self->waiters = keep_reply_list_new ();
  self->first_change = self->deadline = self->retry = KEEP_NEVER;
  self->began = self->context->now;
  self->context->saves.n_saves++;
  self->job = keep_save_job_start (self->content, self->file, on_save_done, self);
}

/* Begins a save if one is due, and @may_begin. A save that was requested before the master switch
 * went off is still made. Returns when the room needs its next tick. */
gint64
keep_autosave_tick (KeepAutosave *self, gboolean may_begin)
{
  const KeepHostContext *context = self->context;
  gboolean is_allowed = self->waiters->len > 0 || (!context->saves.is_off && !context->is_stopping);
  gint64 due = may_begin && is_allowed ? get_due (self) : KEEP_NEVER;

  /* A game that does not answer vetoes nothing. */
  if (self->job != NULL && context->now >= keep_save_job_get_answer_due (self->job))
    keep_save_job_answer (self->job, FALSE);
  if (due <= context->now)
    begin_save (self);
  return self->job != NULL ? keep_save_job_get_answer_due (self->job) : due;
}

typedef struct
{
  KeepRoomContent *content;
  KeepRoomFile *file;
  guint n_steps_left;
} Scan;

/* Each step is a task of its own, so that the game's calls get their turn in between. */
static gboolean
prepare_step (KeepTask *task, GError **error)
{
  static const KeepTaskType step_task = { .work = prepare_step, .args_size = sizeof (Scan) };
  const Scan *scan = keep_task_get_args (task);
  gboolean has_more = keep_room_file_prepare_save (scan->file, CHUNKS_IN_A_STEP);

  if (has_more && scan->n_steps_left > 0)
    keep_task_queue_push (scan->content->queue, &step_task,
                          &(Scan){ scan->content, scan->file, scan->n_steps_left - 1 });
  return TRUE;
}

/* The steps are counted, so that a game that keeps changing chunks cannot make a scan endless. */
static gboolean
begin_scan (KeepTask *task, GError **error)
{
  Scan *scan = keep_task_get_args (task);

  scan->n_steps_left = g_hash_table_size (scan->content->room->snapshot->chunks) / CHUNKS_IN_A_STEP;
  return prepare_step (task, error);
}

/* Has the changed chunks prepared for the next save. Returns whether the room wants the next scan
 * too. */
gboolean
keep_autosave_scan (KeepAutosave *self)
{
  static const KeepTaskType scan_task = { .work = begin_scan, .args_size = sizeof (Scan) };

  if (self->first_change == KEEP_NEVER || !keep_room_file_is_incremental (self->file))
    return FALSE;
  keep_task_queue_send (self->content->queue, &scan_task, &(Scan){ self->content, self->file },
                        KEEP_NO_REPLY);
  return TRUE;
}

/* Does nothing unless this room's save has asked @question. */
void
keep_autosave_answer (KeepAutosave *self, gint64 question, gboolean is_vetoed)
{
  if (self->job != NULL && question != 0 && keep_save_job_get_question (self->job) == question)
    keep_save_job_answer (self->job, is_vetoed);
}

/* Lets a save that waits for the game's answer go ahead. */
void
keep_autosave_drop_question (KeepAutosave *self)
{
  if (self->job != NULL)
    keep_autosave_answer (self, keep_save_job_get_question (self->job), FALSE);
}

static gboolean
rescue_at_stop (KeepTask *task, GError **error)
{
  return keep_rescue_at_stop (get_rescue (task), error);
}

/* At the stop, keeps elsewhere what is still not saved. */
void
keep_autosave_rescue (KeepAutosave *self)
{
  static const KeepTaskType rescue_task = { .work = rescue_at_stop,
                                            .args_size = sizeof (KeepRoomFile *) };

  keep_room_codecs_encode (self->codecs, FALSE);
  if (keep_room_content_is_dirty (self->content))
    keep_task_queue_send (self->content->queue, &rescue_task, &self->file, KEEP_NO_REPLY);
}
