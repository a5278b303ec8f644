/**
 * KeepHost:
 *
 * Keeps the rooms of a running game: it brings them back, takes their changes, and saves them.
 *
 * A host and its rooms belong to the game's thread. Between [method@Keep.Host.start] and
 * [method@Keep.Host.stop], that thread never waits for the disk, unless it calls
 * [method@Keep.Host.settle]. See docs/server.md.
 */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-object-private.h"
#include "host/keep-host-private.h"
#include "host/keep-room-loader-private.h"
#include "storage/file/keep-builds-folder-private.h"

/* No wait is longer, so that a clock that the game sets by hand is noticed. */
#define LONGEST_WAIT G_TIME_SPAN_SECOND
#define SETTLE_WAIT (G_TIME_SPAN_MILLISECOND / 4)

G_DEFINE_ABSTRACT_TYPE (KeepHost, keep_host, G_TYPE_OBJECT)

static guint event_signal;
static guint log_signal;
static guint chunk_saving_signal;

/**
 * keep_host_settings_init:
 * @settings: the settings to fill in
 *
 * Gives each of the settings its default.
 */
void
keep_host_settings_init (KeepHostSettings *settings)
{
  static const KeepHostSettings defaults = { .save_delay = 3,
                                             .save_period = 300,
                                             .settings_delay = 10,
                                             .scan_period = 0.5,
                                             .idle_time = 600,
                                             .cache_size = (gsize) 8 << 20,
                                             .saves_at_stop = TRUE,
                                             .stops_on_signals = TRUE };

  g_return_if_fail (settings != NULL);

  *settings = defaults;
}

static void
keep_host_dispose (GObject *object)
{
  KeepHost *self = KEEP_HOST (object);
  g_autoptr (GError) error = NULL;

  if (!keep_host_stop (self, &error))
    g_printerr ("tilekeep: %s\n", error->message);
  G_OBJECT_CLASS (keep_host_parent_class)->dispose (object);
}

static void
keep_host_finalize (GObject *object)
{
  KeepHost *self = KEEP_HOST (object);

  g_clear_pointer (&self->context->scheduler, keep_scheduler_free);
  self->context->host = NULL;
  self->frontend->free (self->frontend_data);
  keep_saver_free (self->saver);
  keep_room_table_free (self->table);
  keep_host_context_unref (self->context);
  G_OBJECT_CLASS (keep_host_parent_class)->finalize (object);
}

static void
keep_host_class_init (KeepHostClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = keep_host_dispose;
  G_OBJECT_CLASS (klass)->finalize = keep_host_finalize;

  /**
   * KeepHost::event:
   * @self: the host
   * @room: (nullable): the room that it is about, if any
   * @name: a notification of docs/server.md, such as `room.terrain`; also the signal's detail
   * @json: its params
   *
   * Emitted for each notification that a game in another process would get.
   */
  event_signal = g_signal_new ("event", KEEP_TYPE_HOST, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0,
                               NULL, NULL, NULL, G_TYPE_NONE, 3, KEEP_TYPE_HOSTED_ROOM,
                               G_TYPE_STRING | G_SIGNAL_TYPE_STATIC_SCOPE,
                               G_TYPE_STRING | G_SIGNAL_TYPE_STATIC_SCOPE);

  /**
   * KeepHost::log:
   * @self: the host
   * @level: a `GLogLevelFlags`
   * @message: a printable line
   *
   * Emitted for each line of the log. Without a handler, the lines go to standard error.
   */
  log_signal = g_signal_new ("log", KEEP_TYPE_HOST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                             G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_STRING);

  /**
   * KeepHost::chunk-saving:
   * @self: the host
   * @room: the room that is about to be saved
   * @x: the chunk's column
   * @y: the chunk's row
   *
   * Emitted for each dirty chunk, before its room is written.
   *
   * Returns: %TRUE to veto, which postpones the whole room's save
   */
  chunk_saving_signal = g_signal_new ("chunk-saving", KEEP_TYPE_HOST, G_SIGNAL_RUN_LAST, 0,
                                      g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN,
                                      3, KEEP_TYPE_HOSTED_ROOM, G_TYPE_INT, G_TYPE_INT);
}

static void
keep_host_init (KeepHost *self)
{
  self->lock = -1;
}

static void
emit_log (KeepHost *self, GLogLevelFlags level, const char *line)
{
  if (g_signal_has_handler_pending (self, log_signal, 0, FALSE))
    g_signal_emit (self, log_signal, 0, level, line);
  else
    g_printerr ("tilekeep: %s\n", line);
}

