/* Follows what other programs save to a page's file, or what a running game does to its room. */

#include "config.h"

#include "document/keep-comparison.h"
#include "document/keep-long-edit.h"
#include "page/keep-page-private.h"

/* In milliseconds. */
#define RETRY_DELAY 400
#define LIVE_DELAY 150
/* A file that is being written in place is damaged for a moment; past this, the user is told. */
#define PATIENCE (10 * G_TIME_SPAN_SECOND)

typedef struct
{
  KeepReload *update;
  KeepSnapshot *last_saved;
  gboolean is_undone;
} Following;

/* They are undone if making them again would change anything. */
static gboolean
lacks_changes (KeepRoom *stored, KeepSnapshot *saved, KeepProgress *progress)
{
  g_autoptr (KeepRoom) trial = keep_room_fork (stored);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (trial, "", NULL);
  g_autoptr (KeepChangeSet) done = NULL;

  if (transaction == NULL || !keep_transaction_repeat (transaction, saved, progress, NULL))
    return FALSE;
  done = keep_transaction_commit (transaction);
  return !keep_change_set_is_empty (done);
}

static gboolean
run_following (gpointer data, KeepProgress *progress, GError **error)
{
  Following *following = data;

  if (!keep_reload_run (following->update, progress, error))
    return FALSE;
  following->is_undone =
      keep_reload_get_stored (following->update) != NULL && following->last_saved != NULL &&
      lacks_changes (keep_reload_get_stored (following->update), following->last_saved, progress);
  return TRUE;
}

static void
free_following (gpointer data)
{
  Following *following = data;

  keep_reload_free (following->update);
  g_clear_pointer (&following->last_saved, keep_snapshot_unref);
  g_free (following);
}

static gboolean
on_retry (gpointer data)
{
  KEEP_PAGE (data)->follow_timer = 0;
  keep_page_follow (data);
  return G_SOURCE_REMOVE;
}

static void
retry_after (KeepPage *self, guint milliseconds)
{
  g_clear_handle_id (&self->follow_timer, g_source_remove);
  self->follow_timer = g_timeout_add (milliseconds, on_retry, self);
}

/* A save that waits for the file has failed once the user is told. */
static void
wait_out (KeepPage *self, const GError *error)
{
  gboolean may_pass = error->domain != KEEP_ERROR || keep_error_is_damage (error) ||
                      error->code == KEEP_ERROR_NOT_A_ROOM || error->code == KEEP_ERROR_BUSY;

  if (self->unreadable_since == 0)
    self->unreadable_since = g_get_monotonic_time ();
  if (may_pass && g_get_monotonic_time () - self->unreadable_since < PATIENCE)
    {
      retry_after (self, 4 * RETRY_DELAY);
      return;
    }
  keep_banner_show (self->banner, error->message, NULL, NULL);
  if (self->saves_once_followed)
    keep_page_tell_save_failure (self, error);
  self->saves_once_followed = FALSE;
}

static void
tell_of_update (KeepPage *self, gboolean was_live, gboolean was_modified)
{
  if (keep_page_is_live (self) && !was_live)
    keep_show_toast (self->toasts, _ ("A server has started, so the room is live"));
  else if (was_live && !keep_page_is_live (self))
    keep_show_toast (self->toasts,
                     was_modified ? _ ("The server has gone away. Your changes are still here, and "
                                       "Save writes them to the file")
                                  : _ ("The server has gone away, so the room is no longer live"));
  else if (self->has_other_writer && !self->has_told_of_writer)
    keep_show_toast (self->toasts,
                     was_modified
                         ? _ ("Another program saved the file; its changes were merged with yours")
                         : _ ("Another program saved the file, so it was reloaded"));
}

