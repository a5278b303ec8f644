#include "config.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <sys/wait.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "terrain/keep-pipe-private.h"

#define MOST_COMPLAINT_BYTES 2048

struct _KeepPipe
{
  GPid child;
  KeepFd input[2]; /* the reading end stays open here, so that a dead child raises no SIGPIPE */
  KeepFd output;
  KeepFd errors;
  GString *complaint; /* the start of its standard error */
};

/* Gives the command a process group of its own, so that whatever it starts can be ended with it. */
static void
become_group_leader (gpointer data)
{
  setpgid (0, 0);
}

void
keep_pipe_close (KeepPipe *self)
{
  keep_fd_clear (&self->input[0]);
  keep_fd_clear (&self->input[1]);
  keep_fd_clear (&self->output);
  keep_fd_clear (&self->errors);
  if (self->child > 0)
    {
      kill (-self->child, SIGKILL);
      kill (self->child, SIGKILL);
      TEMP_FAILURE_RETRY (waitpid (self->child, NULL, 0));
    }
  g_string_free (self->complaint, TRUE);
  g_free (self);
}

/* No shell is involved. */
KeepPipe *
keep_pipe_open (const char *const *argv, const char *folder, GError **error)
{
  KeepPipe *self =
      g_memdup2 (&(KeepPipe){ 0, { -1, -1 }, -1, -1, g_string_new (NULL) }, sizeof *self);

  if (g_unix_open_pipe (self->input, FD_CLOEXEC, error) &&
      g_unix_set_fd_nonblocking (self->input[1], TRUE, error) &&
      g_spawn_async_with_pipes_and_fds (
          folder, argv, NULL,
          G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES,
          become_group_leader, NULL, self->input[0], -1, -1, NULL, NULL, 0, &self->child, NULL,
          &self->output, &self->errors, error))
    return self;
  keep_pipe_close (self);
  return NULL;
}

/* Appends what is there to read, up to @most in all. At the end, closes @fd. */
static void
drain (KeepFd *fd, GString *text, gsize most)
{
  char block[16384];
  gssize count = TEMP_FAILURE_RETRY (read (*fd, block, sizeof block));

  if (count <= 0)
    keep_fd_clear (fd);
  else if (text->len < most)
    g_string_append_len (text, block, MIN (count, (gssize) (most - text->len)));
}

static char *
give_up (KeepPipe *self, const char *cause, GError **error)
{
  g_autofree char *words =
      keep_text_dup_masked (g_strstrip (g_strdelimit (self->complaint->str, "\r\n\t", ' ')), -1);
  g_autofree char *printable = keep_text_dup_printable (words, 400);

  if (*printable != '\0')
    keep_set_error (error, KEEP_ERROR_GENERATOR, _ ("%s. It said: %s"), cause, printable);
  else
    keep_set_error (error, KEEP_ERROR_GENERATOR, "%s", cause);
  return NULL;
}

/* @line ends in a newline. After a failure the pipe is of no more use. */
char *
keep_pipe_ask (KeepPipe *self, const char *line, double seconds, gsize most_bytes, GError **error)
{
  gint64 deadline = g_get_monotonic_time () + (gint64) (seconds * G_USEC_PER_SEC);
  g_autoptr (GString) answer = g_string_new (NULL);

  while (memchr (answer->str, '\n', answer->len) == NULL)
    {
      struct pollfd fds[] = { { *line != '\0' ? self->input[1] : -1, POLLOUT },
                              { self->output, POLLIN },
                              { self->errors, POLLIN } };
      gint64 left = deadline - g_get_monotonic_time ();
      gssize written;

      if (self->output < 0 && (self->errors < 0 || left <= 0))
        return give_up (self, _ ("its command ended"), error);
      if (left <= 0)
        return give_up (self, _ ("its command did not answer in time"), error);
      if (answer->len >= most_bytes)
        return give_up (self, _ ("its command’s answer is far too long"), error);

      if (poll (fds, G_N_ELEMENTS (fds), (int) (left / 1000) + 1) <= 0)
        continue;
      written = fds[0].revents != 0 ? write (self->input[1], line, strlen (line)) : 0;
      line += MAX (written, 0);
      if (fds[1].revents != 0)
        drain (&self->output, answer, most_bytes);
      if (fds[2].revents != 0)
        drain (&self->errors, self->complaint, MOST_COMPLAINT_BYTES);
    }
  return g_string_free (g_steal_pointer (&answer), FALSE);
}
