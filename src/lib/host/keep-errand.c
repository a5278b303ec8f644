#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"

#define CACHE_LINE 64

static KeepErrand *
start (KeepErrand *self, KeepHost *host, KeepHostedRoom *room)
{
  self->host = host;
  self->room = room != NULL ? g_object_ref (room) : NULL;
  self->link.data = self;
  g_atomic_int_inc (&host->n_errands);
  return self;
}

/* @room may be NULL. */
KeepErrand *
keep_errand_new (KeepHost *host, KeepHostedRoom *room, KeepErrand fields)
{
  return start (g_memdup2 (&fields, sizeof fields), host, room);
}

/* Memory that one thread allocates and another frees would cost the game a third of its time here.
 */
static KeepErrand *
take_spare (KeepHost *host)
{
  GList *link =
      host->spares != NULL ? host->spares : g_atomic_pointer_exchange (&host->spent, NULL);

  host->spares = link != NULL ? link->next : NULL;
  /* A worker had the next one last, so it is in another core's cache. */
  for (gsize done = 0; host->spares != NULL && done < sizeof (KeepErrand) + CACHE_LINE;
       done += CACHE_LINE)
    __builtin_prefetch ((char *) host->spares - offsetof (KeepErrand, link) + done, 1);
  return link != NULL ? link->data : g_new (KeepErrand, 1);
}

void
keep_errands_free_spares (KeepHost *host)
{
  while (host->spares != NULL || host->spent != NULL)
    g_free (take_spare (host));
}

void
keep_errand_free (KeepErrand *self)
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
  g_atomic_int_add (&host->n_errands, -1);
}

/* From the game's thread. Unlike a game's call, it does not keep the room from being idle. */
void
keep_errand_send (KeepHostedRoom *room, KeepErrand fields)
{
  KeepErrand *self = take_spare (room->host);

  *self = fields;
  self->is_sent = TRUE;
  if (fields.edit != NULL)
    g_atomic_int_inc (&room->n_edits_under_way);
  g_queue_push_tail_link (&room->host->outbox, &start (self, room->host, room)->link);
}

void
keep_errand_call (KeepHostedRoom *room, KeepReplyFunc reply, gpointer user_data, KeepErrand fields)
{
  fields.reply = (KeepReply){ reply, user_data };
  fields.is_remote = room->host->answered != NULL;
  fields.batch = room->host->batch;
  fields.answered = reply != NULL ? room->host->answered : NULL;
  room->last_call = room->host->now;
  keep_errand_send (room, fields);
}

/* From any thread, to the game's. */
void
keep_errand_post (KeepHost *host, KeepHostedRoom *room, KeepErrand fields)
{
  g_async_queue_push (host->inbox, keep_errand_new (host, room, fields));
}

/* From any thread. It may overtake what the game has sent. */
void
keep_errand_enqueue (KeepErrand *self)
{
  KeepHostedRoom *room = self->room;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&room->errands_lock);

  g_queue_push_tail_link (&room->errands, &self->link);
  if (!room->is_worked_on)
    keep_crew_push (&self->host->workers, g_object_ref (room));
  room->is_worked_on = TRUE;
}

/* The text of its result, to append to. */
GString *
keep_errand_get_result (KeepErrand *self)
{
  if (self->result == NULL)
    self->result = g_string_new (NULL);
  return self->result;
}

/* A writer's job: an errand that needs the disk for long, and no room to itself. */
void
keep_errand_write (gpointer data, gpointer unused)
{
  KeepErrand *self = data;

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
keep_errand_conclude (KeepErrand *self)
{
  if (self->finish != NULL)
    self->finish (self);
  if (self->error != NULL && self->reply.func == NULL)
    keep_host_log (self->host, self->room, G_LOG_LEVEL_WARNING, "%s", self->error->message);
  keep_reply_send (self->reply, self->result != NULL ? self->result->str : NULL, self->error);
  keep_errand_free (self);
}
