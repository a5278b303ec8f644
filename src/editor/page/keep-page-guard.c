/* What a page does against loss, unasked: a draft of unsaved work, and backups of what other
 * programs save. */

#include "config.h"

#include "page/keep-page-private.h"

/* In seconds. A large room's draft takes longer to write, and is written that much more seldom. */
#define DRAFT_DELAY 2
#define DRAFT_REST 20
#define WATCH_PERIOD 3

typedef struct
{
  KeepDraft *draft;
  KeepSnapshot *snapshot;
  gint64 duration;
} Drafting;

static gboolean
write_draft (gpointer data, KeepProgress *progress, GError **error)
{
  Drafting *drafting = data;
  gint64 start = g_get_monotonic_time ();
  gboolean is_written = keep_draft_write (drafting->draft, drafting->snapshot, progress, error);

  drafting->duration = g_get_monotonic_time () - start;
  return is_written;
}

static void
tell_once (KeepPage *self, const GError *error)
{
  if (error != NULL && !self->has_told_guard_failure)
    keep_show_toast (self->toasts, error->message);
  self->has_told_guard_failure |= error != NULL;
}

static void
finish_draft (gpointer owner, gpointer data, const GError *error)
{
  KeepPage *self = owner;

  self->draft_rest = (guint) (((Drafting *) data)->duration * DRAFT_REST / G_USEC_PER_SEC);
  tell_once (self, error);
}

static void
free_drafting (gpointer data)
{
  keep_draft_unref (((Drafting *) data)->draft);
  keep_snapshot_unref (((Drafting *) data)->snapshot);
  g_free (data);
}

static gboolean
on_draft_due (gpointer data)
{
  static const KeepJobClass job = { write_draft, finish_draft, free_drafting };
  KeepPage *self = data;

  /* The store is a worker's during a save, whose end settles the document and so comes back here.
   */
  if (self->is_saving)
    return G_SOURCE_CONTINUE;
  self->draft_timer = 0;
  if (self->draft == NULL)
    self->draft = keep_draft_new (self->store);
  keep_job_start (
      &job, self,
      g_memdup2 (&(Drafting){ keep_draft_ref (self->draft),
                              keep_snapshot_ref (keep_document_get_snapshot (self->document)) },
                 sizeof (Drafting)));
  return G_SOURCE_REMOVE;
}

/* Once the work is saved or given up. */
void
keep_page_discard_draft (KeepPage *self)
{
  g_clear_handle_id (&self->draft_timer, g_source_remove);
  if (self->draft != NULL)
    keep_draft_discard (self->draft);
  g_clear_pointer (&self->draft, keep_draft_unref);
}

/* A draft names the version of the file that it is of, and the room is now of another. The old one
 * would otherwise be offered, and could not be saved. */
void
keep_page_renew_draft (KeepPage *self)
{
  keep_page_discard_draft (self);
  if (keep_page_is_modified (self))
    on_draft_due (self);
}

/* Editing that goes on does not put the draft off. */
void
keep_page_update_draft (KeepPage *self)
{
  if (!keep_page_is_modified (self))
    keep_page_discard_draft (self);
  else if (self->draft_timer == 0)
    self->draft_timer = g_timeout_add_seconds (DRAFT_DELAY + self->draft_rest, on_draft_due, self);
}

typedef struct
{
  KeepAutoBackup *watcher;
  KeepProfile *profile;
  char *path;
} Poll;

static gboolean
run_poll (gpointer data, KeepProgress *progress, GError **error)
{
  Poll *poll = data;
  gboolean has_kept;

  return keep_auto_backup_poll (poll->watcher, poll->path, poll->profile, &has_kept, error);
}

/* A file that does not load is most likely half written, and no news. */
static void
finish_poll (gpointer owner, gpointer data, const GError *error)
{
  KEEP_PAGE (owner)->is_polling = FALSE;
  tell_once (owner, error != NULL && error->domain != KEEP_ERROR ? error : NULL);
}

static void
free_poll (gpointer data)
{
  Poll *poll = data;

  keep_auto_backup_unref (poll->watcher);
  g_object_unref (poll->profile);
  g_free (poll->path);
  g_free (poll);
}

static void verify_once (KeepPage *self);

static gboolean
on_watch_due (gpointer data)
{
  static const KeepJobClass job = { run_poll, finish_poll, free_poll };
  KeepPage *self = data;

  /* A server checks and backs up its own rooms. */
  if (keep_page_is_live (self))
    return G_SOURCE_CONTINUE;
  verify_once (self);

  if (self->is_polling || self->is_saving)
    return G_SOURCE_CONTINUE;
  self->is_polling = TRUE;
  keep_job_start (&job, self,
                  g_memdup2 (&(Poll){ keep_auto_backup_ref (self->watcher),
                                      g_object_ref (keep_document_get_profile (self->document)),
                                      g_strdup (self->path) },
                             sizeof (Poll)));
  return G_SOURCE_CONTINUE;
}

static gboolean
run_verify (gpointer store, KeepProgress *progress, GError **error)
{
  return keep_store_verify (store, progress, error);
}

static void
finish_verify (gpointer owner, gpointer store, const GError *error)
{
  if (keep_error_is_damage (error))
    keep_banner_show (KEEP_PAGE (owner)->banner, error->message, _ ("_Repair…"),
                      "page.repair-file");
}

/* A database is read only where the user looks, so all of it is checked once, when the first frames
 * have had their turn. */
static void
verify_once (KeepPage *self)
{
  static const KeepJobClass job = { run_verify, finish_verify, g_object_unref };

  if (self->needs_verifying)
    keep_job_start (&job, self, keep_store_new (self->path));
  self->needs_verifying = FALSE;
}

void
keep_page_stop_watching (KeepPage *self)
{
  g_clear_handle_id (&self->watch_timer, g_source_remove);
  g_clear_pointer (&self->watcher, keep_auto_backup_unref);
}

/* From the file as it is now: only looking at a room, or saving it here, keeps no backup this way.
 */
void
keep_page_watch_file (KeepPage *self)
{
  keep_page_stop_watching (self);
  if (self->path == NULL)
    return;
  self->watcher = keep_auto_backup_new (-1);
  keep_auto_backup_note (self->watcher, self->path);
  self->watch_timer = g_timeout_add_seconds (WATCH_PERIOD, on_watch_due, self);
}
