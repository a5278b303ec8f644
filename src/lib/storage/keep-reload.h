#pragma once

#include "diff/keep-merge.h"
#include "storage/keep-store.h"

G_BEGIN_DECLS

/**
 * KeepReload:
 *
 * Brings what another program has saved into an open room, and keeps the room's unsaved changes.
 * It is made and applied on the room's thread, and run on any.
 */
typedef struct _KeepReload KeepReload;

KEEP_API KeepReload *keep_reload_new (KeepRoom *room, KeepStore *store);
KEEP_API void keep_reload_free (KeepReload *self);
KEEP_API gboolean keep_reload_run (KeepReload *self, KeepProgress *progress, GError **error);
KEEP_API KeepRoom *keep_reload_get_stored (KeepReload *self);
KEEP_API KeepRoom *keep_reload_get_rival (KeepReload *self);
KEEP_API KeepStore *keep_reload_apply (KeepReload *self, KeepRoom *room);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepReload, keep_reload_free)

G_END_DECLS
