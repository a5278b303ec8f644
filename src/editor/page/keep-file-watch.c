#include "config.h"

#include "page/keep-file-watch.h"

/* One save is often several events, so the files must be quiet for this many milliseconds. */
#define QUIET 250
/* A file that is never quiet is looked at this often. */
#define LONGEST_WAIT (2 * G_TIME_SPAN_SECOND)

struct _KeepFileWatch
{
  void (*func) (gpointer owner);
  gpointer owner;
  GPtrArray *monitors;
  guint timer;
  gint64 first_change;
};

static gboolean
on_quiet (gpointer data)
{
  KeepFileWatch *self = data;

  self->timer = 0;
  self->func (self->owner);
  return G_SOURCE_REMOVE;
}

static void
on_changed (KeepFileWatch *self)
{
  if (self->timer == 0)
    self->first_change = g_get_monotonic_time ();
  else if (g_get_monotonic_time () - self->first_change > LONGEST_WAIT)
    return;
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add (QUIET, on_quiet, self);
}

static void
free_monitor (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

KeepFileWatch *
keep_file_watch_new (void (*func) (gpointer owner), gpointer owner)
{
  return g_memdup2 (&(KeepFileWatch){ func, owner, g_ptr_array_new_with_free_func (free_monitor) },
                    sizeof (KeepFileWatch));
}

/* The file need not exist. Behind a link, it is the target that is watched. */
void
keep_file_watch_add (KeepFileWatch *self, const char *path)
{
  g_autofree char *target = realpath (path, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (target != NULL ? target : path);
  GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor == NULL)
    return;
  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (on_changed), self);
  g_ptr_array_add (self->monitors, monitor);
}

void
keep_file_watch_free (KeepFileWatch *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  g_ptr_array_unref (self->monitors);
  g_free (self);
}
