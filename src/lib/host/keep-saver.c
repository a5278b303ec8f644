#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-saver-private.h"
#include "storage/backup/keep-zip-write-private.h"
#include "json/keep-json-private.h"

#define MOST_NAMED_FAILURES 10

struct _KeepSaver
{
  KeepHostContext *context;
  KeepRoomTable *table;
  gint64 next_period;
  gint64 next_backup;
  GArray *backup_waiters;
  gboolean is_paused; /* no save begins, since a zip is to be written */
  gboolean is_zipping;
};

KeepSaver *
keep_saver_new (KeepRoomTable *table)
{
  KeepSaver *self = g_new (KeepSaver, 1);

  *self = (KeepSaver){ table->context, table, KEEP_NEVER, KEEP_NEVER, keep_reply_list_new () };
  return self;
}

void
keep_saver_free (KeepSaver *self)
{
  g_array_unref (self->backup_waiters);
  g_free (self);
}

/* The periods count from here. */
void
keep_saver_start (KeepSaver *self)
{
  self->next_period = keep_host_context_after (self->context, self->context->settings.save_period);
  self->next_backup =
      keep_host_context_after (self->context, self->context->settings.backup_period);
}

/* After a change to what holds saves back, the next tick looks at every room. */
static void
review_saves (KeepSaver *self)
{
  self->context->saves.next_save = G_MININT64;
}

void
keep_saver_set_on (KeepSaver *self, gboolean is_on)
{
  if (self->context->saves.is_off != !is_on)
    keep_host_context_log (self->context, NULL, G_LOG_LEVEL_MESSAGE, "%s",
                           is_on ? _ ("Saving is on") : _ ("Saving is off"));
  self->context->saves.is_off = !is_on;
  review_saves (self);
}

/* One call that waits for the saves of many rooms. */
typedef struct
{
  KeepScheduler *scheduler;
  KeepReply reply;
  guint n_left;
  guint n_failed;
  GError *error;
} SaveAll;

typedef struct
{
  SaveAll *all;
  char *id;
} RoomSave;

static void
count_down (SaveAll *all)
{
  all->n_left--;
  if (all->n_left > 0)
    return;
  if (all->n_failed > MOST_NAMED_FAILURES)
    g_prefix_error (&all->error, _ ("%u rooms were not saved, such as: "), all->n_failed);
  keep_scheduler_post_reply (all->scheduler, NULL, all->reply, all->error);
  g_free (all);
}

static void
on_room_saved (KeepJson result, const GError *error, gpointer user_data)
{
  g_autofree RoomSave *save = user_data;
  g_autofree char *id = save->id;
  SaveAll *all = save->all;

  all->n_failed += error != NULL;
  if (error != NULL && all->error == NULL)
    g_propagate_prefixed_error (&all->error, g_error_copy (error), "%s: ", id);
  else if (error != NULL && all->n_failed <= MOST_NAMED_FAILURES)
    g_prefix_error (&all->error, "%s: %s. ", id, error->message);
  count_down (all);
}

void
keep_saver_save_all (KeepSaver *self, KeepReply reply)
{
  SaveAll *all =
      g_memdup2 (&(SaveAll){ self->context->scheduler, reply, .n_left = 1 }, sizeof *all);
  g_autoptr (GPtrArray) rooms = keep_room_table_list (self->table);
  gboolean is_on = keep_host_context_require_saving (self->context, &all->error);

  for (guint i = 0; is_on && i < rooms->len; i++)
    {
      RoomSave save = { all, g_strdup (keep_hosted_room_get_id (rooms->pdata[i])) };

      all->n_left++;
      keep_hosted_room_save (rooms->pdata[i], on_room_saved, g_memdup2 (&save, sizeof save));
    }
  count_down (all);
}

/* The zip is begun by a later tick, once the dirty rooms are saved. */
void
keep_saver_back_up (KeepSaver *self, KeepReply reply)
{
  g_array_append_val (self->backup_waiters, reply);
}

gboolean
keep_saver_is_backing_up (KeepSaver *self)
{
  return self->backup_waiters->len > 0;
}