static void
emit_event (KeepHost *self, KeepHostedRoom *room, const char *name, const char *params)
{
  self->frontend->notify (self->frontend_data, name, params);
  g_signal_emit (self, event_signal, g_quark_from_static_string (name), room, name, params);
}

static gboolean
emit_chunk_saving (KeepHost *self, KeepHostedRoom *room, const GArray *keys)
{
  guint n_asked =
      g_signal_has_handler_pending (self, chunk_saving_signal, 0, FALSE) ? keys->len : 0;
  gboolean is_vetoed = FALSE;

  for (guint i = 0; i < n_asked && !is_vetoed; i++)
    g_signal_emit (self, chunk_saving_signal, 0, room, g_array_index (keys, KeepChunkKey, i).x,
                   g_array_index (keys, KeepChunkKey, i).y, &is_vetoed);
  return !is_vetoed;
}

static gint64
ask_frontend_to_save (KeepHost *self, const char *params)
{
  return self->frontend->ask_to_save (self->frontend_data, params);
}

static void
on_task_failed (KeepHostedRoom *room, const GError *error, gpointer context)
{
  keep_host_context_log (context, room != NULL ? room->id : NULL, G_LOG_LEVEL_WARNING, "%s",
                         error->message);
}

/* As for keep_host_new(). The host frees @frontend_data. */
KeepHost *
keep_host_new_with_frontend (const char *folder,
                             KeepProfile *profile,
                             const KeepHostSettings *settings,
                             const KeepFrontend *frontend,
                             gpointer frontend_data)
{
  static const KeepHostEvents events = { emit_log, emit_event, emit_chunk_saving,
                                         ask_frontend_to_save };
  KeepHost *self = keep_object_new (KEEP_TYPE_HOST);
  KeepHostSettings defaults;
  KeepHostContext *context;

  keep_host_settings_init (&defaults);
  context = keep_host_context_new (folder, profile, settings != NULL ? settings : &defaults);
  context->host = self;
  context->events = &events;
  context->scheduler = keep_scheduler_new (context->descriptors.n_writers, on_task_failed, context);
  self->context = context;
  self->table = keep_room_table_new (context);
  self->saver = keep_saver_new (self->table);
  self->frontend = frontend;
  self->frontend_data = frontend_data;
  return self;
}

static gboolean
lock_folder (KeepHost *self, GError **error)
{
  KeepHostContext *context = self->context;
  g_autoptr (GError) fault = NULL;

  /* If the folder cannot be made, opening it says so. */
  g_mkdir_with_parents (context->path, 0777);
  context->folder = keep_folder_open (context->path, error);
  if (context->folder == NULL)
    return FALSE;
  self->lock = keep_folder_lock (context->folder, "server", &fault);
  if (g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_BUSY))
    {
      keep_set_error (error, KEEP_ERROR_BUSY, _ ("Another server runs in this folder"));
      keep_file_prefix_error (error, context->path);
    }
  else if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));
  return self->lock >= 0;
}

/**
 * keep_host_start:
 * @self: a host
 *
 * Locks the folder, and brings back every room in it, each with its events, before it returns. A
 * room that fails is logged, and is no failure of the start.
 *
 * Returns: whether the host runs
 */
gboolean
keep_host_start (KeepHost *self, GError **error)
{
  KeepHostContext *context;

  g_return_val_if_fail (KEEP_IS_HOST (self), FALSE);
  g_return_val_if_fail (self->context->folder == NULL && !self->context->is_stopping, FALSE);

  context = self->context;
  keep_host_context_read_clock (context);
  if (!lock_folder (self, error) ||
      !keep_note_builds_folder (context->folder, context->settings.builds_folder, error) ||
      !self->frontend->open (self->frontend_data, context->folder, error) ||
      !keep_load_all_rooms (self->table, error))
    return FALSE;
  keep_host_settle (self);
  keep_host_context_notify (context, NULL, "ready", "{}");
  context->is_running = TRUE;
  /* Calls from outside have waited until the game has heard of every room. */
  self->frontend->listen (self->frontend_data);
  keep_host_context_read_clock (context);
  keep_saver_start (self->saver);
  return TRUE;
}

/* Begins what is due, and sends the tick's tasks off. Returns when something is next due. */
static gint64
end_tick (KeepHost *self)
{
  KeepHostContext *context = self->context;
  gint64 next_save = KEEP_NEVER;
  gint64 next_reaping = KEEP_NEVER;

  if (context->is_running)
    next_save = keep_saver_tick (self->saver);
  if (context->is_running && !context->is_stopping)
    next_reaping = keep_room_table_reap (self->table);
  keep_scheduler_flush (context->scheduler);
  return MIN (next_save, next_reaping);
}

