/* One tab, as its window sees it. What it can do is in its "page" actions, and what the window
 * shows of it is in its properties. */

#include "config.h"

#include "page/keep-map-exchange.h"
#include "page/keep-page-actions.h"
#include "page/keep-page.h"
#include "widgets/keep-widgets.h"

struct _KeepPage
{
  AdwBin parent_instance;

  KeepPageFlow *flow;
  const KeepPageParts *parts; /* the flow's */
  KeepPage *repair_page;      /* weak; the tab that was opened to repair this one's file */
  guint close_source;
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
  PROP_CAN_GAME_SETTINGS,
  PROP_CAN_ADD_TILESET,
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
  return keep_document_get_session (self->parts->document);
}

KeepDocument *
keep_page_get_document (KeepPage *self)
{
  return self->parts->document;
}

KeepWorkspace *
keep_page_get_workspace (KeepPage *self)
{
  return self->parts->view != NULL ? keep_room_view_get_workspace (self->parts->view) : NULL;
}

/* An address without `#ROOM` stands for any room of its file. */
gboolean
keep_page_shows (KeepPage *self, const char *address)
{
  g_autofree char *own = keep_loader_dup_address (self->parts->loader);

  return own != NULL && (g_strcmp0 (own, address) == 0 ||
                         g_strcmp0 (keep_loader_get_path (self->parts->loader), address) == 0);
}

gboolean
keep_page_is_modified (KeepPage *self)
{
  return self->parts->document != NULL && keep_session_is_modified (get_session (self));
}

gboolean
keep_page_can_close_at_once (KeepPage *self)
{
  return self->parts->view == NULL || keep_room_view_can_close_at_once (self->parts->view);
}

static void
decide_close (KeepPage *self, gboolean may_close)
{
  if (may_close && self->parts->document != NULL)
    keep_session_discard_draft (get_session (self));
  g_signal_emit_by_name (self, "close-decided", may_close);
}

/* The answer comes with "close-decided": at once, after a question, or after a save. */
void
keep_page_ask_to_close (KeepPage *self)
{
  if (self->parts->view != NULL)
    keep_room_view_ask_to_close (self->parts->view);
  else
    decide_close (self, TRUE);
}

static void
on_room_changed (KeepPage *self)
{
  if (self->parts->view != NULL)
    g_signal_connect_object (self->parts->view, "close-decided", G_CALLBACK (decide_close), self,
                             G_CONNECT_SWAPPED);
  if (self->parts->view != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self));
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_DOCUMENT]);
}

static gboolean
emit_close_wanted (gpointer self)
{
  KEEP_PAGE (self)->close_source = 0;
  g_signal_emit_by_name (self, "close-wanted");
  return G_SOURCE_REMOVE;
}

/* The work that was cancelled still uses the page, until the main loop has it back. */
static void
on_cancelled (KeepPage *self)
{
  if (self->close_source == 0)
    self->close_source = g_idle_add (emit_close_wanted, self);
}

/* The repair gets a tab of its own, because this one has unsaved work, or what may be the last
 * sound state of the room. Once the file is repaired, this tab follows it as it would any other
 * save. */
static void
show_repair (KeepPage *self)
{
  KeepDocument *document = self->parts->document;

  if (document == NULL)
    return;
  if (self->repair_page == NULL || keep_page_get_document (self->repair_page) != NULL)
    {
      KeepPage *page = g_object_new (KEEP_TYPE_PAGE, NULL);

      g_set_weak_pointer (&self->repair_page, page);
      keep_page_flow_repair (page->flow, keep_document_get_path (document),
                             keep_document_get_profile (document));
    }
  g_signal_emit_by_name (self, "page-wanted", self->repair_page);
}

static void
on_repair_file (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_repair (self);
}

/* A user who is in the middle of something, or in another tab, finds the banner's button instead.
 */
static void
on_damage_found (KeepPage *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      !keep_document_is_editing (self->parts->document) &&
      !keep_workspace_is_engaged (keep_page_get_workspace (self)))
    show_repair (self);
}

static gboolean
get_flag (KeepPage *self, guint id)
{
  KeepDocument *document = self->parts->document;
  gboolean can_save = document != NULL ? !keep_document_is_unsupported (document)
                                       : keep_repair_flow_has_room (self->parts->repair_flow);
  gboolean can_reload =
      !keep_page_flow_is_busy (self->flow) && keep_loader_get_path (self->parts->loader) != NULL;
  gboolean has_world = document != NULL && keep_document_has_world (document);
  const gboolean flags[N_PROPS] = {
    [PROP_MODIFIED] = keep_page_is_modified (self),
    [PROP_LIVE] = document != NULL && keep_session_is_live (get_session (self)),
    [PROP_BUSY] = keep_page_flow_is_busy (self->flow),
    [PROP_CAN_SAVE] = can_save,
    [PROP_CAN_SAVE_AS] = can_save && !keep_page_flow_is_busy (self->flow),
    [PROP_CAN_RELOAD] = can_reload,
    [PROP_CAN_REVIEW_LAYOUT] =
        can_reload && document != NULL && keep_document_has_games_layout (document),
    [PROP_CAN_COMPARE] = document != NULL,
    [PROP_CAN_GAME_SETTINGS] = has_world,
    [PROP_CAN_ADD_TILESET] = has_world,
    [PROP_CAN_EXPORT_MAP] = has_world,
    [PROP_CAN_BRING_BACK_MAP] = has_world && can_save,
  };

  return flags[id];
}

