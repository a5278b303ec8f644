#pragma once

#include "repair/keep-repair-private.h"

gboolean keep_repair_try_database (KeepRepair *self, GBytes *image, GError **error);
gboolean keep_repair_salvage_database (KeepRepair *self, GBytes *image, GError **error);
