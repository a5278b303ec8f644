/* Selects rectangles of cells, and drags what is selected. */

#include "config.h"

#include "document/keep-moves.h"
#include "tools/keep-select-tool.h"
#include "tools/keep-stamp.h"

/* With one of these held, a drag changes the selection and does not move it. */
#define COMBINING (GDK_SHIFT_MASK | GDK_CONTROL_MASK)

struct _KeepSelectTool
{
  KeepTool parent_instance;

  gboolean is_moving; /* the gesture began inside the selection */
  KeepStamp *lifted;  /* a picture of what is being moved */
  KeepOutlines *outlines;
};

G_DEFINE_FINAL_TYPE (KeepSelectTool, keep_select_tool, KEEP_TYPE_TOOL)

static gboolean
keep_select_tool_press (KeepTool *tool, KeepGesture *gesture, GError **error)
{
  KeepSelectTool *self = KEEP_SELECT_TOOL (tool);
  const KeepPoint *point = &gesture->first;
  const KeepRegion *selected = keep_document_get_region (gesture->document);

  self->is_moving = selected != NULL && (point->modifiers & COMBINING) == 0 &&
                    keep_region_contains (selected, point->column, point->row);
  keep_stamp_clear (self->lifted);
  if (self->is_moving && keep_region_count (selected) <= KEEP_MAX_PAINT_CELLS)
    keep_stamp_capture (self->lifted, selected);
  return TRUE;
}

static void
keep_select_tool_lift (KeepTool *tool, KeepGesture *gesture, GError **error)
{
  KeepRect dragged = keep_gesture_get_cells (gesture);
  gboolean is_click = dragged.width == 1 && dragged.height == 1;
  gboolean has_region = keep_document_get_region (gesture->document) != NULL;

  if (has_region && is_click && (gesture->first.modifiers & COMBINING) == 0)
    keep_document_take_region (gesture->document, NULL);
  else if (has_region && KEEP_SELECT_TOOL (tool)->is_moving)
    keep_edit_move_region (gesture->document,
                           (KeepOffset){ gesture->last.column - gesture->first.column,
                                         gesture->last.row - gesture->first.row });
  else
    {
      g_autoptr (KeepRegion) region = keep_region_new_shape (KEEP_SHAPE_RECTANGLE, dragged, error);

      if (region != NULL)
        keep_tool_select (tool, region, gesture->first.modifiers);
    }
}

static void
keep_select_tool_draw (KeepTool *tool,
                       const KeepMarks *marks,
                       const KeepGesture *gesture,
                       const KeepPoint *hover)
{
  KeepSelectTool *self = KEEP_SELECT_TOOL (tool);
  const KeepRegion *selected = keep_document_get_region (keep_tool_get_document (tool));
  KeepRect box = { hover->column, hover->row, 1, 1 };

  if (gesture != NULL && self->is_moving && selected != NULL)
    {
      box = keep_region_get_bounds (selected);
      box.x += hover->column - gesture->first.column;
      box.y += hover->row - gesture->first.row;
      keep_stamp_draw (self->lifted, marks, box.x + box.width / 2, box.y + box.height);
      keep_outlines_draw (self->outlines, marks, (double) (hover->column - gesture->first.column),
                          (double) (hover->row - gesture->first.row), &keep_cursor_color);
    }
  else if (gesture != NULL)
    box = keep_gesture_get_cells (gesture);
  keep_marks_outline (marks, keep_box_from_rect (box), &keep_cursor_color);
}

static void
keep_select_tool_finalize (GObject *object)
{
  KeepSelectTool *self = KEEP_SELECT_TOOL (object);

  g_object_unref (self->lifted);
  g_object_unref (self->outlines);
  G_OBJECT_CLASS (keep_select_tool_parent_class)->finalize (object);
}

static void
keep_select_tool_class_init (KeepSelectToolClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_select_tool_finalize;
  KEEP_TOOL_CLASS (klass)->press = keep_select_tool_press;
  KEEP_TOOL_CLASS (klass)->lift = keep_select_tool_lift;
  KEEP_TOOL_CLASS (klass)->draw = keep_select_tool_draw;
}

static void
keep_select_tool_init (KeepSelectTool *self)
{
}

KeepTool *
keep_select_tool_new (KeepToolSettings *settings, KeepOutlines *outlines)
{
  static const KeepToolInfo info = {
    "select", "crosshair", KEEP_TOOL_HAS_REGION | KEEP_TOOL_SPANS | KEEP_TOOL_SUITS_PAST,
    N_ ("Shift adds, Ctrl subtracts. Drag the selection to move it")
  };
  KeepSelectTool *self = keep_tool_new (KEEP_TYPE_SELECT_TOOL, &info, settings);

  self->outlines = g_object_ref (outlines);
  self->lifted = keep_stamp_new (keep_tool_settings_get_document (settings));
  g_signal_connect_object (self->lifted, "loaded", G_CALLBACK (keep_tool_redraw), self,
                           G_CONNECT_SWAPPED);
  return KEEP_TOOL (self);
}
