#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_ROOM_BAR (keep_room_bar_get_type ())
G_DECLARE_FINAL_TYPE (KeepRoomBar, keep_room_bar, KEEP, ROOM_BAR, KeepPanel)
