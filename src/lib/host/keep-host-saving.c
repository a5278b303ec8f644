/* Saving across a host's rooms: the timers, the master switch, the zips, and the last save. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"
#include "storage/backup/keep-zip-write-private.h"
#include "storage/backup/keep-zip.h"

#define MOST_NAMED_FAILURES 10

gboolean
keep_host_check_saving (KeepHost *self, GError **error)
{
  if (!self->is_running)
    return keep_fail (error, KEEP_ERROR_BUSY, _ ("The server is not running"));
  return !self->is_saving_off ||
         keep_fail (error, KEEP_ERROR_BUSY,
                    _ ("Saving is switched off; “tilekeep ctl DIR saving on” switches it on"));
}

/* After a change to what holds saves back, the next tick looks at every room. */
void
keep_host_review_saves (KeepHost *self)
{
  self->next_save = G_MININT64;
}

/**
 * keep_host_set_saving:
 *
 * The master switch. While it is off, rooms stay dirty and no save begins, not even at the stop.
 */
void
keep_host_set_saving (KeepHost *self, gboolean is_on)
{
  if (self->is_saving_off == is_on)
    keep_host_log (self, NULL, G_LOG_LEVEL_MESSAGE, "%s",
                   is_on ? _ ("Saving is on") : _ ("Saving is off"));
  self->is_saving_off = !is_on;
  keep_host_review_saves (self);
}

typedef struct
{
  KeepHost *host;
  KeepReply reply;
  guint n_left;
  guint n_failed; /* after the first */
  GError *error;
} Gathering;

typedef struct
{
  Gathering *all;
  char *id;
} Share;

static void
count_down (Gathering *self)
{
  if (--self->n_left > 0)
    return;
  if (self->n_failed >= MOST_NAMED_FAILURES)
    g_prefix_error (&self->error, _ ("%u rooms were not saved, such as: "), self->n_failed + 1);
  keep_task_post (self->host, NULL, (KeepTask){ .reply = self->reply, .error = self->error });
  g_free (self);
}

static void
on_share_saved (KeepJson result, const GError *error, gpointer user_data)
{
  g_autofree Share *share = user_data;
  g_autofree char *id = share->id;

  if (error != NULL && share->all->error == NULL)
    g_propagate_prefixed_error (&share->all->error, g_error_copy (error), "%s: ", id);
  else if (error != NULL && ++share->all->n_failed < MOST_NAMED_FAILURES)
    g_prefix_error (&share->all->error, "%s: %s. ", id, error->message);
  count_down (share->all);
}

/**
 * keep_host_save_all:
 * @reply: (nullable) (scope async): once every room is durable, or with those that are not
 */
void
keep_host_save_all (KeepHost *self, KeepReplyFunc reply, gpointer user_data)
{
  Gathering *all = g_memdup2 (&(Gathering){ self, { reply, user_data }, 1 }, sizeof *all);
  g_autoptr (GPtrArray) rooms = keep_host_list_rooms (self);
  gboolean is_on = keep_host_check_saving (self, &all->error);

  for (guint i = 0; is_on && i < rooms->len; i++)
    {
      all->n_left++;
      keep_hosted_room_save (
          rooms->pdata[i], on_share_saved,
          g_memdup2 (&(Share){ all, g_strdup (keep_hosted_room_get_id (rooms->pdata[i])) },
                     sizeof (Share)));
    }
  count_down (all);
}

static gboolean
write_zip (KeepTask *task, GError **error)
{
  KeepHost *self = task->host;
  GStrv complaints;

  task->name = keep_zip_create_hosted (self->folder, self->profile, self->settings.backup_folder,
                                       self->settings.backup_count, &complaints, NULL, error);
  task->data = complaints;
  return task->name != NULL;
}

static void
finish_zip (KeepTask *task)
{
  KeepHost *self = task->host;
  g_autoptr (GArray) waiters = self->backup_waiters;
  g_autofree char *result = keep_json_format ("{'path':%s}", task->name);

  self->backup_waiters = g_array_new (FALSE, FALSE, sizeof (KeepReply));
  self->is_zipping = self->is_paused = FALSE;
  keep_host_review_saves (self);
  for (GStrv complaint = task->data; complaint != NULL && *complaint != NULL; complaint++)
    keep_host_log (self, NULL, G_LOG_LEVEL_WARNING, "%s", *complaint);
  if (task->name != NULL)
    keep_host_log (self, NULL, G_LOG_LEVEL_MESSAGE, _ ("Backed up to %s"), task->name);
  for (guint i = 0; i < waiters->len; i++)
    keep_reply_send (g_array_index (waiters, KeepReply, i), result, task->error);
}

