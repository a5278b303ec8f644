/* One tab. Its loader or its repair flow brings a session, which it then shows in a room view. What
 * it can do is in its "page" actions, and what the window shows of it is in its properties. */

#include "config.h"

#include "page/keep-loader.h"
#include "page/keep-map-exchange.h"
#include "page/keep-page.h"
#include "page/keep-profile-follower.h"
#include "page/keep-recent.h"
#include "page/keep-repair-flow.h"
#include "page/keep-room-view.h"
#include "widgets/keep-widgets.h"

struct _KeepPage
{
  AdwBin parent_instance;

  KeepPageFrame *frame;
  KeepLoader *loader;
  KeepRepairFlow *repair_flow;

  /* These are NULL while no room is open. */
  KeepDocument *document;
  KeepRoomView *view; /* the frame's content */
  KeepProfileFollower *profile_follower;
};

G_DEFINE_FINAL_TYPE (KeepPage, keep_page, ADW_TYPE_BIN)

enum
{
  PROP_DOCUMENT = 1,
  PROP_TITLE,
  PROP_LOCATION,
  PROP_MODIFIED,
  PROP_LIVE,
  PROP_BUSY,
  PROP_CAN_SAVE,
  PROP_CAN_SAVE_AS,
  PROP_CAN_RELOAD,
  PROP_CAN_REVIEW_LAYOUT,
  PROP_CAN_COMPARE,
  PROP_CAN_EXPORT_MAP,
  PROP_CAN_BRING_BACK_MAP,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

/* All but the document are worked out from the page's parts, so they are notified together. */
static void
notify_state (KeepPage *self)
{
  for (guint id = PROP_TITLE; id < N_PROPS; id++)
    g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
}

static KeepSession *
get_session (KeepPage *self)
{
  return keep_document_get_session (self->document);
}

KeepDocument *
keep_page_get_document (KeepPage *self)
{
  return self->document;
}

KeepWorkspace *
keep_page_get_workspace (KeepPage *self)
{
  return self->view != NULL ? keep_room_view_get_workspace (self->view) : NULL;
}

/* An address without `#ROOM` stands for any room of its file. */
gboolean
keep_page_shows (KeepPage *self, const char *address)
{
  g_autofree char *own = keep_loader_dup_address (self->loader);

  return own != NULL && (g_strcmp0 (own, address) == 0 ||
                         g_strcmp0 (keep_loader_get_path (self->loader), address) == 0);
}

gboolean
keep_page_is_modified (KeepPage *self)
{
  return self->document != NULL && keep_session_is_modified (get_session (self));
}

static gboolean
is_busy (KeepPage *self)
{
  return keep_loader_is_busy (self->loader) || keep_repair_flow_is_busy (self->repair_flow) ||
         (self->document != NULL && keep_session_get_progress (get_session (self)) != NULL);
}

gboolean
keep_page_can_close_at_once (KeepPage *self)
{
  return self->view == NULL || keep_room_view_can_close_at_once (self->view);
}

static void
decide_close (KeepPage *self, gboolean may_close)
{
  if (may_close && self->document != NULL)
    keep_session_discard_draft (get_session (self));
  g_signal_emit_by_name (self, "close-decided", may_close);
}

/* The answer comes with "close-decided": at once, after a question, or after a save. */
void
keep_page_ask_to_close (KeepPage *self)
{
  if (self->view != NULL)
    keep_room_view_ask_to_close (self->view);
  else
    decide_close (self, TRUE);
}

/* The loader goes by where the open room is now, whatever it was last asked for. */
static void
note_address (KeepPage *self)
{
  keep_loader_set_address (self->loader, keep_document_get_path (self->document),
                           keep_profile_get_room (keep_document_get_profile (self->document)));
}

static void
on_path_changed (KeepPage *self)
{
  note_address (self);
  keep_recent_add (keep_document_get_path (self->document));
  notify_state (self);
}

static void
on_layout_changed (KeepPage *self, gboolean loads)
{
  keep_loader_forget_guess (self->loader);
  if (loads && !is_busy (self) && keep_page_can_close_at_once (self) &&
      !keep_workspace_is_engaged (keep_page_get_workspace (self)))
    keep_loader_load (self->loader);
  else
    keep_banner_show (keep_page_frame_get_banner (self->frame),
                      _ ("The profile now has another layout for this file. Save your changes, and "
                         "then reload to read it that way."),
                      _ ("_Reload"), "win.reload");
}

/* Lets go of the room. Its draft stays on disk, unless the caller has discarded it. */
static void
release_room (KeepPage *self)
{
  keep_abandon_map_exchange (self->frame);
  if (self->document == NULL)
    return;
  g_signal_handlers_disconnect_by_data (self->document, self);
  g_signal_handlers_disconnect_by_data (get_session (self), self);
  self->view = NULL;
  g_clear_object (&self->profile_follower);
  g_clear_object (&self->document);
}

/* Gives up the open room, if any, for whatever the frame shows in its place. */
static void
close_room (KeepPage *self)
{
  if (self->document != NULL)
    keep_session_discard_draft (get_session (self));
  release_room (self);
  keep_repair_flow_stop (self->repair_flow);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_DOCUMENT]);
  notify_state (self);
}