static char *
dup_title (KeepPage *self)
{
  g_autofree char *name =
      keep_dup_room_name (self->parts->document, keep_loader_get_path (self->parts->loader));

  return g_strconcat (keep_page_is_modified (self) ? "• " : "", name, NULL);
}

static char *
dup_location (KeepPage *self)
{
  g_autofree char *address = keep_loader_dup_address (self->parts->loader);

  return address != NULL ? keep_path_dup_label (address)
                         : g_strdup (_ ("Untitled: not in a file yet"));
}

static void
keep_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KeepPage *self = KEEP_PAGE (object);

  if (id == PROP_DOCUMENT)
    g_value_set_object (value, self->parts->document);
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

  g_clear_handle_id (&self->close_source, g_source_remove);
  g_clear_weak_pointer (&self->repair_page);
  keep_page_flow_stop (self->flow);
  G_OBJECT_CLASS (keep_page_parent_class)->dispose (object);
}

static void
keep_page_finalize (GObject *object)
{
  g_object_unref (KEEP_PAGE (object)->flow);
  G_OBJECT_CLASS (keep_page_parent_class)->finalize (object);
}

static void
keep_page_class_init (KeepPageClass *klass)
{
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
  properties[PROP_CAN_GAME_SETTINGS] = keep_param_flag ("can-game-settings");
  properties[PROP_CAN_ADD_TILESET] = keep_param_flag ("can-add-tileset");
  properties[PROP_CAN_EXPORT_MAP] = keep_param_flag ("can-export-map");
  properties[PROP_CAN_BRING_BACK_MAP] = keep_param_flag ("can-bring-back-map");
  g_object_class_install_properties (object_class, N_PROPS, properties);

  /* (gboolean may_close) The answer to keep_page_ask_to_close(). */
  keep_add_signal (KEEP_TYPE_PAGE, "close-decided", G_TYPE_BOOLEAN);
  /* Opening was cancelled, so the tab has nothing to show. */
  keep_add_signal (KEEP_TYPE_PAGE, "close-wanted", G_TYPE_NONE);
  /* (KeepPage *) This other page should come to the front, in a new tab if it has none. */
  keep_add_signal (KEEP_TYPE_PAGE, "page-wanted", G_TYPE_POINTER);
}

static void
keep_page_init (KeepPage *self)
{
  KeepPageFrame *frame = g_object_new (KEEP_TYPE_PAGE_FRAME, NULL);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (frame));
  self->flow = keep_page_flow_new (frame);
  self->parts = keep_page_flow_get_parts (self->flow);
  g_signal_connect_object (frame, "cancelled", G_CALLBACK (on_cancelled), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->flow, "changed", G_CALLBACK (notify_state), self);
  g_signal_connect_swapped (self->flow, "room-changed", G_CALLBACK (on_room_changed), self);
  g_signal_connect_swapped (self->flow, "damage-found", G_CALLBACK (on_damage_found), self);

  keep_add_page_actions (G_ACTION_MAP (actions), self->flow);
  g_action_map_add_action_entries (G_ACTION_MAP (actions),
                                   &(GActionEntry){ "repair-file", on_repair_file }, 1, self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "page", G_ACTION_GROUP (actions));
}

static void
on_map_opened (gpointer flow, KeepRoom *room)
{
  g_autoptr (KeepSession) session = keep_session_new (room, NULL, NULL);

  keep_page_flow_show_session (flow, session);
}

static void
on_imported (gpointer flow, const char *path)
{
  keep_page_flow_load (flow, path);
}

KeepPage *
keep_page_new_for_path (const char *path)
{
  static const KeepImportFuncs funcs = { on_map_opened, on_imported };
  KeepPage *self = g_object_new (KEEP_TYPE_PAGE, NULL);

  if (keep_file_is_map (path) || keep_path_names_world (path))
    keep_import_map (self->parts->frame, path, &funcs, self->flow);
  else
    keep_page_flow_load (self->flow, path);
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
  keep_page_flow_show_session (self->flow, session);
  return self;
}

KeepPage *
keep_page_new_for_draft (KeepDraft *draft)
{
  KeepPage *self = g_object_new (KEEP_TYPE_PAGE, NULL);

  keep_loader_set_draft (self->parts->loader, draft);
  keep_page_flow_load (self->flow, keep_draft_get_room_path (draft));
  return self;
}
