#pragma once

#include "server/keep-call-private.h"

/* The last has no name. */
extern const KeepMethod keep_live_methods[];
