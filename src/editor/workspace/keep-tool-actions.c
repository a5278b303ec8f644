/* The "room" actions that choose a tool, change its settings, and handle the stamp. */

#include "config.h"

#include "widgets/keep-widgets.h"
#include "workspace/keep-tool-actions.h"

static void
on_escape (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  if (!keep_toolbox_cancel (keep_canvas_get_toolbox (canvas)))
    keep_document_select (keep_canvas_get_document (canvas), 0, NULL);
}

static void
on_turn (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  static const char *const names[] = { [KEEP_TURN_FLIP_X] = "x",
                                       [KEEP_TURN_FLIP_Y] = "y",
                                       [KEEP_TURN_RIGHT] = "right",
                                       [KEEP_TURN_LEFT] = "left" };
  KeepToolbox *toolbox = keep_canvas_get_toolbox (canvas);

  if (!keep_toolbox_is_using (toolbox, "stamp"))
    return;
  for (KeepTurn turn = 0; turn < G_N_ELEMENTS (names); turn++)
    if (g_str_equal (names[turn], g_variant_get_string (parameter, NULL)))
      keep_stamp_turn (keep_toolbox_get_stamp (toolbox), turn);
}

/* Stored stamps are data on the application, so that all its rooms share them. */
static void
on_stamp_slot (GSimpleAction *action, GVariant *slot, gpointer canvas)
{
  KeepToolbox *toolbox = keep_canvas_get_toolbox (canvas);
  KeepDocument *document = keep_canvas_get_document (canvas);
  GObject *application = G_OBJECT (g_application_get_default ());
  g_autofree char *key = g_strdup_printf ("keep-stamp-%d", g_variant_get_int32 (slot));
  gboolean stores = g_str_equal (g_action_get_name (G_ACTION (action)), "store-stamp");
  GBytes *stored = g_object_get_data (application, key);

  if (stores && keep_toolbox_is_using (toolbox, "stamp"))
    {
      g_object_set_data_full (application, key,
                              g_bytes_ref (keep_stamp_get_text (keep_toolbox_get_stamp (toolbox))),
                              (GDestroyNotify) g_bytes_unref);
      keep_document_say (document, _ ("The stamp is stored; its number brings it back"));
    }
  else if (!stores && stored != NULL)
    keep_stamp_load_text (keep_toolbox_get_stamp (toolbox), stored);
  else
    keep_document_say (document, _ ("Right-drag takes a stamp, and Ctrl+1–9 then stores it"));
}

/* Takes up the shape tool. Pressed again, it changes between rectangle and ellipse. */
static void
on_shape (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  KeepToolbox *toolbox = keep_canvas_get_toolbox (canvas);

  if (keep_toolbox_is_using (toolbox, "shape"))
    gtk_widget_activate_action (canvas, "room.round", NULL);
  keep_toolbox_set_tool (toolbox, "shape");
}

static void
on_resize_brush (GSimpleAction *action, GVariant *step, gpointer canvas)
{
  KeepToolSettings *settings = keep_toolbox_get_settings (keep_canvas_get_toolbox (canvas));
  int size = keep_tool_settings_get_size (settings) + g_variant_get_int32 (step);

  g_object_set (settings, "size", CLAMP (size, 1, KEEP_MAX_BRUSH_SIZE), NULL);
}

void
keep_add_tool_actions (GActionMap *map, KeepCanvas *canvas)
{
  static const GActionEntry entries[] = {
    { "escape", on_escape },
    { "turn", on_turn, "s" },
    { "store-stamp", on_stamp_slot, "i" },
    { "recall-stamp", on_stamp_slot, "i" },
    { "shape", on_shape },
    { "resize-brush", on_resize_brush, "i" },
  };
  KeepToolbox *toolbox = keep_canvas_get_toolbox (canvas);

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), canvas);
  keep_add_property_action (map, "tool", toolbox, "tool");
  keep_add_property_action (map, "ink", keep_toolbox_get_settings (toolbox), "ink");
  keep_add_property_action (map, "round", keep_toolbox_get_settings (toolbox), "round");
  keep_add_property_action (map, "random", keep_toolbox_get_settings (toolbox), "random");
}
