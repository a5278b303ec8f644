#pragma once

#include "model/keep-room.h"

KeepRoom *keep_room_new_blank (KeepProfile *profile);
KeepRoom *keep_room_fork (KeepRoom *self);
void keep_dirty_region_add (KeepDirtyRegion *self, const KeepDirtyRegion *other);
