#include "config.h"

#include <signal.h>
#include <sys/eventfd.h>

#include "base/keep-file-private.h"
#include "host/keep-thread-pool-private.h"
#include "server/keep-server-private.h"

/* Past this, the game's next message waits. Anyone else's waits until the last is answered. */
#define MOST_GAMES_DEBT KEEP_MAX_MESSAGE_SIZE
/* How long a peer that reads nothing can hold up the end. */
#define PATIENCE (5 * G_TIME_SPAN_SECOND)
#define WRITTEN_AT_ONCE ((gsize) 65536)

void
keep_peer_add_debt (KeepPeer *self, gssize bytes)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->debt += bytes;
  g_cond_broadcast (&self->changed);
}

/* Takes @line, which lacks its end. */
void
keep_peer_send (KeepPeer *self, GString *line)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_queue_push_tail (&self->lines, g_string_append_c (line, '\n'));
  self->debt += line->len;
  g_cond_broadcast (&self->changed);
}

/* NULL once the peer is closing, and all is written. */
static GString *
take_line (KeepPeer *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (self->lines.length == 0 && !self->is_closing)
    g_cond_wait (&self->changed, &self->lock);
  return g_queue_pop_head (&self->lines);
}

static gpointer
write_lines (gpointer data)
{
  KeepPeer *self = data;
  gboolean is_open = TRUE;
  sigset_t signals;

  sigemptyset (&signals);
  sigaddset (&signals, SIGPIPE);
  pthread_sigmask (SIG_BLOCK, &signals, NULL);
  for (GString *line; (line = take_line (self)) != NULL; g_string_free (line, TRUE))
    for (gsize done = 0; done < line->len; done += WRITTEN_AT_ONCE)
      {
        gsize length = MIN (WRITTEN_AT_ONCE, line->len - done);

        is_open = is_open && keep_line_channel_write (&self->out, line->str + done, length, NULL);
        keep_peer_add_debt (self, -(gssize) length);
      }
  return NULL;
}

static gboolean
wait_for_credit (KeepPeer *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (self->debt > (self->is_game ? MOST_GAMES_DEBT : 0) && !self->is_deaf)
    g_cond_wait (&self->changed, &self->lock);
  return !self->is_deaf;
}

/* The end of the game's input is a clean shutdown. */
static void
note_end (gpointer data)
{
  KeepPeer *self = data;

  self->is_asked = FALSE;
  if (self->is_game)
    {
      keep_host_drop_questions (self->host);
      keep_host_request_stop (self->host);
    }
  else if (!keep_host_is_stopping (self->host))
    keep_server_drop_peer (keep_host_get_frontend (self->host), self);
}

static gpointer
read_lines (gpointer data)
{
  KeepPeer *self = data;

  keep_yield_to_game ();
  while (wait_for_credit (self))
    {
      g_autoptr (GError) error = NULL;
      GString *line = keep_line_channel_read_line (&self->in, KEEP_MAX_MESSAGE_SIZE, &error);

      if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CLOSED))
        break;
      keep_message_post (keep_message_new (self, line, error));
    }
  keep_host_invoke (self->host, note_end, self);
  return NULL;
}

/* It reads nothing until keep_peer_listen(). Only a socket is the peer's to close. */
KeepPeer *
keep_peer_new (KeepHost *host, int in, int out, gboolean is_game)
{
  KeepPeer *self = g_new (KeepPeer, 1);

  *self = (KeepPeer){
    host, is_game, { in, eventfd (0, EFD_CLOEXEC) }, { out, eventfd (0, EFD_CLOEXEC) }
  };
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  self->writer = g_thread_new ("keep-peer-out", write_lines, self);
  return self;
}

void
keep_peer_listen (KeepPeer *self)
{
  if (self->reader == NULL)
    self->reader = g_thread_new ("keep-peer-in", read_lines, self);
}

/* After this, it posts nothing more. */
void
keep_peer_stop_listening (KeepPeer *self)
{
  eventfd_write (self->in.stop, 1);
  g_mutex_lock (&self->lock);
  self->is_deaf = TRUE;
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);
  g_clear_pointer (&self->reader, g_thread_join);
}

/* Its messages must all have been answered. What is left to write is written while it reads on. */
void
keep_peer_free (KeepPeer *self)
{
  keep_peer_stop_listening (self);
  g_mutex_lock (&self->lock);
  self->is_closing = TRUE;
  g_cond_broadcast (&self->changed);
  while (self->debt > 0 &&
         g_cond_wait_until (&self->changed, &self->lock, g_get_monotonic_time () + PATIENCE))
    continue;
  g_mutex_unlock (&self->lock);
  eventfd_write (self->out.stop, 1);
  g_thread_join (self->writer);
  if (!self->is_game)
    keep_fd_clear (&self->in.fd);
  keep_fd_clear (&self->in.stop);
  keep_fd_clear (&self->out.stop);
  keep_line_channel_clear (&self->in);
  g_clear_object (&self->followed);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
  g_free (self);
}
