#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"

#define CACHE_LINE 64

static KeepTask *
start (KeepTask *self, KeepHost *host, KeepHostedRoom *room)
{
  self->host = host;
  self->room = room != NULL ? g_object_ref (room) : NULL;
  self->link.data = self;
  g_atomic_int_inc (&host->n_tasks);
  return self;
}

/* @room may be NULL. */
KeepTask *
keep_task_new (KeepHost *host, KeepHostedRoom *room, KeepTask fields)
{
  return start (g_memdup2 (&fields, sizeof fields), host, room);
}

/* Memory that one thread allocates and another frees would cost the game a third of its time here.
 */
static KeepTask *
take_spare (KeepHost *host)
{
  GList *link =
      host->spares != NULL ? host->spares : g_atomic_pointer_exchange (&host->spent, NULL);

  host->spares = link != NULL ? link->next : NULL;
  /* A worker had the next one last, so it is in another core's cache. */
  for (gsize done = 0; host->spares != NULL && done < sizeof (KeepTask) + CACHE_LINE;
       done += CACHE_LINE)
    __builtin_prefetch ((char *) host->spares - offsetof (KeepTask, link) + done, 1);
  return link != NULL ? link->data : g_new (KeepTask, 1);
}

void
keep_tasks_free_spares (KeepHost *host)
{
  while (host->spares != NULL || host->spent != NULL)
    g_free (take_spare (host));
}

void
keep_task_free (KeepTask *self)
{
  KeepHost *host = self->host;

  if (self->free_data != NULL && self->data != NULL)
    self->free_data (self->data);
  if (self->result != NULL)
    g_string_free (self->result, TRUE);
  g_clear_pointer (&self->changes, keep_change_set_free);
  g_clear_error (&self->error);
  g_clear_object (&self->room);
  g_free (self->name);
  g_free (self->text);
  g_free (self->window);
  if (!self->is_sent)
    g_free (self);
  else
    do
      self->link.next = g_atomic_pointer_get (&host->spent);
    while (!g_atomic_pointer_compare_and_exchange (&host->spent, self->link.next, &self->link));
  g_atomic_int_add (&host->n_tasks, -1);
}

/* From the game's thread. Unlike a game's call, it does not keep the room from being idle. */
void
keep_task_send (KeepHostedRoom *room, KeepTask fields)
{
  KeepTask *self = take_spare (room->host);

  *self = fields;
  self->is_sent = TRUE;
  if (fields.edit != NULL)
    g_atomic_int_inc (&room->n_edits_under_way);
  g_queue_push_tail_link (&room->host->outbox, &start (self, room->host, room)->link);
}

void
keep_task_call (KeepHostedRoom *room, KeepReplyFunc reply, gpointer user_data, KeepTask fields)
{
  fields.reply = (KeepReply){ reply, user_data };
  fields.is_remote = room->host->answered != NULL;
  fields.batch = room->host->batch;
  fields.answered = reply != NULL ? room->host->answered : NULL;
  room->last_call = room->host->now;
  keep_task_send (room, fields);
}

/* From any thread, to the game's. */
void
keep_task_post (KeepHost *host, KeepHostedRoom *room, KeepTask fields)
{
  g_async_queue_push (host->inbox, keep_task_new (host, room, fields));
}

/* From any thread. It may overtake what the game has sent. */
void
keep_task_enqueue (KeepTask *self)
{
  KeepHostedRoom *room = self->room;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&room->tasks_lock);

  g_queue_push_tail_link (&room->tasks, &self->link);
  if (!room->is_worked_on)
    keep_thread_pool_push (&self->host->workers, g_object_ref (room));
  room->is_worked_on = TRUE;
}

/* The text of its result, to append to. */
GString *
keep_task_get_result (KeepTask *self)
{
  if (self->result == NULL)
    self->result = g_string_new (NULL);
  return self->result;
}

/* A writer's job: a task that needs the disk for long, and no room to itself. */
void
keep_task_write (gpointer data, gpointer unused)
{
  KeepTask *self = data;

  self->run (self, &self->error);
  g_async_queue_push (self->host->inbox, self);
}

void
keep_reply_send (KeepReply reply, const char *result, const GError *error)
{
  if (reply.func != NULL)
    reply.func (error != NULL ? KEEP_JSON_NONE : keep_json_wrap (result != NULL ? result : "null"),
                error, reply.user_data);
}

/* On the game's thread. A @finish that deals with the error clears it. */
void
keep_task_conclude (KeepTask *self)
{
  if (self->finish != NULL)
    self->finish (self);
  if (self->error != NULL && self->reply.func == NULL)
    keep_host_log (self->host, self->room, G_LOG_LEVEL_WARNING, "%s", self->error->message);
  keep_reply_send (self->reply, self->result != NULL ? self->result->str : NULL, self->error);
  keep_task_free (self);
}
