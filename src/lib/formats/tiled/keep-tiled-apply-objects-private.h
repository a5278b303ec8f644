#pragma once

#include "formats/tiled/keep-tiled-private.h"

gboolean keep_return_apply_objects (KeepReturn *self,
                                    KeepTransaction *edits,
                                    KeepTransaction *room,
                                    GError **error);
