#pragma once

#include "model/keep-record.h"

G_BEGIN_DECLS

#define KEEP_MAX_CSV_COLUMNS 16384

KEEP_API char *keep_records_to_csv (GPtrArray *records, GError **error);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "formats/keep-csv-internal.h"
#endif
