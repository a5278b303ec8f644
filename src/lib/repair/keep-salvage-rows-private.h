#pragma once

#include "repair/keep-repair-private.h"

KeepSource *keep_salvage_rows (KeepRepair *repair, GPtrArray *rows, GError **error);
gboolean keep_repair_may_lack_cell (KeepRepair *self, KeepLayer layer, gint32 x, gint32 y);
gboolean keep_repair_may_lack_record (KeepRepair *self, const KeepRecord *record);
