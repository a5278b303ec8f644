#pragma once

#include "tools/keep-tool.h"

/* A tool with its gesture, from the button going down until it comes up. */
typedef struct
{
  KeepTool *tool; /* NULL while no gesture is under way */
  KeepGesture gesture;
} KeepToolUse;

void keep_tool_use_press (KeepToolUse *self, KeepTool *tool, const KeepPoint *point);
void keep_tool_use_drag (KeepToolUse *self, const KeepPoint *point);
void keep_tool_use_lift (KeepToolUse *self);
void keep_tool_use_interrupt (KeepToolUse *self);
void keep_tool_use_cancel (KeepToolUse *self);
