/* A room view's Save, Save As, closing and reloading, with the questions that they raise. */

#include "config.h"

#include <glib/gstdio.h>

#include "dialogs/keep-file-chooser.h"
#include "dialogs/keep-question.h"
#include "document/keep-provisional-settings.h"
#include "page/keep-recent.h"
#include "page/keep-room-view-private.h"
#include "widgets/keep-settings.h"

static gboolean
finish_input (KeepRoomView *self)
{
  return keep_workspace_finish_input (self->workspace);
}

void
keep_room_view_list_conflicts (KeepRoomView *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self->workspace), "room.list", "s", "changes");
}

/* What a room is called in its tab and in questions. Either argument may be NULL. */
char *
keep_dup_room_name (KeepDocument *document, const char *path)
{
  char *title =
      document != NULL ? keep_snapshot_dup_title (keep_document_get_snapshot (document)) : NULL;

  if (title != NULL)
    return title;
  return path != NULL ? g_filename_display_basename (path) : g_strdup (_ ("Untitled"));
}

/* Whether closing needs neither a question nor a wait. What is being typed becomes an edit first.
 */
gboolean
keep_room_view_can_close_at_once (KeepRoomView *self)
{
  finish_input (self);
  return keep_session_get_progress (self->session) == NULL &&
         !keep_document_is_editing (self->document) && !keep_session_is_modified (self->session) &&
         !keep_document_has_unsaved_settings (self->document);
}

/* Whoever hears of this may free the view. */
static void
decide_close (KeepRoomView *self, gboolean may_close)
{
  self->is_closing = FALSE;
  g_signal_emit_by_name (self, "close-decided", may_close);
}

static void
on_close_answered (gpointer self, const char *id)
{
  if (g_str_equal (id, "save"))
    keep_room_view_save (self);
  else
    decide_close (self, g_str_equal (id, "discard"));
}

void
keep_room_view_ask_to_close (KeepRoomView *self)
{
  g_autofree char *name =
      keep_dup_room_name (self->document, keep_session_get_path (self->session));
  g_autofree char *body = g_strdup_printf (
      _ ("“%s” has changes that are not saved. They are lost if you discard them."), name);
  const KeepAnswer answers[] = {
    { "cancel", _ ("_Cancel") },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED },
  };

  self->is_closing = TRUE;
  if (keep_room_view_can_close_at_once (self))
    decide_close (self, TRUE);
  else if (keep_session_get_progress (self->session) == NULL)
    keep_ask (self, _ ("Save Changes?"), body, answers, G_N_ELEMENTS (answers), on_close_answered);
}

/* Called when a save is over, and so are its questions. A close may have been waiting for it. */
static void
end_save (KeepRoomView *self, gboolean is_saved)
{
  if (self->is_closing && is_saved)
    keep_room_view_ask_to_close (self);
  else if (self->is_closing)
    decide_close (self, FALSE);
}

static void
on_remedy_chosen (gpointer self, const char *id)
{
  if (g_str_equal (id, "save-as"))
    keep_room_view_save_as (self);
  else if (g_str_equal (id, "reload"))
    g_signal_emit_by_name (self, "reload-wanted");
}

void
keep_room_view_ask_to_reload (KeepRoomView *self)
{
  const KeepAnswer answers[] = {
    { "cancel", _ ("_Cancel") },
    { "reload", _ ("_Reload"), ADW_RESPONSE_DESTRUCTIVE },
  };

  if (keep_room_view_can_close_at_once (self))
    g_signal_emit_by_name (self, "reload-wanted");
  else
    keep_ask (self, _ ("Discard Changes?"),
              _ ("Reloading the file loses the changes that you have not saved."), answers,
              G_N_ELEMENTS (answers), on_remedy_chosen);
}

static void
tell_save_failure (KeepRoomView *self, const GError *error)
{
  gboolean offers_reload = g_error_matches (error, KEEP_ERROR, KEEP_ERROR_CHANGED);
  g_autofree char *cause = keep_text_dup_printable (error->message, -1);
  g_autofree char *body =
      g_strdup_printf (_ ("%s.\n\nYour changes are still here, in the editor."), cause);
  const KeepAnswer answers[] = {
    { "cancel", _ ("_Keep Editing") },
    { "save-as", _ ("Save _As…"), ADW_RESPONSE_SUGGESTED },
    { "reload", _ ("_Discard and Reload"), ADW_RESPONSE_DESTRUCTIVE },
  };

  keep_ask (self, _ ("The Room Was Not Saved"), body, answers, offers_reload ? 3 : 2,
            on_remedy_chosen);
}

