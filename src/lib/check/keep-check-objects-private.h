#pragma once

#include "check/keep-checker-private.h"

void keep_check_object (KeepChecker *self, const KeepCheckedPart *part);
