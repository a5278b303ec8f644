#pragma once

#include "repair/keep-repair-private.h"

gboolean keep_repair_salvage (KeepRepair *self, GBytes *bytes, GError **error);
