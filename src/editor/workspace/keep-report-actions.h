#pragma once

#include "canvas/keep-canvas.h"

void keep_add_report_actions (GActionMap *map, KeepCanvas *canvas);
