/* The canvas of one document, with its panels around it. The template alone says where each panel
 * stands. */

#include "config.h"

#include "dialogs/keep-file-chooser.h"
#include "document/keep-compare-edits.h"
#include "game/keep-cell-drag.h"
#include "panels/keep-backup-list.h"
#include "panels/keep-build-list.h"
#include "panels/keep-cell-bar.h"
#include "panels/keep-cell-entry.h"
#include "panels/keep-change-list.h"
#include "panels/keep-compare-bar.h"
#include "panels/keep-history-list.h"
#include "panels/keep-inspector.h"
#include "panels/keep-item-list.h"
#include "panels/keep-layer-drawer.h"
#include "panels/keep-layer-list.h"
#include "panels/keep-layout-notice.h"
#include "panels/keep-minimap.h"
#include "panels/keep-notice.h"
#include "panels/keep-object-list.h"
#include "panels/keep-palette.h"
#include "panels/keep-panel-switcher.h"
#include "panels/keep-problem-list.h"
#include "panels/keep-record-table.h"
#include "panels/keep-room-bar.h"
#include "panels/keep-statistics-view.h"
#include "panels/keep-status-bar.h"
#include "panels/keep-terrain-list.h"
#include "panels/keep-tool-bar.h"
#include "panels/keep-zoom-bar.h"
#include "timeline/keep-coloring-legend.h"
#include "timeline/keep-past-bar.h"
#include "timeline/keep-rollback-form.h"
#include "timeline/keep-timeline.h"
#include "timeline/keep-touch-list.h"
#include "tree/keep-tree-view.h"
#include "widgets/keep-dock.h"
#include "widgets/keep-widgets.h"
#include "workspace/keep-clipboard.h"
#include "workspace/keep-edit-actions.h"
#include "workspace/keep-journal-actions.h"
#include "workspace/keep-layer-actions.h"
#include "workspace/keep-object-actions.h"
#include "workspace/keep-panel-actions.h"
#include "workspace/keep-report-actions.h"
#include "workspace/keep-room-keys.h"
#include "workspace/keep-tool-actions.h"
#include "workspace/keep-view-actions.h"
#include "workspace/keep-workspace.h"

struct _KeepWorkspace
{
  AdwBin parent_instance;

  KeepDock *dock;
  KeepDockSide *sidebar;
  KeepDockSide *inspector_side;
  KeepDockSide *bottom_panel;
  GtkStack *sidebar_pages;
  GtkStack *bottom_pages;
  GtkStack *inspector_pages;
  KeepStatusBar *status_bar;
  KeepRecordTable *records;
  KeepBuildList *builds;
  GtkStack *views;
  GtkWidget *world;
  KeepTreeView *tree;
  KeepCanvas *canvas;
  KeepLayerList *layers;
  KeepInspector *inspector;

  KeepDocument *document; /* the canvas's */
  KeepClipboard *clipboard;
  GSimpleActionGroup *actions;
};

G_DEFINE_FINAL_TYPE (KeepWorkspace, keep_workspace, ADW_TYPE_BIN)