static void
show_session (KeepPage *self, KeepSession *session)
{
  KeepDocument *document = keep_document_new_for_session (session);
  KeepRoomView *view = keep_room_view_new (self->frame, document);

  /* A room that is only read again keeps its place on the screen. */
  if (self->document != NULL &&
      keep_profiles_read_alike (keep_document_get_profile (self->document),
                                keep_document_get_profile (document)))
    keep_canvas_set_camera (
        keep_workspace_get_canvas (keep_room_view_get_workspace (view)),
        keep_canvas_get_camera (keep_workspace_get_canvas (keep_page_get_workspace (self))));
  close_room (self);
  self->document = document;
  self->view = view;
  self->profile_follower = keep_profile_follower_new (document);
  note_address (self);

  g_signal_connect_swapped (document, "settled", G_CALLBACK (notify_state), self);
  g_signal_connect_swapped (document, "notify::path", G_CALLBACK (on_path_changed), self);
  g_signal_connect_swapped (session, "notify::progress", G_CALLBACK (notify_state), self);
  g_signal_connect_swapped (self->profile_follower, "layout-changed",
                            G_CALLBACK (on_layout_changed), self);
  g_signal_connect_object (view, "close-decided", G_CALLBACK (decide_close), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "reload-wanted", G_CALLBACK (keep_loader_load), self->loader,
                           G_CONNECT_SWAPPED);

  keep_page_frame_set_content (self->frame, view, TRUE);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self));
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_DOCUMENT]);
  notify_state (self);
}

static void
on_load_failed (KeepPage *self, const GError *error, KeepProfile *profile)
{
  if (keep_error_is_damage (error) && self->document != NULL)
    keep_page_frame_offer_repair (self->frame, error);
  else if (keep_error_is_damage (error) && profile != NULL)
    keep_repair_flow_start (self->repair_flow, keep_loader_get_path (self->loader), profile);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) && self->document == NULL)
    keep_page_frame_show_status (self->frame, _ ("Opening Was Cancelled"), "");
  else
    keep_page_frame_show_failure (self->frame, error);
  if (self->document != NULL)
    note_address (self);
  notify_state (self);
}

static void
use_room (KeepPage *self, KeepRepairUse use)
{
  if (self->view == NULL)
    keep_repair_flow_accept (self->repair_flow, use);
  else if (use == KEEP_REPAIR_USE_SAVE)
    keep_room_view_save (self->view);
  else if (use == KEEP_REPAIR_USE_SAVE_AS)
    keep_room_view_save_as (self->view);
}

static void
on_repair_accepted (KeepPage *self, KeepSession *session, KeepRepairUse use)
{
  keep_recent_add (keep_session_get_path (session));
  show_session (self, session);
  use_room (self, use);
}

static gboolean
require_saved (KeepPage *self, const char *refusal)
{
  if (keep_page_can_close_at_once (self))
    return TRUE;
  keep_page_frame_say (self->frame, refusal);
  return FALSE;
}

/* For a room that opened, and whose file turned out to be damaged. */
static void
repair_file (KeepPage *self)
{
  g_autoptr (KeepProfile) profile = NULL;

  if (self->document == NULL ||
      !require_saved (self, _ ("Save or undo your changes first: repair starts from the file")))
    return;
  profile = g_object_ref (keep_document_get_profile (self->document));
  keep_loader_stop (self->loader);
  close_room (self);
  keep_banner_hide (keep_page_frame_get_banner (self->frame));
  keep_page_frame_set_content (self->frame, NULL, FALSE);
  keep_repair_flow_start (self->repair_flow, keep_loader_get_path (self->loader), profile);
}

static void
on_saving_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  if (g_str_equal (name, "page.save"))
    use_room (KEEP_PAGE (widget), KEEP_REPAIR_USE_SAVE);
  else if (g_str_equal (name, "page.save-as"))
    use_room (KEEP_PAGE (widget), KEEP_REPAIR_USE_SAVE_AS);
  else
    use_room (KEEP_PAGE (widget), KEEP_REPAIR_USE_OPEN);
}

