/* The "room" actions that change what the canvas shows, and where it looks. */

#include "config.h"

#include "dialogs/keep-prompt.h"
#include "document/keep-selecting.h"
#include "widgets/keep-settings.h"
#include "widgets/keep-widgets.h"
#include "workspace/keep-view-actions.h"

static const struct
{
  const char *name;
  KeepShowFlags flag;
  gboolean is_remembered; /* for the next room, in the setting of the same name */
} toggles[] = {
  { "grid", KEEP_SHOW_GRID, TRUE },     { "chunks", KEEP_SHOW_CHUNK_BORDERS, TRUE },
  { "base-only", KEEP_SHOW_BASE_ONLY }, { "edits", KEEP_SHOW_EDITS },
  { "dim", KEEP_SHOW_DIM_OTHERS },      { "parallax", KEEP_SHOW_PARALLAX },
  { "collision", KEEP_SHOW_COLLISION },
};

static void
on_toggle (GSimpleAction *action, GVariant *state, gpointer data)
{
  KeepCanvas *canvas = data;
  KeepShowFlags flags = keep_canvas_get_flags (canvas);

  for (gsize i = 0; i < G_N_ELEMENTS (toggles); i++)
    if (g_str_equal (toggles[i].name, g_action_get_name (G_ACTION (action))))
      {
        flags = g_variant_get_boolean (state) ? flags | toggles[i].flag : flags & ~toggles[i].flag;
        if (toggles[i].is_remembered)
          g_settings_set_value (keep_get_settings (), toggles[i].name, state);
      }
  keep_canvas_set_flags (canvas, flags);
  g_simple_action_set_state (action, state);
}

static void
on_zoom (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  KeepViewport *viewport = keep_canvas_get_viewport (canvas);
  const char *name = g_action_get_name (G_ACTION (action));
  int level = keep_viewport_get_camera (viewport)->level;

  if (g_str_equal (name, "home"))
    keep_viewport_show_home (viewport);
  else if (g_str_equal (name, "fit"))
    keep_viewport_show_world (viewport);
  else if (g_str_equal (name, "zoom-usual"))
    keep_viewport_zoom (viewport, KEEP_USUAL_LEVEL);
  else
    keep_viewport_zoom (viewport, g_str_equal (name, "zoom-in") ? level - 1 : level + 1);
}

/* Parses two whole numbers, with a comma or a space between. */
static gboolean
parse_cell (const char *text, KeepRect *cell)
{
  g_auto (GStrv) words = g_regex_split_simple ("[,;\\s]+", text, 0, 0);

  *cell = (KeepRect){ 0, 0, 1, 1 };
  return g_strv_length (words) == 2 &&
         g_ascii_string_to_signed (words[0], 10, -KEEP_MAX_COORDINATE, KEEP_MAX_COORDINATE,
                                   &cell->x, NULL) &&
         g_ascii_string_to_signed (words[1], 10, -KEEP_MAX_COORDINATE, KEEP_MAX_COORDINATE,
                                   &cell->y, NULL);
}

static void
frame_cells (KeepCanvas *canvas, KeepRect cells)
{
  KeepCamera camera = *keep_canvas_get_camera (canvas);

  if (!keep_rect_is_empty (cells))
    keep_camera_frame (&camera, cells, MIN (camera.level, KEEP_USUAL_LEVEL));
  keep_canvas_set_camera (canvas, &camera);
}

static KeepSelection *
find_named (KeepSnapshot *snapshot, const char *name, GError **error)
{
  g_autoptr (KeepRecord) record = keep_snapshot_find_named (snapshot, name, error);
  KeepSelection *selection = record != NULL ? keep_selection_new () : NULL;

  if (record != NULL)
    keep_selection_add (selection, keep_record_get_handle (record), "");
  return selection;
}

static void
on_named_found (gpointer canvas, const char *name)
{
  KeepDocument *document = keep_canvas_get_document (canvas);

  frame_cells (canvas, keep_selection_get_seen_cells (keep_document_get_selection (document),
                                                      keep_document_get_snapshot (document)));
}

static gboolean
on_go_to_accepted (gpointer canvas, const char *const *texts, gboolean is_on, GError **error)
{
  KeepDocument *document = keep_canvas_get_document (canvas);
  KeepRect cell;

  if (!parse_cell (texts[0], &cell))
    return keep_document_select_found (document, find_named, texts[0], on_named_found, canvas,
                                       error);
  keep_document_take_region (document, keep_region_new_shape (KEEP_SHAPE_RECTANGLE, cell, NULL));
  frame_cells (canvas, cell);
  return TRUE;
}

static void
on_go_to (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  keep_prompt_show (canvas,
                    &(KeepPrompt){ _ ("Go To"),
                                   _ ("_Go"),
                                   _ ("A cell such as 120, 45, or the name of a player or an area"),
                                   { _ ("Where") } },
                    on_go_to_accepted);
}

/* While only the base is shown, painting would seem to do nothing. So painting ends that view. */
static void
on_room_changed (KeepCanvas *canvas, const KeepDirtyRegion *changes)
{
  if ((keep_canvas_get_flags (canvas) & KEEP_SHOW_BASE_ONLY) != 0 &&
      !keep_rect_is_empty (changes->tiles) &&
      !keep_document_is_updating (keep_canvas_get_document (canvas)))
    gtk_widget_activate_action (GTK_WIDGET (canvas), "room.base-only", NULL);
}

void
keep_add_view_actions (GActionMap *map, KeepCanvas *canvas)
{
  static const GActionEntry entries[] = {
    { "zoom-in", on_zoom }, { "zoom-out", on_zoom }, { "zoom-usual", on_zoom },
    { "home", on_zoom },    { "fit", on_zoom },      { "go-to", on_go_to },
  };
  KeepDocument *document = keep_canvas_get_document (canvas);

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), canvas);
  keep_add_property_action (map, "heat", canvas, "shows-heat");
  for (gsize i = 0; i < G_N_ELEMENTS (toggles); i++)
    {
      gboolean is_on = toggles[i].is_remembered
                           ? g_settings_get_boolean (keep_get_settings (), toggles[i].name)
                           : (keep_canvas_get_flags (canvas) & toggles[i].flag) != 0;

      g_action_map_add_action_entries (
          map, &(GActionEntry){ toggles[i].name, NULL, NULL, is_on ? "true" : "false", on_toggle },
          1, canvas);
      if (is_on)
        keep_canvas_set_flags (canvas, keep_canvas_get_flags (canvas) | toggles[i].flag);
    }
  /* A save in a game's own layout has no base, and so no edits to tell apart from one. */
  keep_enable_action (map, "base-only", !keep_document_has_games_layout (document));
  keep_enable_action (map, "edits", !keep_document_has_games_layout (document));
  g_signal_connect_object (keep_document_get_room (document), "changed",
                           G_CALLBACK (on_room_changed), canvas, G_CONNECT_SWAPPED);
}
