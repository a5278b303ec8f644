#pragma once

#include "check/keep-checker-private.h"

gboolean keep_gather_targets (KeepChecker *self, KeepProgress *progress, GError **error);
void keep_check_object (KeepChecker *self, const KeepCheckedPart *part);
