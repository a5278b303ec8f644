/* The "room" actions that choose a tool, change its settings, select, and handle the stamp. */

#include "config.h"

#include "document/keep-document-past.h"
#include "document/keep-edits.h"
#include "document/keep-moves.h"
#include "document/keep-object-edits.h"
#include "document/keep-selecting.h"
#include "tools/keep-stamp-slots.h"
#include "widgets/keep-widgets.h"
#include "workspace/keep-tool-actions.h"

static void
on_escape (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  KeepDocument *document = keep_canvas_get_document (canvas);

  if (keep_toolbox_cancel (keep_canvas_get_toolbox (canvas)))
    return;
  if (keep_document_get_past (document) != NULL)
    keep_document_show_moment (document, KEEP_PRESENT);
  else
    keep_document_select (document, 0, NULL);
}

/* Flips or turns what the tool in use lays down, or else the selected cells or records. */
static void
turn_with (KeepToolbox *toolbox, KeepTurn turn)
{
  KeepDocument *document = keep_toolbox_get_document (toolbox);
  const KeepRegion *region = keep_document_get_region (document);

  if (keep_toolbox_has_option (toolbox, KEEP_TOOL_HAS_STAMP) && !keep_toolbox_is_pressed (toolbox))
    keep_stamp_turn (keep_toolbox_get_stamp (toolbox), turn);
  else if (keep_toolbox_has_option (toolbox, KEEP_TOOL_HAS_MIX))
    keep_tool_settings_turn (keep_toolbox_get_settings (toolbox), turn);
  else if (keep_toolbox_is_pressed (toolbox))
    return;
  else if (region == NULL)
    keep_edit_turn_records (document, turn);
  else if (keep_region_count (region) == 1)
    keep_edit_turn_tile (document, region, turn);
  else
    keep_edit_turn_region (document, turn);
}

/* Whether turn_with() is about to act on tiles. */
static gboolean
turns_tiles (KeepToolbox *toolbox)
{
  const KeepBuild *build = keep_stamp_get_build (keep_toolbox_get_stamp (toolbox));

  if (keep_toolbox_is_pressed (toolbox))
    return FALSE;
  if (keep_toolbox_has_option (toolbox, KEEP_TOOL_HAS_STAMP))
    return build != NULL && keep_build_count_cells (build) > 0;
  return keep_toolbox_has_option (toolbox, KEEP_TOOL_HAS_MIX) ||
         keep_document_get_region (keep_toolbox_get_document (toolbox)) != NULL;
}

/* Without bits for it, cells change places while their pictures stay as they are. */
static void
tell_of_missing_flips (KeepDocument *document)
{
  KeepProfile *profile = keep_document_get_profile (document);

  if (keep_profile_get_path (profile) == NULL || keep_profile_has_flips (profile))
    return;
  g_signal_emit_by_name (
      document,
      keep_json_member (keep_profile_get_json (profile), "tileFields").text == NULL
          ? "settings-message"
          : "message",
      _ ("The tiles’ pictures stay as they are, since this game does not allow flipped and "
         "turned tiles"));
}

static void
on_turn (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  static const char *const names[] = { [KEEP_TURN_FLIP_X] = "x",
                                       [KEEP_TURN_FLIP_Y] = "y",
                                       [KEEP_TURN_RIGHT] = "right",
                                       [KEEP_TURN_LEFT] = "left" };
  gboolean has_tiles = turns_tiles (keep_canvas_get_toolbox (canvas));

  for (KeepTurn turn = 0; turn < G_N_ELEMENTS (names); turn++)
    if (g_str_equal (names[turn], g_variant_get_string (parameter, NULL)))
      turn_with (keep_canvas_get_toolbox (canvas), turn);
  if (has_tiles)
    tell_of_missing_flips (keep_canvas_get_document (canvas));
}

static void
on_store_stamp (GSimpleAction *action, GVariant *slot, gpointer canvas)
{
  keep_stamp_slot_store (keep_canvas_get_toolbox (canvas), g_variant_get_int32 (slot));
}

static void
on_recall_stamp (GSimpleAction *action, GVariant *slot, gpointer canvas)
{
  keep_stamp_slot_recall (keep_canvas_get_toolbox (canvas), g_variant_get_int32 (slot));
}

/* The pointer tool selects records, and the others work on cells. Nothing is selected out of sight.
 */
static void
on_select_all (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  if (!gtk_widget_get_mapped (canvas))
    return;
  if (keep_toolbox_is_using (keep_canvas_get_toolbox (canvas), "pointer"))
    keep_document_select_all_drawn (keep_canvas_get_document (canvas));
  else
    keep_document_select_all_cells (keep_canvas_get_document (canvas));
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
    { "select-all", on_select_all },
    { "turn", on_turn, "s" },
    { "store-stamp", on_store_stamp, "i" },
    { "recall-stamp", on_recall_stamp, "i" },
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
