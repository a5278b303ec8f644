#pragma once

#include "storage/sqlite/keep-database-private.h"

GPtrArray *keep_database_scan_pages (GBytes *image, KeepProgress *progress, GError **error);
gboolean keep_database_has_foreign_pages (GBytes *image);
