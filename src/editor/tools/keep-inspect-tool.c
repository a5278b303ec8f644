/* The tool that marks a place, for the list of who changed what is there. */

#include "config.h"

#include "tools/keep-inspect-tool.h"

struct _KeepInspectTool
{
  KeepTool parent_instance;

  KeepPoint point;
  gboolean has_point;
};

G_DEFINE_FINAL_TYPE (KeepInspectTool, keep_inspect_tool, KEEP_TYPE_TOOL)

/* Where the user last clicked; NULL before that. */
const KeepPoint *
keep_inspect_tool_get_point (KeepInspectTool *self)
{
  return self->has_point ? &self->point : NULL;
}

static void
keep_inspect_tool_lift (KeepTool *tool, KeepGesture *gesture, GError **error)
{
  KeepInspectTool *self = KEEP_INSPECT_TOOL (tool);

  self->point = gesture->last;
  self->has_point = TRUE;
  keep_tool_redraw (tool);
  g_signal_emit_by_name (self, "inspected");
}

static void
outline_cell (const KeepMarks *marks, const KeepPoint *point, const GdkRGBA *color)
{
  if (point != NULL)
    keep_marks_outline (marks, keep_box_from_rect ((KeepRect){ point->column, point->row, 1, 1 }),
                        color);
}

static void
keep_inspect_tool_draw (KeepTool *tool,
                        const KeepMarks *marks,
                        const KeepGesture *gesture,
                        const KeepPoint *hover)
{
  outline_cell (marks, hover, &keep_cursor_color);
  outline_cell (marks, keep_inspect_tool_get_point (KEEP_INSPECT_TOOL (tool)),
                &keep_cell_cursor_color);
}

static void
keep_inspect_tool_class_init (KeepInspectToolClass *klass)
{
  KEEP_TOOL_CLASS (klass)->lift = keep_inspect_tool_lift;
  KEEP_TOOL_CLASS (klass)->draw = keep_inspect_tool_draw;
  keep_add_signal (KEEP_TYPE_INSPECT_TOOL, "inspected", G_TYPE_NONE);
}

static void
keep_inspect_tool_init (KeepInspectTool *self)
{
}

KeepTool *
keep_inspect_tool_new (KeepToolSettings *settings)
{
  static const KeepToolInfo info = { "inspect", "help",
                                     KEEP_TOOL_SUITS_PAST | KEEP_TOOL_LEAVES_MARK,
                                     N_ ("Click a tile or a record to see who changed it") };

  return keep_tool_new (KEEP_TYPE_INSPECT_TOOL, &info, settings);
}
