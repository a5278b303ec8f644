#pragma once

#include "tools/keep-tool.h"

#define KEEP_TYPE_OBJECT_TOOL (keep_object_tool_get_type ())
G_DECLARE_FINAL_TYPE (KeepObjectTool, keep_object_tool, KEEP, OBJECT_TOOL, KeepTool)

KeepTool *keep_object_tool_new (KeepToolSettings *settings);
void keep_object_tool_load (KeepObjectTool *self, GVariant *object);
GVariant *keep_object_tool_get_object (KeepObjectTool *self);