enum
{
  PROP_CANVAS = 1,
  PROP_HAS_WORLD,     /* FALSE for plain JSON, which has only its tree and its history */
  PROP_SHOWS_WORLD,   /* FALSE while the tree is shown */
  PROP_SHOWS_TERRAIN, /* the world is shown, and has a layer to paint on */
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

KeepDockSide *
keep_workspace_get_bottom_panel (KeepWorkspace *self)
{
  return self->bottom_panel;
}

KeepCanvas *
keep_workspace_get_canvas (KeepWorkspace *self)
{
  return self->canvas;
}

/* Puts a stroke under way, and what is being typed, into the room. FALSE if that is faulty. */
gboolean
keep_workspace_finish_input (KeepWorkspace *self)
{
  KeepCellEntry *cell = keep_cell_entry_find_focused (keep_get_window (self));

  keep_toolbox_interrupt (keep_canvas_get_toolbox (self->canvas));
  keep_layer_list_apply (self->layers);
  return (cell == NULL || keep_cell_entry_apply (cell)) && keep_inspector_apply (self->inspector);
}

/* Whether a dialog or a menu is open, or typing is not yet applied. These refer to records by their
 * handles, so the room must not be reloaded meanwhile. */
gboolean
keep_workspace_is_engaged (KeepWorkspace *self)
{
  GtkWindow *window = keep_get_window (self);
  GtkWidget *focus = window != NULL ? gtk_window_get_focus (window) : NULL;
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  if (keep_cell_entry_find_focused (window) != NULL)
    return TRUE;
  for (const GList *link = windows; link != NULL; link = link->next)
    if (gtk_widget_get_visible (link->data) && gtk_window_get_modal (link->data) &&
        gtk_window_get_transient_for (link->data) == window)
      return TRUE;
  return keep_inspector_is_typing (window) ||
         (focus != NULL && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) != NULL);
}

static gboolean
shows_tree (KeepWorkspace *self)
{
  return gtk_stack_get_visible_child (self->views) != self->world;
}

/* The panels that belong to the world hide and come back by their bindings. A stack goes on showing
 * a page that was hidden, so each is turned to another. */
static void
set_shows_tree (KeepWorkspace *self, gboolean is_shown)
{
  gtk_stack_set_visible_child (self->views, is_shown ? GTK_WIDGET (self->tree) : self->world);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SHOWS_WORLD]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SHOWS_TERRAIN]);
  keep_restore_page (self->sidebar_pages);
  keep_restore_page (self->bottom_pages);
}

