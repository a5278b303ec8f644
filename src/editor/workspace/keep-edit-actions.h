#pragma once

#include "canvas/keep-canvas.h"

void keep_add_edit_actions (GActionMap *map, KeepCanvas *canvas);
