/* A room in an SQLite database: docs/database.md has the layout. */

#pragma once

#include "storage/sqlite/keep-revision-private.h"

KeepSource *
keep_database_source_new (KeepRevision *revision, KeepProfile *profile, gint64 newer_layout);
KeepRevision *keep_database_source_get_revision (KeepSource *source);
