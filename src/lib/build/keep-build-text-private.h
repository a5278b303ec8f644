#pragma once

#include "build/keep-build-private.h"

gboolean keep_require_build (KeepJson root, GError **error);
