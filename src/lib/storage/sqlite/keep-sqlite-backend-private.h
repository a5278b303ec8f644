#pragma once

#include "storage/keep-backend-private.h"

G_DECLARE_FINAL_TYPE (KeepSqliteBackend, keep_sqlite_backend, KEEP, SQLITE_BACKEND, GObject)
