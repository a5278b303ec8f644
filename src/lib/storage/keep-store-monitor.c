#include "config.h"

#include "storage/keep-store-monitor.h"
#include "storage/keep-store-private.h"

/* One save is often several events, so the monitor waits until the files are quiet for this long.
 */
#define QUIET (250 * G_TIME_SPAN_MILLISECOND)
/* A file that is never quiet is still reported this often. */
#define LONGEST_WAIT (2 * G_TIME_SPAN_SECOND)

/**
 * KeepStoreMonitor:
 *
 * Tells when a store's room may have changed: another program has saved it, a server has taken it
 * or let go of it, or the game has changed it. It belongs to the main context that it was made in.
 */
struct _KeepStoreMonitor
{
  GObject parent_instance;

  GSource *alarm;      /* emits the signal at its ready time */
  gint64 first_change; /* of the files, since the last signal; 0 if there was none */
  GPtrArray *file_monitors;
  KeepBackend *backend;
  gulong handler;
};

G_DEFINE_FINAL_TYPE (KeepStoreMonitor, keep_store_monitor, G_TYPE_OBJECT)

static guint changed_signal;

static gboolean
dispatch_alarm (GSource *alarm, GSourceFunc callback, gpointer data)
{
  g_source_set_ready_time (alarm, -1);
  return callback (data);
}

static gboolean
on_alarm (gpointer data)
{
  KeepStoreMonitor *self = data;

  self->first_change = 0;
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

static void
on_file_changed (KeepStoreMonitor *self)
{
  gint64 now = g_get_monotonic_time ();

  if (self->first_change == 0 && g_source_get_ready_time (self->alarm) >= 0)
    return;
  if (self->first_change == 0)
    self->first_change = now;
  g_source_set_ready_time (self->alarm, MIN (now + QUIET, self->first_change + LONGEST_WAIT));
}

/* This runs on any thread, so it touches only the alarm, of which it holds a reference. */
static void
on_backend_changed (GSource *alarm)
{
  g_source_set_ready_time (alarm, 0);
}

static void
release_alarm (gpointer alarm, GClosure *closure)
{
  g_source_unref (alarm);
}

static void
free_file_monitor (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

/* The file need not exist. Behind a link, it is the target that is watched. */
static void
watch_file (KeepStoreMonitor *self, const char *path)
{
  g_autofree char *target = realpath (path, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (target != NULL ? target : path);
  GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor == NULL)
    return;
  g_signal_connect_object (monitor, "changed", G_CALLBACK (on_file_changed), self,
                           G_CONNECT_SWAPPED);
  g_ptr_array_add (self->file_monitors, monitor);
}

static void
forget_backend (KeepStoreMonitor *self)
{
  if (self->backend != NULL)
    g_signal_handler_disconnect (self->backend, self->handler);
  g_clear_object (&self->backend);
}

static void
keep_store_monitor_finalize (GObject *object)
{
  KeepStoreMonitor *self = KEEP_STORE_MONITOR (object);

  forget_backend (self);
  g_ptr_array_unref (self->file_monitors);
  g_source_destroy (self->alarm);
  g_source_unref (self->alarm);
  G_OBJECT_CLASS (keep_store_monitor_parent_class)->finalize (object);
}

static void
keep_store_monitor_class_init (KeepStoreMonitorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_store_monitor_finalize;

  /**
   * KeepStoreMonitor::changed:
   *
   * Loading the room again may give something new. The store's own saves are reported too.
   */
  changed_signal = g_signal_new ("changed", KEEP_TYPE_STORE_MONITOR, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
keep_store_monitor_init (KeepStoreMonitor *self)
{
  static GSourceFuncs alarm_funcs = { .dispatch = dispatch_alarm };

  self->file_monitors = g_ptr_array_new_with_free_func (free_file_monitor);
  self->alarm = g_source_new (&alarm_funcs, sizeof (GSource));
  g_source_set_callback (self->alarm, on_alarm, self, NULL);
  g_source_attach (self->alarm, g_main_context_get_thread_default ());
}

/**
 * keep_store_monitor_new:
 * @store: one that has loaded or saved its room
 *
 * Starts to watch a store's room.
 *
 * Returns: (transfer full): a monitor, which watches until it is freed
 */
KeepStoreMonitor *
keep_store_monitor_new (KeepStore *store)
{
  g_auto (GStrv) files = NULL;
  KeepStoreMonitor *self;

  g_return_val_if_fail (KEEP_IS_STORE (store), NULL);

  self = g_object_new (KEEP_TYPE_STORE_MONITOR, NULL);
  files = keep_backends_list_watched_files (keep_store_get_path (store));
  for (gsize i = 0; files[i] != NULL; i++)
    watch_file (self, files[i]);
  keep_store_monitor_set_store (self, store);
  return self;
}

/**
 * keep_store_monitor_set_store:
 * @self: a monitor
 * @store: one that has loaded the same room again
 *
 * Goes on with another store, or with the same one after another load. The room may now come from a
 * server, whose changes touch no file.
 */
void
keep_store_monitor_set_store (KeepStoreMonitor *self, KeepStore *store)
{
  g_autoptr (KeepBackend) backend = NULL;

  g_return_if_fail (KEEP_IS_STORE_MONITOR (self));
  g_return_if_fail (KEEP_IS_STORE (store));

  backend = keep_store_dup_backend (store);
  if (backend == self->backend)
    return;
  forget_backend (self);
  self->backend = g_steal_pointer (&backend);
  self->handler =
      g_signal_connect_data (self->backend, "changed", G_CALLBACK (on_backend_changed),
                             g_source_ref (self->alarm), release_alarm, G_CONNECT_SWAPPED);
  /* It may have signalled between the load and now. */
  if (keep_backend_is_proxy (self->backend))
    g_source_set_ready_time (self->alarm, 0);
}
