#pragma once

#include "widgets/keep-editor.h"

typedef void (*KeepRoomCreatedFunc) (GtkWindow *window, KeepRoom *room);

void
keep_new_room_dialog_show (GtkWindow *window, KeepProfile *profile, KeepRoomCreatedFunc on_created);
