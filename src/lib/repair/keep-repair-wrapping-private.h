#pragma once

#include "repair/keep-repair-private.h"

GBytes *keep_repair_unwrap (KeepRepair *self, GBytes *bytes, GError **error);
GBytes *keep_repair_decode (KeepRepair *self, GBytes *bytes, GError **error);
