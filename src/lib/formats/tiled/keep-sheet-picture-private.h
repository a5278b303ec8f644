#pragma once

#include "formats/tiled/keep-tiled-private.h"

gboolean keep_file_is_sheet (const char *path);
gint64 keep_sheet_count_columns (const KeepExportSheet *self);
gboolean
keep_sheets_write (GPtrArray *sheets, KeepFolder *folder, KeepProgress *progress, GError **error);
