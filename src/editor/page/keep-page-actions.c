/* The "page" actions: what a tab can do with its file. */

#include "config.h"

#include "game/keep-game-window.h"
#include "game/keep-tileset-dialog.h"
#include "page/keep-map-exchange.h"
#include "page/keep-page-actions.h"

static gboolean
is_called (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

static gboolean
require_saved (const KeepPageParts *parts, const char *refusal)
{
  if (parts->view == NULL || keep_room_view_can_close_at_once (parts->view))
    return TRUE;
  keep_page_frame_say (parts->frame, refusal);
  return FALSE;
}

static void
on_saving_action (GSimpleAction *action, GVariant *parameter, gpointer flow)
{
  if (is_called (action, "save"))
    keep_page_flow_use_room (flow, KEEP_REPAIR_USE_SAVE);
  else if (is_called (action, "save-as"))
    keep_page_flow_use_room (flow, KEEP_REPAIR_USE_SAVE_AS);
  else
    keep_page_flow_use_room (flow, KEEP_REPAIR_USE_OPEN);
}

static void
on_file_action (GSimpleAction *action, GVariant *parameter, gpointer flow)
{
  const KeepPageParts *parts = keep_page_flow_get_parts (flow);

  if (is_called (action, "reload") && parts->view != NULL)
    keep_room_view_ask_to_reload (parts->view);
  else if (is_called (action, "reload"))
    keep_loader_load (parts->loader);
  else if (is_called (action, "keep-guess"))
    keep_loader_keep_guess (parts->loader);
  else if (is_called (action, "use-guess"))
    keep_loader_use_guess (parts->loader);
  else if (is_called (action, "redo-repair"))
    keep_repair_flow_redo (parts->repair_flow);
  else
    keep_repair_flow_set_aside (parts->repair_flow);
}

static void
on_room_action (GSimpleAction *action, GVariant *parameter, gpointer flow)
{
  const KeepPageParts *parts = keep_page_flow_get_parts (flow);

  if (parts->document == NULL)
    return;
  if (is_called (action, "reload-profile"))
    keep_profile_follower_reload (parts->profile_follower);
  else if (is_called (action, "apply-again"))
    keep_room_view_apply_again (parts->view);
  else if (is_called (action, "compare"))
    gtk_widget_activate_action (GTK_WIDGET (keep_room_view_get_workspace (parts->view)),
                                "room.compare", NULL);
  else if (require_saved (parts,
                          _ ("Save or undo your changes first: a new layout starts from the file")))
    keep_loader_show_guess (parts->loader, keep_document_get_room (parts->document));
}

static void
on_map_action (GSimpleAction *action, GVariant *parameter, gpointer flow)
{
  const KeepPageParts *parts = keep_page_flow_get_parts (flow);

  if (parts->document == NULL ||
      !keep_workspace_finish_input (keep_room_view_get_workspace (parts->view)))
    return;
  if (is_called (action, "export-map"))
    keep_export_map (parts->frame, parts->document);
  else
    keep_bring_back_map (parts->frame, parts->document);
}

/* The palette comes into sight, with the new sheet in front. */
static void
on_tileset_added (gpointer view, const char *name)
{
  GtkWidget *workspace = GTK_WIDGET (keep_room_view_get_workspace (view));

  gtk_widget_activate_action (workspace, "room.tool", "s", "pointer");
  gtk_widget_activate_action (workspace, "room.tool", "s", "brush");
}

/* With a parameter, that is the image's path. */
static void
on_game_action (GSimpleAction *action, GVariant *parameter, gpointer flow)
{
  const KeepPageParts *parts = keep_page_flow_get_parts (flow);
  g_autoptr (GFile) image =
      parameter != NULL ? g_file_new_for_path (g_variant_get_bytestring (parameter)) : NULL;

  if (parts->document == NULL)
    return;
  if (is_called (action, "game-settings"))
    keep_game_window_show (GTK_WIDGET (parts->view), parts->document, NULL);
  else if (image != NULL)
    keep_tileset_dialog_add (GTK_WIDGET (parts->view), parts->document, image, on_tileset_added);
  else
    keep_tileset_dialog_choose (GTK_WIDGET (parts->view), parts->document, on_tileset_added);
}

static void
on_open_room (GSimpleAction *action, GVariant *room, gpointer flow)
{
  const KeepPageParts *parts = keep_page_flow_get_parts (flow);

  if (require_saved (parts, _ ("Save or undo your changes first: one room is open at a time")))
    keep_loader_load_room (parts->loader, g_variant_get_bytestring (room));
}

void
keep_add_page_actions (GActionMap *map, KeepPageFlow *flow)
{
  static const GActionEntry entries[] = {
    { "save", on_saving_action },          { "save-as", on_saving_action },
    { "accept-repair", on_saving_action }, { "reload", on_file_action },
    { "keep-guess", on_file_action },      { "use-guess", on_file_action },
    { "redo-repair", on_file_action },     { "set-aside", on_file_action },
    { "reload-profile", on_room_action },  { "apply-again", on_room_action },
    { "compare", on_room_action },         { "review-layout", on_room_action },
    { "export-map", on_map_action },       { "bring-back-map", on_map_action },
    { "open-room", on_open_room, "ay" },   { "game-settings", on_game_action },
    { "add-tileset", on_game_action },     { "add-image", on_game_action, "ay" },
  };

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), flow);
}
