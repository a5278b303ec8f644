#pragma once

#include "widgets/keep-editor.h"

typedef void (*KeepRoomChosenFunc) (GtkWindow *window, const char *path);

void keep_folder_dialog_show (GtkWindow *window, const char *folder, KeepRoomChosenFunc on_chosen);