static void
on_writer_answered (gpointer owner, const char *id)
{
  KeepRoomView *self = owner;

  if (g_str_equal (id, "save"))
    {
      keep_session_accept_other_writer (self->session);
      keep_room_view_save (self);
    }
  else
    end_save (self, FALSE);
}

static void
warn_of_writer (KeepRoomView *self, const GError *objection)
{
  const KeepAnswer answers[] = {
    { "cancel", _ ("_Cancel") },
    { "save", _ ("_Save Anyway"), ADW_RESPONSE_SUGGESTED },
  };

  keep_ask (self, _ ("Another Program Writes This File"), objection->message, answers,
            G_N_ELEMENTS (answers), on_writer_answered);
}

static void
on_save_ended (KeepRoomView *self, const GError *error)
{
  if (g_error_matches (error, KEEP_SESSION_ERROR, KEEP_SESSION_ERROR_OTHER_WRITER))
    {
      warn_of_writer (self, error);
      return;
    }
  if (g_error_matches (error, KEEP_SESSION_ERROR, KEEP_SESSION_ERROR_CONFLICTS))
    {
      keep_page_frame_say (self->frame, error->message);
      keep_room_view_list_conflicts (self);
    }
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    keep_page_frame_say (self->frame, _ ("The save was cancelled, and the file is as it was"));
  else if (error != NULL)
    tell_save_failure (self, error);
  else if (keep_session_get_other_writer (self->session) != KEEP_OTHER_WRITER_NONE)
    keep_page_frame_say (
        self->frame,
        _ ("Saved. Another program writes this file too, and may undo that unless it is stopped"));
  end_save (self, error == NULL);
}

void
keep_room_view_save (KeepRoomView *self)
{
  if (!finish_input (self))
    {
      keep_page_frame_say (self->frame,
                           _ ("Not saved: correct the marked field first, or press Esc in it"));
      end_save (self, FALSE);
    }
  else if (keep_document_is_editing (self->document))
    self->saves_after_edit = TRUE;
  else if (keep_session_get_path (self->session) == NULL &&
           keep_session_get_state (self->session) != KEEP_SESSION_SAVING)
    keep_room_view_save_as (self);
  else
    keep_session_save (self->session);
}

static void
on_long_edit_ended (KeepRoomView *self, gboolean is_done)
{
  if (!self->saves_after_edit)
    return;
  self->saves_after_edit = FALSE;
  if (is_done)
    keep_room_view_save (self);
  else
    end_save (self, FALSE);
}

static void
save_to_chosen (KeepRoomView *self)
{
  g_autoptr (KeepStore) store = keep_make_store (self->chosen_path);

  keep_session_save_as (self->session, store,
                        self->may_replace ? KEEP_SAVE_REPLACE : KEEP_SAVE_NEW);
}

static void
on_other_game_answered (gpointer self, const char *id)
{
  if (g_str_equal (id, "save-as"))
    keep_room_view_save_as (self);
  else if (g_str_equal (id, "save"))
    save_to_chosen (self);
  else
    end_save (self, FALSE);
}

/* An untitled room's settings go to its folder first, since its tiles mean nothing without them.
 * Returns whether the save can go on at once. */
static gboolean
bring_settings (KeepRoomView *self, const char *path)
{
  const KeepAnswer answers[] = {
    { "cancel", _ ("_Cancel") },
    { "save", _ ("_Save Anyway"), ADW_RESPONSE_DESTRUCTIVE },
    { "save-as", _ ("Save _Elsewhere…"), ADW_RESPONSE_SUGGESTED },
  };
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *other = keep_locate_profile_for (path);
  KeepProfileEditor *imported = keep_document_get_imported_settings (self->document);
  g_autoptr (GError) error = NULL;
  gboolean is_foreign = imported == NULL && other != NULL;

  if (!keep_document_has_provisional_settings (self->document) ||
      g_strcmp0 (folder, self->settings_folder) == 0)
    return TRUE;
  if (imported != NULL)
    keep_untitled_import_save_profile (keep_profile_editor_get_path (imported), folder, &error);
  else if (!is_foreign)
    keep_provisional_profile_copy (keep_document_get_profile_editor (self->document), folder,
                                   &error);
  if (is_foreign || (imported != NULL && g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS)))
    keep_ask (self, _ ("The Folder Has Its Own Game Settings"),
              _ ("A room that is saved there gets those. The settings that you made for this room "
                 "would be lost, and its tiles may look different."),
              answers, G_N_ELEMENTS (answers), on_other_game_answered);
  else if (error != NULL)
    on_save_ended (self, error);
  if (is_foreign || error != NULL)
    return FALSE;
  g_free (self->settings_folder);
  self->settings_folder = g_steal_pointer (&folder);
  return TRUE;
}

