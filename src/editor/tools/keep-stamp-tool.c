/* Places the stamp at each click. The pointer holds it by the middle of its bottom row. */

#include "config.h"

#include "document/keep-edits.h"
#include "tools/keep-stamp-tool.h"

struct _KeepStampTool
{
  KeepTool parent_instance;

  KeepStamp *stamp;
};

G_DEFINE_FINAL_TYPE (KeepStampTool, keep_stamp_tool, KEEP_TYPE_TOOL)

static void
keep_stamp_tool_lift (KeepTool *tool, KeepGesture *gesture, GError **error)
{
  KeepBuild *build = keep_stamp_get_build (KEEP_STAMP_TOOL (tool)->stamp);

  if (build != NULL)
    keep_edit_place (gesture->document, build, gesture->last.column, gesture->last.row + 1);
}

static void
keep_stamp_tool_draw (KeepTool *tool,
                      const KeepMarks *marks,
                      const KeepGesture *gesture,
                      const KeepPoint *hover)
{
  KeepStampTool *self = KEEP_STAMP_TOOL (tool);
  KeepBuild *build = keep_stamp_get_build (self->stamp);

  if (build == NULL)
    return;
  keep_stamp_draw (self->stamp, marks, hover->column, hover->row + 1);
  keep_marks_outline (
      marks, keep_box_from_rect (keep_build_get_bounds (build, hover->column, hover->row + 1)),
      &keep_cursor_color);
}

static void
keep_stamp_tool_finalize (GObject *object)
{
  KeepStampTool *self = KEEP_STAMP_TOOL (object);

  g_object_unref (self->stamp);
  G_OBJECT_CLASS (keep_stamp_tool_parent_class)->finalize (object);
}

static void
keep_stamp_tool_class_init (KeepStampToolClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_stamp_tool_finalize;
  KEEP_TOOL_CLASS (klass)->lift = keep_stamp_tool_lift;
  KEEP_TOOL_CLASS (klass)->draw = keep_stamp_tool_draw;
}

static void
keep_stamp_tool_init (KeepStampTool *self)
{
}

KeepTool *
keep_stamp_tool_new (KeepToolSettings *settings, KeepStamp *stamp)
{
  static const KeepToolInfo info = {
    "stamp", "crosshair", KEEP_TOOL_HAS_STAMP,
    N_ ("Click to place it. Ctrl+1–9 stores it, Esc puts it away")
  };
  KeepStampTool *self = keep_tool_new (KEEP_TYPE_STAMP_TOOL, &info, settings);

  self->stamp = g_object_ref (stamp);
  return KEEP_TOOL (self);
}
