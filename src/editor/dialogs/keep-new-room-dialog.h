#pragma once

#include "app/keep-window.h"

void keep_new_room_dialog_show (KeepWindow *window, KeepProfile *profile);