/* Makes each dirty room's save due. */
static void
hurry (KeepHost *self)
{
  for (guint i = 0; i < self->rooms->len; i++)
    {
      KeepHostedRoom *room = self->rooms->pdata[i];

      if (keep_hosted_room_is_dirty (room))
        room->autosave.deadline = self->now;
    }
  keep_host_review_saves (self);
}

/* A save that was asked for before the switch went off is still made. */
static void
begin_saves (KeepHost *self)
{
  self->next_save = KEEP_NEVER;
  for (guint i = 0; i < self->rooms->len; i++)
    {
      KeepHostedRoom *room = self->rooms->pdata[i];
      gboolean may_begin =
          room->autosave.waiters->len > 0 || (!self->is_saving_off && !self->is_stopping);
      gint64 due = may_begin && !self->is_paused ? keep_autosave_get_due (room) : KEEP_NEVER;

      /* A game that does not answer vetoes nothing. */
      if (room->autosave.question != 0 && self->now >= room->autosave.question_due)
        keep_autosave_proceed (room, FALSE);
      if (due <= self->now)
        keep_autosave_begin (room);
      self->next_save = MIN (self->next_save,
                             MIN (due > self->now ? due : KEEP_NEVER, room->autosave.question_due));
    }
}

/**
 * keep_host_back_up:
 * @reply: (nullable) (scope async): as for `backup`
 *
 * Saves the dirty rooms, pauses saving, writes a zip of the folder, and resumes. Play goes on.
 */
void
keep_host_back_up (KeepHost *self, KeepReplyFunc reply, gpointer user_data)
{
  g_array_append_vals (self->backup_waiters, &(KeepReply){ reply, user_data }, 1);
}

/* With each tick. Returns when something is next due. */
gint64
keep_host_run_savers (KeepHost *self)
{
  gboolean wants_scan = FALSE;

  if (self->now >= self->next_backup && !self->is_stopping)
    {
      self->next_backup = keep_host_after (self, self->settings.backup_period);
      keep_host_back_up (self, NULL, NULL);
    }
  if (self->now >= self->next_period || (self->backup_waiters->len > 0 && !self->is_paused))
    hurry (self);
  if (self->now >= self->next_period)
    self->next_period = keep_host_after (self, self->settings.save_period);
  for (guint i = 0; self->now >= self->next_scan && i < self->rooms->len; i++)
    wants_scan |= keep_autosave_scan (self->rooms->pdata[i]);
  if (self->now >= self->next_scan)
    self->next_scan = wants_scan ? keep_host_after (self, self->settings.scan_period) : KEEP_NEVER;
  if (self->now >= self->next_save)
    begin_saves (self);
  self->is_paused = self->backup_waiters->len > 0;
  if (self->is_paused && self->n_saves == 0 && !self->is_zipping)
    {
      self->is_zipping = TRUE;
      keep_thread_pool_push (
          &self->writers, keep_task_new (self, NULL,
                                         (KeepTask){ .run = write_zip,
                                                     .finish = finish_zip,
                                                     .free_data = (GDestroyNotify) g_strfreev }));
    }
  return MIN (MIN (MAX (self->next_save, self->now), self->next_scan),
              MIN (self->next_period, self->next_backup));
}

static void
on_saved_at_stop (KeepJson result, const GError *error, gpointer user_data)
{
  if (error != NULL)
    g_set_error (user_data, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Not everything was saved. %s"),
                 error->message);
}

/* What is not saved, for whatever reason, is kept elsewhere. */
gboolean
keep_host_save_at_stop (KeepHost *self, GError **error)
{
  GError *failure = NULL;

  if (self->is_saving_off)
    keep_host_log (self, NULL, G_LOG_LEVEL_WARNING,
                   _ ("Warning: saving is off, so no room’s file is written at this shutdown"));
  if (!self->is_saving_off && self->settings.saves_at_stop)
    keep_host_save_all (self, on_saved_at_stop, &failure);
  keep_host_settle (self);
  for (guint i = 0; i < self->rooms->len; i++)
    if (keep_hosted_room_is_dirty (self->rooms->pdata[i]))
      keep_hosted_room_rescue (self->rooms->pdata[i]);
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}
