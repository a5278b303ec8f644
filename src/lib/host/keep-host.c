/**
 * KeepHost:
 *
 * Keeps the rooms of a running game: it brings them back, takes their changes, and saves them.
 * It and its rooms belong to the game's thread, on which nothing between keep_host_start() and
 * keep_host_stop() waits for the disk. See docs/server.md.
 */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "host/keep-host-private.h"

#define N_WORKERS 4
/* A second, so that a clock that is set by hand is noticed. */
#define LONGEST_WAIT G_TIME_SPAN_SECOND
#define SETTLE_WAIT (G_TIME_SPAN_MILLISECOND / 4)

G_DEFINE_FINAL_TYPE (KeepHost, keep_host, G_TYPE_OBJECT)

static guint event_signal;
static guint log_signal;
static guint chunk_saving_signal;

/**
 * keep_host_settings_init:
 * @settings: (out caller-allocates): gets the defaults
 */
void
keep_host_settings_init (KeepHostSettings *settings)
{
  *settings = (KeepHostSettings){ .save_delay = 3,
                                  .save_period = 300,
                                  .settings_delay = 10,
                                  .scan_period = 0.5,
                                  .idle_time = 600,
                                  .cache_size = (gsize) 8 << 20,
                                  .saves_at_stop = TRUE,
                                  .stops_on_signals = TRUE };
}

static void
keep_host_dispose (GObject *object)
{
  g_autoptr (GError) error = NULL;

  if (!keep_host_stop (KEEP_HOST (object), &error))
    g_printerr ("tilekeep: %s\n", error->message);
  G_OBJECT_CLASS (keep_host_parent_class)->dispose (object);
}

static void
keep_host_finalize (GObject *object)
{
  KeepHost *self = KEEP_HOST (object);

  keep_thread_pool_clear (&self->sorter);
  keep_thread_pool_clear (&self->workers);
  keep_thread_pool_clear (&self->writers);
  g_async_queue_unref (self->inbox);
  keep_tasks_free_spares (self);
  keep_outline_clear (&self->outline);
  g_array_unref (self->backup_waiters);
  g_hash_table_unref (self->refusals);
  g_ptr_array_unref (self->refused_paths);
  g_ptr_array_unref (self->stillborn);
  g_hash_table_unref (self->rooms_by_id);
  g_ptr_array_unref (self->rooms);
  self->frontend->free (self->frontend_data);
  g_hash_table_unref (self->codecs);
  g_string_chunk_free (self->texts);
  g_object_unref (self->profile);
  g_free (self->session);
  g_free (self->folder);
  G_OBJECT_CLASS (keep_host_parent_class)->finalize (object);
}

