#pragma once

#include "tools/keep-stamp.h"
#include "tools/keep-tool.h"

#define KEEP_TYPE_STAMP_TOOL (keep_stamp_tool_get_type ())
G_DECLARE_FINAL_TYPE (KeepStampTool, keep_stamp_tool, KEEP, STAMP_TOOL, KeepTool)

KeepTool *keep_stamp_tool_new (KeepToolSettings *settings, KeepStamp *stamp);