/**
 * keep_host_tick:
 * @self: a host
 *
 * Call this once in each tick of the game. It delivers replies and events, begins the saves that
 * are due, and hands the calls since the last tick to the workers. Their changes to a room are
 * made all or not at all, and no save falls between them.
 *
 * Returns: %FALSE once it is time for [method@Keep.Host.stop]
 */
gboolean
keep_host_tick (KeepHost *self)
{
  g_return_val_if_fail (KEEP_IS_HOST (self), FALSE);
  g_return_val_if_fail (!self->is_ticking, TRUE);

  self->is_ticking = TRUE;
  keep_host_context_read_clock (self->context);
  keep_scheduler_complete_tasks (self->context->scheduler);
  end_tick (self);
  self->is_ticking = FALSE;
  return !self->wants_stop;
}

/**
 * keep_host_wait:
 * @self: a host
 *
 * Sleeps until a tick has something to do. It is for a server that has no ticks of its own.
 */
void
keep_host_wait (KeepHost *self)
{
  gint64 due;

  g_return_if_fail (KEEP_IS_HOST (self));
  g_return_if_fail (!self->is_ticking);

  due = end_tick (self);
  keep_scheduler_wait (self->context->scheduler, MIN (due - self->context->now, LONGEST_WAIT));
}

/**
 * keep_host_settle:
 * @self: a host
 *
 * Ticks until every call so far has been answered and every save under way has ended. This does
 * wait for the disk.
 */
void
keep_host_settle (KeepHost *self)
{
  g_return_if_fail (KEEP_IS_HOST (self));
  g_return_if_fail (!self->is_ticking);

  keep_host_tick (self);
  while (!keep_scheduler_is_idle (self->context->scheduler) || self->context->saves.n_saves > 0)
    {
      keep_scheduler_wait (self->context->scheduler, SETTLE_WAIT);
      keep_host_tick (self);
    }
}

static void
on_saved_at_stop (KeepJson result, const GError *error, gpointer user_data)
{
  if (error != NULL)
    g_set_error (user_data, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Not everything was saved. %s"),
                 error->message);
}

/* What is not saved, for whatever reason, is kept elsewhere. */
static gboolean
save_at_stop (KeepHost *self, GError **error)
{
  KeepHostContext *context = self->context;
  GError *failure = NULL;

  if (context->saves.is_off)
    keep_host_context_log (
        context, NULL, G_LOG_LEVEL_WARNING,
        _ ("Warning: saving is off, so no room’s file is written at this shutdown"));
  else if (context->settings.saves_at_stop)
    keep_saver_save_all (self->saver, (KeepReply){ on_saved_at_stop, &failure });
  keep_host_settle (self);
  for (guint i = 0; i < self->table->rooms->len; i++)
    keep_autosave_rescue (keep_room_table_get (self->table, i)->autosave);
  if (failure == NULL)
    return TRUE;
  g_propagate_error (error, failure);
  return FALSE;
}

/**
 * keep_host_stop:
 * @self: a host
 *
 * Saves what is dirty, waits for that, and lets go of the folder. Its rooms take no more calls.
 * From a reply or a signal, it only makes the tick return %FALSE.
 *
 * Returns: %FALSE if a room that should have been saved was not
 */
gboolean
keep_host_stop (KeepHost *self, GError **error)
{
  KeepHostContext *context;
  gboolean is_saved = TRUE;

  g_return_val_if_fail (KEEP_IS_HOST (self), FALSE);

  context = self->context;
  self->wants_stop = TRUE;
  if (context->is_stopping || self->is_ticking)
    return TRUE;
  context->is_stopping = TRUE;
  keep_host_settle (self);
  if (context->is_running)
    is_saved = save_at_stop (self, error);
  context->is_running = FALSE;
  for (guint i = 0; i < self->table->rooms->len; i++)
    keep_hosted_room_close (keep_room_table_get (self->table, i), _ ("The server has stopped"));
  keep_host_settle (self);
  /* A client that loses its connection reads the files, so they must be final by now. */
  self->frontend->close (self->frontend_data);
  keep_host_settle (self);
  keep_fd_clear (&self->lock);
  g_clear_pointer (&context->folder, keep_folder_close);
  return is_saved;
}
