#pragma once

#include "formats/tiled/keep-tiled-private.h"

char *keep_return_dup_identity (KeepKind kind, const char *id);
GHashTable *keep_return_index_records (KeepSnapshot *snapshot, GError **error);
gboolean keep_return_track_deletions (KeepReturn *self,
                                      GPtrArray *records,
                                      KeepTransaction *edits,
                                      KeepSnapshot *room,
                                      GError **error);