static void
on_tree (GSimpleAction *action, GVariant *state, gpointer data)
{
  KeepWorkspace *self = data;

  if (!keep_workspace_finish_input (self))
    return;
  /* Otherwise Delete would act on a selection that is out of sight. */
  keep_document_select (self->document, 0, NULL);
  set_shows_tree (self, g_variant_get_boolean (state));
  g_simple_action_set_state (action, state);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_focus_canvas (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_grab_focus (self);
}

static void
on_list (GSimpleAction *action, GVariant *name, gpointer data)
{
  KeepWorkspace *self = data;

  if (!keep_show_page (self->bottom_pages, g_variant_get_string (name, NULL)))
    keep_show_page (self->sidebar_pages, g_variant_get_string (name, NULL));
}

static void
on_versions (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_status_bar_show_versions (KEEP_WORKSPACE (self)->status_bar);
}

/* The sidebar moves the canvas's edge, but the room should stay where it is on the screen. */
static void
on_sidebar_revealed (KeepWorkspace *self)
{
  gboolean is_revealed = keep_dock_side_is_revealed (self->sidebar);
  KeepCamera camera = *keep_canvas_get_camera (self->canvas);
  int width = gtk_widget_get_allocated_width (GTK_WIDGET (self->sidebar));

  if (camera.width == 0 || gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL)
    return;
  width = width > 0 ? width : keep_dock_side_get_size (self->sidebar);
  keep_camera_pan (&camera, is_revealed ? width : -width, 0);
  keep_canvas_set_camera (self->canvas, &camera);
}

/* A window with room for one side shows the one that the tool works with. A tool that paints needs
 * the palette. */
static void
on_tool_changed (KeepWorkspace *self, GParamSpec *pspec, KeepToolbox *toolbox)
{
  if (keep_toolbox_is_using (toolbox, "pointer") || keep_toolbox_is_using (toolbox, "inspect"))
    keep_dock_prefer (self->dock, self->inspector_side);
  else if ((keep_toolbox_get_tool_info (toolbox)->options & KEEP_TOOL_HAS_MIX) != 0)
    {
      keep_dock_prefer (self->dock, self->sidebar);
      keep_turn_to_page (self->sidebar_pages, "tiles");
    }
}

static void
on_find (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KeepWorkspace *self = data;

  if (shows_tree (self))
    {
      keep_tree_view_focus_search (self->tree);
      return;
    }
  keep_show_page (self->bottom_pages, "records");
  keep_record_table_focus_search (self->records);
}

static void
on_list_kind (GSimpleAction *action, GVariant *kind, gpointer data)
{
  KeepWorkspace *self = data;

  keep_record_table_list_kind (self->records, g_variant_get_string (kind, NULL));
  keep_show_page (self->bottom_pages, "records");
}

static void
on_other_file_chosen (gpointer owner, GFile *file)
{
  KeepWorkspace *self = owner;
  const char *path = file != NULL ? g_file_peek_path (file) : NULL;
  const char *own = keep_document_get_path (self->document);
  g_autoptr (KeepBackup) other =
      path != NULL ? keep_backup_new (path, own != NULL ? own : "") : NULL;
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;

  if (other == NULL)
    return;
  keep_show_page (self->bottom_pages, "changes");
  keep_document_compare_with_file (self->document, other, name);
}

static void
on_compare (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_choose_file (
      self,
      &(KeepFileRequest){ GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Compare With"), FALSE,
                          _ ("Rooms and backups"),
                          (const char *const[]){ "json", "json.gz", "sqlite", "bak", "zip", NULL },
                          keep_document_get_path (KEEP_WORKSPACE (self)->document) },
      on_other_file_chosen);
}

static void
on_save_build (GSimpleAction *action, GVariant *player, gpointer self)
{
  if (player != NULL)
    keep_build_list_add_owned (KEEP_WORKSPACE (self)->builds, g_variant_get_string (player, NULL));
  else
    keep_build_list_add_selection (KEEP_WORKSPACE (self)->builds);
}

/* No build can hold a chunk's data, so cutting it would lose it. */
static gboolean
holds_chunk (const KeepSelection *selection)
{
  for (guint i = 0; i < keep_selection_count (selection); i++)
    if (keep_handle_get_kind (keep_selection_get (selection, i)->handle) == KEEP_KIND_CHUNKS)
      return TRUE;
  return FALSE;
}

static void
update_actions (KeepWorkspace *self)
{
  gboolean is_editable = !keep_document_is_read_only (self->document);
  gboolean has_cells = keep_document_get_region (self->document) != NULL;
  gboolean has_records = keep_selection_count (keep_document_get_selection (self->document)) > 0;
  gboolean can_copy =
      has_cells || (has_records && !holds_chunk (keep_document_get_selection (self->document)));

  keep_enable_action (self->actions, "add", is_editable);
  keep_enable_action (self->actions, "paste", is_editable);
  keep_enable_action (self->actions, "copy", can_copy);
  keep_enable_action (self->actions, "save-build", can_copy);
  keep_enable_action (self->actions, "export-selection", has_cells || has_records);
  keep_enable_action (self->actions, "cut", is_editable && can_copy);
  keep_enable_action (self->actions, "delete", is_editable && (has_cells || has_records));
  keep_enable_action (self->actions, "duplicate", is_editable && can_copy);
  keep_enable_action (self->actions, "turn",
                      is_editable &&
                          (has_cells ||
                           (has_records && !keep_document_has_games_layout (self->document)) ||
                           keep_toolbox_has_option (keep_canvas_get_toolbox (self->canvas),
                                                    KEEP_TOOL_HAS_STAMP | KEEP_TOOL_HAS_MIX)));
  keep_enable_action (self->actions, "change-records", is_editable && has_records);
  keep_enable_action (self->actions, "fill-selection", is_editable && has_cells);
  keep_enable_action (self->actions, "revert-selection", is_editable && has_cells);
  keep_enable_action (self->actions, "replace", is_editable && has_cells);
  keep_update_object_actions (G_ACTION_MAP (self->actions), self->document);
}

static gboolean
keep_workspace_grab_focus (GtkWidget *widget)
{
  KeepWorkspace *self = KEEP_WORKSPACE (widget);

  if (!shows_tree (self))
    return gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  keep_tree_view_focus_search (self->tree);
  return TRUE;
}

static void
add_actions (KeepWorkspace *self)
{
  static const GActionEntry entries[] = {
    { "focus-canvas", on_focus_canvas },
    { "find", on_find },
    { "list-kind", on_list_kind, "s" },
    { "compare", on_compare },
    { "tree", NULL, NULL, "false", on_tree },
    { "save-build", on_save_build },
    { "save-owned", on_save_build, "s" },
    { "list", on_list, "s" },
    { "versions", on_versions },
  };
  GActionMap *map = G_ACTION_MAP (self->actions);

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), self);
  keep_add_side_action (map, "sidebar", self->sidebar);
  keep_add_side_action (map, "inspector", self->inspector_side);
  keep_add_side_action (map, "bottom-panel", self->bottom_panel);
  keep_add_view_actions (map, self->canvas);
  keep_add_tool_actions (map, self->canvas);
  keep_add_edit_actions (map, self->canvas);
  keep_add_object_actions (map, self->canvas);
  keep_canvas_accept_sheet_cells (self->canvas);
  keep_add_layer_actions (map, self->document);
  keep_add_journal_actions (map, self->canvas, self->inspector_pages);
  keep_add_report_actions (map, self->canvas);
  keep_clipboard_add_actions (self->clipboard, map);
  keep_enable_action (map, "versions", keep_document_has_world (self->document));
  keep_enable_action (map, "tree",
                      keep_document_has_games_layout (self->document) &&
                          keep_document_has_world (self->document));
  g_signal_connect_object (self->document, "selection-changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "settled", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (keep_canvas_get_toolbox (self->canvas), "notify::tool",
                           G_CALLBACK (update_actions), self, G_CONNECT_SWAPPED);
  update_actions (self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "room", G_ACTION_GROUP (map));
}

