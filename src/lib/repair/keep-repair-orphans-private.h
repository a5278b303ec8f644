#pragma once

#include "repair/keep-repair-private.h"

gboolean keep_repair_place_orphans (KeepRepair *self, KeepTransaction *transaction, GError **error);
