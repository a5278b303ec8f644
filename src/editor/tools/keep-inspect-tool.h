#pragma once

#include "tools/keep-tool.h"

#define KEEP_TYPE_INSPECT_TOOL (keep_inspect_tool_get_type ())
G_DECLARE_FINAL_TYPE (KeepInspectTool, keep_inspect_tool, KEEP, INSPECT_TOOL, KeepTool)

KeepTool *keep_inspect_tool_new (KeepToolSettings *settings);
const KeepPoint *keep_inspect_tool_get_point (KeepInspectTool *self);
