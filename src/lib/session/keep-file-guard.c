/* Looks after an open room's file, on workers: it backs up what other programs save there, and
 * reads the file through once for damage, because a database is otherwise read only in part. */

#include "config.h"

#include "base/keep-error.h"
#include "base/keep-job.h"
#include "base/keep-params.h"
#include "repair/keep-repair.h"
#include "session/keep-file-guard-private.h"
#include "storage/backup/keep-auto-backup.h"

/* In seconds. The first period also lets the first frames be drawn before the file is verified. */
#define PERIOD 3

struct _KeepFileGuard
{
  GObject parent_instance;

  KeepRoom *room;
  char *path;
  KeepAutoBackup *auto_backup;
  guint timer;
  gboolean is_paused;
  gboolean needs_verifying;
};

G_DEFINE_FINAL_TYPE (KeepFileGuard, keep_file_guard, G_TYPE_OBJECT)

typedef struct
{
  KeepAutoBackup *auto_backup;
  KeepProfile *profile;
  char *path;
} Poll;

static gboolean
back_up_if_changed (gpointer data, KeepProgress *progress, GError **error)
{
  Poll *poll = data;
  gboolean has_kept;

  return keep_auto_backup_poll (poll->auto_backup, poll->path, poll->profile, &has_kept, error);
}

static void
on_polled (gpointer self, gpointer data, const GError *error)
{
  /* A KeepError means that the file does not load. Most likely it is half written. */
  if (error != NULL && error->domain != KEEP_ERROR)
    g_signal_emit_by_name (self, "failed", error);
}

static void
free_poll (gpointer data)
{
  Poll *poll = data;

  keep_auto_backup_unref (poll->auto_backup);
  g_object_unref (poll->profile);
  g_free (poll->path);
  g_free (poll);
}

static gboolean
verify_store (gpointer store, KeepProgress *progress, GError **error)
{
  return keep_store_verify (store, progress, error);
}

static void
on_verified (gpointer self, gpointer store, const GError *error)
{
  if (keep_error_is_damage (error))
    g_signal_emit_by_name (self, "damage-found", error);
}

static gboolean
on_period_over (gpointer data)
{
  static const KeepJobClass poll_job = { back_up_if_changed, on_polled, free_poll };
  static const KeepJobClass verify_job = { verify_store, on_verified, g_object_unref };
  KeepFileGuard *self = data;
  Poll *poll;

  if (self->is_paused || keep_job_is_running (self, &poll_job))
    return G_SOURCE_CONTINUE;
  if (self->needs_verifying)
    keep_job_start (&verify_job, self, keep_store_new (self->path));
  self->needs_verifying = FALSE;

  poll = g_new (Poll, 1);
  *poll = (Poll){ keep_auto_backup_ref (self->auto_backup),
                  g_object_ref (keep_snapshot_get_profile (keep_room_get_snapshot (self->room))),
                  g_strdup (self->path) };
  keep_job_start (&poll_job, self, poll);
  return G_SOURCE_CONTINUE;
}

static void
stop (KeepFileGuard *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->auto_backup, keep_auto_backup_unref);
  g_clear_pointer (&self->path, g_free);
}

/* Only versions after the file's present one are backed up. So looking at a room keeps no backup,
 * and neither does a save, after which this is called again. */
void
keep_file_guard_start (KeepFileGuard *self, const char *path)
{
  stop (self);
  self->path = g_strdup (path);
  self->auto_backup = keep_auto_backup_new (-1);
  keep_auto_backup_note (self->auto_backup, path);
  self->timer = g_timeout_add_seconds (PERIOD, on_period_over, self);
}

void
keep_file_guard_set_paused (KeepFileGuard *self, gboolean is_paused)
{
  self->is_paused = is_paused;
}

void
keep_file_guard_verify_soon (KeepFileGuard *self)
{
  self->needs_verifying = TRUE;
}

static void
keep_file_guard_finalize (GObject *object)
{
  KeepFileGuard *self = KEEP_FILE_GUARD (object);

  stop (self);
  g_object_unref (self->room);
  G_OBJECT_CLASS (keep_file_guard_parent_class)->finalize (object);
}

static void
keep_file_guard_class_init (KeepFileGuardClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_file_guard_finalize;
  /* (GError *) A backup could not be kept. */
  keep_add_signal (KEEP_TYPE_FILE_GUARD, "failed", G_TYPE_ERROR);
  /* (GError *) The file is damaged. */
  keep_add_signal (KEEP_TYPE_FILE_GUARD, "damage-found", G_TYPE_ERROR);
}

static void
keep_file_guard_init (KeepFileGuard *self)
{
}

/* It does nothing until it is started. */
KeepFileGuard *
keep_file_guard_new (KeepRoom *room)
{
  KeepFileGuard *self = g_object_new (KEEP_TYPE_FILE_GUARD, NULL);

  self->room = g_object_ref (room);
  return self;
}
