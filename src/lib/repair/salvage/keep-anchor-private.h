#pragma once

#include "repair/salvage/keep-salvage-private.h"

int keep_find_room_level (KeepSalvage *self,
                          const KeepFragmentParser *parser,
                          gboolean ends_file,
                          KeepAnchor *anchor);
gboolean keep_level_shows_room (KeepSalvage *self,
                                const KeepFragmentParser *parser,
                                guint index,
                                gboolean is_likely);
