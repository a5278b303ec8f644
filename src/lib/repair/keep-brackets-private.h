#pragma once

#include "repair/keep-repair-private.h"

GBytes *keep_repair_fix_bracket (KeepRepair *self, GBytes *bytes);
