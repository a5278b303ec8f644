#pragma once

#include "formats/keep-csv.h"

void keep_csv_append_field (GString *out, const char *text, gboolean is_number);
