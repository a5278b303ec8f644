#pragma once

#include "formats/tiled/keep-tiled-private.h"

gboolean keep_return_apply_layers (KeepReturn *self,
                                   KeepTransaction *room,
                                   const char *only,
                                   GError **error);
gboolean keep_return_restore_entry (const KeepReturn *self,
                                    guint index,
                                    KeepTransaction *room,
                                    GError **error);
