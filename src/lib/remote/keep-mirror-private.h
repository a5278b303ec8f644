/* Our copy of a live room: a snapshot that the server holds, with the changes since on top. */

#pragma once

#include "model/keep-room.h"
#include "rpc/keep-rpc-client.h"
#include "storage/keep-backend-private.h"

typedef struct _KeepMirror KeepMirror;

KeepMirror *keep_mirror_new (KeepRpcClient *client, const char *path);
void keep_mirror_free (KeepMirror *self);
gboolean keep_mirror_update (KeepMirror *self,
                             const KeepStoreState *state,
                             GCancellable *cancellable,
                             GError **error);
KeepSnapshot *keep_mirror_get_snapshot (KeepMirror *self);
guint64 keep_mirror_get_revision (KeepMirror *self);
gboolean
keep_mirror_find_changes (KeepMirror *self, guint64 since, guint64 until, KeepDirtyRegion *changes);
