#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_TOOL_BAR (keep_tool_bar_get_type ())
G_DECLARE_FINAL_TYPE (KeepToolBar, keep_tool_bar, KEEP, TOOL_BAR, KeepPanel)