typedef struct
{
  KeepSaver *saver;
  char *path;
  GStrv complaints;
} Zip;

static void
clear_zip (gpointer data)
{
  Zip *zip = data;

  g_free (zip->path);
  g_strfreev (zip->complaints);
}

static gboolean
write_zip (KeepTask *task, GError **error)
{
  Zip *zip = keep_task_get_args (task);
  const KeepHostContext *context = zip->saver->context;

  zip->path =
      keep_zip_create_hosted (context->path, context->profile, context->settings.backup_folder,
                              context->settings.backup_count, &zip->complaints, NULL, error);
  return zip->path != NULL;
}

static void
complete_zip (KeepTask *task)
{
  const Zip *zip = keep_task_get_args (task);
  KeepSaver *self = zip->saver;
  g_autoptr (GArray) waiters = self->backup_waiters;
  g_autofree char *result = keep_json_format ("{'path':%s}", zip->path);

  self->backup_waiters = keep_reply_list_new ();
  self->is_zipping = self->is_paused = FALSE;
  review_saves (self);
  for (GStrv complaint = zip->complaints; complaint != NULL && *complaint != NULL; complaint++)
    keep_host_context_log (self->context, NULL, G_LOG_LEVEL_WARNING, "%s", *complaint);
  if (zip->path != NULL)
    keep_host_context_log (self->context, NULL, G_LOG_LEVEL_MESSAGE, _ ("Backed up to %s"),
                           zip->path);
  keep_reply_list_send (waiters, result, task->error);
}

/* Pauses saving while a zip is asked for, and begins that once the saves under way have ended. */
static void
update_zip (KeepSaver *self)
{
  static const KeepTaskType zip_task = {
    .work = write_zip, .complete = complete_zip, .clear_args = clear_zip, .args_size = sizeof (Zip)
  };

  self->is_paused = keep_saver_is_backing_up (self);
  if (!self->is_paused || self->is_zipping || self->context->saves.n_saves > 0)
    return;
  self->is_zipping = TRUE;
  keep_scheduler_write (self->context->scheduler, NULL, &zip_task, &(Zip){ self }, KEEP_NO_REPLY);
}

static void
hurry_rooms (KeepSaver *self)
{
  for (guint i = 0; i < self->table->rooms->len; i++)
    keep_autosave_hurry (keep_room_table_get (self->table, i)->autosave);
}

static void
scan_rooms (KeepSaver *self)
{
  KeepHostContext *context = self->context;
  gboolean wants_another = FALSE;

  for (guint i = 0; i < self->table->rooms->len; i++)
    wants_another |= keep_autosave_scan (keep_room_table_get (self->table, i)->autosave);
  context->saves.next_scan =
      wants_another ? keep_host_context_after (context, context->settings.scan_period) : KEEP_NEVER;
}

static void
begin_due_saves (KeepSaver *self)
{
  KeepSaveSchedule *saves = &self->context->saves;

  saves->next_save = KEEP_NEVER;
  for (guint i = 0; i < self->table->rooms->len; i++)
    {
      gint64 due =
          keep_autosave_tick (keep_room_table_get (self->table, i)->autosave, !self->is_paused);

      saves->next_save = MIN (saves->next_save, due);
    }
}

/* With each tick of a host that runs. Returns when something is next due. */
gint64
keep_saver_tick (KeepSaver *self)
{
  KeepHostContext *context = self->context;
  gint64 now = context->now;

  if (now >= self->next_backup && !context->is_stopping)
    {
      self->next_backup = keep_host_context_after (context, context->settings.backup_period);
      keep_saver_back_up (self, KEEP_NO_REPLY);
    }
  if (now >= self->next_period || (keep_saver_is_backing_up (self) && !self->is_paused))
    hurry_rooms (self);
  if (now >= self->next_period)
    self->next_period = keep_host_context_after (context, context->settings.save_period);
  if (now >= context->saves.next_scan)
    scan_rooms (self);
  if (now >= context->saves.next_save)
    begin_due_saves (self);
  update_zip (self);
  return MIN (MIN (MAX (context->saves.next_save, now), context->saves.next_scan),
              MIN (self->next_period, self->next_backup));
}
