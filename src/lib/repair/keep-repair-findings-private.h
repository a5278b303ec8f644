#pragma once

#include "repair/keep-repair-private.h"

gboolean keep_repair_list_findings (KeepRepair *self, GError **error);
