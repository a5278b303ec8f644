#pragma once

#include "repair/keep-repair-private.h"

gboolean keep_repair_complete (KeepRepair *self, KeepRoom *theirs, GError **error);
