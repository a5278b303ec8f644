/* The "win" actions: opening, and passing on to the tab in front. */

#include "config.h"

#include "app/keep-recent.h"
#include "app/keep-window-private.h"
#include "dialogs/keep-file-chooser.h"
#include "dialogs/keep-new-room-dialog.h"
#include "panels/keep-field-row.h"
#include "panels/keep-form-view.h"
#include "widgets/keep-sample-card.h"
#include "widgets/keep-settings.h"

static KeepDocument *
get_document (KeepWindow *self)
{
  return keep_window_get_page (self) != NULL ? keep_page_get_document (keep_window_get_page (self))
                                             : NULL;
}

static void
on_room_created (GtkWindow *window, KeepRoom *room)
{
  keep_window_add_room (KEEP_WINDOW (window), room, TRUE);
}

/* A new room is for the same game as the one in front. */
static void
on_new (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  KeepProfile *front =
      get_document (self) != NULL ? keep_document_get_profile (get_document (self)) : NULL;
  g_autofree char *path =
      front != NULL ? g_strdup (keep_profile_get_path (front)) : keep_locate_profile_for (NULL);
  g_autoptr (KeepProfile) profile = NULL;

  /* A new room is in our own format, which a profile that is narrowed to a game's cannot read. */
  if (front != NULL && !keep_profile_has_games_layout (front))
    profile = g_object_ref (front);
  else
    profile = path != NULL ? keep_profile_load (path) : keep_profile_new_builtin ();
  keep_new_room_dialog_show (self, profile, on_room_created);
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_auto (GStrv) recent = keep_recent_list ();
  KeepFileRequest request = { GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open Room"), TRUE, _ ("Rooms"),
                              keep_list_room_suffixes (),   recent[0] };

  keep_choose_file (self, &request, (KeepChosenFunc) keep_window_open_file);
}

static void
on_open_folder (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  KeepFileRequest request = { GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Open a Folder of Rooms") };

  keep_choose_file (self, &request, (KeepChosenFunc) keep_window_open_file);
}

static void
on_import_map (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  KeepFileRequest request = { GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Import a Tiled Map"), FALSE,
                              _ ("Tiled maps"), keep_list_map_suffixes () };

  keep_choose_file (self, &request, (KeepChosenFunc) keep_window_open_file);
}

static void
on_export_map (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_page_export_map (keep_window_get_page (self));
}

static void
on_bring_back_map (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_page_bring_back_map (keep_window_get_page (self));
}

static void
on_open_path (GSimpleAction *action, GVariant *path, gpointer self)
{
  keep_window_open_path (self, g_variant_get_bytestring (path));
}

static void
on_open_sample (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr (KeepProfile) profile = keep_profile_new_builtin ();
  g_autoptr (KeepRoom) room = keep_sample_load (g_variant_get_string (name, NULL), profile);

  if (room != NULL)
    keep_window_add_room (self, room, FALSE);
}

static void
on_save (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_page_save (keep_window_get_page (self));
}

static void
on_save_as (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_page_save_as (keep_window_get_page (self));
}

static void
on_reload (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_page_reload (keep_window_get_page (self));
}

static void
on_review_layout (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_page_review_layout (keep_window_get_page (self));
}

static void
on_compare (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_activate_action (GTK_WIDGET (keep_page_get_workspace (keep_window_get_page (self))),
                              "room.compare", NULL);
}

static void
on_close_tab (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  AdwTabView *tabs = KEEP_WINDOW (self)->tabs;

  adw_tab_view_close_page (tabs, adw_tab_view_get_selected_page (tabs));
}

/* Typing that is not in the room yet is the first thing to undo. */
static void
on_undo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  KeepFieldRow *typing = keep_field_row_find_focused (self);

  if (typing != NULL && keep_field_row_is_pending (typing))
    keep_field_row_revert (typing);
  else if (!keep_form_view_revert_focused (self))
    keep_document_undo (get_document (self));
}

static void
on_redo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_document_redo (get_document (self));
}

void
keep_window_update_actions (KeepWindow *self)
{
  KeepPage *page = keep_window_get_page (self);
  KeepDocument *document = get_document (self);
  gboolean is_editable = document != NULL ? !keep_document_is_read_only (document)
                                          : page != NULL && keep_page_has_repair (page);
  gboolean has_world = document != NULL && keep_document_has_world (document);
  gboolean is_idle = page != NULL && !keep_page_is_busy (page);
  const char *undo =
      document != NULL ? keep_history_get_undo_label (keep_document_get_history (document)) : NULL;
  const char *redo =
      document != NULL ? keep_history_get_redo_label (keep_document_get_history (document)) : NULL;
  g_autofree char *undo_tip =
      undo != NULL ? g_strdup_printf (_ ("Undo “%s” (Ctrl+Z)"), undo) : NULL;
  g_autofree char *redo_tip =
      redo != NULL ? g_strdup_printf (_ ("Redo “%s” (Ctrl+Shift+Z)"), redo) : NULL;

  keep_enable_action (self, "save", is_editable);
  keep_enable_action (self, "save-as", is_editable && is_idle);
  keep_enable_action (self, "reload", is_idle && keep_page_get_path (page) != NULL);
  keep_enable_action (self, "review-layout",
                      is_idle && keep_page_get_path (page) != NULL && document != NULL &&
                          keep_document_has_games_layout (document));
  keep_enable_action (self, "compare", document != NULL);
  keep_enable_action (self, "export-map", has_world);
  keep_enable_action (self, "bring-back-map", has_world && is_editable);
  keep_enable_action (self, "close-tab", page != NULL);
  keep_enable_action (self, "undo", undo != NULL);
  keep_enable_action (self, "redo", redo != NULL);
  gtk_widget_set_tooltip_text (self->undo_button, undo_tip);
  gtk_widget_set_tooltip_text (self->redo_button, redo_tip);
  (page != NULL && keep_page_is_modified (page)
       ? gtk_widget_add_css_class
       : gtk_widget_remove_css_class) (self->save_button, "suggested-action");
}

void
keep_window_init_actions (KeepWindow *self)
{
  static const GActionEntry entries[] = {
    { "new", on_new },
    { "open", on_open },
    { "open-folder", on_open_folder },
    { "open-path", on_open_path, "ay" },
    { "open-sample", on_open_sample, "s" },
    { "save", on_save },
    { "save-as", on_save_as },
    { "reload", on_reload },
    { "review-layout", on_review_layout },
    { "compare", on_compare },
    { "import-map", on_import_map },
    { "export-map", on_export_map },
    { "bring-back-map", on_bring_back_map },
    { "close-tab", on_close_tab },
    { "undo", on_undo },
    { "redo", on_redo },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
