/* Gives records the goods that are due to them, as far as the room's totals allow. */

#pragma once

#include "diff/keep-record-pair-private.h"
#include "journal/keep-lives-private.h"
#include "journal/keep-rollback.h"

void keep_lives_return_goods (const KeepLives *self, GPtrArray *pairs, KeepRollback *rollback);
