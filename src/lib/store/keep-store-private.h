#pragma once

#include "store/keep-replace-private.h"
#include "store/keep-store.h"

KeepPredecessor *keep_store_get_predecessor (KeepStore *self);
