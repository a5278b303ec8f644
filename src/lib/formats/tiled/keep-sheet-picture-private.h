#pragma once

#include "formats/tiled/keep-tiled-private.h"

gint64 keep_sheet_count_columns (const KeepExportSheet *self);
gboolean keep_sheets_write (GPtrArray *sheets, KeepProgress *progress, GError **error);