static void
keep_workspace_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KeepWorkspace *self = KEEP_WORKSPACE (object);

  if (id == PROP_CANVAS)
    g_value_set_object (value, self->canvas);
  else if (id == PROP_HAS_WORLD)
    g_value_set_boolean (value, keep_document_has_world (self->document));
  else if (id == PROP_SHOWS_WORLD)
    g_value_set_boolean (value, !shows_tree (self));
  else
    g_value_set_boolean (value, !shows_tree (self) &&
                                    keep_document_get_layer_info (self->document) != NULL);
}

static void
keep_workspace_finalize (GObject *object)
{
  KeepWorkspace *self = KEEP_WORKSPACE (object);

  g_object_unref (self->actions);
  g_object_unref (self->clipboard);
  G_OBJECT_CLASS (keep_workspace_parent_class)->finalize (object);
}

static void
keep_workspace_class_init (KeepWorkspaceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_workspace_finalize;
  G_OBJECT_CLASS (klass)->get_property = keep_workspace_get_property;
  widget_class->grab_focus = keep_workspace_grab_focus;
  properties[PROP_CANVAS] = keep_param_object ("canvas", KEEP_TYPE_CANVAS);
  properties[PROP_HAS_WORLD] = keep_param_flag ("has-world");
  properties[PROP_SHOWS_WORLD] = keep_param_flag ("shows-world");
  properties[PROP_SHOWS_TERRAIN] = keep_param_flag ("shows-terrain");
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);

  g_type_ensure (KEEP_TYPE_BACKUP_LIST);
  g_type_ensure (KEEP_TYPE_BUILD_LIST);
  g_type_ensure (KEEP_TYPE_CELL_BAR);
  g_type_ensure (KEEP_TYPE_CHANGE_LIST);
  g_type_ensure (KEEP_TYPE_COLORING_LEGEND);
  g_type_ensure (KEEP_TYPE_COMPARE_BAR);
  g_type_ensure (KEEP_TYPE_DOCK);
  g_type_ensure (KEEP_TYPE_DOCK_SIDE);
  g_type_ensure (KEEP_TYPE_HISTORY_LIST);
  g_type_ensure (KEEP_TYPE_INSPECTOR);
  g_type_ensure (KEEP_TYPE_ITEM_LIST);
  g_type_ensure (KEEP_TYPE_LAYER_DRAWER);
  g_type_ensure (KEEP_TYPE_LAYER_LIST);
  g_type_ensure (KEEP_TYPE_LAYOUT_NOTICE);
  g_type_ensure (KEEP_TYPE_MINIMAP);
  g_type_ensure (KEEP_TYPE_NOTICE);
  g_type_ensure (KEEP_TYPE_OBJECT_LIST);
  g_type_ensure (KEEP_TYPE_PALETTE);
  g_type_ensure (KEEP_TYPE_PANEL_SWITCHER);
  g_type_ensure (KEEP_TYPE_PAST_BAR);
  g_type_ensure (KEEP_TYPE_PROBLEM_LIST);
  g_type_ensure (KEEP_TYPE_RECORD_TABLE);
  g_type_ensure (KEEP_TYPE_ROLLBACK_FORM);
  g_type_ensure (KEEP_TYPE_ROOM_BAR);
  g_type_ensure (KEEP_TYPE_STATISTICS_VIEW);
  g_type_ensure (KEEP_TYPE_STATUS_BAR);
  g_type_ensure (KEEP_TYPE_TERRAIN_LIST);
  g_type_ensure (KEEP_TYPE_TIMELINE);
  g_type_ensure (KEEP_TYPE_TOOL_BAR);
  g_type_ensure (KEEP_TYPE_TOUCH_LIST);
  g_type_ensure (KEEP_TYPE_TREE_VIEW);
  g_type_ensure (KEEP_TYPE_ZOOM_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("workspace/keep-workspace.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, dock);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, sidebar);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, inspector_side);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, bottom_panel);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, sidebar_pages);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, bottom_pages);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, inspector_pages);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, status_bar);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, records);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, builds);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, views);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, world);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, tree);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, canvas);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, layers);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, inspector);
}

static void
keep_workspace_init (KeepWorkspace *self)
{
  self->actions = g_simple_action_group_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  keep_add_room_keys (GTK_WIDGET (self));
  keep_remember_page (self->sidebar_pages);
  keep_remember_page (self->bottom_pages);
}

/* The widgets for the next workspace, and the idle that makes them. */
static KeepWorkspace *spare;
static guint spare_source;

static void
make_spare (gpointer unused)
{
  g_clear_handle_id (&spare_source, g_source_remove);
  if (spare == NULL)
    spare = g_object_new (KEEP_TYPE_WORKSPACE, NULL);
}

/* Making the widgets takes most of the time that a room needs to appear, so that is done while the
 * room loads, in a turn of its own. */
void
keep_workspace_prepare (void)
{
  if (spare_source == 0)
    spare_source = g_idle_add_once (make_spare, NULL);
}

static KeepWorkspace *
take_spare (void)
{
  make_spare (NULL);
  return g_steal_pointer (&spare);
}

KeepWorkspace *
keep_workspace_new (KeepDocument *document)
{
  KeepWorkspace *self = take_spare ();
  g_autoptr (KeepToolbox) toolbox = keep_toolbox_new (document);

  self->document = document;
  keep_canvas_set_toolbox (self->canvas, toolbox);
  self->clipboard = keep_clipboard_new (self->canvas);
  add_actions (self);
  g_signal_connect_object (self->sidebar, "notify::revealed", G_CALLBACK (on_sidebar_revealed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (toolbox, "notify::tool", G_CALLBACK (on_tool_changed), self,
                           G_CONNECT_SWAPPED);
  /* The template's bindings wait for these, since they need the document. */
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_CANVAS]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_HAS_WORLD]);
  set_shows_tree (self, !keep_document_has_world (document));
  return self;
}
