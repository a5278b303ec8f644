#pragma once

#include "tools/keep-tool.h"

#define KEEP_TYPE_FIELD_TOOL (keep_field_tool_get_type ())
G_DECLARE_FINAL_TYPE (KeepFieldTool, keep_field_tool, KEEP, FIELD_TOOL, KeepTool)

KeepTool *keep_field_tool_new (KeepToolSettings *settings);
void keep_field_tool_aim (KeepFieldTool *self, const char *field, int index);