static void
on_file_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  KeepPage *self = KEEP_PAGE (widget);

  if (g_str_equal (name, "page.reload") && self->view != NULL)
    keep_room_view_ask_to_reload (self->view);
  else if (g_str_equal (name, "page.reload"))
    keep_loader_load (self->loader);
  else if (g_str_equal (name, "page.keep-guess"))
    keep_loader_keep_guess (self->loader);
  else if (g_str_equal (name, "page.use-guess"))
    keep_loader_use_guess (self->loader);
  else if (g_str_equal (name, "page.redo-repair"))
    keep_repair_flow_redo (self->repair_flow);
  else if (g_str_equal (name, "page.set-aside"))
    keep_repair_flow_set_aside (self->repair_flow);
  else
    repair_file (self);
}

static void
on_room_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  KeepPage *self = KEEP_PAGE (widget);

  if (self->document == NULL)
    return;
  if (g_str_equal (name, "page.reload-profile"))
    keep_profile_follower_reload (self->profile_follower);
  else if (g_str_equal (name, "page.apply-again"))
    keep_room_view_apply_again (self->view);
  else if (g_str_equal (name, "page.compare"))
    gtk_widget_activate_action (GTK_WIDGET (keep_page_get_workspace (self)), "room.compare", NULL);
  else if (require_saved (self,
                          _ ("Save or undo your changes first: a new layout starts from the file")))
    keep_loader_show_guess (self->loader, keep_document_get_room (self->document));
}

static void
on_map_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  KeepPage *self = KEEP_PAGE (widget);

  if (self->document == NULL || !keep_workspace_finish_input (keep_page_get_workspace (self)))
    return;
  if (g_str_equal (name, "page.export-map"))
    keep_export_map (self->frame, self->document);
  else
    keep_bring_back_map (self->frame, self->document);
}

static void
on_open_room (GtkWidget *widget, const char *name, GVariant *room)
{
  KeepPage *self = KEEP_PAGE (widget);

  if (require_saved (self, _ ("Save or undo your changes first: one room is open at a time")))
    keep_loader_load_room (self->loader, g_variant_get_bytestring (room));
}

static gboolean
get_flag (KeepPage *self, guint id)
{
  KeepDocument *document = self->document;
  gboolean can_save = document != NULL ? !keep_document_is_read_only (document)
                                       : keep_repair_flow_has_room (self->repair_flow);
  gboolean can_reload = !is_busy (self) && keep_loader_get_path (self->loader) != NULL;
  gboolean has_world = document != NULL && keep_document_has_world (document);
  const gboolean flags[N_PROPS] = {
    [PROP_MODIFIED] = keep_page_is_modified (self),
    [PROP_LIVE] = document != NULL && keep_session_is_live (get_session (self)),
    [PROP_BUSY] = is_busy (self),
    [PROP_CAN_SAVE] = can_save,
    [PROP_CAN_SAVE_AS] = can_save && !is_busy (self),
    [PROP_CAN_RELOAD] = can_reload,
    [PROP_CAN_REVIEW_LAYOUT] =
        can_reload && document != NULL && keep_document_has_games_layout (document),
    [PROP_CAN_COMPARE] = document != NULL,
    [PROP_CAN_EXPORT_MAP] = has_world,
    [PROP_CAN_BRING_BACK_MAP] = has_world && can_save,
  };

  return flags[id];
}

static char *
dup_title (KeepPage *self)
{
  g_autofree char *name = keep_dup_room_name (self->document, keep_loader_get_path (self->loader));

  return g_strconcat (keep_page_is_modified (self) ? "• " : "", name, NULL);
}

static char *
dup_location (KeepPage *self)
{
  g_autofree char *address = keep_loader_dup_address (self->loader);

  return address != NULL ? keep_path_dup_label (address)
                         : g_strdup (_ ("Untitled: not in a file yet"));
}

static void
keep_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KeepPage *self = KEEP_PAGE (object);

  if (id == PROP_DOCUMENT)
    g_value_set_object (value, self->document);
  else if (id == PROP_TITLE)
    g_value_take_string (value, dup_title (self));
  else if (id == PROP_LOCATION)
    g_value_take_string (value, dup_location (self));
  else
    g_value_set_boolean (value, get_flag (self, id));
}

static gboolean
keep_page_grab_focus (GtkWidget *widget)
{
  KeepWorkspace *workspace = keep_page_get_workspace (KEEP_PAGE (widget));

  return workspace != NULL && gtk_widget_grab_focus (GTK_WIDGET (workspace));
}

static void
keep_page_dispose (GObject *object)
{
  KeepPage *self = KEEP_PAGE (object);

  keep_loader_stop (self->loader);
  keep_repair_flow_stop (self->repair_flow);
  release_room (self);
  keep_page_frame_set_content (self->frame, NULL, FALSE);
  G_OBJECT_CLASS (keep_page_parent_class)->dispose (object);
}

static void
keep_page_finalize (GObject *object)
{
  KeepPage *self = KEEP_PAGE (object);

  g_object_unref (self->repair_flow);
  g_object_unref (self->loader);
  G_OBJECT_CLASS (keep_page_parent_class)->finalize (object);
}

