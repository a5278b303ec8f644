#pragma once

#include "store/keep-backend-private.h"
#include "store/keep-store.h"

KeepPlace *keep_store_get_place (KeepStore *self);
