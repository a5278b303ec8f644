#pragma once

#include "tools/keep-tool.h"

typedef enum
{
  KEEP_FLOOD_FILL,
  KEEP_FLOOD_SELECT_JOINED,
  KEEP_FLOOD_SELECT_SAME,
} KeepFloodMode;

#define KEEP_TYPE_FLOOD_TOOL (keep_flood_tool_get_type ())
G_DECLARE_FINAL_TYPE (KeepFloodTool, keep_flood_tool, KEEP, FLOOD_TOOL, KeepTool)

KeepTool *keep_flood_tool_new (KeepToolSettings *settings, KeepFloodMode mode);
