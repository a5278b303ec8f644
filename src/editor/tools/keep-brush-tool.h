#pragma once

#include "tools/keep-tool.h"

/* Where the last stroke ended, which is where a line starts. It must outlive the tools that share
 * it. */
typedef struct
{
  gboolean is_set;
  KeepPoint point;
} KeepStrokeEnd;

#define KEEP_TYPE_BRUSH_TOOL (keep_brush_tool_get_type ())
G_DECLARE_FINAL_TYPE (KeepBrushTool, keep_brush_tool, KEEP, BRUSH_TOOL, KeepTool)

KeepTool *keep_brush_tool_new (KeepToolSettings *settings, KeepInkMode mode, KeepStrokeEnd *end);
