#pragma once

#include "model/keep-part.h"
#include "profile/keep-profile-private.h"

/* In tiles. */
#define KEEP_MARKER_SIDE 0.5
#define KEEP_PERSON_SIDE 0.9

gboolean keep_part_is_drawn_as_person (const KeepPart *self);
gboolean keep_part_names_a_cell (const KeepPart *self);
const KeepSprite *keep_part_find_sprite (const KeepPart *self);
KeepRect keep_part_get_standing_cells (const KeepPart *self);
KeepBox keep_part_surround (const KeepPart *self, double width, double height);
KeepBox keep_part_place_sprite (const KeepPart *self, const KeepSprite *sprite);
