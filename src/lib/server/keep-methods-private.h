#pragma once

#include "server/keep-call-private.h"

const KeepMethod *keep_find_method (const char *name);
