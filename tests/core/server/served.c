#include "config.h"

#include <sys/socket.h>

#include "served.h"

static void
ignore_log (void)
{
}

static gpointer
run_server (gpointer data)
{
  Served *self = data;
  g_autoptr (KeepHost) host = NULL;
  KeepHostSettings settings;
  gboolean is_running = TRUE;

  keep_host_settings_init (&settings);
  settings.save_delay = settings.save_period = 0;
  settings.settings_delay = 3600;
  settings.stops_on_signals = FALSE;
  host = keep_host_new (self->folder, self->profile, &settings);
  g_signal_connect (host, "log", G_CALLBACK (ignore_log), NULL);
  keep_host_serve_game (host, self->fds[1], self->fds[1]);
  assert_ok (keep_host_start (host, &error));
  while (is_running)
    {
      keep_host_wait (host);
      g_mutex_lock (&self->tick_lock);
      is_running = keep_host_tick (host);
      g_mutex_unlock (&self->tick_lock);
    }
  assert_ok (keep_host_stop (host, &error));
  shutdown (self->fds[1], SHUT_WR);
  return NULL;
}

/* Returns once the rooms are loaded. */
Served *
served_start (KeepProfile *profile)
{
  Served *self = g_new0 (Served, 1);

  self->folder = scratch_path ("rooms");
  self->profile = profile;
  self->notifications = g_ptr_array_new_with_free_func (g_free);
  g_mutex_init (&self->tick_lock);
  g_assert_no_errno (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, self->fds));
  self->game = keep_line_channel_new_for_fds (self->fds[0], self->fds[0]);
  self->thread = g_thread_new ("server", run_server, self);
  served_do (self, "status", "{}");
  return self;
}

/* The end of the game's input stops the server, which saves what is dirty. */
void
served_stop (Served *self)
{
  char unread[4096];

  shutdown (self->fds[0], SHUT_WR);
  while (read (self->fds[0], unread, sizeof unread) > 0)
    continue;
  g_thread_join (self->thread);
  keep_line_channel_free (self->game);
  close (self->fds[0]);
  close (self->fds[1]);
  g_ptr_array_unref (self->notifications);
  g_mutex_clear (&self->tick_lock);
  g_free (self);
}

void
served_send (Served *self, const char *line)
{
  g_autofree char *text = g_strdelimit (g_strconcat (line, "\n", NULL), "'", '"');

  assert_ok (keep_line_channel_write (self->game, text, strlen (text), NULL, &error));
}

/* Sets @method to that of the message, which is absent in an answer. */
static char *
read_message (Served *self, KeepJson *method)
{
  GString *line = keep_line_channel_read_line (self->game, G_MAXSIZE, NULL, NULL);
  char *text = g_string_free (line, FALSE);
  KeepJson message;

  assert_ok (keep_json_parse (text, -1, &message, &error));
  *method = keep_json_member (message, "method");
  return text;
}

/* The next line that is an answer, or a batch of them. */
char *
served_read_answer (Served *self)
{
  for (;;)
    {
      KeepJson method;
      char *line = read_message (self, &method);

      if (method.text == NULL)
        return line;
      g_ptr_array_add (self->notifications, line);
    }
}

/* The next line in which the server calls @method. No answer may be due. */
char *
served_await (Served *self, const char *method)
{
  for (;;)
    {
      KeepJson called;
      char *line = read_message (self, &called);

      if (keep_json_is_string (called, method))
        return line;
      g_ptr_array_add (self->notifications, line);
    }
}

/* The call must succeed. Returns its result. */
char *
served_call (Served *self, const char *method, const char *format, ...)
{
  g_autofree char *params = NULL;
  g_autofree char *request = NULL;
  g_autofree char *answer = NULL;
  KeepJson result;
  va_list args;

  va_start (args, format);
  params = g_strdup_vprintf (format, args);
  va_end (args);
  request = g_strdup_printf ("{'id':'call','method':'%s','params':%s}", method, params);
  served_send (self, request);
  answer = served_read_answer (self);
  assert_contains (answer, json ("'id':'call','result':"));
  keep_json_parse (answer, -1, &result, NULL);
  return keep_json_dup_strict (keep_json_member (result, "result"));
}
