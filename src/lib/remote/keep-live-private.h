/* A room that a running server holds. The backend keeps a mirror of it, and asks what has changed;
 * a save sends the room's own changes, for the server to make in the room as it is then. */

#pragma once

#include "diff/keep-merge.h"
#include "edit/keep-change-set.h"
#include "model/keep-room.h"
#include "storage/keep-backend-private.h"

/* keep-live-source.c */
KeepSource *keep_live_source_new (KeepSnapshot *snapshot, guint64 lineage);
guint64 keep_source_get_live_lineage (KeepSource *source);
gboolean keep_live_source_shares_handles (KeepSource *source, const KeepChangeSet *changes);

/* keep-live-backend.c */
KeepBackend *keep_live_backend_new (const char *path);
gboolean keep_backend_is_live (KeepBackend *backend);
KeepDirtyRegion keep_live_backend_take_changes (KeepBackend *backend);
gboolean keep_error_means_not_served (const GError *error);