static void
keep_host_class_init (KeepHostClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = keep_host_dispose;
  G_OBJECT_CLASS (klass)->finalize = keep_host_finalize;

  /**
   * KeepHost::event:
   * @room: (nullable):
   * @name: a notification of docs/server.md, such as `room.terrain`; also the signal's detail
   * @json: its params
   */
  event_signal = g_signal_new ("event", KEEP_TYPE_HOST, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0,
                               NULL, NULL, NULL, G_TYPE_NONE, 3, KEEP_TYPE_HOSTED_ROOM,
                               G_TYPE_STRING | G_SIGNAL_TYPE_STATIC_SCOPE,
                               G_TYPE_STRING | G_SIGNAL_TYPE_STATIC_SCOPE);

  /**
   * KeepHost::log:
   * @level: a #GLogLevelFlags
   * @message: a printable line
   *
   * Without a handler, the lines go to standard error.
   */
  log_signal = g_signal_new ("log", KEEP_TYPE_HOST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                             G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_STRING);

  /**
   * KeepHost::chunk-saving:
   * @x: the chunk
   * @y: likewise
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
  self->texts = g_string_chunk_new (256);
  self->codecs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->session = g_uuid_string_random ();
  self->inbox = g_async_queue_new ();
  self->lock = -1;
  self->rooms = g_ptr_array_new_with_free_func (g_object_unref);
  self->rooms_by_id = g_hash_table_new (g_str_hash, g_str_equal);
  self->refusals = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->backup_waiters = g_array_new (FALSE, FALSE, sizeof (KeepReply));
  self->refused_paths = g_ptr_array_new_with_free_func (g_free);
  self->stillborn = g_ptr_array_new_with_free_func (g_object_unref);
  self->next_scan = KEEP_NEVER;
  self->batch = ++self->n_batches;
  self->shares = keep_share_descriptors ();
  keep_thread_pool_init (&self->sorter, "keep-sorter", 1, keep_tasks_sort);
  keep_thread_pool_init (&self->workers, "keep-worker", N_WORKERS, keep_tasks_run);
  keep_thread_pool_init (&self->writers, "keep-writer", self->shares.n_writers, keep_task_write);
}

KeepHost *
keep_host_new_with_frontend (const char *folder,
                             KeepProfile *profile,
                             const KeepHostSettings *settings,
                             const KeepFrontend *frontend,
                             gpointer frontend_data)
{
  KeepHost *self = g_object_new (KEEP_TYPE_HOST, NULL);
  g_autofree char *inside = g_build_filename (folder, "room.json", NULL);
  const char **texts[] = { &self->settings.backup_folder, &self->settings.builds_folder,
                           &self->settings.build };

  self->frontend = frontend;
  self->frontend_data = frontend_data;
  self->folder = g_canonicalize_filename (folder, NULL);
  self->profile = profile != NULL ? g_object_ref (profile) : keep_profile_load_for (inside);
  keep_host_settings_init (&self->settings);
  if (settings != NULL)
    self->settings = *settings;
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    *texts[i] = *texts[i] != NULL ? g_string_chunk_insert (self->texts, *texts[i]) : NULL;
  return self;
}

/* On the game's thread. */
void
keep_host_log (KeepHost *self, KeepHostedRoom *room, GLogLevelFlags level, const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *line = NULL;
  g_autofree char *printable = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  line = room != NULL ? g_strconcat (room->id, ": ", text, NULL) : g_strdup (text);
  printable = keep_text_dup_printable (line, -1);
  if (g_signal_has_handler_pending (self, log_signal, 0, FALSE))
    g_signal_emit (self, log_signal, 0, level, printable);
  else
    g_printerr ("tilekeep: %s\n", printable);
}

/* Likewise. */
void
keep_host_tell (KeepHost *self, KeepHostedRoom *room, const char *name, const char *json)
{
  self->frontend->notify (self->frontend_data, name, json);
  g_signal_emit (self, event_signal, g_quark_from_static_string (name), room, name, json);
}

gboolean
keep_host_allows_saving (KeepHost *self, KeepHostedRoom *room, const GArray *keys)
{
  guint n_asked =
      g_signal_has_handler_pending (self, chunk_saving_signal, 0, FALSE) ? keys->len : 0;
  gboolean is_vetoed = FALSE;

  for (guint i = 0; i < n_asked && !is_vetoed; i++)
    g_signal_emit (self, chunk_saving_signal, 0, room, g_array_index (keys, KeepChunkKey, i).x,
                   g_array_index (keys, KeepChunkKey, i).y, &is_vetoed);
  return !is_vetoed;
}

/* The time in @seconds from now; for 0, never. */
gint64
keep_host_after (KeepHost *self, double seconds)
{
  return seconds > 0 ? self->now + (gint64) (MIN (seconds, 1e9) * G_USEC_PER_SEC) : KEEP_NEVER;
}

static void
read_clock (KeepHost *self)
{
  self->now = self->settings.clock != NULL ? self->settings.clock (self->settings.clock_data)
                                           : g_get_monotonic_time ();
}

static gboolean
lock_folder (KeepHost *self, GError **error)
{
  g_autoptr (GError) fault = NULL;

  g_mkdir_with_parents (self->folder, 0777);
  self->ours = keep_folder_open (self->folder, error);
  self->lock = self->ours != NULL ? keep_folder_lock (self->ours, "server", &fault) : -1;
  if (g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_BUSY))
    {
      keep_set_error (error, KEEP_ERROR_BUSY, _ ("Another server runs in this folder"));
      keep_file_prefix_error (error, self->folder);
    }
  else if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));
  return self->lock >= 0;
}

