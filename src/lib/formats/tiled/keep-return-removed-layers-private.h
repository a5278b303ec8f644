#pragma once

#include "formats/tiled/keep-tiled-private.h"

gboolean
keep_return_remove_emptied_layers (const KeepReturn *self, KeepTransaction *room, GError **error);
gboolean keep_return_restore_tile_layers (const KeepReturn *self,
                                          KeepSnapshot *before,
                                          KeepSnapshot *edited,
                                          KeepTransaction *room,
                                          GError **error);
gboolean keep_return_restore_other_layers (const KeepReturn *self,
                                           KeepSnapshot *start,
                                           KeepTransaction *room,
                                           GError **error);
