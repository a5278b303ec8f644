#pragma once

#include "canvas/keep-canvas.h"

void keep_add_journal_actions (GActionMap *map, KeepCanvas *canvas, GtkStack *pages);
