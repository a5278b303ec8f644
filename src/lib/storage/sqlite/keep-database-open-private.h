#pragma once

#include "storage/sqlite/keep-database-private.h"

KeepSource *keep_database_open (KeepConnection *connection,
                                KeepProfile *profile,
                                gsize cache_size,
                                GError **error);
