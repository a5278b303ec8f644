#pragma once

#include "canvas/keep-canvas.h"

void keep_add_object_actions (GActionMap *map, KeepCanvas *canvas);
void keep_update_object_actions (GActionMap *map, KeepDocument *document);
