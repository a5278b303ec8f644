/* Decides what a tab shows. Its loader or its repair flow brings a session, which it then shows in
 * a room view. */

#include "config.h"

#include "page/keep-map-exchange.h"
#include "page/keep-page-flow.h"
#include "page/keep-recent.h"

struct _KeepPageFlow
{
  GObject parent_instance;

  KeepPageParts parts;
};

G_DEFINE_FINAL_TYPE (KeepPageFlow, keep_page_flow, G_TYPE_OBJECT)

static void
emit_changed (KeepPageFlow *self)
{
  g_signal_emit_by_name (self, "changed");
}

const KeepPageParts *
keep_page_flow_get_parts (KeepPageFlow *self)
{
  return &self->parts;
}

gboolean
keep_page_flow_is_busy (KeepPageFlow *self)
{
  const KeepPageParts *parts = &self->parts;

  return keep_loader_is_busy (parts->loader) || keep_repair_flow_is_busy (parts->repair_flow) ||
         (parts->document != NULL &&
          keep_session_get_progress (keep_document_get_session (parts->document)) != NULL);
}

/* The loader goes by where the open room is now, whatever it was last asked for. */
static void
note_address (const KeepPageParts *parts)
{
  keep_loader_set_address (parts->loader, keep_document_get_path (parts->document),
                           keep_profile_get_room (keep_document_get_profile (parts->document)));
}

static void
on_path_changed (KeepPageFlow *self)
{
  note_address (&self->parts);
  keep_recent_add (keep_document_get_path (self->parts.document));
  emit_changed (self);
}

static void
on_layout_changed (KeepPageFlow *self, gboolean loads)
{
  const KeepPageParts *parts = &self->parts;

  keep_loader_forget_guess (parts->loader);
  if (loads && !keep_page_flow_is_busy (self) && keep_room_view_can_close_at_once (parts->view) &&
      !keep_workspace_is_engaged (keep_room_view_get_workspace (parts->view)))
    keep_loader_load (parts->loader);
  else
    keep_banner_show (keep_page_frame_get_banner (parts->frame),
                      _ ("The profile now has another layout for this file. Save your changes, and "
                         "then reload to read it that way."),
                      _ ("_Reload"), "win.reload");
}

/* Lets go of the room. Its draft stays on disk, unless the caller has discarded it. */
static void
release_room (KeepPageFlow *self)
{
  KeepPageParts *parts = &self->parts;

  keep_abandon_map_exchange (parts->frame);
  if (parts->document == NULL)
    return;
  g_signal_handlers_disconnect_by_data (parts->document, self);
  g_signal_handlers_disconnect_by_data (keep_document_get_session (parts->document), self);
  parts->view = NULL;
  g_clear_object (&parts->profile_follower);
  g_clear_object (&parts->document);
}

/* Gives up the open room, if any, for whatever the frame shows in its place. */
static void
close_room (KeepPageFlow *self)
{
  if (self->parts.document != NULL)
    keep_session_discard_draft (keep_document_get_session (self->parts.document));
  release_room (self);
  keep_repair_flow_stop (self->parts.repair_flow);
  g_signal_emit_by_name (self, "room-changed");
  emit_changed (self);
}

static void
on_damage_found (KeepPageFlow *self)
{
  g_signal_emit_by_name (self, "damage-found");
}

static KeepCanvas *
get_canvas (KeepRoomView *view)
{
  return keep_workspace_get_canvas (keep_room_view_get_workspace (view));
}

void
keep_page_flow_show_session (KeepPageFlow *self, KeepSession *session)
{
  KeepPageParts *parts = &self->parts;
  KeepDocument *document = keep_document_new_for_session (session);
  KeepRoomView *view = keep_room_view_new (parts->frame, document);

  /* A room that is only read again keeps its place on the screen. */
  if (parts->document != NULL &&
      keep_profiles_read_alike (keep_document_get_profile (parts->document),
                                keep_document_get_profile (document)))
    keep_canvas_set_camera (get_canvas (view), keep_canvas_get_camera (get_canvas (parts->view)));
  /* Freeing the old view's widgets takes as long again as making the new one's. */
  if (parts->view != NULL)
    g_idle_add_once (g_object_unref, g_object_ref (parts->view));
  close_room (self);
  parts->document = document;
  parts->view = view;
  parts->profile_follower = keep_profile_follower_new (document);
  note_address (parts);

  g_signal_connect_swapped (document, "settled", G_CALLBACK (emit_changed), self);
  g_signal_connect_swapped (document, "notify::path", G_CALLBACK (on_path_changed), self);
  g_signal_connect_swapped (session, "notify::progress", G_CALLBACK (emit_changed), self);
  g_signal_connect_swapped (parts->profile_follower, "layout-changed",
                            G_CALLBACK (on_layout_changed), self);
  g_signal_connect_object (view, "damage-found", G_CALLBACK (on_damage_found), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "reload-wanted", G_CALLBACK (keep_loader_load), parts->loader,
                           G_CONNECT_SWAPPED);

  keep_page_frame_set_content (parts->frame, view, TRUE);
  g_signal_emit_by_name (self, "room-changed");
  emit_changed (self);
}

