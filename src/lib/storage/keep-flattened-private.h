#pragma once

#include "model/keep-snapshot.h"

gboolean keep_json_looks_flattened (KeepJson value);
gboolean keep_snapshot_is_flattened (KeepSnapshot *self);
