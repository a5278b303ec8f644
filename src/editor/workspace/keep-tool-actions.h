#pragma once

#include "canvas/keep-canvas.h"

void keep_add_tool_actions (GActionMap *map, KeepCanvas *canvas);
