#pragma once

#include "repair/salvage/keep-salvage-private.h"

void keep_salvage_assemble (KeepSalvage *self);
