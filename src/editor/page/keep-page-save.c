/* Saving a page's room, and the questions around that. */

#include "config.h"

#include "app/keep-recent.h"
#include "dialogs/keep-file-chooser.h"
#include "dialogs/keep-question.h"
#include "document/keep-comparison.h"
#include "page/keep-page-private.h"
#include "widgets/keep-settings.h"

/* A save that finds the file changed merges that and tries again, but not for ever. */
#define MOST_ATTEMPTS 5

static void
on_failure_answered (gpointer self, const char *id)
{
  if (g_str_equal (id, "save-as"))
    keep_page_save_as (self);
  else if (g_str_equal (id, "reload"))
    keep_page_load (self);
}

void
keep_page_tell_save_failure (KeepPage *self, const GError *error)
{
  gboolean has_changed = g_error_matches (error, KEEP_ERROR, KEEP_ERROR_CHANGED);
  g_autofree char *cause = keep_text_dup_printable (error->message, -1);
  g_autofree char *body =
      g_strdup_printf (_ ("%s.\n\nYour changes are still here, in the editor."), cause);
  const KeepAnswer answers[] = {
    { "cancel", _ ("_Keep Editing") },
    { "save-as", _ ("Save _As…"), ADW_RESPONSE_SUGGESTED },
    { "reload", _ ("_Discard and Reload"), ADW_RESPONSE_DESTRUCTIVE },
  };

  self->n_save_attempts = 0;
  keep_page_decide_close (self, FALSE);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    keep_show_toast (self->toasts, _ ("The save was cancelled, and the file is as it was"));
  else
    keep_ask (self, _ ("The Room Was Not Saved"), body, answers,
              G_N_ELEMENTS (answers) - !has_changed, on_failure_answered);
}

static void
adopt_store (KeepPage *self, KeepStore *store)
{
  g_set_object (&self->store, store);
  g_free (self->path);
  self->path = g_strdup (keep_store_get_path (store));
  self->is_worth_saving = FALSE;
  keep_document_set_path (self->document, self->path);
  keep_recent_add (self->path);
  keep_page_adopt_profile (self);
  keep_page_start_following (self);
  self->has_other_writer = FALSE;
}

static void
conclude (KeepPage *self, KeepStore *store, KeepSnapshot *saved)
{
  if (store != self->store)
    adopt_store (self, store);
  else if (saved != NULL && !keep_page_is_live (self))
    {
      g_clear_pointer (&self->last_saved, keep_snapshot_unref);
      self->last_saved = keep_snapshot_ref (saved);
    }
  if (self->has_other_writer)
    keep_show_toast (
        self->toasts,
        _ ("Saved. Another program writes this file too, and may undo that unless it is stopped"));
  self->n_save_attempts = 0;
  keep_page_discard_draft (self);
  keep_page_update_draft (self);
  keep_page_watch_file (self);
}

static void
on_saved (GObject *store, GAsyncResult *result, gpointer data)
{
  g_autoptr (KeepPage) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (KeepSnapshot) saved = g_steal_pointer (&self->being_saved);
  gboolean saves_again = self->saves_again;

  self->is_saving = self->saves_again = FALSE;
  keep_job_bar_hide (self->job_bar);
  if (keep_store_save_finish (KEEP_STORE (store), result, &error))
    conclude (self, KEEP_STORE (store), saved);
  else if ((g_error_matches (error, KEEP_ERROR, KEEP_ERROR_CHANGED) ||
            g_error_matches (error, KEEP_ERROR, KEEP_ERROR_UNCONFIRMED)) &&
           KEEP_STORE (store) == self->store && self->n_save_attempts++ < MOST_ATTEMPTS)
    {
      self->saves_once_followed = TRUE;
      keep_page_follow (self);
    }
  else
    keep_page_tell_save_failure (self, error);
  keep_page_announce (self);

  if (error == NULL && saves_again)
    keep_page_save (self);
  else if (self->is_closing && !self->saves_once_followed)
    keep_page_ask_to_close (self);
}

static void
start_save (KeepPage *self, KeepStore *store, KeepSaveMode mode)
{
  g_autoptr (KeepProgress) progress = keep_progress_new ();

  self->is_saving = TRUE;
  if (keep_room_is_modified (keep_document_get_room (self->document)))
    self->being_saved = keep_snapshot_ref (keep_document_get_snapshot (self->document));
  keep_job_bar_show (self->job_bar, _ ("Saving…"), progress);
  keep_store_save_async (store, keep_document_get_room (self->document), mode, progress, on_saved,
                         g_object_ref (self));
  keep_page_announce (self);
}