static void
on_load_failed (KeepPageFlow *self, const GError *error, KeepProfile *profile)
{
  const KeepPageParts *parts = &self->parts;

  if (parts->document != NULL)
    note_address (parts);
  if (keep_error_is_damage (error) && parts->document != NULL)
    keep_room_view_tell_damage (parts->view, error);
  else if (keep_error_is_damage (error) && profile != NULL)
    keep_repair_flow_start (parts->repair_flow, keep_loader_get_path (parts->loader), profile);
  else
    keep_page_frame_show_failure (parts->frame, error);
  emit_changed (self);
}

/* Saves the open room, or accepts the repaired one for that use. */
void
keep_page_flow_use_room (KeepPageFlow *self, KeepRepairUse use)
{
  if (self->parts.view == NULL)
    keep_repair_flow_accept (self->parts.repair_flow, use);
  else if (use == KEEP_REPAIR_USE_SAVE)
    keep_room_view_save (self->parts.view);
  else if (use == KEEP_REPAIR_USE_SAVE_AS)
    keep_room_view_save_as (self->parts.view);
}

static void
on_repair_accepted (KeepPageFlow *self, KeepSession *session, KeepRepairUse use)
{
  keep_recent_add (keep_session_get_path (session));
  keep_page_flow_show_session (self, session);
  keep_page_flow_use_room (self, use);
}

/* @address is NULL for the draft of an untitled room. */
void
keep_page_flow_load (KeepPageFlow *self, const char *address)
{
  g_autofree char *room = NULL;
  g_autofree char *path = address != NULL ? keep_path_split_room (address, &room) : NULL;

  keep_loader_set_address (self->parts.loader, path, room);
  keep_loader_load (self->parts.loader);
}

/* For a tab without a room. */
void
keep_page_flow_repair (KeepPageFlow *self, const char *path, KeepProfile *profile)
{
  keep_loader_set_address (self->parts.loader, path, NULL);
  keep_repair_flow_start (self->parts.repair_flow, path, profile);
}

/* Abandons all work, and empties the frame. */
void
keep_page_flow_stop (KeepPageFlow *self)
{
  keep_loader_stop (self->parts.loader);
  keep_repair_flow_stop (self->parts.repair_flow);
  release_room (self);
  keep_page_frame_set_content (self->parts.frame, NULL, FALSE);
}

static void
keep_page_flow_finalize (GObject *object)
{
  KeepPageParts *parts = &KEEP_PAGE_FLOW (object)->parts;

  g_object_unref (parts->repair_flow);
  g_object_unref (parts->loader);
  G_OBJECT_CLASS (keep_page_flow_parent_class)->finalize (object);
}

static void
keep_page_flow_class_init (KeepPageFlowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_page_flow_finalize;
  /* Work has begun or ended, or the room was edited or moved. */
  keep_add_signal (KEEP_TYPE_PAGE_FLOW, "changed", G_TYPE_NONE);
  /* The parts have another document and view, or none. */
  keep_add_signal (KEEP_TYPE_PAGE_FLOW, "room-changed", G_TYPE_NONE);
  /* The open room's file has turned out to be damaged. */
  keep_add_signal (KEEP_TYPE_PAGE_FLOW, "damage-found", G_TYPE_NONE);
}

static void
keep_page_flow_init (KeepPageFlow *self)
{
}

static void
connect_to (KeepPageFlow *self, gpointer source, const char *signal, GCallback handler)
{
  g_signal_connect_object (source, signal, handler, self, G_CONNECT_SWAPPED);
}

KeepPageFlow *
keep_page_flow_new (KeepPageFrame *frame)
{
  KeepPageFlow *self = g_object_new (KEEP_TYPE_PAGE_FLOW, NULL);
  KeepLoader *loader = keep_loader_new (frame);
  KeepRepairFlow *repair_flow = keep_repair_flow_new (frame);

  self->parts = (KeepPageParts){ frame, loader, repair_flow };
  connect_to (self, loader, "started", G_CALLBACK (emit_changed));
  connect_to (self, loader, "started", G_CALLBACK (keep_workspace_prepare));
  connect_to (self, loader, "loaded", G_CALLBACK (keep_page_flow_show_session));
  connect_to (self, loader, "guess-shown", G_CALLBACK (close_room));
  connect_to (self, loader, "failed", G_CALLBACK (on_load_failed));
  connect_to (self, repair_flow, "changed", G_CALLBACK (emit_changed));
  connect_to (self, repair_flow, "accepted", G_CALLBACK (on_repair_accepted));
  return self;
}
