/* A room that a running server holds. The backend keeps a mirror of it, and asks what has changed;
 * a save sends the room's own changes, for the server to make in the room as it is then. */

#pragma once

#include "diff/keep-merge.h"
#include "edit/keep-change-set.h"
#include "model/keep-room.h"
#include "storage/keep-backend-private.h"
#include "storage/keep-stored-source-private.h"

/* keep-live-source.c */
KeepSource *keep_live_source_new (KeepSnapshot *snapshot, guint64 lineage);

/* keep-live-backend.c */
GType keep_live_backend_get_type (void);