/**
 * keep_host_start:
 *
 * Locks the folder, and brings back every room in it, each with its events, before it returns. A
 * room that fails is logged, and is no failure of the start.
 *
 * Returns: whether it runs
 */
gboolean
keep_host_start (KeepHost *self, GError **error)
{
  g_return_val_if_fail (self->ours == NULL, FALSE);
  read_clock (self);
  self->is_running = lock_folder (self, error) &&
                     self->frontend->open (self->frontend_data, self->ours, error) &&
                     keep_host_load_all (self, error);
  if (self->is_running)
    self->frontend->listen (self->frontend_data);
  read_clock (self);
  self->next_period = keep_host_after (self, self->settings.save_period);
  self->next_backup = keep_host_after (self, self->settings.backup_period);
  return self->is_running;
}

/* Returns when something is next due. */
static gint64
run_timers (KeepHost *self)
{
  gint64 due = self->is_running ? keep_host_run_savers (self) : KEEP_NEVER;
  gint64 idle = self->is_running && !self->is_stopping ? keep_host_reap (self) : KEEP_NEVER;

  if (self->outbox.length > 0)
    keep_thread_pool_push (&self->sorter, self->outbox.head);
  g_queue_init (&self->outbox);
  self->batch = ++self->n_batches;
  return MIN (due, idle);
}

/**
 * keep_host_tick:
 *
 * Call this once in each tick of the game. It delivers replies and events, begins the saves that
 * are due, and hands the calls since the last tick to the workers. Their changes to a room are
 * made all or not at all, and no save falls between them.
 *
 * Returns: %FALSE once it is time for keep_host_stop()
 */
gboolean
keep_host_tick (KeepHost *self)
{
  g_return_val_if_fail (!self->is_ticking, TRUE);
  self->is_ticking = TRUE;
  read_clock (self);
  for (int n_left = g_async_queue_length (self->inbox); n_left > 0; n_left--)
    keep_task_conclude (g_async_queue_pop (self->inbox));
  run_timers (self);
  self->is_ticking = FALSE;
  return !self->wants_stop;
}

static void
wait_for_inbox (KeepHost *self, gint64 microseconds)
{
  KeepTask *task = g_async_queue_timeout_pop (self->inbox, MAX (microseconds, 0));

  if (task != NULL)
    g_async_queue_push_front (self->inbox, task);
}

/**
 * keep_host_wait:
 *
 * Sleeps until a tick has something to do. It is for a server that has no ticks of its own.
 */
void
keep_host_wait (KeepHost *self)
{
  gint64 due = run_timers (self);

  wait_for_inbox (self, MIN (due - self->now, LONGEST_WAIT));
}

/**
 * keep_host_settle:
 *
 * Ticks until every call so far has been answered and every save under way has ended. This does
 * wait for the disk.
 */
void
keep_host_settle (KeepHost *self)
{
  g_return_if_fail (!self->is_ticking);
  for (keep_host_tick (self); g_atomic_int_get (&self->n_tasks) > 0 || self->n_saves > 0;
       keep_host_tick (self))
    wait_for_inbox (self, SETTLE_WAIT);
}

/**
 * keep_host_stop:
 *
 * Saves what is dirty, waits for that, and lets go of the folder. Its rooms take no more calls.
 * From a reply or a signal, it only makes the tick return %FALSE.
 *
 * Returns: %FALSE if a room that should have been saved was not
 */
gboolean
keep_host_stop (KeepHost *self, GError **error)
{
  gboolean is_saved = TRUE;

  self->wants_stop = TRUE;
  if (self->is_stopping || self->is_ticking)
    return TRUE;
  self->is_stopping = TRUE;
  keep_host_settle (self);
  if (self->is_running)
    is_saved = keep_host_save_at_stop (self, error);
  self->is_running = FALSE;
  for (guint i = 0; i < self->rooms->len; i++)
    keep_hosted_room_forget (self->rooms->pdata[i], _ ("The server has stopped"));
  keep_host_settle (self);
  /* Whoever loses the link reads the files, which by now are as they will stay. */
  self->frontend->close (self->frontend_data);
  keep_host_settle (self);
  keep_fd_clear (&self->lock);
  g_clear_pointer (&self->ours, keep_folder_close);
  return is_saved;
}

