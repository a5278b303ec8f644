#pragma once

#include "repair/keep-repair-private.h"

gboolean keep_repair_withhold_goods (KeepRepair *self,
                                     KeepTransaction *transaction,
                                     KeepSnapshot *copy,
                                     GArray *filled,
                                     GError **error);
