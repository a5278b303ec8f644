/* The workspace of an open room. It tells the user what the room's session does. */

#include "config.h"

#include "document/keep-long-edit.h"
#include "game/keep-game-window.h"
#include "page/keep-room-view-private.h"
#include "widgets/keep-widgets.h"

G_DEFINE_FINAL_TYPE (KeepRoomView, keep_room_view, ADW_TYPE_BIN)

KeepWorkspace *
keep_room_view_get_workspace (KeepRoomView *self)
{
  return self->workspace;
}

/* The banner leads to the repair. */
void
keep_room_view_tell_damage (KeepRoomView *self, const GError *damage)
{
  g_autofree char *text =
      g_strdup_printf (_ ("The file is damaged. This tab keeps the room as you had it, and Save As "
                          "stores that under another name. %s"),
                       damage->message);

  keep_banner_show (keep_page_frame_get_banner (self->frame), text, _ ("_Repair…"),
                    "page.repair-file");
  self->has_told_damage = TRUE;
  g_signal_emit_by_name (self, "damage-found");
}

static void
update_banner (KeepRoomView *self)
{
  KeepBanner *banner = keep_page_frame_get_banner (self->frame);
  const GError *error = keep_session_get_read_error (self->session);

  if (keep_error_is_damage (error))
    {
      if (!self->has_told_damage)
        keep_room_view_tell_damage (self, error);
      return;
    }
  self->has_told_damage = FALSE;
  if (error != NULL)
    keep_banner_show (banner, error->message, NULL, NULL);
  else if (keep_session_get_overwritten (self->session) != NULL)
    keep_banner_show (banner,
                      _ ("Another program has saved over changes that you saved. If it is a "
                         "game’s server, stop it before you save them again."),
                      _ ("_Apply Again"), "page.apply-again");
  else
    keep_banner_hide (banner);
}

static const char *
describe_update (KeepRoomView *self, const KeepSessionUpdate *update)
{
  gboolean is_live = keep_session_is_live (self->session);

  if (is_live)
    return update->was_live ? NULL : _ ("A server has started, so the room is live");
  if (update->was_live)
    return update->was_modified ? _ ("The server has gone away. Your changes are still here, and "
                                     "Save writes them to the file")
                                : _ ("The server has gone away, so the room is no longer live");
  if (update->had_other_writer || keep_session_get_rival (self->session) != NULL)
    return NULL;
  return update->was_modified
             ? _ ("Another program saved the file; its changes were merged with yours")
             : _ ("Another program saved the file, so it was reloaded");
}

static void
on_updated (KeepRoomView *self, const KeepSessionUpdate *update)
{
  const char *news = describe_update (self, update);

  if (self->has_told_damage)
    update_banner (self);
  if (news != NULL)
    keep_page_frame_say (self->frame, news);
  if (keep_session_get_rival (self->session) != NULL)
    keep_room_view_list_conflicts (self);
}

/* The view is insensitive while its page loads the file anew. */
static gboolean
holds_update (KeepRoomView *self)
{
  return !gtk_widget_is_sensitive (GTK_WIDGET (self)) ||
         keep_workspace_is_engaged (self->workspace);
}

static gboolean
repeat_changes (KeepTransaction *transaction,
                gpointer saved,
                KeepProgress *progress,
                GError **error)
{
  return keep_transaction_repeat (transaction, saved, progress, error);
}

static void
on_changes_repeated (KeepDocument *document, gpointer saved)
{
  keep_session_forget_overwritten (keep_document_get_session (document));
}

/* Makes the changes again that another program has saved over. */
void
keep_room_view_apply_again (KeepRoomView *self)
{
  static const KeepLongEdit edit = { repeat_changes, on_changes_repeated,
                                     (GDestroyNotify) keep_snapshot_unref };
  KeepSnapshot *saved = keep_session_get_overwritten (self->session);

  if (saved != NULL && keep_workspace_finish_input (self->workspace))
    keep_document_edit_long (self->document, _ ("Apply Again"), &edit, keep_snapshot_ref (saved));
}

static void
show_saving (KeepRoomView *self)
{
  keep_page_frame_show_progress (self->frame, _ ("Saving…"),
                                 keep_session_get_progress (self->session));
}

static void
show_activity (KeepRoomView *self)
{
  g_autofree char *label = NULL;
  g_autoptr (KeepProgress) progress = NULL;

  g_object_get (self->document, "activity", &label, "progress", &progress, NULL);
  keep_page_frame_show_progress (self->frame, label, progress);
}

