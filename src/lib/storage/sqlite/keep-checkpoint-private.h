#pragma once

#include "storage/sqlite/keep-connection-private.h"

/* The last 8 of the 20 bytes that SQLite's file format reserves. */
#define KEEP_OUTDATED_MARK_OFFSET 84

void keep_connection_checkpoint (KeepConnection *self);
gboolean keep_connection_require_log (KeepConnection *self, GError **error);
