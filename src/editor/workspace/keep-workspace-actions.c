/* The "room" actions: all that works on one document or its view. */

#include "config.h"

#include <math.h>

#include "dialogs/keep-file-chooser.h"
#include "document/keep-compare-edits.h"
#include "workspace/keep-workspace-private.h"

static const struct
{
  const char *name;
  KeepShowFlags flag;
} toggles[] = {
  { "grid", KEEP_SHOW_GRID },           { "chunks", KEEP_SHOW_CHUNK_BORDERS },
  { "base-only", KEEP_SHOW_BASE_ONLY }, { "edits", KEEP_SHOW_EDITS },
  { "dim", KEEP_SHOW_DIM_OTHERS },
};

static void
on_toggle (GSimpleAction *action, GVariant *state, gpointer data)
{
  KeepWorkspace *self = data;
  KeepShowFlags flags = keep_canvas_get_flags (self->canvas);

  for (gsize i = 0; i < G_N_ELEMENTS (toggles); i++)
    if (g_str_equal (toggles[i].name, g_action_get_name (G_ACTION (action))))
      flags = g_variant_get_boolean (state) ? flags | toggles[i].flag : flags & ~toggles[i].flag;
  keep_canvas_set_flags (self->canvas, flags);
  g_simple_action_set_state (action, state);
}

static void
on_zoom (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KeepCanvas *canvas = KEEP_WORKSPACE (data)->canvas;
  const char *name = g_action_get_name (G_ACTION (action));

  if (g_str_equal (name, "home"))
    keep_canvas_show_home (canvas);
  else if (g_str_equal (name, "fit"))
    keep_canvas_show_world (canvas);
  else if (g_str_equal (name, "zoom-usual"))
    keep_canvas_zoom (canvas, KEEP_USUAL_LEVEL);
  else
    keep_canvas_zoom (canvas, keep_canvas_get_camera (canvas)->level +
                                  (g_str_equal (name, "zoom-in") ? -1 : 1));
}

static void
on_focus_canvas (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_grab_focus (self);
}

static void
on_escape (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KeepWorkspace *self = data;

  if (!keep_toolbox_cancel (self->toolbox))
    keep_document_select (self->document, 0, NULL);
}

/* It appears in the middle of the view, selected and ready to be dragged. */
static void
on_add (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KeepWorkspace *self = data;
  const KeepCamera *camera = keep_canvas_get_camera (self->canvas);
  KeepTransaction *transaction = keep_document_begin (self->document, _ ("Add Record"));
  GError *error = NULL;
  const char *blueprint;
  KeepHandle handle;
  guint32 kind;

  if (transaction == NULL)
    return;
  g_variant_get (parameter, "(um&s)", &kind, &blueprint);
  handle = keep_transaction_place (transaction, kind, blueprint, floor (camera->x) + 0.5,
                                   floor (camera->y), &error);
  keep_document_end (self->document, error);
  keep_document_select (self->document, handle, "");
  keep_toolbox_set_tool (self->toolbox, "pointer");
}

static void
on_find (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KeepWorkspace *self = data;

  if (keep_workspace_shows_tree (self))
    {
      keep_tree_view_focus_search (self->tree);
      return;
    }
  gtk_stack_set_visible_child_name (self->lists, "records");
  keep_record_list_focus_search (self->records);
}

static void
compare_with (gpointer owner, GFile *file)
{
  KeepWorkspace *self = owner;
  const char *path = file != NULL ? g_file_peek_path (file) : NULL;
  const char *own = keep_document_get_path (self->document);
  g_autoptr (KeepBackup) other =
      path != NULL ? keep_backup_new (path, own != NULL ? own : "") : NULL;
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;

  if (other == NULL)
    return;
  gtk_stack_set_visible_child_name (self->lists, "changes");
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
      compare_with);
}

/* Painting that could not be seen would seem to do nothing. */
static void
on_room_changed (KeepWorkspace *self, const KeepDirtyRegion *changes)
{
  if (!keep_rect_is_empty (changes->tiles) && !keep_document_is_updating (self->document))
    g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "base-only",
                                        g_variant_new_boolean (FALSE));
}

void
keep_workspace_init_actions (KeepWorkspace *self)
{
  static const GActionEntry entries[] = {
    { "zoom-in", on_zoom },    { "zoom-out", on_zoom },    { "zoom-usual", on_zoom },
    { "home", on_zoom },       { "fit", on_zoom },         { "focus-canvas", on_focus_canvas },
    { "escape", on_escape },   { "add", on_add, "(ums)" }, { "find", on_find },
    { "compare", on_compare },
  };
  g_autoptr (GPropertyAction) list =
      g_property_action_new ("list", self->lists, "visible-child-name");
  GActionMap *map;

  self->actions = g_simple_action_group_new ();
  map = G_ACTION_MAP (self->actions);
  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), self);
  keep_workspace_init_view_actions (self);
  keep_workspace_init_edit_actions (self);
  g_action_map_add_action (map, G_ACTION (list));
  for (gsize i = 0; i < G_N_ELEMENTS (toggles); i++)
    g_action_map_add_action_entries (
        map, &(GActionEntry){ toggles[i].name, NULL, NULL, "false", on_toggle }, 1, self);
  /* A game's own layout has no base, and so no edits to tell from it. */
  keep_enable_action (map, "base-only", !keep_document_has_games_layout (self->document));
  keep_enable_action (map, "edits", !keep_document_has_games_layout (self->document));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "room", G_ACTION_GROUP (map));

  g_signal_connect_object (keep_document_get_room (self->document), "changed",
                           G_CALLBACK (on_room_changed), self, G_CONNECT_SWAPPED);
}
