#pragma once

#include "check/keep-checker-private.h"

void keep_check_games_record (KeepChecker *self, const KeepCheckedPart *part);
