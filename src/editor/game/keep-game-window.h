#pragma once

#include "document/keep-document.h"

void keep_game_window_show (GtkWidget *owner, KeepDocument *document, const char *topic);
