#include "config.h"

#include "tools/keep-all-tools.h"
#include "tools/keep-brush-tool.h"
#include "tools/keep-field-tool.h"
#include "tools/keep-figure-tool.h"
#include "tools/keep-flood-tool.h"
#include "tools/keep-inspect-tool.h"
#include "tools/keep-object-tool.h"
#include "tools/keep-pointer-tool.h"
#include "tools/keep-select-tool.h"
#include "tools/keep-shape-tool.h"
#include "tools/keep-stamp-tool.h"

/* One of each tool that can be taken up. They share what they are given. */
GPtrArray *
keep_make_tools (KeepToolSettings *settings,
                 KeepStamp *stamp,
                 KeepOutlines *outlines,
                 KeepStrokeEnd *stroke_end)
{
  GPtrArray *tools = g_ptr_array_new_with_free_func (g_object_unref);

  /* The pointer tool comes first: a stray click in someone's world should select, not paint. */
  g_ptr_array_add (tools, keep_pointer_tool_new (settings, outlines));
  g_ptr_array_add (tools, keep_brush_tool_new (settings, KEEP_INK_PAINT, stroke_end));
  g_ptr_array_add (tools, keep_brush_tool_new (settings, KEEP_INK_ERASE, stroke_end));
  g_ptr_array_add (tools, keep_brush_tool_new (settings, KEEP_INK_REVERT, stroke_end));
  g_ptr_array_add (tools, keep_shape_tool_new (settings));
  g_ptr_array_add (tools, keep_flood_tool_new (settings, KEEP_FLOOD_FILL));
  g_ptr_array_add (tools, keep_select_tool_new (settings, outlines));
  g_ptr_array_add (tools, keep_flood_tool_new (settings, KEEP_FLOOD_SELECT_JOINED));
  g_ptr_array_add (tools, keep_flood_tool_new (settings, KEEP_FLOOD_SELECT_SAME));
  g_ptr_array_add (tools, keep_inspect_tool_new (settings));
  g_ptr_array_add (tools, keep_stamp_tool_new (settings, stamp));
  g_ptr_array_add (tools, keep_object_tool_new (settings));
  g_ptr_array_add (tools, keep_field_tool_new (settings));
  for (KeepFigureType type = KEEP_FIGURE_RECTANGLE; type <= KEEP_FIGURE_TEXT; type++)
    g_ptr_array_add (tools, keep_figure_tool_new (settings, type));
  return tools;
}
