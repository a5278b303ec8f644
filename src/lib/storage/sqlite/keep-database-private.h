/* A room in an SQLite database: docs/database.md has the layout. */

#pragma once

#include "storage/sqlite/keep-revision-private.h"

KeepSource *keep_database_source_new (KeepRevision *revision, KeepProfile *profile);
KeepRevision *keep_database_source_get_revision (KeepSource *source);
KeepSource *keep_database_open (KeepConnection *connection,
                                KeepProfile *profile,
                                gsize cache_size,
                                GError **error);
