#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "host/keep-host-context-private.h"

/* A longer time is as good as never, and could overflow. */
#define MOST_SECONDS 1e9

static const char *
copy_text (KeepHostContext *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert (self->setting_texts, text) : NULL;
}

/* The host fills in `host`, `events` and `scheduler`. A NULL @profile stands for the folder's. */
KeepHostContext *
keep_host_context_new (const char *path, KeepProfile *profile, const KeepHostSettings *settings)
{
  KeepHostContext *self = g_atomic_rc_box_new0 (KeepHostContext);
  g_autofree char *inside = g_build_filename (path, "room.json", NULL);

  self->path = g_canonicalize_filename (path, NULL);
  self->catalog = keep_catalog_new (self->path);
  self->profile = profile != NULL ? g_object_ref (profile) : keep_profile_load_for (inside);
  self->setting_texts = g_string_chunk_new (256);
  self->settings = *settings;
  self->settings.backup_folder = copy_text (self, settings->backup_folder);
  self->settings.builds_folder = copy_text (self, settings->builds_folder);
  self->settings.build = copy_text (self, settings->build);
  self->session = g_uuid_string_random ();
  self->codecs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->saves.next_scan = KEEP_NEVER;
  keep_descriptor_budget_init (&self->descriptors);
  return self;
}

KeepHostContext *
keep_host_context_ref (KeepHostContext *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_context (gpointer data)
{
  KeepHostContext *self = data;

  keep_outline_clear (&self->outline);
  g_hash_table_unref (self->codecs);
  g_free (self->session);
  g_string_chunk_free (self->setting_texts);
  g_object_unref (self->profile);
  g_object_unref (self->catalog);
  g_free (self->path);
}

void
keep_host_context_unref (KeepHostContext *self)
{
  g_atomic_rc_box_release_full (self, clear_context);
}

void
keep_host_context_read_clock (KeepHostContext *self)
{
  self->now = self->settings.clock != NULL ? self->settings.clock (self->settings.clock_data)
                                           : g_get_monotonic_time ();
}

gint64
keep_seconds_to_time_span (double seconds)
{
  return (gint64) (MIN (seconds, MOST_SECONDS) * G_USEC_PER_SEC);
}

/* The time in @seconds from now. As in the settings, 0 stands for never. */
gint64
keep_host_context_after (KeepHostContext *self, double seconds)
{
  return seconds > 0 ? self->now + keep_seconds_to_time_span (seconds) : KEEP_NEVER;
}

/* Fails, with the reason, if no save may be asked for now. */
gboolean
keep_host_context_require_saving (KeepHostContext *self, GError **error)
{
  if (!self->is_running)
    return keep_fail (error, KEEP_ERROR_BUSY, _ ("The server is not running"));
  return !self->saves.is_off ||
         keep_fail (error, KEEP_ERROR_BUSY,
                    _ ("Saving is switched off; “tilekeep ctl DIR saving on” switches it on"));
}

/* On the game's thread. @room_id may be NULL. */
void
keep_host_context_log (
    KeepHostContext *self, const char *room_id, GLogLevelFlags level, const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *line = NULL;
  g_autofree char *printable = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  line = room_id != NULL ? g_strconcat (room_id, ": ", text, NULL) : g_strdup (text);
  printable = keep_text_dup_printable (line, -1);
  self->events->log (self->host, level, printable);
}

/* On the game's thread. @name is a static text, and @room may be NULL. */
void
keep_host_context_notify (KeepHostContext *self,
                          KeepHostedRoom *room,
                          const char *name,
                          const char *params)
{
  self->events->notify (self->host, room, name, params);
}
