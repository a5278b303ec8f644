#pragma once

#include "diff/keep-merge.h"
#include "storage/keep-store.h"

G_BEGIN_DECLS

/**
 * KeepUpdate:
 *
 * Brings what another program has saved into an open room, and keeps the room's unsaved changes.
 * It is made and applied on the room's thread, and run on any.
 */
typedef struct _KeepUpdate KeepUpdate;

KEEP_API KeepUpdate *keep_update_new (KeepRoom *room, KeepStore *store);
KEEP_API void keep_update_free (KeepUpdate *self);
KEEP_API gboolean keep_update_run (KeepUpdate *self, KeepProgress *progress, GError **error);
KEEP_API KeepRoom *keep_update_get_stored (KeepUpdate *self);
KEEP_API KeepRoom *keep_update_get_rival (KeepUpdate *self);
KEEP_API KeepStore *keep_update_apply (KeepUpdate *self, KeepRoom *room);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepUpdate, keep_update_free)

G_END_DECLS