static void
keep_page_class_init (KeepPageClass *klass)
{
  static const struct
  {
    const char *name;
    GtkWidgetActionActivateFunc activate;
    const char *parameter;
  } actions[] = {
    { "page.save", on_saving_action },          { "page.save-as", on_saving_action },
    { "page.accept-repair", on_saving_action }, { "page.reload", on_file_action },
    { "page.keep-guess", on_file_action },      { "page.use-guess", on_file_action },
    { "page.redo-repair", on_file_action },     { "page.set-aside", on_file_action },
    { "page.repair-file", on_file_action },     { "page.reload-profile", on_room_action },
    { "page.apply-again", on_room_action },     { "page.compare", on_room_action },
    { "page.review-layout", on_room_action },   { "page.export-map", on_map_action },
    { "page.bring-back-map", on_map_action },   { "page.open-room", on_open_room, "ay" },
  };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = keep_page_get_property;
  object_class->dispose = keep_page_dispose;
  object_class->finalize = keep_page_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = keep_page_grab_focus;

  properties[PROP_DOCUMENT] = keep_param_object ("document", KEEP_TYPE_DOCUMENT);
  properties[PROP_TITLE] = keep_param_text ("title");
  properties[PROP_LOCATION] = keep_param_text ("location");
  properties[PROP_MODIFIED] = keep_param_flag ("modified");
  properties[PROP_LIVE] = keep_param_flag ("live");
  properties[PROP_BUSY] = keep_param_flag ("busy");
  /* Each of these says whether the action of the same name may be used. */
  properties[PROP_CAN_SAVE] = keep_param_flag ("can-save");
  properties[PROP_CAN_SAVE_AS] = keep_param_flag ("can-save-as");
  properties[PROP_CAN_RELOAD] = keep_param_flag ("can-reload");
  properties[PROP_CAN_REVIEW_LAYOUT] = keep_param_flag ("can-review-layout");
  properties[PROP_CAN_COMPARE] = keep_param_flag ("can-compare");
  properties[PROP_CAN_EXPORT_MAP] = keep_param_flag ("can-export-map");
  properties[PROP_CAN_BRING_BACK_MAP] = keep_param_flag ("can-bring-back-map");
  g_object_class_install_properties (object_class, N_PROPS, properties);

  /* (gboolean may_close) The answer to keep_page_ask_to_close(). */
  keep_add_signal (KEEP_TYPE_PAGE, "close-decided", G_TYPE_BOOLEAN);

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), actions[i].name,
                                     actions[i].parameter, actions[i].activate);
}

static void
keep_page_init (KeepPage *self)
{
  self->frame = g_object_new (KEEP_TYPE_PAGE_FRAME, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->frame));

  self->loader = keep_loader_new (self->frame);
  g_signal_connect_swapped (self->loader, "started", G_CALLBACK (notify_state), self);
  g_signal_connect_swapped (self->loader, "loaded", G_CALLBACK (show_session), self);
  g_signal_connect_swapped (self->loader, "guess-shown", G_CALLBACK (close_room), self);
  g_signal_connect_swapped (self->loader, "failed", G_CALLBACK (on_load_failed), self);

  self->repair_flow = keep_repair_flow_new (self->frame);
  g_signal_connect_swapped (self->repair_flow, "changed", G_CALLBACK (notify_state), self);
  g_signal_connect_swapped (self->repair_flow, "accepted", G_CALLBACK (on_repair_accepted), self);
}

/* @address is NULL for the draft of an untitled room. */
static void
load_address (gpointer owner, const char *address)
{
  KeepPage *self = owner;
  g_autofree char *room = NULL;
  g_autofree char *path = address != NULL ? keep_path_split_room (address, &room) : NULL;

  keep_loader_set_address (self->loader, path, room);
  keep_loader_load (self->loader);
}

KeepPage *
keep_page_new_for_path (const char *path)
{
  KeepPage *self = g_object_new (KEEP_TYPE_PAGE, NULL);

  if (keep_path_names_map (path))
    keep_import_map (self->frame, path, load_address, self);
  else
    load_address (self, path);
  return self;
}

/* A room that is worth saving counts as modified, even before its first edit. */
KeepPage *
keep_page_new_for_room (KeepRoom *room, gboolean is_worth_saving)
{
  KeepPage *self = g_object_new (KEEP_TYPE_PAGE, NULL);
  g_autoptr (KeepSession) session = keep_session_new (room, NULL, NULL);

  if (is_worth_saving)
    keep_session_mark_unsaved (session);
  show_session (self, session);
  return self;
}

KeepPage *
keep_page_new_for_draft (KeepDraft *draft)
{
  KeepPage *self = g_object_new (KEEP_TYPE_PAGE, NULL);

  keep_loader_set_draft (self->loader, draft);
  load_address (self, keep_draft_get_room_path (draft));
  return self;
}