static void
forget_settings_folder (KeepRoomView *self)
{
  g_clear_pointer (&self->settings_folder, g_free);
}

static void
on_file_chosen (gpointer owner, GFile *file)
{
  KeepRoomView *self = owner;
  const char *chosen = file != NULL ? g_file_peek_path (file) : NULL;
  g_autofree char *made = g_steal_pointer (&self->made_folder);
  g_autofree char *path = NULL;

  if (made != NULL &&
      (chosen == NULL || !g_str_has_prefix (chosen, made) || chosen[strlen (made)] != '/'))
    g_rmdir (made);
  if (chosen == NULL)
    {
      if (file != NULL)
        keep_page_frame_say (self->frame, _ ("A room can be saved only in a local folder"));
      end_save (self, FALSE);
      return;
    }
  path = keep_path_names_room (chosen) ? g_strdup (chosen) : g_strconcat (chosen, ".json", NULL);
  if (g_strcmp0 (path, keep_session_get_path (self->session)) == 0 &&
      g_file_test (path, G_FILE_TEST_EXISTS))
    {
      keep_room_view_save (self);
      return;
    }
  /* The chooser has asked about replacing only the name that was typed, without our suffix. */
  self->may_replace = g_str_equal (path, chosen);
  g_free (self->chosen_path);
  self->chosen_path = g_steal_pointer (&path);
  if (bring_settings (self, self->chosen_path))
    save_to_chosen (self);
}

static char *
suggest_name (KeepRoomView *self)
{
  const char *path = keep_session_get_path (self->session);
  g_autofree char *name = keep_dup_room_name (self->document, path);
  g_autofree char *lower = g_utf8_strdown (name, -1);

  if (path != NULL)
    return g_filename_display_basename (path);
  g_strdelimit (lower, " /.\\:", '-');
  return g_strconcat (lower, ".json", NULL);
}

/* For a map that was opened, a path for @name in a folder that can take its settings; else NULL. */
static char *
propose_path (KeepRoomView *self, const char *name)
{
  KeepProfileEditor *imported = keep_document_get_imported_settings (self->document);
  g_autofree char *folder =
      imported != NULL
          ? keep_untitled_import_propose_folder (keep_profile_editor_get_path (imported))
          : NULL;

  /* The chooser can start only in a folder that exists. */
  if (folder != NULL && g_mkdir (folder, 0777) == 0)
    {
      g_free (self->made_folder);
      self->made_folder = g_strdup (folder);
    }
  return folder != NULL ? g_build_filename (folder, name, NULL) : NULL;
}

void
keep_room_view_save_as (KeepRoomView *self)
{
  const char *path = keep_session_get_path (self->session);
  g_autofree char *name = suggest_name (self);
  g_autofree char *proposed = propose_path (self, name);
  g_auto (GStrv) recent = keep_recent_list ();
  KeepFileRequest request = {
    .action = GTK_FILE_CHOOSER_ACTION_SAVE,
    .title = _ ("Save Room As"),
    .filter_name = _ ("Rooms"),
    .suffixes = keep_list_room_suffixes (),
    .beside = path != NULL       ? path
              : proposed != NULL ? proposed
                                 : recent[0],
    .name = name,
  };

  finish_input (self);
  keep_choose_file (self, &request, on_file_chosen);
}

void
keep_room_view_follow_saves (KeepRoomView *self)
{
  g_signal_connect_object (self->document, "profile-edited", G_CALLBACK (forget_settings_folder),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "long-edit-ended", G_CALLBACK (on_long_edit_ended), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "save-ended", G_CALLBACK (on_save_ended), self,
                           G_CONNECT_SWAPPED);
}
