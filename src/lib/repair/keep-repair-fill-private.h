#pragma once

#include "repair/keep-repair-private.h"

gboolean keep_repair_fill (KeepRepair *self, KeepTransaction *transaction, GError **error);
gboolean keep_repair_fill_records (KeepRepair *self,
                                   KeepTransaction *transaction,
                                   KeepSnapshot *copy,
                                   KeepKinds damaged,
                                   KeepKinds filled,
                                   GError **error);
