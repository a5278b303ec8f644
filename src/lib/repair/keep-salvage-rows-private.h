#pragma once

#include "repair/keep-repair-private.h"

KeepSource *keep_salvage_rows (KeepRepair *repair, GPtrArray *rows, GError **error);
