#pragma once

#include "canvas/keep-canvas.h"

void keep_add_view_actions (GActionMap *map, KeepCanvas *canvas);
