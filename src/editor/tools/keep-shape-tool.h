#pragma once

#include "tools/keep-tool.h"

#define KEEP_TYPE_SHAPE_TOOL (keep_shape_tool_get_type ())
G_DECLARE_FINAL_TYPE (KeepShapeTool, keep_shape_tool, KEEP, SHAPE_TOOL, KeepTool)

KeepTool *keep_shape_tool_new (KeepToolSettings *settings);
