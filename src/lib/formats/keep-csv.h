#pragma once

#include "model/keep-record.h"

G_BEGIN_DECLS

#define KEEP_MAX_CSV_COLUMNS 16384

KEEP_API void keep_csv_append_field (GString *out, const char *text, gboolean is_number);
KEEP_API char *keep_records_to_csv (GPtrArray *records, GError **error);

G_END_DECLS
