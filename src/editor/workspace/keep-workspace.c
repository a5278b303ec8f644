/* The canvas of one document, with its tools and panels around it. */

#include "config.h"

#include "panels/keep-field-row.h"
#include "panels/keep-form-view.h"
#include "workspace/keep-workspace-private.h"

G_DEFINE_FINAL_TYPE (KeepWorkspace, keep_workspace, ADW_TYPE_BIN)

KeepCanvas *
keep_workspace_get_canvas (KeepWorkspace *self)
{
  return self->canvas;
}

/* Puts a stroke under way, and what is being typed, into the room. FALSE if that is faulty. */
gboolean
keep_workspace_finish_input (KeepWorkspace *self)
{
  keep_toolbox_release (self->toolbox);
  keep_layer_list_apply (self->layers);
  return keep_inspector_apply (self->inspector);
}

/* Whether the user is in the middle of something that names records by their handles. */
gboolean
keep_workspace_is_engaged (KeepWorkspace *self)
{
  GtkWindow *window = keep_get_window (self);
  KeepFieldRow *typing = window != NULL ? keep_field_row_find_focused (window) : NULL;
  GtkWidget *focus = window != NULL ? gtk_window_get_focus (window) : NULL;
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *link = windows; link != NULL; link = link->next)
    if (gtk_widget_get_visible (link->data) && gtk_window_get_modal (link->data) &&
        gtk_window_get_transient_for (link->data) == window)
      return TRUE;
  return (typing != NULL && keep_field_row_is_pending (typing)) ||
         (focus != NULL && (gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) != NULL ||
                            keep_form_view_is_pending (window)));
}

gboolean
keep_workspace_shows_tree (KeepWorkspace *self)
{
  return gtk_stack_get_visible_child (self->views) != self->world;
}

static gboolean
keep_workspace_grab_focus (GtkWidget *widget)
{
  KeepWorkspace *self = KEEP_WORKSPACE (widget);

  if (!keep_workspace_shows_tree (self))
    return gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  keep_tree_view_focus_search (self->tree);
  return TRUE;
}

static void
keep_workspace_finalize (GObject *object)
{
  KeepWorkspace *self = KEEP_WORKSPACE (object);

  g_object_unref (self->actions);
  g_object_unref (self->toolbox);
  G_OBJECT_CLASS (keep_workspace_parent_class)->finalize (object);
}

static void
keep_workspace_class_init (KeepWorkspaceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_workspace_finalize;
  widget_class->grab_focus = keep_workspace_grab_focus;

  g_type_ensure (KEEP_TYPE_BACKUP_LIST);
  g_type_ensure (KEEP_TYPE_BUILD_LIST);
  g_type_ensure (KEEP_TYPE_CHANGE_LIST);
  g_type_ensure (KEEP_TYPE_COMPARE_BAR);
  g_type_ensure (KEEP_TYPE_CANVAS);
  g_type_ensure (KEEP_TYPE_HISTORY_LIST);
  g_type_ensure (KEEP_TYPE_LAYER_LIST);
  g_type_ensure (KEEP_TYPE_LAYOUT_NOTICE);
  g_type_ensure (KEEP_TYPE_ROOM_BAR);
  g_type_ensure (KEEP_TYPE_TREE_VIEW);
  g_type_ensure (KEEP_TYPE_MINIMAP);
  g_type_ensure (KEEP_TYPE_TOOL_BAR);
  g_type_ensure (KEEP_TYPE_INSPECTOR);
  g_type_ensure (KEEP_TYPE_NOTICE);
  g_type_ensure (KEEP_TYPE_PALETTE);
  g_type_ensure (KEEP_TYPE_PROBLEM_LIST);
  g_type_ensure (KEEP_TYPE_VERSION_LIST);
  g_type_ensure (KEEP_TYPE_RECORD_LIST);
  g_type_ensure (KEEP_TYPE_STATUS_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("workspace/keep-workspace.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, notice);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, lists);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, problems);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, versions);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, palette);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, records);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, builds);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, history);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, changes);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, backups);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, layout_notice);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, views);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, world);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, tree);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, room_bar);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, compare_bar);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, tool_bar);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, minimap);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, canvas);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, layers);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, inspector);
  gtk_widget_class_bind_template_child (widget_class, KeepWorkspace, status_bar);
}

static void
keep_workspace_init (KeepWorkspace *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Without terrain there is nothing to paint, and plain JSON has only its tree and its past. */
static void
hide_needless (KeepWorkspace *self)
{
  gpointer of_worlds[] = { self->records, self->builds, self->problems, self->versions };
  gboolean has_terrain = keep_document_get_layer_info (self->document) != NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->palette), has_terrain);
  gtk_widget_set_child_visible (GTK_WIDGET (self->minimap), has_terrain);
  if (keep_document_has_world (self->document))
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (of_worlds); i++)
    gtk_stack_page_set_visible (gtk_stack_get_page (self->lists, of_worlds[i]), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->status_bar), FALSE);
  gtk_stack_set_visible_child (self->views, GTK_WIDGET (self->tree));
}

KeepWorkspace *
keep_workspace_new (KeepDocument *document)
{
  KeepWorkspace *self = g_object_new (KEEP_TYPE_WORKSPACE, NULL);

  self->document = document;
  self->toolbox = keep_toolbox_new (document);
  keep_canvas_set_toolbox (self->canvas, self->toolbox);
  keep_workspace_init_actions (self);

  keep_status_bar_follow (self->status_bar, self->canvas);
  keep_panel_attach (self->status_bar, self->toolbox);
  keep_panel_attach (self->palette, self->toolbox);
  keep_panel_attach (self->layers, self->toolbox);
  keep_panel_attach (self->records, self->toolbox);
  keep_panel_attach (self->inspector, self->toolbox);

  keep_panel_attach (self->tool_bar, self->toolbox);
  keep_panel_attach (self->builds, self->toolbox);
  keep_panel_attach (self->history, self->toolbox);
  keep_panel_attach (self->changes, self->toolbox);
  keep_panel_attach (self->backups, self->toolbox);
  keep_panel_attach (self->compare_bar, self->toolbox);
  keep_minimap_follow (self->minimap, self->canvas);
  keep_panel_attach (self->minimap, self->toolbox);
  keep_panel_attach (self->notice, self->toolbox);
  keep_panel_attach (self->layout_notice, self->toolbox);
  keep_panel_attach (self->room_bar, self->toolbox);
  keep_panel_attach (self->tree, self->toolbox);
  keep_panel_attach (self->problems, self->toolbox);
  keep_panel_attach (self->versions, self->toolbox);
  g_signal_connect_object (document, "reveal-field", G_CALLBACK (keep_inspector_reveal),
                           self->inspector, G_CONNECT_SWAPPED);
  hide_needless (self);
  return self;
}
