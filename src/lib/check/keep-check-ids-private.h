#pragma once

#include "check/keep-checker-private.h"

gboolean keep_gather_owners (KeepChecker *self, GError **error);
void keep_check_owner (KeepChecker *self, const KeepCheckedPart *part);
void keep_check_id (KeepChecker *self, const KeepCheckedPart *part);