static void
on_message (KeepRoomView *self, const char *text)
{
  keep_page_frame_say (self->frame, text);
}

static void
show_general_settings (KeepRoomView *self)
{
  keep_game_window_show (GTK_WIDGET (self), self->document, "general");
}

static void
on_settings_message (KeepRoomView *self, const char *text)
{
  AdwToast *toast = keep_page_frame_say (self->frame, text);

  adw_toast_set_button_label (toast, _ ("_Settings"));
  g_signal_connect_object (toast, "button-clicked", G_CALLBACK (show_general_settings), self,
                           G_CONNECT_SWAPPED);
}

static void
on_warning (KeepRoomView *self, const GError *error)
{
  keep_page_frame_say (self->frame, error->message);
}

/* Without the bottom panel, the zoom bar lies where a toast would. */
static void
place_toasts (KeepRoomView *self)
{
  keep_set_css_class (
      GTK_WIDGET (self->frame), "high-toasts",
      !keep_dock_side_is_revealed (keep_workspace_get_bottom_panel (self->workspace)));
}

static void
keep_room_view_finalize (GObject *object)
{
  KeepRoomView *self = KEEP_ROOM_VIEW (object);

  g_free (self->chosen_path);
  g_free (self->settings_folder);
  g_free (self->made_folder);
  g_object_unref (self->step_toasts);
  g_object_unref (self->owner_offer);
  g_object_unref (self->document);
  g_object_unref (self->frame);
  G_OBJECT_CLASS (keep_room_view_parent_class)->finalize (object);
}

static void
keep_room_view_class_init (KeepRoomViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_room_view_finalize;
  /* (gboolean may_close) The answer to keep_room_view_ask_to_close(). */
  keep_add_signal (KEEP_TYPE_ROOM_VIEW, "close-decided", G_TYPE_BOOLEAN);
  /* The user has chosen to give up the changes, and to read the file again. */
  keep_add_signal (KEEP_TYPE_ROOM_VIEW, "reload-wanted", G_TYPE_NONE);
  keep_add_signal (KEEP_TYPE_ROOM_VIEW, "damage-found", G_TYPE_NONE);
}

static void
keep_room_view_init (KeepRoomView *self)
{
}

static void
connect_to (KeepRoomView *self, gpointer source, const char *signal, GCallback handler)
{
  g_signal_connect_object (source, signal, handler, self, G_CONNECT_SWAPPED);
}

/* The view holds a reference to @frame, so whoever puts it in there must take it out again. */
KeepRoomView *
keep_room_view_new (KeepPageFrame *frame, KeepDocument *document)
{
  KeepRoomView *self = g_object_new (KEEP_TYPE_ROOM_VIEW, NULL);

  self->workspace = KEEP_WORKSPACE (keep_workspace_new (document));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->workspace));
  self->frame = g_object_ref (frame);
  self->document = g_object_ref (document);
  self->session = keep_document_get_session (document);
  self->step_toasts = keep_step_toasts_new (frame, document);
  self->owner_offer = keep_owner_offer_new (frame, document);
  connect_to (self, document, "message", G_CALLBACK (on_message));
  connect_to (self, document, "profile-message", G_CALLBACK (on_message));
  connect_to (self, document, "settings-message", G_CALLBACK (on_settings_message));
  connect_to (self, document, "notify::progress", G_CALLBACK (show_activity));
  connect_to (self, self->session, "hold-update", G_CALLBACK (holds_update));
  connect_to (self, self->session, "updated", G_CALLBACK (on_updated));
  connect_to (self, self->session, "warning", G_CALLBACK (on_warning));
  connect_to (self, self->session, "damage-found", G_CALLBACK (keep_room_view_tell_damage));
  connect_to (self, self->session, "notify::progress", G_CALLBACK (show_saving));
  connect_to (self, self->session, "notify::path", G_CALLBACK (update_banner));
  connect_to (self, self->session, "notify::read-error", G_CALLBACK (update_banner));
  connect_to (self, self->session, "notify::has-overwritten", G_CALLBACK (update_banner));
  connect_to (self, keep_workspace_get_bottom_panel (self->workspace), "notify::revealed",
              G_CALLBACK (place_toasts));
  keep_room_view_follow_saves (self);
  place_toasts (self);
  update_banner (self);
  return self;
}