/**
 * keep_host_dup_status:
 *
 * Returns: (transfer full): the JSON of the method `status`
 */
char *
keep_host_dup_status (KeepHost *self)
{
  g_autoptr (GList) refused =
      g_list_sort (g_hash_table_get_keys (self->refusals), (GCompareFunc) strcmp);
  g_autoptr (GPtrArray) rooms = keep_host_list_rooms (self);
  GString *out = g_string_new (NULL);

  keep_json_append (out, "{'saving':%b,'backingUp':%b,'rooms':[", !self->is_saving_off,
                    self->backup_waiters->len > 0);
  for (guint i = 0; i < rooms->len; i++)
    {
      KeepHostedRoom *room = rooms->pdata[i];

      keep_json_append (out,
                        "~{'id':%s,'persistent':%b,'dirty':%b,'saving':%b,"
                        "'failedSaves':%d,'failure':%s,'players':%d}",
                        room->id, keep_hosted_room_is_persistent (room),
                        keep_hosted_room_is_dirty (room), room->autosave.riders != NULL,
                        room->autosave.n_failures, room->autosave.failure,
                        g_hash_table_size (room->players));
    }
  keep_json_append (out, "],'failed':[");
  for (const GList *link = refused; link != NULL; link = link->next)
    keep_json_append (out, "~{'id':%s,'message':%s}", link->data,
                      g_hash_table_lookup (self->refusals, link->data));
  return g_string_free (g_string_append (out, "]}"), FALSE);
}

gpointer
keep_host_get_frontend (KeepHost *self)
{
  return self->frontend_data;
}

const KeepHostSettings *
keep_host_get_settings (KeepHost *self)
{
  return &self->settings;
}

gboolean
keep_host_is_running (KeepHost *self)
{
  return self->is_running;
}

gboolean
keep_host_is_stopping (KeepHost *self)
{
  return self->is_stopping;
}

/* Makes the tick return FALSE. */
void
keep_host_request_stop (KeepHost *self)
{
  self->wants_stop = TRUE;
}

static void
run_invocation (KeepTask *task)
{
  const GCClosure *call = task->data;

  ((KeepHostFunc) call->callback) (call->closure.data);
}

/* From any thread. @func runs within the next tick. */
void
keep_host_invoke (KeepHost *self, KeepHostFunc func, gpointer data)
{
  GCClosure call = { .closure.data = data, .callback = (gpointer) func };

  keep_task_post (self, NULL,
                  (KeepTask){ .finish = run_invocation,
                              .data = g_memdup2 (&call, sizeof call),
                              .free_data = g_free });
}

void
keep_host_warn (KeepHost *self, const char *message)
{
  keep_host_log (self, NULL, G_LOG_LEVEL_WARNING, "%s", message);
}

/* The calls until keep_host_end_batch() come from another process, and are a batch of their own.
 * Workers add the size of their results to @result_bytes, until the last one is answered. */
void
keep_host_begin_batch (KeepHost *self, gssize *result_bytes)
{
  self->ticks_batch = self->batch;
  self->batch = ++self->n_batches;
  self->answered = result_bytes;
}

void
keep_host_end_batch (KeepHost *self)
{
  self->answered = NULL;
  self->batch = self->ticks_batch;
}

void
keep_host_answer_question (KeepHost *self, gint64 id, gboolean is_vetoed)
{
  for (guint i = 0; id != 0 && i < self->rooms->len; i++)
    if (((KeepHostedRoom *) self->rooms->pdata[i])->autosave.question == id)
      keep_autosave_proceed (self->rooms->pdata[i], is_vetoed);
}

/* The game will not answer any more, so the saves that wait for it go ahead. */
void
keep_host_drop_questions (KeepHost *self)
{
  for (guint i = 0; i < self->rooms->len; i++)
    if (((KeepHostedRoom *) self->rooms->pdata[i])->autosave.question != 0)
      keep_autosave_proceed (self->rooms->pdata[i], FALSE);
}
