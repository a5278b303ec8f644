#pragma once

#include "tools/keep-tool.h"

#define KEEP_TYPE_FIGURE_TOOL (keep_figure_tool_get_type ())
G_DECLARE_FINAL_TYPE (KeepFigureTool, keep_figure_tool, KEEP, FIGURE_TOOL, KeepTool)

KeepTool *keep_figure_tool_new (KeepToolSettings *settings, KeepFigureType type);
