#include "config.h"

#include <signal.h>

#include "host/keep-thread-pool-private.h"
#include "server/keep-peer-private.h"
#include "json/keep-json.h"

/* While the game's unanswered and unwritten bytes exceed this, its next message is not read. */
#define GAME_BACKLOG KEEP_MAX_MESSAGE_SIZE
/* How long a peer that reads nothing can hold up the server's stop. */
#define CLOSE_TIMEOUT (5 * G_TIME_SPAN_SECOND)
#define WRITE_SIZE ((gsize) 65536)

struct _KeepPeer
{
  KeepLineChannel *channel;
  gboolean is_game;
  const KeepPeerHandler *handler;
  gpointer handler_data;
  GThread *reader;
  GThread *writer;
  GCancellable *reading;
  GCancellable *writing;

  GMutex lock; /* for the rest */
  GCond changed;
  GQueue lines;       /* to be written */
  gsize n_unwritten;  /* their bytes */
  gsize n_unanswered; /* the bytes held for its messages that have no answer yet */
  gboolean is_closing;
};

void
keep_peer_add_unanswered (KeepPeer *self, gssize bytes)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->n_unanswered += bytes;
  g_cond_broadcast (&self->changed);
}

/* From any thread. Takes @line, which has no newline. */
void
keep_peer_send (KeepPeer *self, GString *line)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->is_closing)
    {
      g_string_free (line, TRUE);
      return;
    }
  g_string_append_c (line, '\n');
  g_queue_push_tail (&self->lines, line);
  self->n_unwritten += line->len;
  g_cond_broadcast (&self->changed);
}

/* Sends a request, or with an @id of 0 a notification. */
void
keep_peer_send_call (KeepPeer *self, gint64 id, const char *method, const char *params)
{
  GString *line = g_string_new ("{\"jsonrpc\":\"2.0\",");

  if (id != 0)
    keep_json_append (line, "'id':%l,", id);
  keep_json_append (line, "'method':%s,'params':", method);
  g_string_append (line, params);
  g_string_append_c (line, '}');
  keep_peer_send (self, line);
}

/* Returns NULL once the peer is closing and all is written. */
static GString *
take_line (KeepPeer *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (self->lines.length == 0 && !self->is_closing)
    g_cond_wait (&self->changed, &self->lock);
  return g_queue_pop_head (&self->lines);
}

static void
count_written (KeepPeer *self, gsize bytes)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->n_unwritten -= bytes;
  g_cond_broadcast (&self->changed);
}

/* After a failed write the lines are still taken, and dropped, so that nobody waits for them. */
static gpointer
write_lines (gpointer data)
{
  KeepPeer *self = data;
  gboolean is_open = TRUE;
  sigset_t signals;

  sigemptyset (&signals);
  sigaddset (&signals, SIGPIPE);
  pthread_sigmask (SIG_BLOCK, &signals, NULL);
  for (GString *line = take_line (self); line != NULL; line = take_line (self))
    {
      for (gsize done = 0; done < line->len; done += WRITE_SIZE)
        {
          gsize length = MIN (WRITE_SIZE, line->len - done);

          if (is_open)
            is_open = keep_line_channel_write (self->channel, line->str + done, length,
                                               self->writing, NULL);
          count_written (self, length);
        }
      g_string_free (line, TRUE);
    }
  return NULL;
}

/* Anyone but the game is read from while a call of theirs is open, since a read of a snapshot must
 * not wait behind a save. Returns FALSE once the peer is no longer listened to. */
static gboolean
await_reading (KeepPeer *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (!g_cancellable_is_cancelled (self->reading))
    {
      if (self->is_game ? self->n_unwritten + self->n_unanswered <= GAME_BACKLOG
                        : self->n_unwritten == 0)
        return TRUE;
      g_cond_wait (&self->changed, &self->lock);
    }
  return FALSE;
}

/* On the reading thread, before a message goes to the game's thread. Anyone but the game has only
 * one there at a time. */
void
keep_peer_await_turn (KeepPeer *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (!self->is_game && self->n_unwritten + self->n_unanswered > 0 &&
         !g_cancellable_is_cancelled (self->reading))
    g_cond_wait (&self->changed, &self->lock);
}

static void
begin_closing (KeepPeer *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->is_closing = TRUE;
  g_cond_broadcast (&self->changed);
}

static gpointer
read_lines (gpointer data)
{
  KeepPeer *self = data;

  keep_yield_to_game ();
  while (await_reading (self))
    {
      g_autoptr (GError) error = NULL;
      GString *line =
          keep_line_channel_read_line (self->channel, KEEP_MAX_MESSAGE_SIZE, self->reading, &error);

      if (error != NULL && error->domain == G_IO_ERROR)
        break;
      self->handler->received (line, error, self->handler_data);
    }
  /* A client that has left is freed on the game's thread, which must find nothing to wait for. */
  keep_peer_await_turn (self);
  if (!self->is_game && !g_cancellable_is_cancelled (self->reading))
    {
      begin_closing (self);
      keep_peer_await_turn (self);
    }
  self->handler->ended (self->handler_data);
  return NULL;
}

/* Takes @channel. The peer reads nothing until keep_peer_listen(). */
KeepPeer *
keep_peer_new (KeepLineChannel *channel, gboolean is_game)
{
  KeepPeer *self = g_new0 (KeepPeer, 1);

  self->channel = channel;
  self->is_game = is_game;
  self->reading = g_cancellable_new ();
  self->writing = g_cancellable_new ();
  /* Otherwise GIO makes a descriptor anew for each read and write of the game's pipes. */
  if (is_game)
    {
      g_cancellable_get_fd (self->reading);
      g_cancellable_get_fd (self->writing);
    }
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  self->writer = g_thread_new ("keep-peer-out", write_lines, self);
  return self;
}

/* A second call does nothing. */
void
keep_peer_listen (KeepPeer *self, const KeepPeerHandler *handler, gpointer data)
{
  if (self->handler != NULL)
    return;
  self->handler = handler;
  self->handler_data = data;
  self->reader = g_thread_new ("keep-peer-in", read_lines, self);
}

/* When this returns, the handler has been called for the last time. */
void
keep_peer_stop_listening (KeepPeer *self)
{
  g_cancellable_cancel (self->reading);
  keep_peer_add_unanswered (self, 0);
  g_clear_pointer (&self->reader, g_thread_join);
}

/* The peer's messages must all have been answered. What is left to write is still written, for as
 * long as the peer keeps reading. */
void
keep_peer_free (KeepPeer *self)
{
  keep_peer_stop_listening (self);
  begin_closing (self);
  g_mutex_lock (&self->lock);
  while (self->n_unwritten > 0 &&
         g_cond_wait_until (&self->changed, &self->lock, g_get_monotonic_time () + CLOSE_TIMEOUT))
    continue;
  g_mutex_unlock (&self->lock);
  g_cancellable_cancel (self->writing);
  g_thread_join (self->writer);
  keep_line_channel_free (self->channel);
  g_object_unref (self->writing);
  g_object_unref (self->reading);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
  g_free (self);
}
