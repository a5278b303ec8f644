#pragma once

#include "repair/keep-repair-private.h"

GPtrArray *keep_repair_list_missing (KeepRepair *self,
                                     KeepProfile *profile,
                                     GPtrArray *survivors,
                                     GPtrArray *old,
                                     GPtrArray *doubtful);
