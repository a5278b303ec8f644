#pragma once

#include "formats/tiled/keep-tiled-private.h"

gboolean keep_return_apply_layers (KeepReturn *self,
                                   KeepTransaction *room,
                                   const char *only,
                                   GError **error);