static gboolean
adopt (KeepPage *self, const Following *following)
{
  gboolean was_live = keep_page_is_live (self);
  gboolean was_modified = keep_page_is_modified (self);
  KeepRoom *rival = keep_reload_get_rival (following->update);
  KeepStore *store = keep_workspace_is_engaged (self->workspace)
                         ? NULL
                         : keep_document_apply_update (self->document, following->update);

  if (store == NULL)
    return FALSE;
  g_object_unref (self->store);
  self->store = store;
  /* Our own server hears of each change, and so undoes none. */
  self->has_other_writer = !was_live && !keep_page_is_live (self);
  if (!was_live || !keep_page_is_live (self))
    keep_page_renew_draft (self);

  if (following->is_undone && self->last_saved == following->last_saved)
    {
      g_clear_pointer (&self->undone, keep_snapshot_unref);
      self->undone = g_steal_pointer (&self->last_saved);
      keep_banner_show (self->banner,
                        _ ("Another program has saved over changes that you saved. If it is a "
                           "game’s server, stop it before you save them again."),
                        _ ("_Apply Again"), "page.apply-again");
    }
  if (rival != NULL)
    {
      self->saves_once_followed = FALSE;
      keep_page_decide_close (self, FALSE);
      keep_document_compare (
          self->document, rival,
          keep_page_is_live (self) ? _ ("The game’s") : _ ("The other program’s"), TRUE);
      gtk_widget_activate_action (GTK_WIDGET (self->workspace), "room.list", "s", "changes");
    }
  if (rival == NULL || was_live != keep_page_is_live (self))
    tell_of_update (self, was_live, was_modified);
  self->has_told_of_writer |= self->has_other_writer;
  return TRUE;
}

static void
finish_following (gpointer owner, gpointer data, const GError *error)
{
  KeepPage *self = owner;
  const Following *following = data;

  self->is_following = FALSE;
  if (error != NULL)
    {
      wait_out (self, error);
      return;
    }
  if (self->unreadable_since != 0 && self->undone == NULL)
    keep_banner_hide (self->banner);
  self->unreadable_since = 0;
  if (keep_reload_get_stored (following->update) != NULL &&
      (self->is_saving || !adopt (self, following)))
    retry_after (self, RETRY_DELAY);
  else if (self->saves_once_followed)
    {
      self->saves_once_followed = FALSE;
      keep_page_save (self);
    }
  if (self->follows_again || keep_page_is_live (self))
    retry_after (self, self->follows_again ? 0 : LIVE_DELAY);
}

static const KeepJobClass following_job = { run_following, finish_following, free_following };

/* Open conflicts are about one version of the file, so the next waits until they are settled. */
void
keep_page_follow (KeepPage *self)
{
  Following following = { 0 };

  self->follows_again = self->is_following;
  if (self->is_following || self->document == NULL || self->store == NULL)
    return;
  if (keep_page_is_busy (self) || keep_document_has_conflicts (self->document) ||
      keep_workspace_is_engaged (self->workspace))
    {
      retry_after (self, RETRY_DELAY);
      return;
    }
  self->is_following = TRUE;
  following.update = keep_reload_new (keep_document_get_room (self->document), self->store);
  following.last_saved = self->last_saved != NULL ? keep_snapshot_ref (self->last_saved) : NULL;
  keep_job_start (&following_job, self, g_memdup2 (&following, sizeof following));
}

static void
on_file_changed (gpointer self)
{
  keep_page_follow (self);
}

void
keep_page_stop_following (KeepPage *self)
{
  keep_job_abandon (self, &following_job);
  g_clear_pointer (&self->file_watch, keep_file_watch_free);
  g_clear_handle_id (&self->follow_timer, g_source_remove);
  g_clear_pointer (&self->last_saved, keep_snapshot_unref);
  g_clear_pointer (&self->undone, keep_snapshot_unref);
  self->is_following = self->saves_once_followed = FALSE;
  self->unreadable_since = 0;
}

void
keep_page_start_following (KeepPage *self)
{
  g_autofree char *folder = self->path != NULL ? g_path_get_dirname (self->path) : NULL;
  g_autofree char *socket = folder != NULL ? keep_rpc_client_locate_socket (folder) : NULL;

  keep_page_stop_following (self);
  keep_banner_hide (self->banner);
  if (self->path == NULL)
    return;
  self->file_watch = keep_file_watch_new (on_file_changed, self);
  keep_file_watch_add (self->file_watch, self->path);
  keep_file_watch_add (self->file_watch, socket);
  /* A server takes in a room that was saved into its folder. */
  if (keep_page_is_live (self) || g_file_test (socket, G_FILE_TEST_EXISTS))
    retry_after (self, LIVE_DELAY);
}

static gboolean
run_again (KeepTransaction *transaction, gpointer saved, KeepProgress *progress, GError **error)
{
  return keep_transaction_repeat (transaction, saved, progress, error);
}

void
keep_page_apply_again (KeepPage *self)
{
  static const KeepLongEdit edit = { run_again, NULL, (GDestroyNotify) keep_snapshot_unref };

  if (self->undone == NULL || !keep_workspace_finish_input (self->workspace))
    return;
  keep_banner_hide (self->banner);
  keep_document_edit_long (self->document, _ ("Apply Again"), &edit,
                           g_steal_pointer (&self->undone));
}