static void
on_writer_answered (gpointer owner, const char *id)
{
  KeepPage *self = owner;

  self->has_warned_of_writer = g_str_equal (id, "save");
  if (self->has_warned_of_writer)
    keep_page_save (self);
  else
    keep_page_decide_close (self, FALSE);
}

static void
warn_of_writer (KeepPage *self)
{
  const KeepAnswer answers[] = {
    { "cancel", _ ("_Cancel") },
    { "save", _ ("_Save Anyway"), ADW_RESPONSE_SUGGESTED },
  };

  keep_ask (self, _ ("Another Program Writes This File"),
            _ ("A game that writes its own files never reads them again, so its next autosave will "
               "undo your changes. Stop its server first, then save."),
            answers, G_N_ELEMENTS (answers), on_writer_answered);
}

void
keep_page_save (KeepPage *self)
{
  if (keep_page_defer_for_repair (self, keep_page_save))
    return;
  keep_page_accept_repair (self);
  if (!keep_workspace_finish_input (self->workspace))
    {
      keep_page_decide_close (self, FALSE);
      keep_show_toast (self->toasts,
                       _ ("Not saved: correct the marked field first, or press Esc in it"));
    }
  else if (self->is_saving)
    self->saves_again = TRUE;
  else if (self->store == NULL)
    keep_page_save_as (self);
  else if (keep_document_has_conflicts (self->document))
    {
      keep_page_decide_close (self, FALSE);
      keep_show_toast (self->toasts, _ ("Not saved: settle the conflicts first"));
      gtk_widget_activate_action (GTK_WIDGET (self->workspace), "room.list", "s", "changes");
    }
  else if (self->has_other_writer && !self->has_warned_of_writer && keep_page_is_modified (self))
    warn_of_writer (self);
  else
    start_save (self, self->store, KEEP_SAVE_CHANGES);
}

static void
on_file_chosen (gpointer owner, GFile *file)
{
  KeepPage *self = owner;
  const char *chosen = file != NULL ? g_file_peek_path (file) : NULL;
  g_autofree char *path = NULL;
  g_autoptr (KeepStore) store = NULL;

  if (chosen == NULL)
    {
      if (file != NULL)
        keep_show_toast (self->toasts, _ ("A room can be saved only in a local folder"));
      keep_page_decide_close (self, FALSE);
      return;
    }
  path = keep_path_names_room (chosen) ? g_strdup (chosen) : g_strconcat (chosen, ".json", NULL);
  if (g_strcmp0 (path, self->path) == 0 && g_file_test (path, G_FILE_TEST_EXISTS))
    {
      keep_page_save (self);
      return;
    }
  /* The chooser asked about replacing only the name that was typed. */
  store = keep_make_store (path);
  start_save (self, store, g_str_equal (path, chosen) ? KEEP_SAVE_REPLACE : KEEP_SAVE_NEW);
}

static char *
suggest_name (KeepPage *self)
{
  g_autofree char *title = keep_page_dup_title (self);
  g_autofree char *lower = g_utf8_strdown (title, -1);

  if (self->path != NULL)
    return g_filename_display_basename (self->path);
  return g_strconcat (g_strdelimit (lower, " /.\\:", '-'), ".json", NULL);
}

void
keep_page_save_as (KeepPage *self)
{
  g_autofree char *name = suggest_name (self);
  g_auto (GStrv) recent = keep_recent_list ();
  KeepFileRequest request = {
    .action = GTK_FILE_CHOOSER_ACTION_SAVE,
    .title = _ ("Save Room As"),
    .filter_name = _ ("Rooms"),
    .suffixes = keep_list_room_suffixes (),
    .beside = self->path != NULL ? self->path : recent[0],
    .name = name,
  };

  if (keep_page_defer_for_repair (self, keep_page_save_as))
    return;
  keep_page_accept_repair (self);
  keep_workspace_finish_input (self->workspace);
  keep_choose_file (self, &request, on_file_chosen);
}

static void
on_close_answered (gpointer self, const char *id)
{
  if (g_str_equal (id, "save"))
    keep_page_save (self);
  else
    keep_page_decide_close (self, g_str_equal (id, "discard"));
}

/* The answer comes with "close-decided": at once, after a question, or after a save. */
void
keep_page_ask_to_close (KeepPage *self)
{
  g_autofree char *title = keep_page_dup_title (self);
  g_autofree char *body = g_strdup_printf (
      _ ("“%s” has changes that are not saved. They are lost if you discard them."), title);
  const KeepAnswer answers[] = {
    { "cancel", _ ("_Cancel") },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED },
  };

  self->is_closing = TRUE;
  if (keep_page_can_close_at_once (self))
    keep_page_decide_close (self, TRUE);
  else if (!self->is_saving)
    keep_ask (self, _ ("Save Changes?"), body, answers, G_N_ELEMENTS (answers), on_close_answered);
}
