#pragma once

#include "model/keep-record.h"

gboolean keep_record_list_find (GPtrArray *records, KeepHandle handle, guint *index);
