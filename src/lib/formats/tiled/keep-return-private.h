#pragma once

#include "formats/tiled/keep-tiled-private.h"

KeepReturn keep_return_start (const KeepTiledMap *map,
                              const char *layer,
                              GPtrArray *notes,
                              const KeepMapNote *last);
KeepTransaction *keep_return_read_changes (KeepReturn *self,
                                           KeepTransaction *room,
                                           const char *layer,
                                           KeepSnapshot **before,
                                           KeepProgress *progress,
                                           GError **error);
void keep_return_clear (KeepReturn *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepReturn, keep_return_clear)
